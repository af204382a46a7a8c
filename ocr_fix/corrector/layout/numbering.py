"""Mend the number of a law or an article from the numbers around it."""

import re
from collections import Counter
from collections.abc import Iterator

from ocr_fix.edits import Edit

REACH = 3
LIKELY, UNCONFIRMED, POSSIBLE = 0.9, 0.7, 0.4
_LOOKS_LIKE = {
    "0": "oO",
    "1": "iIl!|",
    "2": "zZas",
    "3": "S",
    "4": "A",
    "5": "sS",
    "6": "Gb",
    "7": "jy",
    "8": "SB",
    "9": "gq",
}
_GLYPHS = re.escape("".join([*_LOOKS_LIKE, *_LOOKS_LIKE.values()]))
# Inside a line, a capital with a stop is an initial.
_LABEL = re.compile(
    rf"(?:^|(?<=\f)|(?<=[.,:;!?)] )(?![A-Z]))([{_GLYPHS}]{{1,3}})\.(?= [A-ZÀ-Ý](?![A-Z.]))",
    re.MULTILINE,
)
_STROKES = str.maketrans(dict.fromkeys("l1TJL|[!", "I"))
_ROMAN_LABEL = re.compile(
    r"(?:^|(?<=\f)|(?<=[.:A-Z] ))([IVXl1TJL|\[!]{1,6})\.(?= [A-Z]\w|\s*\n)", re.M
)
_ROMAN = [
    tens + units
    for tens in ("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX")
    for units in ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
]


def _is_alike(read: str, number: int) -> bool:
    meant = str(number)
    return len(read) == len(meant) and all(
        glyph in digit + _LOOKS_LIKE[digit] for glyph, digit in zip(read, meant, strict=True)
    )


def numbering_edits(text: str) -> Iterator[Edit]:
    """A good number out of its order may be the printer's own slip, so its change is a suggestion.

    >>> [edit.after for edit in numbering_edits("i. On joue. z. On paie. 3. On coupe.")]
    ['1', '2']
    """
    labels = list(_LABEL.finditer(text))
    reads = [label[1] for label in labels]
    for place, (label, read) in enumerate(zip(labels, reads, strict=True)):
        near = range(max(place - REACH, 0), min(place + REACH + 1, len(labels)))
        votes = Counter(
            int(reads[other]) + place - other
            for other in near
            if other != place and reads[other].isdigit()
        )
        number, count = next(iter(votes.most_common(1)), (0, 0))
        if number > 0 and _is_alike(read, number) and (count > 1 or len(votes) == 1):
            confidence = LIKELY
        elif number > 0 and count > REACH and len(read) == len(str(number)):
            confidence = POSSIBLE
        elif read.islower() and (number := _in_opening_pair(reads, place)):
            confidence = UNCONFIRMED
        else:
            continue
        if read != str(number):
            yield Edit(*label.span(1), read, str(number), confidence)


def roman_numbering_edits(text: str) -> Iterator[Edit]:
    """A stroke that was misread in a roman numeral, if the numeral before or after bears it out.

    >>> [edit.after for edit in roman_numbering_edits("I. Deal. IT. Play. Ill. Pay. J. Smith")]
    ['II', 'III']
    """
    labels = [label for label in _ROMAN_LABEL.finditer(text) if not label[1].isdigit()]
    spelt = [label[1].translate(_STROKES) for label in labels]
    values, as_read = _values(spelt), _values([label[1] for label in labels])
    for place, (label, after) in enumerate(zip(labels, spelt, strict=True)):
        before, value, following = values[place : place + 3]
        # "XL" and "XLI" are in order as they stand.
        if 1 in (as_read[place + 1] - as_read[place], as_read[place + 2] - as_read[place + 1]):
            continue
        # One letter may be an initial.
        is_in_order = following == value + 1 or (before == value - 1 and len(after) > 1)
        if after != label[1] and value > 0 and is_in_order:
            yield Edit(*label.span(1), label[1], after, LIKELY)


def _values(numerals: list[str]) -> list[int]:
    """With one more at each end. What is no numeral is far from all."""
    return [-9, *(_ROMAN.index(x) if x in _ROMAN else -9 for x in numerals), -9]


def _in_opening_pair(reads: list[str], place: int) -> int:
    """1 or 2, if this label and the one beside it look like those; or else 0."""
    for number in (1, 2):
        pair = reads[max(place + 1 - number, 0) : place + 3 - number]
        if len(pair) == 2 and _is_alike(pair[0], 1) and _is_alike(pair[1], 2):
            return number
    return 0
