"""Read a heading for what it heads, and for the name that it gives to a game."""

import re
from enum import Enum, auto

from ocr_fix.folding import fold
from ocr_fix.shape.openings import Openings
from rules.editing.drafting.ids import slug

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]\b)?")
_ROMAN = re.compile(r"(?=..)X{0,3}(?:IX|IV|V?I{0,3})")
_NUMBER = re.compile(r"(?:\d{1,3}|[IVXLC]{1,7})[.)]\W*")


class Role(Enum):
    GAME = auto()
    PART = auto()
    """Of a game."""
    GROUP = auto()
    """Of games."""
    MATTER = auto()


class Titles:
    def __init__(self, openings: Openings) -> None:
        self._openings, self._cues = openings, openings.language.cues

    def bare(self, heading: str) -> str:
        """Without the number of its chapter, its last stop, or what a dictionary adds."""
        words = " ".join(heading.split())
        if division := self._openings.division(fold(words)):
            skipped = len(_WORD.findall(fold(words)[: division.start("title")]))
            starts = [word.start() for word in _WORD.finditer(words)]
            words = words[starts[skipped] :] if division["title"] and skipped < len(starts) else ""
        words = _NUMBER.sub("", words, count=1) if _NUMBER.match(words) else words
        words = re.sub(
            rf",?\s*\(.*|,\s*(?:{self._cues.grammar}).*|\s(?:{self._cues.grammar})$", "", words
        )
        return words.strip(" .,:;")

    def title(self, heading: str) -> str:
        """
        >>> from ocr_fix.languages import language_of
        >>> Titles(Openings(language_of("en"))).title("CHAP. VII. The Game at GLEEK.")
        'Gleek'
        """
        words = self.bare(heading)
        lead_in = re.match(self._cues.lead_in, fold(words))
        rest = words[lead_in.end() :] if lead_in and len(fold(words)) == len(words) else words
        rest = re.sub(f"(?i)(?:{self._cues.lead_out})$", "", rest)
        return self.in_small_letters(rest if self.name(rest) else words)

    def in_small_letters(self, words: str) -> str:
        def recased(word: re.Match[str]) -> str:
            if not word[0].isupper() or _ROMAN.fullmatch(word[0]):
                return word[0]
            is_small = not self._cues.title_case or fold(word[0]) in self._cues.small_words
            return word[0].lower() if is_small else word[0].capitalize()

        words = _WORD.sub(recased, words)
        return words[:1].upper() + words[1:]

    def name(self, title: str) -> str:
        """The id of its section.

        >>> from ocr_fix.languages import language_of
        >>> Titles(Openings(language_of("fr"))).name("LE JEU DU NAIN JAUNE")
        'nain-jaune'
        """
        first = re.split(rf",? (?:{self._cues.alias}) |, ", fold(title))[0]
        words = [word for word in re.findall(r"[a-z0-9]+", first) if word not in self._cues.frame]
        return slug(" ".join(words[:4]))

    def role(self, heading: str) -> Role:
        cues, words = self._cues, fold(self.bare(heading))
        if re.match(cues.matter, words):
            return Role.MATTER
        if self._is_a_topic(words):
            return Role.PART
        if re.search(cues.group, words):
            return Role.GROUP
        is_a_part = re.match(cues.subdivision, fold(self.title(heading)))
        return Role.PART if is_a_part else Role.GAME

    def _is_a_topic(self, words: str) -> bool:
        found = re.findall(r"[a-z]+", words)
        is_a_name = found and self._cues.small_words.issuperset(found)  # "Les dés"
        return not is_a_name and self._cues.topics.issuperset(found)

    def may_be_a_topic(self, heading: str) -> bool:
        words = re.findall(r"[a-z]+", fold(self.title(heading)))
        return any(word in self._cues.topics or word.endswith("ing") for word in words)

    def kind_under(self, heading: str) -> str:
        """That of the clauses in a part which holds no rules; otherwise nothing."""
        kinds = {"advice": self._cues.advice, "example": self._cues.examples}
        return next((kind for kind, sign in kinds.items() if re.search(sign, fold(heading))), "")
