"""What every reader returns, or raises, and the limits that they share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

MAX_TEXT_BYTES = 50_000_000
MAX_FILE_BYTES = 1_000_000_000
"""For markup, PDF and images, which are far larger than their text."""
MAX_PAGES = 20_000
MAX_DEPTH = 200

Progress = Callable[[float], None]


class InputError(ValueError):
    """A file cannot be read. The message names the file, the place if there is one, and why."""


class Part(NamedTuple):
    """A file of markup, whose text begins at `start` in its document's."""

    name: str
    data: bytes
    start: int = 0
    encoding: str | None = None


@dataclass(frozen=True, slots=True)
class Document:
    """A book as read.

    `text` has composed accents, LF line ends, and a form feed between pages. `header` is the
    notice that a library put before it, verbatim. `format` is "text", "gallica", "html", "alto",
    "hocr", "page", "pdf", "image", or "mixed" for a folder of several. `unread` has a message for
    each page of a folder that could not be read and stands empty; `warnings` repeats these.
    """

    text: str
    format: str
    warnings: tuple[str, ...] = ()
    header: str = ""
    unread: tuple[str, ...] = ()
    parts: tuple[Part, ...] = field(default=(), repr=False, compare=False)


def place(text: str, offset: int) -> str:
    r"""Where an offset falls, as an editor would show it.

    >>> place("un\ndeux", 4)
    'line 2, column 2'
    """
    line, column = text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
    return f"line {line}, column {column}"


def check_size(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise InputError(f"{name}: larger than the limit of {limit // 10**6:,} MB; split it up")


def check_pages(name: str, pages: int) -> None:
    if pages > MAX_PAGES:
        raise InputError(f"{name}: {pages:,} pages, past the limit of {MAX_PAGES:,}; split it up")
