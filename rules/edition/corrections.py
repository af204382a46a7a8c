"""What the pipeline makes of a source: run afresh, unless this very text was run before."""

import hashlib
import json
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import astuple, replace
from pathlib import Path

from ocr_fix.edits import Edit, Result, apply_edits
from ocr_fix.files import user_cache, write_atomically
from rules.edition.model import Edition, Source

_FORMAT = 2


def corrections(edition: Edition, source: Source) -> tuple[Edit, ...]:
    """The corrector's edits to the raw text."""
    return corrected(source.raw, edition.watch).edits


def corrected(
    raw: str, watch: tuple[str, ...], progress: Callable[[float], None] | None = None
) -> Result:
    """The corrector's text, edits and warnings."""
    from ocr_fix import corrector  # late, since it needs NumPy

    key = json.dumps([_FORMAT, corrector.fingerprint(), watch, raw])
    cached = _cache_folder() / f"{hashlib.sha256(key.encode()).hexdigest()}.json"
    with suppress(OSError, ValueError, TypeError):
        rows, warnings = json.loads(cached.read_bytes())
        edits = tuple(
            Edit(a, b, c, d, e, kind, tuple(flags)) for a, b, c, d, e, kind, flags in rows
        )
        return Result(apply_edits(raw, edits), edits, warnings=tuple(warnings))
    result = corrector.correct(raw, watch=watch, progress=progress)
    with suppress(OSError):
        write_atomically(cached, json.dumps([list(map(astuple, result.edits)), result.warnings]))
    return replace(result, suggestions=())


def _cache_folder() -> Path:
    return Path(os.environ.get("RULEBOOK_CACHE") or user_cache(), "corrections")
