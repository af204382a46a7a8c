"""What the pipeline makes of a source: run afresh, unless this very text was run before."""

import hashlib
import json
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import astuple, replace
from pathlib import Path
from typing import get_args

from ocr_fix import furniture as printed
from ocr_fix.edits import Edit, Result, apply_edits
from ocr_fix.files import user_cache, write_atomically
from rules.edition.model import Edition, Furniture, Source

_FORMAT = 2
_KINDS = {kind.replace("-", " "): kind for kind in get_args(printed.Kind)}


def corrections(edition: Edition, source: Source) -> tuple[Edit, ...]:
    """The corrector's edits to the raw text."""
    return corrected(source.raw, edition.watch, furniture=source.furniture).edits


def corrected(
    raw: str,
    watch: tuple[str, ...],
    progress: Callable[[float], None] | None = None,
    *,
    furniture: Iterable[Furniture] = (),
) -> Result:
    """The corrector's text, edits and warnings. It is told where the printer's furniture is."""
    from ocr_fix import corrector  # late, since it needs NumPy

    spans = [(x.start, x.end, _KINDS[x.label]) for x in furniture if x.label in _KINDS]
    key = json.dumps([_FORMAT, corrector.fingerprint(), watch, spans, raw])
    cached = _cache_folder() / f"{hashlib.sha256(key.encode()).hexdigest()}.json"
    with suppress(OSError, ValueError, TypeError):
        rows, warnings = json.loads(cached.read_bytes())
        edits = tuple(
            Edit(a, b, c, d, e, kind, tuple(flags)) for a, b, c, d, e, kind, flags in rows
        )
        return Result(apply_edits(raw, edits), edits, warnings=tuple(warnings))
    known = [printed.Furniture(*span, page=None) for span in spans]
    result = corrector.correct(raw, watch=watch, furniture=known, progress=progress)
    with suppress(OSError):
        write_atomically(cached, json.dumps([list(map(astuple, result.edits)), result.warnings]))
    return replace(result, suggestions=())


def _cache_folder() -> Path:
    return Path(os.environ.get("RULEBOOK_CACHE") or user_cache(), "corrections")
