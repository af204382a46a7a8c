"""The order and the stops of a bibliography."""

import re
from collections.abc import Iterable

from ocr_fix.folding import fold
from rules.edition import Work


def in_order(works: Iterable[Work]) -> list[Work]:
    """By the first words of each entry: its authors, or else its title."""

    def key(work: Work) -> list[str]:
        return re.findall(r"\w+", fold(" ".join([*work.authors, work.title, work.container])))

    return sorted(works, key=key)


def stop(words: str) -> str:
    """The full stop that ends a part of an entry, unless it is empty or has its own.

    >>> stop("Paris, 1824"), stop("Foster, R. F."), stop("Whist?"), stop("")
    ('.', '', '', '')
    """
    return "" if not words or words.endswith((".", "?", "!", "…")) else "."
