"""A source's corrected text, and the way back from it to the raw text."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from ocr_fix.edits import Edit, apply_edits
from ocr_fix.stretches import Bounds, Stretches
from ocr_fix.typed_marks import typed_marks
from rules.edition.model import Furniture


class Corrected:
    """The raw text with the corrector's edits made, and without its furniture and typed marks."""

    def __init__(self, raw: str, edits: Sequence[Edit], furniture: Sequence[Furniture]) -> None:
        marks = Stretches(furniture).outside(typed_marks(raw))
        self._marks = {mark.end: mark.start for mark in marks}
        self.edits = _without(raw, edits, Stretches([*furniture, *marks]).merged)
        self.text = apply_edits(raw, self.edits)
        self._starts = []
        growth = 0
        for edit in self.edits:
            self._starts.append(edit.start + growth)
            growth += len(edit.after) - len(edit.before)

    def raw_offset(self, offset: int) -> int | None:
        """Where a word of the corrected text starts in the raw; None if an edit hides that."""
        index = bisect_right(self._starts, offset) - 1
        if index < 0:
            return offset
        edit, into = self.edits[index], offset - self._starts[index]
        if into >= len(edit.after):
            start = edit.end + into - len(edit.after)
            while start in self._marks:
                start = self._marks[start]
            return start
        return None if edit.after[:into].strip() else edit.start

    def offset(self, raw_offset: int) -> int:
        """Where the raw text from here on starts in the corrected text."""
        index = bisect_left(self.edits, raw_offset, key=lambda edit: edit.start) - 1
        if index < 0:
            return raw_offset
        edit = self.edits[index]
        return self._starts[index] + len(edit.after) + max(raw_offset - edit.end, 0)

    def edits_in(self, start: int, end: int) -> list[Edit]:
        """The edits that made a span of the corrected text."""
        return self.edits[bisect_left(self._starts, start) : bisect_left(self._starts, end)]


def _without(raw: str, edits: Sequence[Edit], pieces: Sequence[Bounds]) -> list[Edit]:
    """The corrector takes out running heads, but not a library's header or the mark of a note."""
    starts, ends = [edit.start for edit in edits], [edit.end for edit in edits]
    dropped: set[int] = set()
    for start, end in pieces:
        touching = range(bisect_right(ends, start), bisect_left(starts, end))
        if not any(
            starts[n] <= start and end <= ends[n] and raw[start:end] not in edits[n].after
            for n in touching
        ):
            dropped.update(touching)
    kept = [edit for n, edit in enumerate(edits) if n not in dropped]
    left = Stretches(kept).outside(pieces)
    added = [Edit(start, end, raw[start:end], "", 1, "furniture") for start, end in left]
    return sorted(kept + added, key=lambda edit: (edit.start, edit.end))
