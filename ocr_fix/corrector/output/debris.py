"""Tell dirt that was read as letters from a word of the author's, by where it stands."""

import re

from ocr_fix.corrector.chunks import LINE_BREAK
from ocr_fix.corrector.model.word_lookup import WordLookup
from ocr_fix.edits import Edit

LONGEST_DEBRIS = 3
LONGEST_NAME, FULL_LINE = 9, 18
"""In letters."""
SURE_IN_MARGIN, SURE_IN_PROSE = 0.7, 0.97
PROSE_LENGTH = 3.5
"""The words of a line of prose are longer than this, on average, even if they are damaged."""
_WORD = re.compile(r"[^\W_]+")
_DAMAGED_NUMERAL = re.compile(r"(?=.*[VX]|I)[IVXLE1]{1,7}")
_MISCUT_ELISION = re.compile(r" ?(?!qu)[^\W\d_]{2}['’]\w")
"""In ``7 en'ai``, the speck is the first letter of ``Je n'ai``."""
_NO_DIRT = re.compile(r"[a-zà-ÿ]{7}|\d{4}")
"""So long a word, or a year, shows that its line was printed."""
_NUMBER_SIGN = re.compile(r"[Nn]°")
_MARKS = frozenset("!?;:«»&")
_REACH, _PAGES_NEAR = 120, 8000
_SPEAKER = re.compile(r"^\W{0,3}[A-ZÀ-Ý][A-ZÀ-Ý -]{3,20}\.\W{0,3}$", re.MULTILINE)
_OPEN_SENTENCE = re.compile(r"[a-zà-ÿ,][\W_]*\Z")


def is_debris(text: str, edit: Edit, words: WordLookup) -> bool:
    """Whether the edit may take its letters out. A word beyond repair shows that one stood there.

    On a line of its own, dirt is an ornament or a stain. In a line of prose it is too often part of
    a damaged word, so there only a speck between two sound words may go, or a misread mark.
    """
    lost = _WORD.findall(edit.before)
    size = len("".join(lost))
    above, below = (
        text[max(edit.start - _REACH, 0) : edit.start],
        text[edit.end : edit.end + _REACH],
    )
    if size == 1 and edit.after.strip() in _MARKS:
        ends_no_sentence = edit.after.strip() == "?" and below.lstrip()[:1].islower()
        return not (ends_no_sentence or re.match(words.language.typography.after_elision, below))
    if size > LONGEST_DEBRIS or _NUMBER_SIGN.match(edit.before):
        return False
    left, right = (
        _WORD.findall(side) for side in (LINE_BREAK.split(above)[-1], LINE_BREAK.split(below)[0])
    )
    line = [*left, *lost, *right]
    if not _is_prose(line, words):
        if _is_ruined_text(line, above, words) or _is_ruined_heading(line, text, edit.start, words):
            return False
        is_word = any(map(words.is_sound, lost))
        return not (is_word and any(map(words.is_sound, left[-1:] + right[:1])))
    neighbours = _WORD.findall(above)[-1:] + _WORD.findall(below)[:1]
    return (
        size == 1
        and edit.confidence >= (SURE_IN_PROSE if left and right else SURE_IN_MARGIN)
        and not words.is_common(lost[0].replace("ÿ", "y"))
        and not lost[0].isupper()  # a numeral, a card or a player
        and not _MISCUT_ELISION.match(below)
        and all(words.is_common(w) or (len(w) > 2 and words.is_good(w)) for w in neighbours)
    )


def _is_ruined_text(line: list[str], above: str, words: WordLookup) -> bool:
    """Whether a line that does not look like prose may be some, or the end of a paragraph."""
    whole = "".join(line)
    if len(line) == 1 and len(whole) == LONGEST_DEBRIS and whole.islower():
        return bool(_OPEN_SENTENCE.search(above))
    if any(_NO_DIRT.search(word) for word in line):
        return True
    is_long = len(whole) >= FULL_LINE and any(len(word) > 4 for word in line)
    has_word = any(len(word) > 3 and word.islower() and words.is_common(word) for word in line)
    return is_long or (has_word and len(whole) > LONGEST_NAME)


def _is_ruined_heading(line: list[str], text: str, at: int, words: WordLookup) -> bool:
    """A number or a name in spaced capitals comes out in pieces: ``X 1 V``, ``TIM on``."""
    whole = "".join(line)
    if _DAMAGED_NUMERAL.fullmatch(whole) or any(len(x) > 4 and x.isupper() for x in line):
        return True
    capitals = sum(map(str.isupper, whole))
    if len(whole) > LONGEST_NAME or capitals < max(2, sum(map(str.isalpha, whole)) / 2):
        return False
    # An ornament reads much the same, so the pieces must spell a word, or stand in a dialogue.
    spelt = whole.lower().replace("1", "i").replace("0", "o")
    near = text[max(at - _PAGES_NEAR, 0) : at + _PAGES_NEAR]
    return (len(spelt) > 2 and words.is_good(spelt)) or len(_SPEAKER.findall(near)) > 7


def _is_prose(line: list[str], words: WordLookup) -> bool:
    """A row of figures counts as prose."""
    size = len("".join(line))
    if size > PROSE_LENGTH * len(line) or (len(line) > 1 and all(map(str.isdigit, line))):
        return True
    return 2 * len("".join(filter(words.is_sound, line))) > size
