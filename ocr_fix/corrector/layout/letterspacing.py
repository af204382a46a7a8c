"""Close up words that the printer set with space between their letters."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ocr_fix.corrector.chunks import canonical_form
from ocr_fix.corrector.model.trained import Model
from ocr_fix.corrector.model.trie import LONGEST_WORD
from ocr_fix.corrector.model.word_lookup import COMMON
from ocr_fix.corrector.search.readings import Readings, as_they_stand
from ocr_fix.edits import Edit

FEWEST_LETTERS, FEWEST_IN_A_NAME = 3, 5
NUMERAL_COST, MOST_PER_LETTER = 8.0, 4.2
"""A word that the lexicon lacks must be spelt this cheaply, unlike a list of letters."""
KNOWN, UNKNOWN = 0.98, 0.7
_LETTER = r"[^\W\d_][\u0300-\u036f]?"
# The OCR closes a gap here and there.
_PART = rf"(?:{_LETTER}['’]{_LETTER}|(?:{_LETTER}){{1,2}})(?![\w\u0300-\u036f])"
_GAP = r"[ \t\xa0\u2002-\u200a\u202f]{1,8}"
_RUN = re.compile(rf"(?<![\w\u0300-\u036f]){_PART}(?:{_GAP}{_PART}(?!['’]\w\w)){{2,120}}")
_NUMERAL = re.compile(r"(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})")


def letterspacing_edits(model: Model, text: str) -> Iterator[Edit]:
    """An edit for each run of spaced words. A wider gap is a space between words."""
    for run in _RUN.finditer(text):
        parts = list(re.compile(r"\S+").finditer(text, *run.span()))
        forms = [canonical_form(part[0]) for part in parts]
        if sum(len(form) == 1 for form in forms) < FEWEST_LETTERS:
            continue
        gaps = [right.start() - left.end() for left, right in pairwise(parts)]
        words = _words(model, forms, [gap > min(gaps) for gap in gaps])
        closed = [(start, end, known) for start, end, known in words if end - start > 1]
        if any(end - start >= FEWEST_LETTERS for start, end, _ in closed):
            first, last = closed[0][0], closed[-1][1]
            after = " ".join(
                "".join(part[0] for part in parts[start:end])
                for start, end, _ in words
                if first <= start < last
            )
            start, end = parts[first].start(), parts[last - 1].end()
            confidence = KNOWN if all(known for *_, known in closed) else UNKNOWN
            yield Edit(start, end, text[start:end], after, confidence)


def _words(
    model: Model, parts: Sequence[str], is_wide: Sequence[bool]
) -> list[tuple[int, int, bool]]:
    """The cheapest cut into words: the bounds of each, and whether the lexicon has it."""
    spans = [
        (start, end)
        for end in range(1, len(parts) + 1)
        for start in range(max(end - LONGEST_WORD, 0), end)
        if end - start == 1 or (not any(is_wide[start : end - 1]) and _may_close(parts[start:end]))
    ]
    forms = ["".join(parts[start:end]) for start, end in spans]
    readings = Readings(model, forms, as_they_stand(model, forms))
    unknown = readings.over_tokens(readings.is_unknown) > 0
    best: list[tuple[float, int, bool]] = [(0, 0, True)] + [(math.inf, 0, True)] * len(parts)
    for (start, end), form, cost, is_unknown in zip(
        spans, forms, readings.rough.tolist(), unknown.tolist(), strict=True
    ):
        if _NUMERAL.fullmatch(form):
            cost, is_unknown = NUMERAL_COST, False
        is_name = end - start >= FEWEST_IN_A_NAME and cost <= MOST_PER_LETTER * (len(form) + 1)
        # "S E W" are three seats at the table.
        is_word = not is_unknown and (len(form) > FEWEST_LETTERS or cost < COMMON)
        if end - start == 1 or is_word or is_name:
            best[end] = min(best[end], (best[start][0] + cost, start, not is_unknown))
    words, end = [], len(parts)
    while end:
        _, start, is_known = best[end]
        words.append((start, end, is_known))
        end = start
    return words[::-1]


def _may_close(parts: Sequence[str]) -> bool:
    """Mostly single letters in one case, and not a stretch of the alphabet, as on a diagram."""
    word = "".join(part.rpartition("'")[2] for part in parts)
    is_alphabet = len(word) > 2 and all(ord(b) - ord(a) == 1 for a, b in pairwise(word))
    is_one_case = word.isupper() or word[1:].islower()
    return len(word) <= 1.3 * len(parts) and is_one_case and not is_alphabet
