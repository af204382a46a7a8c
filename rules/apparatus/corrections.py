"""What the pipeline makes of a source: run afresh, unless this very text was run before."""

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path
from typing import Any, get_args

from ocr_fix import furniture as printed
from ocr_fix.blocks import Block, BlockKind
from ocr_fix.edits import Doubt, Edit, apply_edits
from ocr_fix.files import user_cache, write_atomically
from ocr_fix.languages import language_of
from ocr_fix.result import Result
from ocr_fix.sights import Sight
from ocr_fix.stretches import Bounds, Stretch, Stretches
from rules.edition.facsimile.page import sights_of
from rules.edition.facsimile.store import FacsimileError, open_facsimile
from rules.edition.model import FIGURE, WRAPPER, Edition, Furniture, Source

_FORMAT = 4
_KINDS = {kind.replace("-", " "): kind for kind in get_args(printed.Kind)}


def corrections(edition: Edition, source: Source, *, by_text: bool = False) -> tuple[Edit, ...]:
    """The corrector's own edits to the raw text. What the editor could teach it is the editor's.

    With `by_text`, they are those that it makes without the page images.
    """
    source = source.whole or source
    raw, sights = source.raw, () if by_text else sights_in(source)
    return corrected(raw, source.language, edition.watch, **shape_in(source), sights=sights).edits


def shape_in(source: Source) -> dict[str, Any]:
    """What `corrected` is to be told of a source's shape."""
    tables = [clause for clause in source.clauses if clause.kind in ("table", "figure")]
    return {"furniture": source.furniture, "tables": tables, "insets": source.insets}


def sights_in(source: Source) -> list[Sight]:
    """None if the facsimile is damaged, which `check` reports."""
    with suppress(FacsimileError):
        return sights_of(open_facsimile(source.whole or source) or ())
    return []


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
        read = (x for x in source.clauses if not x.draft and x.kind not in ("table", "figure"))
        passages += [(source.body(clause.start, clause.end), clause.text) for clause in read]
    return passages


def corrected(
    raw: str,
    language: str,
    watch: tuple[str, ...],
    progress: Callable[[float], None] | None = None,
    *,
    furniture: Sequence[Furniture] = (),
    tables: Iterable[Stretch] = (),
    insets: Iterable[Stretch] = (),
    sights: Sequence[Sight] = (),
    words: Sequence[str] = (),
    known: Sequence[tuple[str, str]] = (),
    keep: bool = True,
) -> Result:
    """The result of the corrector, which is told where the furniture, tables and insets are.

    Without `keep`, a fresh result is not cached.
    """
    from ocr_fix import corrector  # late, since it needs NumPy

    spans = [(x.start, x.end, _KINDS[x.label]) for x in furniture if x.label in _KINDS]
    skipped = Stretches(x for x in furniture if x.label in (WRAPPER, FIGURE))
    kinds: dict[BlockKind, list[Bounds]] = {
        "paragraph": [Bounds(0, len(raw))],
        "wrapper": skipped.merged,
        "table": Stretches(skipped.outside(tables)).merged,
        "note": Stretches(skipped.outside(insets)).merged,
    }
    told = [watch, spans, kinds, sights, words, known]
    key = json.dumps([_FORMAT, corrector.fingerprint(language), *told, raw])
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
        blocks=[Block(kind, *at) for kind, stretches in kinds.items() for at in stretches],
        sights=sights,
        progress=progress,
    )
    kept = [[*map(astuple, rows)] for rows in (result.edits, result.suggestions, result.doubts)]
    with suppress(OSError):
        if keep:
            write_atomically(cached, json.dumps([*kept, result.warnings]))
    return result


def cache_folder() -> Path:
    return Path(os.environ.get("RULEBOOK_CACHE") or user_cache(), "corrections")
