"""A source's corrected text, and the way back from it to the raw text."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from ocr_fix.edits import Edit, apply_edits
from rules.edition.model import Furniture


class Corrected:
    """The raw text with the corrector's edits made and all its furniture taken out."""

    def __init__(self, raw: str, edits: Sequence[Edit], furniture: Sequence[Furniture]) -> None:
        self.edits = _without_furniture(edits, furniture)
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
            return edit.end + into - len(edit.after)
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


def _without_furniture(edits: Sequence[Edit], furniture: Sequence[Furniture]) -> list[Edit]:
    """The corrector takes out running heads, but knows nothing of a library's header."""
    starts, ends = [edit.start for edit in edits], [edit.end for edit in edits]
    dropped: set[int] = set()
    added = []
    for piece in furniture:
        touching = range(bisect_right(ends, piece.start), bisect_left(starts, piece.end))
        if not any(
            starts[n] <= piece.start and piece.end <= ends[n] and piece.raw not in edits[n].after
            for n in touching
        ):
            dropped.update(touching)
            added.append(Edit(piece.start, piece.end, piece.raw, "", 1, "furniture"))
    kept = [edit for n, edit in enumerate(edits) if n not in dropped]
    return sorted(kept + added, key=lambda edit: (edit.start, edit.end))
