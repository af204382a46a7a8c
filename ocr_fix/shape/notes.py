"""Find notes and figures, and tie each note to its mark."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ocr_fix.blocks import Block, Picture, Span
from ocr_fix.furniture import Furniture, runs_on
from ocr_fix.stretches import Bounds, Stretches, blanked, trimmed
from ocr_fix.typed_marks import NOTE_LABEL, brackets, note_labels

_SIGN = r"[*†‡]{1,3}|\((?:\d{1,2}|[a-z*])\)|[¹²³⁴⁵⁶⁷⁸⁹][⁰¹²³⁴⁵⁶⁷⁸⁹]?"
_PRINTED_LABEL = re.compile(rf"(?<![^\n\f])[^\S\n\f]*({_SIGN}) ?(?=[^\W\d_]|[«“\"])")
_CAPTION = re.compile(
    r"(?<![^\n\f])[^\S\n\f]*((?:F[Ii][Gg](?:URE|ure)?|Diagram|DIAGRAM|Plate|PLATE|Planche)\.? ?"
    r"(?:No\. )?(?:\d{1,3}|[IVXL]+)\b(?:\.?|\.? ?[-—.:]+ ?[^\n\f]{1,60}))(?=\n\s*[\n\f]|\s*\Z)"
)
_PARAGRAPH_END = re.compile(r"\n[^\S\n]*\n|\f|\Z")
_LONGEST_PAGE = 5000
_LONGEST_SEQUEL = 3000


def find_figures(text: str) -> list[Block]:
    """A transcriber's ``[Illustration]``, or a numbered caption that stands by itself."""
    typed = [one for one in brackets(text) if one.is_figure]
    captions = [
        Bounds(*found.span(1))
        for found in _CAPTION.finditer(text)
        if re.search(
            r"(?:\A|\f|\n[^\S\n]*\n)\s*\Z", text[max(found.start() - 9, 0) : found.start()]
        )
    ]
    return [
        *(Block("figure", one.start, one.end, picture=Picture()) for one in typed),
        *(Block("figure", *caption) for caption in Stretches(typed).outside(captions)),
    ]


def find_notes(
    text: str, furniture: Sequence[Furniture], known: Sequence[Block], spans: Sequence[Span]
) -> tuple[list[Block], list[Span]]:
    """Every note, with those that are `known`, and the mark of each that has one."""
    notes = [block for block in known if block.kind == "note"]
    taken = Stretches(known)
    typed = [Block("note", x.start, x.end) for x in brackets(text) if not x.is_figure]
    notes += taken.outside(typed)
    notes += Stretches([*known, *notes]).outside(_numbered(text))
    edges = [0, *(found.start() for found in re.finditer("\f", text)), len(text)]
    printed = (x for x in furniture if x.kind != "signature" and text[x.start] not in "[{")
    edges = sorted([*edges, *(piece.start for piece in printed)])
    bare = blanked(text, furniture)
    notes += Stretches([*known, *notes]).outside(_at_the_foot(bare, edges))
    notes = sorted((x for note in notes for x in _one_by_one(text, note)), key=lambda x: x.start)

    keys = {note.key for note in notes}
    marks = [span for span in spans if span.kind == "note-mark" and span.key in keys]
    untied = [note for note in notes if not note.key]
    found = dict(_typed_marks(text, untied, Stretches([*marks, *furniture])))
    rest = blanked(bare, Stretches(untied).merged)
    for note in untied:
        if note not in found and (mark := _printed_mark(rest, text, note, edges)):
            found[note] = mark
    tied = {mark: replace(note, key=f"at {note.start}") for note, mark in found.items()}
    by_start = {note.start: note for note in (*notes, *tied.values())}
    marks += [Span("note-mark", *mark, note.key) for mark, note in tied.items()]
    return list(by_start.values()), marks


def _numbered(text: str) -> Iterator[Block]:
    """Paragraphs that open with ``[2]``, if that stands earlier too. One may run on to the next."""
    labels = list(note_labels(text))
    firsts: dict[str, int] = {}
    for found in NOTE_LABEL.finditer(text) if labels else ():
        firsts.setdefault(found[0], found.start())
    for label, following in zip(labels, [*labels[1:], None], strict=False):
        if firsts[text[slice(*label)].strip()] == label.start:
            continue
        end = _end_of_paragraph(text, label.start)
        if following and following.start - end < _LONGEST_SEQUEL:
            is_in_a_list = firsts[text[slice(*following)].strip()] < label.start
            end = following.start if is_in_a_list else end
        yield Block("note", *trimmed(text, label.start, end))


def _end_of_paragraph(text: str, start: int) -> int:
    found = _PARAGRAPH_END.search(text, start, start + _LONGEST_PAGE)
    return found.start() if found else len(text)


def _at_the_foot(text: str, edges: list[int]) -> Iterator[Block]:
    """Lines that open with a printer's sign, which has been used above or else cuts a sentence."""
    done = 0
    for label in _PRINTED_LABEL.finditer(text):
        start, sign = label.start(1), label[1]
        if start < done:
            continue
        page = bisect_right(edges, start)
        foot, end = edges[page], _end_of_paragraph(text, start)
        above = text[max(edges[page - 1], start - _LONGEST_PAGE) : start]
        is_at_foot = foot - start < max(len(above), 400) and foot < len(text)
        end = foot if is_at_foot else min(end, foot)
        is_cut_in = runs_on(above.rstrip(), text[end : end + 400].lstrip())
        is_called = bool(_mark_pattern(sign).search(above))
        is_apart = bool(re.search(r"\n\s*\n\s*\Z", above[-99:]))
        if sign[0] == "(":  # so are the items of a list
            is_note = is_called and is_at_foot and not above.rstrip().endswith(":")
        else:
            is_note = (is_called and (is_at_foot or is_apart)) or (is_at_foot and is_cut_in)
        if is_note:
            yield Block("note", *trimmed(text, start, done := end))


def _one_by_one(text: str, note: Block) -> Iterator[Block]:
    """The notes of a page come in one zone."""
    if note.key or not _PRINTED_LABEL.match(text[note.start : note.end]):
        yield note
        return
    later = (found.start(1) for found in _PRINTED_LABEL.finditer(text, note.start + 1, note.end))
    for start, end in pairwise([note.start, *later, note.end]):
        yield Block("note", *trimmed(text, start, end))


def _typed_marks(text: str, notes: list[Block], taken: Stretches) -> Iterator[tuple[Block, Bounds]]:
    """Numbers may start again in each chapter, and its notes follow it or the whole book."""
    labels = {one.start: one.label for one in brackets(text)}
    by_label = defaultdict(list)
    for note in notes:
        found = NOTE_LABEL.match(text, note.start)
        by_label[found[1] if found else labels.get(note.start)].append(note)
    starts, marks = {note.start for note in notes}, defaultdict(list)
    for found in NOTE_LABEL.finditer(text):
        if found.start() not in starts and not taken.touch(mark := Bounds(*found.span())):
            marks[found[1]].append(mark)
    for label, same in by_label.items():
        free = marks[label or ""]
        if len(free) == len(same):
            yield from zip(same, free, strict=True)
            continue
        for note in same:
            if before := bisect_left(free, (note.start,)):
                yield note, free.pop(before - 1)


def _mark_pattern(sign: str) -> re.Pattern[str]:
    return re.compile(rf"(?<=[^\s*†‡]) ?({re.escape(sign)})(?![\w*†‡])")


def _printed_mark(rest: str, text: str, note: Block, edges: list[int]) -> Bounds | None:
    """The last use of its sign above it, on its page."""
    label = _PRINTED_LABEL.match(text[note.start : note.end])
    top = max(edges[bisect_right(edges, note.start) - 1], note.start - _LONGEST_PAGE)
    uses = list(_mark_pattern(label[1]).finditer(rest, top, note.start)) if label else []
    return Bounds(*uses[-1].span(1)) if uses else None
