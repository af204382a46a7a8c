"""Find furniture and clauses in a raw text by the words that editors quote, never by offsets."""

import re
import unicodedata
from array import array
from bisect import bisect_left
from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import compress, count
from operator import not_

from ocr_fix.stretches import Stretch, blanked

_NEAR = 4000  # how far ahead to look for what a failed quotation may have meant
_ACCENTS = re.compile("[\u0300-\u036f]*")
_BEYOND_ASCII = re.compile(r"[^\0-\x7f]+")
_PLAIN = {
    **{code: unicodedata.normalize("NFD", chr(code))[0] for code in range(0xC0, 0x250)},
    **dict.fromkeys(range(0x300, 0x370), " "),
    **str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"'}),
}


class NotFound(Exception):
    """A quotation that does not settle one place. `key` names it."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


def strip_accents(text: str) -> str:
    """The text without accents or curly quotes, which keyboards vary in. Offsets stay the same."""
    if text.isascii():
        return text
    return _BEYOND_ASCII.sub(lambda found: found[0].translate(_PLAIN), text)


def squeeze(text: str) -> str:
    """The plain text without its white space: all that a quotation must match."""
    return "".join(strip_accents(text).split())


def words(text: str) -> list[str]:
    """The words of a text that a quotation can be matched by."""
    return [word for word in text.split() if squeeze(word)]


def past_accents(raw: str, end: int) -> int:
    """The end of a span, moved past any accents that its last letter has after it."""
    found = _ACCENTS.match(raw, end)
    return found.end() if found else end


def find_furniture(
    raw: str, quoted: str, after: str, begin: int, ends: str = ""
) -> tuple[int, int]:
    """The first span from `begin` that reads `quoted`: whole lines, or what follows `after`.

    With `ends`, it runs on to those words. `raw` must have been through `strip_accents`.
    """
    letters = r"\s*".join(map(re.escape, squeeze(quoted)))
    if ends.strip():
        letters += "(?s:.*?)" + r"\s*".join(map(re.escape, squeeze(ends)))
    if after.strip():
        pattern = r"\s*".join(map(re.escape, squeeze(after))) + rf"(?=\s*({letters}))"
    else:
        pattern = rf"(?<![^\n\r\f])[^\S\n\r\f]*({letters})[^\S\n\r\f]*(?![^\n\r\f])"
        # A library's mark in brackets may open the text, with no words before it to quote.
        if quoted.startswith("[") and not begin and re.match(rf"\s*{letters}", raw):
            pattern = f"({letters})"
    # The words before it may reach back into the furniture before.
    for found in re.compile(pattern).finditer(raw, max(0, begin - 4 * len(after))):
        if found.start(1) >= begin:
            return found.span(1)
    if not (begin or after.strip()) and (opening := re.match(rf"\s*({letters})", raw)):
        return opening.span(1)
    where = f"after {after!r}" if after.strip() else "as a whole line"
    raise NotFound("raw", f"the raw text has no {quoted!r} {where}, past the furniture before it")


class Body:
    """A raw text less its furniture and white space, which the clauses take up in order."""

    def __init__(self, raw: str, furniture: Iterable[Stretch]) -> None:
        self._raw, self.text = raw, blanked(raw, furniture)
        kept = strip_accents(self.text)
        self._offsets = array("q", compress(count(), map(not_, map(str.isspace, kept))))
        self._letters = "".join(kept.split())
        self._done = 0
        self._lost = False
        self.unclaimed: list[tuple[int, int]] = []
        """Spans of the raw text that belong to nothing."""

    def take(self, starts: str, ends: str, following: str | None) -> tuple[int, int]:
        """The raw span of the next clause. `following` is how the one after it starts.

        Words may recur, so the clause ends at the first `ends` that `following` comes straight
        after. Failing that, `ends` must occur only once before it.
        """
        was_lost, self._lost = self._lost, True
        opening, closing = squeeze(starts), squeeze(ends)
        start = self._letters.find(opening, self._done)
        if start < 0 or not opening:
            raise NotFound("starts", self._missing(starts, self._done))
        end = self._end(start, len(opening), closing, ends, following)
        if start > self._done and not was_lost:
            self.unclaimed.append(self._span(self._done, start))
        self._done, self._lost = end, False
        return self._span(start, end)

    def find(self, starts: str, ends: str, after: str = "") -> tuple[int, int]:
        """The next span, wherever it is, that follows `after` and runs to the first `ends`."""
        before, opening, closing = squeeze(after), squeeze(starts), squeeze(ends)
        at = self._letters.find(before + opening, max(self._done - len(before), 0))
        if at < 0 or not opening:
            raise NotFound("starts", self._missing(f"{after} {starts}".strip(), self._done))
        start = at + len(before)
        end = self._letters.find(closing, max(start, start + len(opening) - len(closing)))
        if end < 0 or not closing:
            raise NotFound("ends", self._missing(ends, start))
        self._done = end + len(closing)
        return self._span(start, self._done)

    def context(self, start: int, end: int, starts: str) -> str:
        """The words that `find` needs as `after`, to come next upon this span."""
        first, last = (bisect_left(self._offsets, at) for at in (start, end))
        done, self._done, length = self._done, last, 0
        while first > length and first - length != self._letters.find(
            self._letters[first - length : first] + squeeze(starts), max(done - length, 0)
        ):
            length = min(2 * length + 8, first)
        if not length:
            return ""
        return " ".join(self.text[self._offsets[first - length] : start].split())

    def rewind(self) -> None:
        self._done = 0

    def finish(self) -> None:
        if self._done < len(self._letters) and not self._lost:
            self.unclaimed.append(self._span(self._done, len(self._letters)))

    def _end(self, start: int, least: int, closing: str, ends: str, following: str | None) -> int:
        letters = self._letters
        begin = max(start, start + least - len(closing))
        if letters.find(closing, begin) < 0 or not closing:
            raise NotFound("ends", self._missing(ends, start))
        if following is None:
            if letters.endswith(closing):
                return len(letters)
            limit = len(letters)
        else:
            if following and (found := letters.find(closing + squeeze(following), begin)) >= 0:
                return found + len(closing)
            first_end = letters.find(closing, begin) + len(closing)
            limit = max(first_end, letters.find(squeeze(following), first_end))
        if letters.count(closing, begin, limit) > 1:
            raise NotFound("ends", f"{ends!r} occurs more than once here; quote more of it")
        return letters.find(closing, begin) + len(closing)

    def _span(self, start: int, end: int) -> tuple[int, int]:
        return self._offsets[start], past_accents(self._raw, self._offsets[end - 1] + 1)

    def _missing(self, quoted: str, begin: int) -> str:
        message = f"the raw text has no {quoted!r} past the clause before"
        wanted, window = squeeze(quoted), self._letters[begin : begin + _NEAR]
        match = SequenceMatcher(None, window, wanted, autojunk=False).find_longest_match()
        if match.size < 4:
            return message
        first = begin + max(0, match.a - match.b)
        start, end = self._span(first, min(first + len(wanted), len(self._letters)))
        return f"{message}; the nearest is {' '.join(self._raw[start:end].split())!r}"
