"""Find citations by id, by function, or by a few words."""

import math
import re
from collections import Counter
from collections.abc import Callable
from difflib import SequenceMatcher, get_close_matches
from itertools import chain, pairwise
from typing import Any

from ocr_fix.folding import folded_words
from rules.edition.citation import Citation
from rules.edition.faults import suggestion
from rules.edition.links import Rule, rule_of
from rules.edition.load import BUNDLED_ROOT, bundled_edition, edition_at
from rules.edition.model import Edition
from rules.edition.rule_modules import links_of

_LEAST_SHARE = 0.6  # of a query's weight, that a ground must match


class UnknownCitation(LookupError):
    """No ground or function has that name, or several functions have."""


def cite(what: str | Callable[..., Any], *, edition: Edition | None = None) -> Citation:
    """The citation for an id, old or new, or for the first ground of a function or its name.

    >>> cite("papillon.capture-sum").basis
    'text'
    >>> cite("sums_to").id
    'papillon.capture-sum'
    """
    if isinstance(what, str):
        edition = edition or bundled_edition()
        if ground := edition.grounds.get(edition.present_id(what)):
            return Citation(edition, ground)
        named = functions_named(what, edition)
        if len(named) > 1:
            listed = ", ".join(rule.name for rule in named)
            raise UnknownCitation(f"{what!r} names several functions: {listed}")
        if not named:
            names = [(rule.name, rule.function.__name__) for rule in links_of(edition).rules]
            known = chain(edition.grounds, *names)
            raise UnknownCitation(f"nothing is called {what!r}{suggestion(what, known)}")
        found = named[0]
    elif linked := rule_of(what):
        found = linked
        edition = edition or edition_at(found.root or BUNDLED_ROOT)
    else:
        raise UnknownCitation(f"{what!r} is neither an id nor a function marked with @rule")
    if found.grounds[0] not in edition.grounds:
        raise UnknownCitation(f"{found.name} rests on {found.grounds[0]!r}, which is not known")
    return Citation(edition, edition.grounds[found.grounds[0]])


def functions_named(name: str, edition: Edition) -> list[Rule]:
    """The rule functions called `name`, bare or with their section or module."""
    name = name.removesuffix("()")
    return [
        r for r in links_of(edition).rules if name == r.name or f".{r.path}".endswith(f".{name}")
    ]


def find_citations(query: str, edition: Edition, limit: int = 3) -> list[Citation]:
    """The ground with that id; or those of the functions so named; or the best for those words."""
    query = edition.present_id(query.strip())
    ids = [query] if query in edition.grounds else []
    ids = ids or [ground for rule in functions_named(query, edition) for ground in rule.grounds]
    if not ids and re.fullmatch(r"[\w-]+(?:[._][a-z0-9-]+)+", query):
        return [cite(query, edition=edition)]  # a mistyped id is an error, never another clause
    ids = ids or _search(query, edition)[:limit]
    known = [key for key in dict.fromkeys(ids) if key in edition.grounds]
    return [Citation(edition, edition.grounds[key]) for key in known]


def _search(query: str, edition: Edition) -> list[str]:
    """Ids by how many of the query's rarer words they have, and how many of them side by side."""
    texts = {}
    for ground in edition.grounds.values():
        cited = Citation(edition, ground)
        layers = dict.fromkeys([ground.id, cited.quote, cited.normalized, cited.translation])
        texts[ground.id] = folded_words(" ".join(layers))
    spread = Counter(word for words in texts.values() for word in set(words))
    asked = [_spellings(word, spread) for word in folded_words(query)]
    weights = [
        math.log(1 + len(texts) / max(spread[max(likes, key=likes.__getitem__)], 1))
        for likes in asked
    ]
    scored = []
    for key, words in texts.items():
        present = set(words)
        matches = [max((n for w, n in likes.items() if w in present), default=0) for likes in asked]
        share = sum(m * w for m, w in zip(matches, weights, strict=True)) / (sum(weights) or 1)
        if share >= _LEAST_SHARE:
            pairs = list(pairwise(words))
            adjacent = sum(any(a in x and b in y for a, b in pairs) for x, y in pairwise(asked))
            own_words = edition.grounds[key].basis == "text"
            scored.append((share + adjacent / len(asked) + 0.15 * own_words, -len(words), key))
    return [key for *_, key in sorted(scored, reverse=True)]


def _spellings(word: str, known: Counter[str]) -> dict[str, float]:
    """The words that `word` may stand for, with how like it each is."""
    cutoff = 0.85 if word in known else 0.74  # a word that the edition has is hardly a typo
    near = get_close_matches(word, known, n=6, cutoff=cutoff) if len(word) > 3 else []
    return {other: SequenceMatcher(None, word, other).ratio() for other in near} or {word: 1.0}
