"""Tell whether two forms are one word, spelt or read in two ways, and what a change touches."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from ocr_fix.languages import Language
from ocr_fix.languages.lexicon import lexicon_of
from ocr_fix.notation import is_notation
from rules.edition.collation.transcript import letters_of, word_spans

Kind = Literal["substantive", "accidental", "misreading"]
KINDS: tuple[Kind, ...] = ("substantive", "accidental", "misreading")

_LOOK_ALIKE = """
    f/s f/l f/t u/n u/a e/c e/o c/o c/t l/i l/t l/1 i/1 i/t i/j b/h v/y r/t r/i o/0 s/5 s/8
    m/rn m/in m/ni m/iu n/ii u/ii n/ri h/li h/ii d/cl w/vv &/8c &/sc &/6c
"""
_CONFUSIONS = frozenset(
    pair
    for entry in _LOOK_ALIKE.split()
    for x, y in [entry.split("/")]
    for pair in ((x, y), (y, x))
)
_ROMAN = re.compile(r"(?=.)M{0,3}(?:C[MD]|D?C{0,3})(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,4})")
_ROMAN_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}
_VOWELS = frozenset("aeiouy")
_LONE_CONSONANT = re.compile(r"(?<!\S)[b-df-hj-np-tv-xz](?!\S)")
_GARBLED = re.compile(r"[a-z][A-Z]|\d|[\^/{}<>]|[a-z]['’](?![dst]\b)")
_LONG_WORD = 7
_LONGEST_JUDGED = 40


class Form(NamedTuple):
    """A word or a few: as written, as bare letters, in today's spelling, and as scanned."""

    written: str
    letters: str
    modern: str
    scanned: str
    is_elided: bool = False


class Judge:
    """`attested` are words that both texts have, which count as words if there is no lexicon."""

    def __init__(self, language: Language, attested: Collection[str] = ()) -> None:
        self._language, self._vocabulary = language, language.vocabulary
        self._attested = () if language.has_pack else attested
        self._telling = self._vocabulary.numbers | self._vocabulary.negations
        self.kind = cache(self._kind)

    def _kind(self, one: Form, other: Form) -> Kind:
        """Forms that are the same count as accidental."""
        if one.scanned == other.scanned or one.letters == other.letters:
            if one.scanned.isdigit() and one.scanned == other.scanned:
                return "accidental" if one.written == other.written else "substantive"  # 1.5, 15
            return "misreading" if _is_broken(one) != _is_broken(other) else "accidental"
        value, other_value = self._value(one.written), self._value(other.written)
        if value is not None and other_value is not None:
            is_in_figures = not all(form.written.islower() for form in (one, other))
            is_same = value == other_value and (is_in_figures or one.modern == other.modern)
            return "accidental" if is_same else "substantive"
        if {one.letters, one.modern} & {other.letters, other.modern}:
            return "accidental"
        if all(_is_notation(form.written) for form in (one, other)):
            return "substantive"
        if max(len(one.letters), len(other.letters)) > _LONGEST_JUDGED:
            return "substantive"
        if self._language.spelling.are_alike(_spelt(one), _spelt(other)):
            return "accidental"
        is_misread = self._is_misread(one, other) or self._is_misread(other, one)
        return "misreading" if is_misread else "substantive"

    def _is_misread(self, bad: Form, good: Form) -> bool:
        """Whether `bad` is likelier the OCR's slip for `good` than the printer's own word."""
        if _lacks_its_initial(bad, good):
            return not self.senses(bad.written, good.written)
        if _is_broken(bad) and len(bad.letters) == 1 and good.letters in _VOWELS:
            return True
        if abs(len(bad.letters) - len(good.letters)) > 2:
            return False
        if any(_long_s(form) == _long_s(good.letters) for form in (bad.letters, bad.scanned)):
            return True
        slips = min(
            _slips(x, y) for x in {bad.letters, bad.scanned} for y in {good.letters, good.modern}
        )
        if bad.letters.isdigit():
            return slips <= 0.5 * len(bad.letters) and not self.senses(good.written, "")
        if self._is_sound(bad):
            is_slip = _differ_by_one_slip(bad.letters, good.letters, self._vocabulary.slips)
            return is_slip and self._is_sound(good) and not self.senses(bad.written, good.written)
        if any(_slips(bad.letters, word) <= slips for word in self._rivals(bad, good)):
            return False  # "dcux" beside "doux" may well be another number
        if good.written.isnumeric():
            return _are_only_confused(bad, good)
        if not self._language.has_pack and not _GARBLED.search(bad.written):
            # With no lexicon, a word that is met only once may be a good one.
            if len(good.letters) < _LONG_WORD:
                return slips <= 0.5
            is_inflected = bad.letters[:-1] in good.letters or good.letters[:-1] in bad.letters
            return slips <= 1 and (not is_inflected or _are_only_confused(bad, good))
        return slips <= max(1, len(good.letters) / 3) and slips < len(good.letters) / 2 + 0.5

    def _rivals(self, bad: Form, good: Form) -> Iterable[str]:
        if good.letters in self._telling:
            same = {good.letters, good.modern}
            value = self._vocabulary.values.get(good.letters, -1)
            return (w for w in self._telling - same if self._vocabulary.values.get(w) != value)
        size = len(bad.letters)
        return (word for word in self._telling if len(word) == size > 2)

    def _is_sound(self, form: Form) -> bool:
        parts = [letters_of(form.written[start:end]) for start, end in word_spans(form.written)]
        if len(parts) == 1:
            return self.is_word(form.letters) or self.is_word(form.modern)
        return all(map(self.is_word, parts)) and not _is_broken(form)

    def is_word(self, letters: str) -> bool:
        if letters in self._telling or letters in self._attested:
            return True
        return bool(lexicon_of(self._language).spellings(letters))

    def may_stand_alone(self, letter: str) -> bool:
        """Whether a lone letter is a word or a number, and so is no speck."""
        bare = letters_of(letter)
        return bare in _VOWELS or bool(self.senses(letter, ""))

    def senses(self, one: str, other: str) -> tuple[str, ...]:
        """What differs between two readings, of "number" and "negation".

        >>> from ocr_fix.languages import language_of
        >>> Judge(language_of("en")).senses("pays 2 stakes", "never pays two")
        ('negation',)
        """
        ours, theirs = self._tellings(one), self._tellings(other)
        names = ("number", "negation")
        return tuple(name for name, x, y in zip(names, ours, theirs, strict=True) if x != y)

    def _tellings(self, text: str) -> tuple[list[int | str], list[str]]:
        numbers: list[int | str] = []
        negations = []
        for start, end in word_spans(text):
            word, letters = text[start:end], letters_of(text[start:end])
            is_elided = text[end : end + 1] in ("'", "’")
            if not is_elided and (value := self._value(word)) is not None:
                numbers.append(value)
            elif (
                letters in self._vocabulary.numbers
                or word in "+±−£$€"
                or any(map(str.isnumeric, word))
                or re.fullmatch(self._vocabulary.ordinal, letters)
            ):
                numbers.append(letters)
            elif letters in self._vocabulary.negations:
                negations.append(letters)
        return numbers, negations

    def _value(self, written: str) -> int | None:
        if written.isdecimal() and len(written) < 10:
            return int(written)
        if _ROMAN.fullmatch(written) and written not in ("L", "C", "D", "M"):
            figures = [_ROMAN_VALUES[letter] for letter in written]
            return sum(-x if x < y else x for x, y in zip(figures, [*figures[1:], 0], strict=True))
        words = [letters_of(written[start:end]) for start, end in word_spans(written)]
        if len(words) == 3 and words[1] in ("&", self._vocabulary.ampersand):
            del words[1]
        if words and all(word in self._vocabulary.values for word in words):
            return _summed([self._vocabulary.values[word] for word in words])
        return None


def _summed(values: Sequence[int]) -> int | None:
    """
    >>> _summed([20, 4]), _summed([2, 100, 10]), _summed([3, 2])
    (24, 210, None)
    """
    total = values[0]
    for value in values[1:]:
        if value in (20, 100, 1000) and 1 < total < 10:
            total *= value
        elif total % 10 == 0 and value < total:
            total += value
        else:
            return None
    return total


def _is_notation(written: str) -> bool:
    """A sum, a card or a move that is well formed is the printer's, however like the other."""
    return any(map(str.isdigit, written)) and is_notation(f"{written}.")


def _spelt(form: Form) -> str:
    return form.written.lower().replace("’", "'")


def _is_broken(form: Form) -> bool:
    """Whether a small consonant stands alone in it."""
    return bool(_LONE_CONSONANT.search(form.written + "'" * form.is_elided))


def _long_s(letters: str) -> str:
    """No word ends in a long s."""
    return letters[:-1].replace("f", "s") + letters[-1:]


def _lacks_its_initial(bad: Form, good: Form) -> bool:
    """After a drop capital, which the OCR misses, printers went on in capitals."""
    is_cut = len(bad.letters) > 1 and _long_s(bad.letters) == _long_s(good.letters[1:])
    return is_cut and bad.written[0].isupper() and good.written[0].isupper()


def _differ_by_one_slip(one: str, other: str, slips: str) -> bool:
    if len(one) != len(other):
        return False
    differences = [x + y for x, y in zip(one, other, strict=True) if x != y]
    return len(differences) == 1 and any(set(differences[0]) == set(x) for x in slips.split())


def _are_only_confused(bad: Form, good: Form) -> bool:
    return _slips(bad.letters, good.letters, 9) < 9


@lru_cache(maxsize=1 << 16)
def _slips(one: str, other: str, unlike: float = 1) -> float:
    """The edit distance, in which letters that look alike cost a half, and any others `unlike`.

    >>> _slips("cornpte", "compte"), _slips("conte", "compte")
    (0.5, 2)
    """
    rows: list[list[float]] = [[unlike * j for j in range(len(other) + 1)]]
    for i, x in enumerate(one, 1):
        row, above = [unlike * i], rows[-1]
        for j, y in enumerate(other, 1):
            change = 0 if x == y else 0.5 if (x, y) in _CONFUSIONS else unlike
            cost = min(above[j - 1] + change, above[j] + unlike, row[-1] + unlike)
            if i > 1 and (one[i - 2 : i], y) in _CONFUSIONS:
                cost = min(cost, rows[-2][j - 1] + 0.5)
            if j > 1 and (x, other[j - 2 : j]) in _CONFUSIONS:
                cost = min(cost, above[j - 2] + 0.5)
            row.append(cost)
        rows.append(row)
    return rows[-1][-1]
