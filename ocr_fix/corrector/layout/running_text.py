"""Part the running text from its furniture and markup, and cut it into chunks for the decoder."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ocr_fix.corrector.chunks import Chunk, cut
from ocr_fix.corrector.layout.foreign_passages import find_foreign
from ocr_fix.corrector.layout.letterspacing import letterspacing_edits
from ocr_fix.corrector.layout.protected_spans import Kept, find_markup, hanging_hyphens
from ocr_fix.corrector.model.alphabet import Array
from ocr_fix.corrector.model.trained import Model
from ocr_fix.edits import Edit
from ocr_fix.furniture import LIKELY, Furniture, find_furniture
from ocr_fix.joins import join_edits
from ocr_fix.languages.detection import are_early
from ocr_fix.notation import Notation, find_notation
from ocr_fix.stretches import blanked


@dataclass(frozen=True)
class Layout:
    furniture: list[Furniture]
    doubtful_furniture: list[Furniture]
    markup: list[Kept]
    """With the notation, and all else that no edit may touch."""
    lone_signs: list[Notation]
    """Numbers and initials that stand by themselves, and so might be misread words."""
    spaced_words: list[Edit]
    joined_words: list[Edit]
    """Those that a drop capital or a soft hyphen parts."""
    without_furniture: str
    running_text: str
    """As long as the text, so that offsets hold, but with only words and their punctuation."""
    chunks: list[Chunk]
    is_foreign: Array
    is_early: Array
    is_open: Array
    """Whether the decoder may change each chunk."""


def _overwritten(text: str, pieces: Iterable[Kept]) -> str:
    parts, done = [], 0
    for start, end, words in pieces:
        parts += [text[done:start], words.ljust(end - start)]
        done = end
    return "".join([*parts, text[done:]])


def _apart(pieces: Iterable[Kept]) -> list[Kept]:
    """In order. Of two that overlap, the later keeps what is left of it."""
    found: list[Kept] = []
    for start, end, words in sorted(pieces):
        done = max(start, found[-1].end if found else 0)
        if done < end:
            found.append(Kept(done, end, words[done - start :]))
    return found


def lay_out(
    model: Model, text: str, threshold: float = LIKELY, known: Sequence[Furniture] = ()
) -> Layout:
    marked = set(known)
    found = [
        item
        for item in find_furniture(text, doubtful=True, known=known, language=model.language)
        if item in marked
        or item.kind in ("page-number", "stamp")
        or not find_markup(text[item.start : item.end])
    ]
    least = min(threshold, LIKELY)
    sure = [item for item in found if item.confidence >= least]
    doubtful = [item for item in found if item.confidence < least]
    bare = blanked(text, sure)
    notation = find_notation(bare)
    written = (Kept(a, b, bare[a:b]) for a, b, is_lone in notation if not is_lone)
    markup = _apart([*find_markup(bare), *written, *hanging_hyphens(bare, model.language)])
    masked = _overwritten(bare, [Kept(a, b, "\0" * (b - a)) for a, b, _ in markup])
    spaced = [e for e in letterspacing_edits(model, masked) if text.startswith(e.before, e.start)]
    masked = _overwritten(masked, [Kept(e.start, e.end, "\0" * len(e.before)) for e in spaced])
    joined = [e for e in join_edits(masked, model.language) if text.startswith(e.before, e.start)]
    kept = sorted([*markup, *(Kept(e.start, e.end, e.after) for e in (*spaced, *joined))])
    running = _overwritten(bare, kept)
    chunks = cut(running, model.language)
    is_foreign = find_foreign(model, chunks) if chunks else np.zeros(0, bool)
    is_open = ~is_foreign
    starts, ends = [chunk.start for chunk in chunks], [chunk.end for chunk in chunks]
    for piece in kept:
        is_open[bisect_right(ends, piece.start) : bisect_left(starts, piece.end)] = False
    return Layout(
        furniture=sure,
        doubtful_furniture=doubtful,
        markup=markup,
        lone_signs=[piece for piece in notation if piece.is_lone],
        spaced_words=spaced,
        joined_words=joined,
        without_furniture=bare,
        running_text=running,
        chunks=chunks,
        is_foreign=is_foreign,
        is_early=np.array(are_early(model.language, [chunk.plain for chunk in chunks]), bool),
        is_open=is_open,
    )
