"""Find where each clause starts, in the corrected text and in the raw."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from spacy.tokens import Span

from ocr_fix.blocks import Block
from rules.editing.drafting import laws
from rules.editing.drafting.clause_kinds import Reader
from rules.editing.drafting.corrected_text import Corrected
from rules.edition.spans import squeeze

PROSE = ("paragraph", "item")
_MOST_WORDS_READ = 40
"""Of a block that is one clause, for its id."""


class Cut(NamedTuple):
    """A clause as spaCy has it, where it starts in each text, and the place of its block."""

    words: Span
    at: int
    raw_at: int
    block: int
    scraps: tuple[str, ...] = ()
    """Later paragraphs of a law that start in mid-sentence."""


def find_cuts(
    corrected: Corrected,
    text: str,
    body: str,
    blocks: Sequence[Block],
    gaps: list[int],
    reader: Reader,
) -> list[Cut]:
    """`text` and `body` are the corrected and the raw text, with only what `blocks` hold.

    No clause spans one of the `gaps` in `text`.
    """
    cuts = list(_sentences(corrected, text, body, blocks, gaps, reader))
    after_gaps = {bisect_left(cuts, gap, key=lambda cut: cut.at) for gap in gaps}
    others = {n for n, cut in enumerate(cuts) if blocks[cut.block].kind not in PROSE}
    joined = laws.continuations([cut.words for cut in cuts], reader, after_gaps, others)
    kept: list[Cut] = []
    for n, cut in enumerate(cuts):
        words = cut.words
        if n not in joined:
            kept.append(cut)
        elif words.doc is kept[-1].words.doc:
            kept[-1] = kept[-1]._replace(words=words.doc[kept[-1].words.start : words.end])
        elif words.start == 0 and words.text[0].islower() and cuts[n - 1].words.text[-1] == ".":
            kept[-1] = kept[-1]._replace(scraps=(*kept[-1].scraps, words.text))
    return kept


def _sentences(
    corrected: Corrected,
    text: str,
    body: str,
    blocks: Sequence[Block],
    gaps: list[int],
    reader: Reader,
) -> Iterator[Cut]:
    """Less those that could not be told apart in the raw text."""
    starts = [0, *(corrected.offset(block.start) for block in blocks[1:]), len(text)]
    pieces = []
    for n, (start, end) in enumerate(pairwise(starts[: len(blocks) + 1])):
        is_prose = blocks[n].kind in PROSE
        inside = gaps[bisect_right(gaps, start) : bisect_left(gaps, end)] if is_prose else []
        for span in pairwise([start, *inside, end]):
            if words := list(re.compile(r"\S+").finditer(text, *span)):
                pieces.append(
                    (n, span[0] == start, words[: None if is_prose else _MOST_WORDS_READ])
                )
    # One space between words, so that a line's end is not a word to spaCy.
    docs = reader.read(" ".join(word[0] for word in words) for *_, words in pieces)
    last = None
    for (n, opens, words), doc in zip(pieces, docs, strict=True):
        offsets, length = {}, 0
        for word in words:
            offsets[length] = word.start()
            length += len(word[0]) + 1
        for clause in doc.sents if blocks[n].kind in PROSE else [doc[:]]:
            at = offsets.get(clause.start_char)
            raw_at = 0 if last is None else None if at is None else corrected.raw_offset(at)
            if at is None or raw_at is None:
                continue
            if opens and not clause.start:
                raw_at = min(raw_at, blocks[n].start)
            if _has_more(body, raw_at) and (last is None or squeeze(body[last:raw_at])):
                yield Cut(clause, at, last := raw_at, n)


def _has_more(body: str, offset: int) -> bool:
    return bool(re.compile(r"[^\s\u0300-\u036f]").search(body, offset))
