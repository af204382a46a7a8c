"""Cut a long section, reading text or source into parts, each of which is a page.

The cuts follow from the raw text and the functions. Retyping a clause never moves one.
"""

import hashlib
from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple, TypeVar

from rules.edition import Clause

# Rough bytes of HTML. They leave room under a megabyte for translations, notes and corrections.
MOST_IN_ONE_PAGE = 800_000
PART = 500_000
ROW, FUNCTION, SENTENCE, LETTER = 2_200, 2_500, 500, 4

_Item = TypeVar("_Item")


class Part(NamedTuple):
    """`kind` is "section", "text" or "source", and the first `number` is 1."""

    kind: str
    name: str
    number: int

    def __str__(self) -> str:
        return f"{self.kind}/{self.name}/{self.number}"

    @property
    def anchors_file(self) -> str:
        """It lists the anchors of each part. A source's name may be unfit for an address."""
        name = hashlib.sha256(ascii(self.name).encode()).hexdigest()[:12]
        return f"anchors/{self.kind}-{name}.json"


def size_of_sentence(clause: Clause) -> int:
    return SENTENCE + size_of_text(clause)


def size_of_text(clause: Clause) -> int:
    return LETTER * (clause.end - clause.start)


def cut(items: Sequence[_Item], size_of: Callable[[_Item], int]) -> list[list[_Item]]:
    """Parts of like size. Each starts at a clause or paragraph, and at a heading if one is near."""
    sizes = [*map(size_of, items)]
    if (total := sum(sizes)) <= MOST_IN_ONE_PAGE:
        return [list(items)]
    aim = total / ceil(total / PART)
    parts: list[list[_Item]] = [[]]
    filled = 0
    for item, size in zip(items, sizes, strict=True):
        first = item[0] if isinstance(item, list) else item
        kind = first.kind if isinstance(first, Clause) and not first.inset else "note"
        if kind != "note" and filled > aim * (0.85 if kind == "heading" else 1.15):
            parts.append([])
            filled = 0
        parts[-1].append(item)
        filled += size
    return parts
