"""What the pipeline makes of a source: run afresh, unless this very text was run before."""

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path
from typing import get_args

from ocr_fix import furniture as printed
from ocr_fix.edits import Doubt, Edit, apply_edits, blanked
from ocr_fix.files import user_cache, write_atomically
from ocr_fix.languages import language_of
from ocr_fix.result import Result
from rules.edition.model import Edition, Furniture, Source

_FORMAT = 4
_KINDS = {kind.replace("-", " "): kind for kind in get_args(printed.Kind)}


def corrections(edition: Edition, source: Source) -> tuple[Edit, ...]:
    """The corrector's own edits to the raw text. What the editor could teach it is the editor's."""
    return corrected(source.raw, source.language, edition.watch, furniture=source.furniture).edits


def glossary_words(edition: Edition) -> list[str]:
    """The glossary's terms, and the words that the editor has taught as right."""
    terms = [form for term in edition.glossary for form in (term.term, *term.forms)]
    return [*terms, *edition.words]


def proofread(edition: Edition, language: str) -> list[tuple[str, str]]:
    """Each clause in this language that an editor has read, as scanned and as established."""
    passages = []
    for source in edition.sources.values():
        if language_of(source.language) is not language_of(language):
            continue
        body = blanked(source.raw, source.furniture)
        passages += [(body[c.start : c.end], c.text) for c in source.clauses if not c.draft]
    return passages


def corrected(
    raw: str,
    language: str,
    watch: tuple[str, ...],
    progress: Callable[[float], None] | None = None,
    *,
    furniture: Iterable[Furniture] = (),
    words: Sequence[str] = (),
    known: Sequence[tuple[str, str]] = (),
    keep: bool = True,
) -> Result:
    """The result of the corrector, which is told where the furniture is.

    Without `keep`, a fresh result is not cached.
    """
    from ocr_fix import corrector  # late, since it needs NumPy

    spans = [(x.start, x.end, _KINDS[x.label]) for x in furniture if x.label in _KINDS]
    key = json.dumps([_FORMAT, corrector.fingerprint(language), watch, spans, words, known, raw])
    cached = cache_folder() / f"{hashlib.sha256(key.encode()).hexdigest()}.json"
    with suppress(OSError, ValueError, TypeError):
        made, suggested, doubted, warnings = json.loads(cached.read_bytes())
        edits, suggestions = (
            tuple(Edit(a, b, c, d, e, kind, tuple(flags)) for a, b, c, d, e, kind, flags in rows)
            for rows in (made, suggested)
        )
        doubts = tuple(Doubt(a, b, chance, tuple(readings)) for a, b, chance, readings in doubted)
        return Result(apply_edits(raw, edits), edits, suggestions, tuple(warnings), doubts)
    pieces = [printed.Furniture(*span, page=None) for span in spans]
    result = corrector.correct(
        raw,
        language=language,
        words=words,
        watch=watch,
        known=known,
        furniture=pieces,
        progress=progress,
    )
    kept = [[*map(astuple, rows)] for rows in (result.edits, result.suggestions, result.doubts)]
    with suppress(OSError):
        if keep:
            write_atomically(cached, json.dumps([*kept, result.warnings]))
    return result


def cache_folder() -> Path:
    return Path(os.environ.get("RULEBOOK_CACHE") or user_cache(), "corrections")
