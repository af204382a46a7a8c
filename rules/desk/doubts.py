"""Gather what is said of a clause's words, from whatever has something to say."""

from collections.abc import Container, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from ocr_fix.specks import find_specks
from rules.desk.aligned_words import Word, core
from rules.edition import Clause, Source

MOST_READINGS = 9
"""There is a key for each."""


class Hint(NamedTuple):
    """``raw[start:end]`` is best read as `form`, whole words with their punctuation.

    `chance` is that of `form` being wrong. `why` is a reason to look, whatever the chance.
    """

    start: int
    end: int
    form: str
    chance: float
    readings: Sequence[str] = ()
    why: str = ""


class Adviser(Protocol):
    """A source of information on the text, such as the corrector."""

    name: str
    """It is shown beside the readings that it offers."""

    def hints(self, source: Source, clause: Clause, words: Sequence[Word]) -> Iterable[Hint]:
        """Those that touch a clause, which has these words. This must be quick."""

    def remarks(self, source: Source, clause: Clause) -> Iterable[str]:
        """Lines for the clause's panel."""


class Specks:
    """An `Adviser`, on marks that may be specks on the page."""

    name = "punctuation"

    def hints(self, source: Source, clause: Clause, words: Sequence[Word]) -> Iterator[Hint]:
        for start, end, readings in find_specks(clause.text):
            run = [word for word in words if start <= word.at < end]
            form = " ".join(word.text for word in run)
            if not (clause.kind == "table" and "|" in form):
                yield Hint(run[0].start, run[-1].end, form, 0, readings, "a mark may be a speck")

    def remarks(self, source: Source, clause: Clause) -> list[str]:
        return []


def doubts_of(
    source: Source,
    clause: Clause,
    words: Sequence[Word],
    advisers: Iterable[Adviser],
    *,
    taught: Container[str],
    least: float,
) -> dict[int, dict[str, Any]]:
    """The open doubts of a clause, by the place of each one's first word."""
    doubts: dict[int, dict[str, Any]] = {}
    owners: dict[int, int] = {}
    for adviser in advisers if clause.draft else ():
        for hint in adviser.hints(source, clause, words):
            run = [n for n, w in enumerate(words) if w.start < hint.end and hint.start < w.end]
            if not run or any(words[n].key in clause.settled for n in run):
                continue
            text = " ".join(words[n].text for n in range(run[0], run[-1] + 1))
            chance = hint.chance if hint.form == text else 1 - hint.chance
            is_quiet = hint.form == text and chance < least and not hint.why
            if is_quiet or (core(text).lower() in taught and not hint.why):
                continue
            first, length = run[0], run[-1] + 1 - run[0]
            if owners.keys() & set(run) and doubts.get(first, {}).get("length") != length:
                continue  # it overlaps another, and its readings would not fit that
            owners |= dict.fromkeys(run, first)
            blank = {"length": length, "chance": chance, "why": hint.why, "readings": []}
            readings = doubts.setdefault(first, blank)["readings"]
            for form in (hint.form, *hint.readings):
                is_new = form != text and all(form != known["text"] for known in readings)
                if is_new and len(readings) < MOST_READINGS:
                    readings.append({"text": form, "from": adviser.name})
    return doubts
