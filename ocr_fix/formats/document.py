"""What every reader returns, or raises, and the limits that they share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ocr_fix.blocks import About, Block, Span
from ocr_fix.furniture import Furniture
from ocr_fix.sights import Sight

# Together these keep the reading of any file within a laptop's memory.
MAX_TEXT_BYTES = 20_000_000
MAX_MARKUP_BYTES = 250_000_000
"""Also for whatever is unpacked."""
MAX_FILE_BYTES = 1_000_000_000
"""For PDF and images, which are read a page at a time."""
MAX_PIECES = 5_000_000
"""Of markup: its elements, its runs of text and the attributes that are kept; and its lines."""
MAX_TAG_BYTES = 3_000_000
MAX_PIXELS = 100_000_000
MAX_STREAM_BYTES = 40_000_000
MAX_SHAPES = 500_000
"""On one page of a PDF."""
MAX_FILES = 100_000
"""In a ZIP."""
MAX_WORD_BYTES = 20_000_000
"""Of a Word file's markup, which takes far more memory than a web page's."""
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
    is_garbled: bool = False


@dataclass(frozen=True, slots=True)
class Document:
    """A book as read.

    `text` has composed accents, LF line ends, and a form feed between pages. `header` is the
    notice that a library put before it, verbatim. `format` is "text", "gallica", "html", "alto",
    "hocr", "page", "tei", "djvu", "abbyy", "pdf", "image", "epub", "docx", or "mixed" for a folder
    of several. `unread` has a message for each page that could not be read; `warnings` repeats
    these.

    `furniture` is what the file itself marks as no part of the running text, and `page_numbers`
    the number that it gives to a page, by the page's place in `text`, from 0. `blocks` and
    `spans` are the shape that the file marks, each in order. `pictures` are the images that it
    holds, by the names that its figures give. `sights` are what our reader saw on its page images.
    """

    text: str
    format: str
    warnings: tuple[str, ...] = ()
    header: str = ""
    unread: tuple[str, ...] = ()
    parts: tuple[Part, ...] = field(default=(), repr=False, compare=False)
    furniture: tuple[Furniture, ...] = field(default=(), repr=False)
    page_numbers: Mapping[int, str] = field(default_factory=dict, repr=False, hash=False)
    blocks: tuple[Block, ...] = field(default=(), repr=False)
    spans: tuple[Span, ...] = field(default=(), repr=False)
    pictures: Mapping[str, bytes] = field(default_factory=dict, repr=False, compare=False)
    about: About = field(default_factory=About, repr=False)
    sights: tuple[Sight, ...] = field(default=(), repr=False)


def place(text: str, offset: int) -> str:
    r"""Where an offset falls, as an editor would show it.

    >>> place("un\ndeux", 4)
    'line 2, column 2'
    """
    line, column = text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
    return f"line {line}, column {column}"


def listed(items: Sequence[object], most: int = 10) -> str:
    """
    >>> listed(range(1, 6), 3)
    '1, 2, 3 and 2 more'
    """
    rest = len(items) - most
    return ", ".join(map(str, items[:most])) + f" and {rest} more" * (rest > 0)


def check_size(name: str, size: int, limit: int, what: str = "") -> None:
    if size > limit:
        raise InputError(
            f"{name}: {what}larger than the limit of {limit // 10**6:,} MB; split it up"
        )


def check_pages(name: str, pages: int) -> None:
    if pages > MAX_PAGES:
        raise InputError(f"{name}: {pages:,} pages, past the limit of {MAX_PAGES:,}; split it up")
