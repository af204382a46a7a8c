"""Correct the OCR of French print. `correct` is the way in."""

import hashlib
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from ocr_fix.corrector.chunks import blank_out, cut
from ocr_fix.corrector.typography import furniture_edits, ligature_edits, spacing_edits
from ocr_fix.edits import Edit, Result, apply_edits
from ocr_fix.furniture import find_furniture

DEFAULT_THRESHOLD = 0.5


def correct(
    text: str,
    *,
    words: Iterable[str] = (),
    watch: Iterable[str] = (),
    threshold: float = DEFAULT_THRESHOLD,
    keep_layout: bool = False,
    progress: Callable[[float], None] | None = None,
) -> Result:
    """Correct a whole document."""
    furniture = find_furniture(text)
    chunks = cut(blank_out(text, furniture))
    found = [*ligature_edits(text), *spacing_edits(text)]
    if not keep_layout:
        found += furniture_edits(text, furniture, chunks)
        for chunk in chunks:
            for start, end in chunk.breaks:
                end = end if text[start + 1 : end].isspace() else start + 1
                found.append(Edit(start, end, text[start:end], "", 0.9, "join"))
    edits: list[Edit] = []
    for edit in sorted(found, key=lambda edit: edit.start):
        if edit.confidence >= threshold and (not edits or edits[-1].end <= edit.start):
            edits.append(edit)
    if progress:
        progress(1.0)
    return Result(apply_edits(text, edits), tuple(edits))


@cache
def fingerprint() -> str:
    """A digest that changes whenever the model or the correcting code does."""
    package = Path(__file__).parent.parent
    digest = hashlib.sha256()
    for pattern in ("corrector/*.py", "furniture.py", "edits.py", "model/*.npz"):
        for path in sorted(package.glob(pattern)):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
