"""Give the corrector a book as one reads it, and put its edits back on the book as printed."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import TypeVar

from ocr_fix.blocks import Block
from ocr_fix.corrector.chunks import HYPHENS
from ocr_fix.corrector.sightings import Sighting
from ocr_fix.edits import Doubt, Edit, Offsets, apply_edits
from ocr_fix.furniture import STATED, Furniture
from ocr_fix.result import Result
from ocr_fix.stretches import Bounds, Stretches, trimmed

_Piece = TypeVar("_Piece", Furniture, Sighting)
_BETWEEN = "\n\n"
_WORDS = re.compile(r"[^\W\d_]+(?:['’ -][^\W\d_]+)*")


def interrupting(blocks: Sequence[Block]) -> list[Block]:
    """The notes and figures that have text, and stand inside a paragraph."""
    prose = Stretches(x for x in blocks if x.kind in ("paragraph", "item", "heading"))
    apart = (x for x in blocks if x.kind in ("note", "figure") and x.start < x.end)
    return [block for block in apart if prose.touch(block)]


class ReadingOrder:
    """`text` has no wrapper, and has at its end what interrupted the prose."""

    def __init__(
        self,
        whole: str,
        blocks: Sequence[Block],
        furniture: Sequence[Furniture],
        *,
        keep_layout: bool,
    ) -> None:
        self._whole = whole
        self._tables = Stretches(x for x in blocks if x.kind in ("table", "contents", "figure"))
        insets = [] if keep_layout else interrupting(blocks)
        out = Stretches([*insets, *(x for x in blocks if x.kind == "wrapper")]).merged
        edges = [0, *(edge for stretch in out for edge in stretch), len(whole)]
        running = [Bounds(*part) for part in zip(edges[::2], edges[1::2], strict=True)]
        self._parts = [*running, *Stretches(insets).merged]
        texts = [
            _BETWEEN * (n >= len(running)) + whole[start:end]
            for n, (start, end) in enumerate(self._parts)
        ]
        self.text = "".join(texts)
        ends = accumulate(map(len, texts))
        self._starts = [end - (b - a) for end, (a, b) in zip(ends, self._parts, strict=True)]
        self._stated = Stretches(furniture)

    def carried(self, pieces: Iterable[_Piece]) -> list[_Piece]:
        """From the whole text to `text`, in order, less those that it has not in one piece."""
        placed = sorted(zip(self._parts, self._starts, strict=True))
        moved = (
            piece.moved(at - part.start)
            for piece in pieces
            for part, at in [placed[bisect_right(placed, piece.start, key=lambda x: x[0][0]) - 1]]
            if piece.end <= part.end
        )
        return sorted(moved, key=lambda piece: piece.start)

    def restored(self, result: Result) -> Result:
        """The result on the whole text."""
        if len(self._parts) == 1 and not self._tables.merged:
            return result
        edits = self._placed(self._with_words_whole(result.edits))
        suggested = self._placed([x for x in result.suggestions if len(self._spans(x)) == 1])
        back, forth = Offsets(result.edits), Offsets(edits)
        doubts = []
        for doubt in result.doubts:
            if len(spans := self._spans(Bounds(*back.before(doubt.start, doubt.end)))) == 1:
                start, end = forth.after(*spans[0])
                doubts.append(Doubt(start, end, doubt.chance, doubt.readings))
        made = apply_edits(self._whole, edits)
        return Result(made, edits, suggested, result.warnings, tuple(doubts))

    def _spans(self, stretch: Bounds | Edit) -> list[Bounds]:
        """Where a stretch of `text` is in the whole: in two places or more, if it was cut."""
        first = bisect_right(self._starts, stretch.start) - 1
        last = max(bisect_right(self._starts, stretch.end - 1), first + 1)
        spans = []
        for (start, end), at in zip(self._parts[first:last], self._starts[first:last], strict=True):
            shift = start - at
            spans.append(Bounds(max(stretch.start + shift, start), min(stretch.end + shift, end)))
        return [span for span in spans if span.start <= span.end]

    def _with_words_whole(self, edits: Sequence[Edit]) -> Iterator[Edit]:
        """The rest of a word that is broken around a note goes before the note, with its stop."""
        waiting = list(reversed(edits))
        while waiting:
            edit = waiting.pop()
            is_in_a_word = edit.kind != "furniture" or self.text[max(edit.start - 1, 0)] in HYPHENS
            if is_in_a_word and len(self._spans(edit)) > 1 and not edit.after[-1:].isspace():
                tail = re.compile(r"\S* ?").match(self.text, edit.end)
                assert tail
                inside: list[Edit] = []
                while waiting and waiting[-1].end <= tail.end():
                    inside.append(waiting.pop())
                if not waiting or waiting[-1].start >= tail.end():
                    moved = (
                        replace(x, start=x.start - edit.end, end=x.end - edit.end) for x in inside
                    )
                    after = edit.after + apply_edits(tail[0], moved).rstrip()
                    kind = "word" if any(x.kind == "word" for x in inside) else edit.kind
                    edit = replace(edit, end=tail.end(), after=after, kind=kind)
                else:
                    waiting += reversed(inside)
            yield edit

    def _placed(self, edits: Iterable[Edit]) -> tuple[Edit, ...]:
        placed: list[Edit] = []
        for edit in edits:
            spans, parts = self._spans(edit), []
            for n, (start, end) in enumerate(spans):
                before, after = self._whole[start:end], "" if n else edit.after
                if spans[1:]:  # the note stays on lines of its own
                    start += (len(before) - len(before.lstrip())) * bool(n)
                    end -= (len(before) - len(before.rstrip())) * (n + 1 < len(spans))
                    before, after = self._whole[start:end], after.rstrip()
                one = replace(edit, start=start, end=max(start, end), before=before, after=after)
                parts += [one] * (before != after)
            placed += parts if all(map(self._is_allowed, parts)) else []
        return tuple(sorted(placed, key=lambda edit: (edit.start, edit.end)))

    def _is_allowed(self, edit: Edit) -> bool:
        """In a table only words are mended, and only a page's own furniture is taken out."""
        if edit.kind == "furniture":
            words = trimmed(self._whole, edit.start, edit.end)
            is_at_edge = "\f" in edit.before or edit.confidence >= STATED
            return is_at_edge or self._stated.touch(words) or not self._tables.touch(words)
        is_a_word = _WORDS.fullmatch(edit.after) and not re.search(r"\s\s|[\t\n|]", edit.before)
        return bool(is_a_word) or not self._tables.touch(edit)
