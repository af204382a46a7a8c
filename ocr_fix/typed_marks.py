"""What transcribers type for what plain text cannot show. None of it is the book's own."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ocr_fix.blocks import Span, SpanKind
from ocr_fix.stretches import Bounds

_WITHIN = r"(?:[^{0}\n]|\n(?![^\S\n]*\n)){{1,900}}"
_EMPHASIS: dict[SpanKind, tuple[str, re.Pattern[str]]] = {
    "italic": ("_", re.compile(rf"_(?<!\w_)(?=[^\s_]){_WITHIN.format('_')}(?<=\S)_(?!\w)")),
    "bold": (
        "=",
        re.compile(rf"=(?<![^\W_]=)(?=[^\s=+|-]){_WITHIN.format('=')}(?<=\S)=(?![^\W_])"),
    ),
}
_LEAST_PAIRED = 0.5
"""With fewer in pairs, these signs are a scanner's specks, or arithmetic."""
_OPENING = re.compile(
    r"\[(?:(?P<figure>Illustration)|(?:Footnote|Sidenote|Note)(?: (?P<label>\S{1,6}?))?(?= ?:))"
    r"(?: ?:\s*|(?=\]))"
)
_LONGEST_BRACKET = 20_000
NOTE_LABEL = re.compile(r"\[(\d{1,4}|[A-Za-z]|[*†‡§¶]{1,3})\]")
_LABEL_OF_A_NOTE = re.compile(rf"(?:\A|(?<=\n\n)|(?<=\f))[^\S\n\f]*({NOTE_LABEL.pattern} +)(?=\S)")
_RULES = re.compile(r"^[^\S\n]*[-+=_|:][-+=_|: ]{3,}$|\||(?: ?\.){4,}", re.MULTILINE)


class Bracket(NamedTuple):
    """``[Footnote 2: …]`` or ``[Illustration: …]``. The book's words start at `inside`."""

    start: int
    inside: int
    end: int
    is_figure: bool
    label: str


def typed_emphasis(text: str) -> list[Span]:
    """Each span has a sign just outside either end.

    >>> typed_emphasis("the point of _nine_")
    [Span(kind='italic', start=14, end=18, key='')]
    """
    spans = []
    for kind, (sign, pattern) in _EMPHASIS.items():
        found = [Span(kind, one.start() + 1, one.end() - 1) for one in pattern.finditer(text)]
        if 2 * len(found) >= _LEAST_PAIRED * len(re.findall(f"{sign}+", text)):
            spans += found
    return sorted(spans, key=lambda span: span.start)


def brackets(text: str) -> Iterator[Bracket]:
    openings, done = list(_OPENING.finditer(text)), 0
    opened: list[int] = []
    ends: dict[int, int] = {}
    for sign in re.finditer(r"[][]", text) if openings else ():
        if sign[0] == "[":
            opened.append(sign.start())
        elif opened:
            ends[opened.pop()] = sign.end()
    for found in openings:
        start, end = found.start(), ends.get(found.start(), 0)
        if done <= start < end <= start + _LONGEST_BRACKET:
            yield Bracket(start, found.end(), end, bool(found["figure"]), found["label"] or "")
            done = end


def note_labels(text: str) -> Iterator[Bounds]:
    """Each ``[2]`` that opens a paragraph."""
    return (Bounds(*found.span(1)) for found in _LABEL_OF_A_NOTE.finditer(text))


def typed_marks(text: str) -> list[Bounds]:
    """All but the rules of tables, in order."""
    marks = {Bounds(at, at + 1) for s in typed_emphasis(text) for at in (s.start - 1, s.end)}
    for one in brackets(text):
        marks |= {Bounds(one.start, one.inside), Bounds(one.end - 1, one.end)}
    return sorted({*marks, *note_labels(text)})


def table_rules(text: str, start: int, end: int) -> list[Bounds]:
    """The bars, borders and rows of dots in a table."""
    found = _RULES.finditer(text[start:end])
    return [Bounds(start + one.start(), start + one.end()) for one in found]
