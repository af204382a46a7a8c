"""Write edits back into ALTO, PAGE and hOCR, changing their text and no other byte."""

import gzip
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from ocr_fix.edits import Edit, apply_edits
from ocr_fix.formats.dependent_values import escaped, kept_in_step
from ocr_fix.formats.document import Document, Part
from ocr_fix.formats.encoding import declared_encoding, decode_exactly, encode_like
from ocr_fix.formats.file_bytes import unpacked
from ocr_fix.formats.marked_text import Layout, Store
from ocr_fix.formats.markup_formats import read_markup

_LINE_ENDS = re.compile(r"([\n\f]+)")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Rewritten(NamedTuple):
    """The new content of each file, by the name it was read under."""

    files: dict[str, bytes]
    left_out: tuple[Edit, ...]
    """Edits with no place in the layout: they move a line, or only close the gap between boxes."""


def write_back(document: Document, edits: Sequence[Edit]) -> Rewritten:
    """Apply edits of `document.text` to the ALTO, PAGE or hOCR files that it was read from.

    A file that no edit touches comes back byte for byte, unless its accents were garbled.
    """
    if not document.parts:
        raise ValueError(f"only ALTO, PAGE and hOCR can be written back, not {document.format}")
    apply_edits(document.text, edits)  # raises if they are not this text's
    whole = {piece: edit for edit in filter(_fits_layout, edits) for piece in _line_by_line(edit)}
    pieces = list(whole)
    starts = [piece.start for piece in pieces]
    ends = [*(part.start for part in document.parts[1:]), len(document.text)]
    files = {}
    written: set[Edit] = set()
    for part, end in zip(document.parts, ends, strict=True):
        own = pieces[bisect_left(starts, part.start) : bisect_left(starts, end)]
        files[part.name], placed = (
            _rewrite(part, own) if own or part.is_garbled else (part.data, [])
        )
        written.update(whole[piece] for piece in placed)
    return Rewritten(files, tuple(edit for edit in edits if edit not in written))


def _fits_layout(edit: Edit) -> bool:
    """Whether an edit leaves every line in its place."""
    same_lines = _LINE_ENDS.findall(edit.before) == _LINE_ENDS.findall(edit.after)
    return same_lines and edit.kind != "furniture" and not _NOT_IN_XML.search(edit.after)


def _line_by_line(edit: Edit) -> Iterator[Edit]:
    start = edit.start
    pairs = zip(_LINE_ENDS.split(edit.before), _LINE_ENDS.split(edit.after), strict=True)
    for before, after in pairs:
        if before != after:
            yield Edit(start, start + len(before), before, after, edit.confidence, edit.kind)
        start += len(before)


def _rewrite(part: Part, edits: Sequence[Edit]) -> tuple[bytes, list[Edit]]:
    """The new file, and the edits that found a place in it."""
    data = unpacked(part.data, part.name)
    source, encoding, _ = decode_exactly(data, part.name, part.encoding)
    _, layout = read_markup(source, part.name, keep_ties=True)
    text = layout.text
    letters = list(text)
    placed = []
    for edit in edits:
        start, end = edit.start - part.start, edit.end - part.start
        is_only_a_gap = edit.kind == "spacing" and _only_removes(edit, start, layout.fixed)
        if end <= len(text) and not is_only_a_gap:
            _spread(edit, start, letters, layout.fixed)
            placed.append(edit)
    for edit in reversed(placed):
        start = edit.start - part.start
        for at in reversed(range(start, start + len(edit.before))):
            is_closed_gap = at in layout.fixed and text[at] == " " and not letters[at]
            if is_closed_gap and edit.kind != "spacing":
                _move_left(at, letters, layout.fixed)
    # Where a file's declaration is at odds with its bytes, only ASCII is safe to add.
    declared = declared_encoding(source[:2000]) or encoding
    safe = encoding if encoding.startswith(declared) else "ascii"
    if {encoding, declared} <= {"cp1252", "iso8859-1"}:
        safe = declared
    changes = []
    for store, value in _new_values(layout, letters):
        changes += [escaped(store.text, value, source), *kept_in_step(store, value, source)]
    rewritten = apply_edits(
        source,
        (
            Edit(a, b, source[a:b], new.encode(safe, "xmlcharrefreplace").decode(safe), 1)
            for a, b, new in sorted(changes)
        ),
    )
    saved = encode_like(rewritten, encoding, data)
    return saved if data is part.data else gzip.compress(saved, mtime=0), placed


def _only_removes(edit: Edit, start: int, fixed: set[int]) -> bool:
    """Whether an edit does no more than take out characters that stand for structure."""
    return edit.after == "".join(x for at, x in enumerate(edit.before, start) if at not in fixed)


def _spread(edit: Edit, start: int, letters: list[str], fixed: set[int]) -> None:
    """Replace each old letter by what it becomes, so that any box can gather its new text."""
    matcher = SequenceMatcher(None, edit.before, edit.after, autojunk=False)
    for verb, first, last, new_first, new_last in matcher.get_opcodes():
        if verb == "equal":
            continue
        new = edit.after[new_first:new_last]
        old = range(start + first, start + last)
        free = [at for at in old if at not in fixed]
        for at in old:
            letters[at] = letters[at][:-1]  # keeps what the last edit put in front of it
        for at, letter in zip(free, new, strict=False):
            letters[at] += letter
        if extra := new[len(free) :]:
            before = free[-1] if free else old.start - 1
            if before >= 0 and before not in fixed:
                letters[before] += extra
            elif old.stop < len(letters):
                letters[old.stop] = extra + letters[old.stop]


def _move_left(space: int, letters: list[str], fixed: set[int]) -> None:
    """A word read as two goes whole into its first box, where a search will find it."""
    first = space
    while first and first - 1 not in fixed:
        first -= 1
    if not any(letters[first:space]):
        return  # a speck was taken out, and the next word keeps its own box
    at = space + 1
    while at < len(letters) - 1 and at not in fixed:
        letters[space - 1] += letters[at]
        letters[at] = ""
        at += 1


def _new_values(layout: Layout, letters: list[str]) -> Iterator[tuple[Store, str]]:
    for store in layout.stores.values():
        old = store.text.value
        changes = []
        for at, start, end in sorted(store.ties):
            before, after = old[at : at + end - start], "".join(letters[start:end])
            if after != before:
                stop = at + len(before)
                # A space at the edge matters only between the halves of a word that is parted.
                after = after if old[:at][-1:].strip() else after.lstrip(" ")
                after = after if old[stop : stop + 1].strip() else after.rstrip(" ")
                changes.append(Edit(at, stop, before, after, 1))
        if (new := apply_edits(old, changes)) != old or store.is_garbled:
            yield store, new
