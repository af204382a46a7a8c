"""Gather a document's edits. None comes in but through the guard."""

from collections.abc import Iterable, Sequence

from ocr_fix.corrector.chunks import Chunk
from ocr_fix.corrector.output.guard import Guard
from ocr_fix.edits import Edit


class Collector:
    """Edits in order of precedence: one that overlaps an earlier one is dropped."""

    def __init__(self, length: int, guard: Guard, threshold: float) -> None:
        self._guard, self._threshold = guard, threshold
        self._is_taken = bytearray(length)
        self._edits: list[Edit] = []
        self._suggested: list[list[Edit]] = []

    def add(self, edits: Sequence[Edit], rivals: Iterable[str] = ()) -> bool:
        """All the edits to a word or none. Says whether they will be applied."""
        if not self._are_free(edits) or not (passed := self._guard.passed(edits, rivals)):
            return False
        if passed[0].confidence < self._threshold:
            self._suggested.append(passed)
            return False
        self._take(passed)
        return True

    def are_touched(self, chunks: Sequence[Chunk]) -> list[bool]:
        """Whether each chunk starts inside an edit."""
        return [self._is_taken[chunk.start] > 0 for chunk in chunks]

    def finish(self) -> tuple[tuple[Edit, ...], tuple[Edit, ...]]:
        """The edits to apply, and the suggestions that there is room for among them."""
        for edits in sorted(self._suggested, key=lambda edits: -edits[0].confidence):
            if self._are_free(edits):
                self._take(edits)
        found = sorted(self._edits, key=lambda edit: edit.start)
        return (
            tuple(edit for edit in found if edit.confidence >= self._threshold),
            tuple(edit for edit in found if edit.confidence < self._threshold),
        )

    def _are_free(self, edits: Sequence[Edit]) -> bool:
        return all(self._is_taken.find(1, edit.start, edit.end) < 0 for edit in edits)

    def _take(self, edits: Sequence[Edit]) -> None:
        for edit in edits:
            self._is_taken[edit.start : edit.end] = b"\1" * (edit.end - edit.start)
        self._edits += edits
