"""Read a clause for its terms, quantities and words of obligation, and propose its kind."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

import spacy
from spacy.language import Language as Pipeline
from spacy.matcher import Matcher, PhraseMatcher
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

from ocr_fix.folding import fold, with_round_s
from ocr_fix.languages import Language
from ocr_fix.shape.openings import Openings
from rules.editing.drafting.bounds import ClauseBounds

_OPENING = 3  # words, within which "for example" or "see" governs the whole clause


@cache
def _pipeline(language: Language) -> Pipeline:
    nlp = spacy.blank(language.code if language.has_pack else "xx")
    nlp.max_length = 10**9  # the limit is there for trained models
    return nlp


@dataclass(frozen=True)
class Signs:
    """The words found in a clause, by what they are a sign of, and the kind that they suggest."""

    found: dict[str, list[str]]
    kind: str
    keywords: list[str]


class Reader:
    """A blank pipeline that knows the cues of a language, and an edition's terms."""

    def __init__(self, terms: Iterable[str], language: Language) -> None:
        self.openings, self._cues = Openings(language), language.cues
        self._nlp = nlp = _pipeline(language)
        self._phrases = PhraseMatcher(nlp.vocab, attr="LOWER")
        lists = {label: words.split(", ") for label, words in self._cues.phrases.items()}
        for label, phrases in {**lists, "term": list(terms)}.items():
            spelt = {
                with_round_s(p).replace("’", "'").replace("'", mark)
                for p in phrases
                for mark in "'’"
            }
            self._phrases.add(label, [nlp.make_doc(phrase) for phrase in spelt if phrase])
        self._quantities = Matcher(nlp.vocab)
        number = {"LIKE_NUM": True, "LOWER": {"NOT_IN": sorted(self._cues.no_quantities)}}
        thing = {"IS_ALPHA": True, "IS_STOP": False, "OP": "?"}
        self._quantities.add("quantity", [[number, thing]])

    def read(self, paragraphs: Iterable[str]) -> Iterator[Doc]:
        """Each paragraph, with its clauses as `sents`."""
        return map(ClauseBounds(self.openings), self._nlp.pipe(map(with_round_s, paragraphs)))

    def is_rule_by_itself(self, sentence: Span) -> bool:
        """Whether it opens a case or lays a duty, and does not lean on the sentence before."""
        spans = self._phrases(self._alone(sentence), as_spans=True)
        anywhere = {span.label_ for span in spans}
        opening = {span.label_ for span in spans if span.start == 0}
        leans = "sequel" in anywhere or ("pronoun" in opening and "impersonal" not in opening)
        return ("condition" in opening or "obligation" in anywhere) and not leans

    def _alone(self, clause: Span) -> Doc:
        """A copy, since `Span.as_doc` takes time in proportion to the whole paragraph."""
        spaces = [bool(token.whitespace_) for token in clause]
        return Doc(self._nlp.vocab, [token.text for token in clause], spaces)

    def signs(self, clause: Span) -> Signs:
        doc = self._alone(clause)
        spans = self._phrases(doc, as_spans=True)
        asides = [span for span in spans if span.label_ == "aside"]
        spans = [s for s in spans if not any(a.start <= s.start < a.end for a in asides)]
        numbered = self.openings.law_number.match(doc.text)
        quantities = filter_spans(self._quantities(doc, as_spans=True))
        spans += [s for s in quantities if not numbered or s.start_char >= numbered.end()]
        found: dict[str, list[str]] = {}
        for span in spans:
            governs = span.label_ not in ("example", "cross-reference") or span.start < _OPENING
            if governs and span.text not in found.setdefault(span.label_, []):
                found[span.label_].append(span.text)
        plain = [t.text for t in doc if t.is_alpha and not t.is_stop and len(t) > 3]
        words = map(fold, [*found.get("term", ()), *plain])
        keywords = [word for word in words if word not in self._cues.empty_words]
        return Signs(found, _kind(found), keywords)


def _kind(found: dict[str, list[str]]) -> str:
    """In doubt a rule, since `check` would never ask for the function of a commentary."""
    for kind in ("cross-reference", "example", "advice", "definition"):
        if kind in found:
            return kind
    binds = not found.keys().isdisjoint(["obligation", "condition", "quantity"])
    return "commentary" if "commentary" in found and not binds else "rule"
