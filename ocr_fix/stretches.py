"""Stretches of a text: blank them, trim them, and ask what they touch."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple, Protocol, TypeVar


class Stretch(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


def blanked(text: str, stretches: Iterable[Stretch]) -> str:
    """The text with spaces in place of these, which are in order, so that offsets still hold."""
    pieces, done = [], 0
    for one in stretches:
        pieces += [text[done : one.start], " " * (one.end - one.start)]
        done = one.end
    return "".join([*pieces, text[done:]])


_S = TypeVar("_S", bound=Stretch)


class Bounds(NamedTuple):
    start: int
    end: int


class Stretches:
    """`merged` has them in order, with those that overlap made one."""

    def __init__(self, stretches: Iterable[Stretch]) -> None:
        self.merged: list[Bounds] = []
        for start, end in sorted((one.start, one.end) for one in stretches):
            if self.merged and start < self.merged[-1].end:
                self.merged[-1] = Bounds(self.merged[-1].start, max(end, self.merged[-1].end))
            elif start < end:
                self.merged.append(Bounds(start, end))
        self._ends = [one.end for one in self.merged]

    def touch(self, other: Stretch) -> bool:
        near = bisect_right(self._ends, other.start)
        return near < len(self.merged) and self.merged[near].start < other.end

    def outside(self, others: Iterable[_S]) -> list[_S]:
        return [other for other in others if not self.touch(other)]


def trimmed(text: str, start: int, end: int) -> Bounds:
    """Without the white space at either end."""
    words = text[start:end]
    end = start + len(words.rstrip())
    return Bounds(min(start + len(words) - len(words.lstrip()), end), end)
