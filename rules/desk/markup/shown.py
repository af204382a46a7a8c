"""What the browser needs to show a clause's styles and notes."""

from itertools import groupby
from textwrap import shorten
from typing import Any

from rules.desk.aligned_words import words_of
from rules.edition import Clause, Source
from rules.edition.inline_marks import emphasis_of, host_of, note_marks, sign_of
from rules.edition.unclear import unclear_in

_NEAR = 40
"""So many clauses on either side are offered as the note."""


def markup_of(source: Source, clause: Clause) -> dict[str, Any]:
    """`words` has those with a style or a mark, by their number."""
    styles = [*emphasis_of(source, clause), *unclear_in(source, clause)]
    marks, words = note_marks(source, clause), {}
    for number, word in enumerate(words_of(source, clause) if styles or marks else ()):
        end = word.at + len(word.text)
        near = [span for span in styles if span.start < end and word.at < span.end]
        calls = [mark for mark in marks if word.at < max(mark.at, 1) <= end]
        letters = (
            (
                letter,
                [x.kind for x in near if x.start <= at < x.end],
                [x.sign for x in calls if max(x.at, 1) == at + 1],
            )
            for at, letter in enumerate(word.text, word.at)
        )
        pieces = [
            {"text": "".join(letter for letter, *_ in run), "styles": kinds, "signs": signs}
            for (kinds, signs), run in groupby(letters, key=lambda letter: letter[1:])
        ]
        if near or calls:
            words[number] = {"pieces": pieces, "calls": [mark._asdict() for mark in calls]}
    return {"text": clause.text, "words": words, "inset": clause.inset} | _call(source, clause)


def _call(source: Source, note: Clause) -> dict[str, str]:
    for mark in (*source.furniture, *source.lost_marks) if note.kind == "note" else ():
        if mark.note == note.id and (host := host_of(source, mark)):
            return {"host": host.id, "sign": sign_of(source, mark)}
    return {}


def notes_near(source: Source, index: int) -> list[dict[str, str]]:
    """The clauses that may be the note called in this one, with the likeliest first."""
    called = {mark.note for mark in (*source.furniture, *source.lost_marks)}
    after, before = source.clauses[index + 1 :], source.clauses[:index][::-1]
    far = (x for x in after[_NEAR:] if x.kind == "note" and x.id not in called)

    def rank(clause: Clause) -> tuple[bool, bool]:
        return clause.id in called, clause.kind != "note" and clause.text[:1] not in "*†‡§¶(["

    return [
        {"id": clause.id, "text": shorten(clause.text[:200], 60, placeholder="…")}
        for clause in (*sorted([*after[:_NEAR], *before[:_NEAR]], key=rank), *far)
    ]
