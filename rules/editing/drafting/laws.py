"""Keep a numbered law in one clause, unless it clearly holds several rules."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from spacy.tokens import Span

from ocr_fix.shape.openings import law_numbers
from rules.editing.drafting.clause_kinds import Reader

FEWEST_WORDS = 7
"""With fewer, a sentence is no rule by itself."""
_MOST_WORDS = 120


def continuations(
    pieces: Sequence[Span], reader: Reader, after_gaps: Collection[int], others: Collection[int]
) -> set[int]:
    """The pieces that go on with the law before them. Some follow a gap, and some are no prose."""
    numbers = ((n, reader.openings.law_number.match(x.text)) for n, x in enumerate(pieces))
    laws = {n: found[1] for n, found in numbers if found and n not in others}
    joined = set()
    for first, end in pairwise([*laws, len(pieces)]):
        is_followed = end in laws and _is_next(laws[first], laws[end])
        length = _words(pieces[first])
        for n in range(first + 1, end):
            before, piece = pieces[n - 1], pieces[n]
            is_outside = piece.start == 0 and not _is_inside(before, piece, is_followed)
            if is_outside or n in after_gaps or n in others:
                break
            is_apart = length > _MOST_WORDS or reader.is_rule_by_itself(piece)
            if (
                is_apart
                and _is_sentence(before, piece)
                and min(length, _words(piece)) >= FEWEST_WORDS
            ):
                length = 0
            else:
                joined.add(n)
            length += _words(piece)
    return joined


def _is_next(number: str, following: str) -> bool:
    return any(b == a + 1 for a in law_numbers(number) for b in law_numbers(following))


def _is_inside(before: Span, paragraph: Span, is_followed: bool) -> bool:
    """Whether a new paragraph is still the law's. `is_followed`: the next number comes later."""
    text = paragraph.text
    if before.text.endswith((";", ":", ",")):
        return True
    if text[0].islower():
        # A scrap is a line that the OCR has moved. More is the end of something that is lost.
        return _words(paragraph.doc[:]) < FEWEST_WORDS
    return is_followed


def _is_sentence(before: Span, piece: Span) -> bool:
    return not before.text.endswith((";", ":", ",")) and not piece.text[0].islower()


def _words(piece: Span) -> int:
    return len(piece.text.split())
