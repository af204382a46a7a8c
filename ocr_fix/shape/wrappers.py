"""Find the notices that distributors and transcribers put around a book."""

import re
from collections.abc import Iterator, Sequence

from ocr_fix.blocks import About, Block
from ocr_fix.stretches import Bounds, Stretches, trimmed

_START = re.compile(r"\*\*\* ?START OF (?:THE|THIS) PROJECT GUTENBERG[^*]{0,300}\*\*\*", re.I)
_END = re.compile(
    r"\*\*\* ?END OF (?:THE|THIS) PROJECT GUTENBERG|\nEnd of (?:the |this )?Project Gutenberg", re.I
)
_PARAGRAPH = r"\S(?:[^\n]|\n(?![^\S\n]*\n))*"
_CREDITS = re.compile(
    rf"(?:\s*(?=(?:E-?text (?:prepared|produced)|Produced|Transcribed|Scanned) (?:by|from)\b"
    rf"|This e-?(?:text|book) was|Note: Project Gutenberg|Credits:){_PARAGRAPH})*",
    re.IGNORECASE,
)
_TRANSCRIBERS = re.compile(
    r"(?m)^[^\S\n]*[\[_]?(?:T[Rr][A-Za-z]{9}['’]?[Ss]['’]? [Nn][Oo][Tt][Ee]"
    r"|Notes? (?:du transcripteur|sur la transcription|de transcription))"
)
_INDENTED = re.compile(rf"(?:\s*\n[^\S\n]+{_PARAGRAPH})*")
_GOOGLE = re.compile(
    r"(?:This\s+is\s+a\s+digital\s+copy\s+of\s+a\s+book|[AÀ]\s+propos\s+de\s+ce\s+livre)"
    r"(?s:.{1000,6000})(?:books\s*\.\s*google|google\s*\.\s*com)[^\n]*"
)
_NEAR_THE_EDGE = 30_000


def find_wrappers(text: str, marked: Sequence[Block]) -> list[Block]:
    """With those that the file marks."""
    joined: list[Bounds] = []
    for start, end in Stretches([*marked, *_notices(text)]).merged:
        if joined and not text[joined[-1].end : start].strip():
            start = joined.pop().start
        joined.append(trimmed(text, start, end))
    return [Block("wrapper", start, end) for start, end in joined if start < end]


def _notices(text: str) -> Iterator[Bounds]:
    if start := _START.search(text, 0, _NEAR_THE_EDGE):
        credits = _CREDITS.match(text, start.end())
        yield Bounds(0, (credits or start).end())
    last = _END.search(text, max(len(text) - 2 * _NEAR_THE_EDGE, 0))
    end = last.start() if last else len(text)
    yield Bounds(end, len(text))
    if google := _GOOGLE.search(text, 0, 8000):
        yield Bounds(0 if google.start() < 100 else google.start(), google.end())
    done = 0
    while note := _TRANSCRIBERS.search(text, done, end):
        yield Bounds(note.start(), done := _end_of_note(text, note.start(), end))


def _end_of_note(text: str, start: int, end_of_book: int) -> int:
    """A transcriber's note is a paragraph, or a heading over a list that may end the file."""
    first = re.compile(rf"\s*{_PARAGRAPH}").match(text, start)
    assert first
    if len(first[0].split()) > 5:
        return first.end()
    if end_of_book - start < min(len(text) / 20, 2 * _NEAR_THE_EDGE):
        return end_of_book
    below = _INDENTED.match(text, first.end(), first.end() + 3000)
    # An indented title page may follow it.
    return first.end() + len(re.split(r"\n(?:[^\S\n]*\n){3}", below[0])[0] if below else "")


def read_about(text: str, wrappers: Sequence[Block]) -> About:
    """What Project Gutenberg's header says. Its release date is not the book's."""
    header = text[wrappers[0].start : wrappers[0].end] if wrappers else ""

    def field(name: str) -> list[str]:
        found = re.search(rf"(?m)^ *{name}: *(\S.*(?:\n {{2,}}\S.*)*)", header)
        return [line.strip() for line in found[1].split("\n")] if found else []

    year = re.findall(r"\b1\d{3}\b", " ".join(field("Original publication")))
    return About(" ".join(field("Title")), tuple(field("Authors?")), "".join(year[-1:]))
