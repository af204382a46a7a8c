"""What the pipeline makes of a source: run afresh, unless this very text was run before."""

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path

from ocr_fix.edits import Edit
from ocr_fix.files import write_atomically
from rules.edition.model import Edition, Source


def corrections(edition: Edition, source: Source) -> tuple[Edit, ...]:
    """The corrector's edits to the raw text."""
    from ocr_fix import corrector  # late, since it needs NumPy

    key = json.dumps([corrector.fingerprint(), edition.watch, source.raw])
    cached = _cache_folder() / f"{hashlib.sha256(key.encode()).hexdigest()}.json"
    with suppress(OSError, ValueError, TypeError):
        rows = json.loads(cached.read_bytes())
        return tuple(Edit(a, b, c, d, e, kind, tuple(flags)) for a, b, c, d, e, kind, flags in rows)
    edits = corrector.correct(source.raw, watch=edition.watch).edits
    with suppress(OSError):
        write_atomically(cached, json.dumps([astuple(edit) for edit in edits]))
    return edits


def _cache_folder() -> Path:
    base = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    return Path(base, "historical-rulebook", "corrections")
