"""What an editor says of a book's outline, when the one that was found is wrong."""

import re
from collections.abc import Sequence

from rules.editing.drafting.outline import Hints
from rules.editing.drafting.pages import Pages
from rules.edition.faults import EditionError

_RANGE = re.compile(r"(?:(.*\w.*?)\s*=)?\s*([0-9]{1,5})(?:\s*[-–]\s*([0-9]{1,5}))?\s*")


class Directions:
    """`headings` is a pattern. Each of `ranges` reads ``22-35`` or ``Cassino=22-35``."""

    def __init__(self, headings: str = "", ranges: Sequence[str] = ()) -> None:
        try:
            self.headings = re.compile(headings) if headings else None
        except (re.error, OverflowError, RecursionError) as error:
            raise EditionError(
                f"--headings: {headings!r} is no regular expression: {error}"
            ) from None
        self._ranges = []
        for written in ranges:
            if not (found := _RANGE.fullmatch(written)):
                raise EditionError(f"--pages: write {written!r} as 22-35, or as Cassino=22-35")
            self._ranges.append((found[1] or "", int(found[2]), int(found[3] or found[2])))

    def hints(self, pages: Pages) -> Hints:
        stretches = []
        for name, first, last in self._ranges:
            if not (stretch := pages.stretch(first, last)):
                raise EditionError(f"--pages: the text has no page from {first} to {last}")
            stretches.append((name.strip(), stretch))
        return Hints(self.headings, stretches)
