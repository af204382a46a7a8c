"""Turn a change to the plain form of some chunks into edits on the text as it was given.

What the change does not touch keeps its own encoding: a curly apostrophe, a ligature œ, a long s.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from ocr_fix.corrector.chunks import BREAK, LIGATURES, LINE_BREAK, Chunk, canonical_form
from ocr_fix.edits import Edit, EditKind

_CLUSTER = re.compile(r".[\u0300-\u036f]*", re.DOTALL)
_OE = re.compile(r"oe(?=u|il)")


class _Piece(NamedTuple):
    """A glyph, the space between two chunks, or a hyphen with the end of its line."""

    start: int
    end: int
    plain: str
    after: str = ""


@dataclass(frozen=True)
class Page:
    """A text, with the habits that new words should follow."""

    text: str
    without_furniture: str
    apostrophe: str
    has_oe_ligature: bool
    is_decomposed: bool
    has_long_s: bool

    @classmethod
    def of(cls, text: str, without_furniture: str) -> "Page":
        return cls(
            text,
            without_furniture,
            "’" if text.count("’") > text.count("'") else "'",
            text.count("œ") >= text.count("oeu"),
            text.count("e\u0301") > text.count("é"),
            10 * text.count("ſ") > text.count("s"),
        )

    def _pieces(self, chunks: Sequence[Chunk]) -> list[_Piece]:
        pieces: list[_Piece] = []
        for chunk in chunks:
            if pieces:
                pieces.append(_Piece(pieces[-1].end, chunk.start, " "))
            done = chunk.start
            for start, end in (*chunk.breaks, (chunk.end, chunk.end)):
                clusters = _CLUSTER.finditer(self.text, done, start)
                pieces += [_Piece(*glyph.span(), canonical_form(glyph[0])) for glyph in clusters]
                if end > start:
                    pieces.append(_Piece(start, end, BREAK))
                done = end
        return pieces

    def _rewritten(self, chunks: Sequence[Chunk], after: str) -> list[_Piece]:
        """The pieces, each with its share of `after`."""
        pieces = self._pieces(chunks)
        before = "".join(piece.plain for piece in pieces)
        owners = [number for number, piece in enumerate(pieces) for _ in piece.plain]
        shares = [""] * len(pieces)
        for block in Levenshtein.opcodes(before, after):
            start, end = block.src_start, block.src_end
            for step, glyph in enumerate(after[block.dest_start : block.dest_end]):
                is_suffix = block.tag == "insert" and start and before[start - 1].isalpha()
                place = start - 1 if is_suffix else min(start + step, max(end - 1, start))
                shares[owners[min(place, len(owners) - 1)]] += glyph
        return [piece._replace(after=share) for piece, share in zip(pieces, shares, strict=True)]

    def _written(self, pieces: Sequence[_Piece]) -> str:
        parts = []
        for piece in pieces:
            written = self.text[piece.start : piece.end]
            if piece.after != piece.plain or written in LIGATURES:
                is_long_s = self.has_long_s and (piece.plain, piece.after) == ("f", "s")
                written = "ſ" if is_long_s else piece.after.replace("'", self.apostrophe)
                written = unicodedata.normalize("NFD", written) if self.is_decomposed else written
            parts.append(written)
        whole = "".join(parts)
        is_new = "oe" not in self.text[pieces[0].start : pieces[-1].end]
        return _OE.sub("œ", whole) if self.has_oe_ligature and is_new else whole

    def in_its_habits(self, words: str) -> str:
        """New words, written as the text would write them."""
        words = words.replace("'", self.apostrophe)
        words = _OE.sub("œ", words) if self.has_oe_ligature else words
        return unicodedata.normalize("NFD", words) if self.is_decomposed else words

    def _is_layout(self, piece: _Piece, *, lines_too: bool) -> bool:
        if piece.plain not in (" ", BREAK) or piece.end - piece.start < 1 + (piece.plain == BREAK):
            return False
        space = self.text[piece.start : piece.end]
        if space != self.without_furniture[piece.start : piece.end]:
            return True  # furniture, which has an edit of its own
        return lines_too and (piece.plain == BREAK or bool(LINE_BREAK.search(space)))

    def edits(
        self, chunks: Sequence[Chunk], after: str, confidence: float, *, keep_lines: bool
    ) -> list[Edit]:
        """One edit; or one for each part, if layout that must stay runs through the word."""
        pieces = _trimmed(self._rewritten(chunks, after))
        runs = [
            (is_layout, list(run))
            for is_layout, run in groupby(
                pieces, lambda p: self._is_layout(p, lines_too=keep_lines)
            )
        ]
        edits = []
        for number, (is_layout, run) in enumerate(runs):
            if not is_layout:
                edits.append(self._edit(run, confidence))
            elif run[0].plain == " " or " " in run[0].after:
                if run[0].after != run[0].plain:
                    return []
            elif 0 < number < len(runs) - 1:
                # Letters that were aligned with the hyphen go with the part that follows.
                following = runs[number + 1][1]
                extra = run[0].after.strip("-")
                following[0] = following[0]._replace(after=extra + following[0].after)
                if not keep_lines and "-" not in run[0].after:
                    start = run[0].start
                    edits.append(Edit(start, start + 1, self.text[start], "", confidence, "join"))
        return [edit for edit in edits if edit.before != edit.after]

    def _edit(self, pieces: Sequence[_Piece], confidence: float) -> Edit:
        start, end = pieces[0].start, pieces[-1].end
        old, new = "".join(p.plain for p in pieces), "".join(p.after for p in pieces)
        is_join = BREAK in old and old.replace(BREAK, "").replace("-", "") == new.replace("-", "")
        kind: EditKind = "join" if is_join else "word"
        return Edit(start, end, self.text[start:end], self._written(pieces), confidence, kind)


def _trimmed(pieces: list[_Piece]) -> list[_Piece]:
    """Without the marks at either end that stay as they are."""
    inside = [n for n, p in enumerate(pieces) if p.plain != p.after or p.plain.isalnum()]
    return pieces[inside[0] : inside[-1] + 1] if inside else []
