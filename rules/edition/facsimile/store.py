"""The folder facsimile/ of a source: an index, and for each page its boxes and its image.

The index holds two numbers a page, so that one page opens without reading the others.
"""

import hashlib
import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ocr_fix.files import copy_atomically, write_atomically
from ocr_fix.sights import sight_from
from ocr_fix.stretches import Bounds
from rules.edition.facsimile.page import Box, Line, Page, Word
from rules.edition.faults import EditionError, shown
from rules.edition.model import Source

FORMAT = 1
FOLDER = "facsimile"
_INDEX = "index.json"
OWN_NAME = re.compile(r"index\.json|[0-9]+\.(?:json|png|webp|jpg)")
"""Any other file in the folder is the editor's."""
_IMAGE_NAME = re.compile(r"[0-9]+\.(?:png|webp|jpg)")
_ADVICE = "restore it, or add the images again with `rulebook add-images --replace`"
_PLAIN = r"[^\s\"'<>\\?#\x00-\x1f\x7f]+"
ADDRESS = re.compile(rf"https?://{_PLAIN}(?:\?(?:(?:{_PLAIN})?&)?(?i:iiif)=(?!.*&){_PLAIN})?")
"""IIPImage takes the request as the last value of a query."""
_SIZE = re.compile(r"max|full|[0-9]+,[0-9]*")


class FacsimileError(EditionError):
    """One of the folder's files, `path`, cannot be used."""

    def __init__(self, path: Path, cause: str, advice: str = _ADVICE) -> None:
        self.path = path
        self.cause = f"{cause}; {advice}"
        super().__init__(f"{shown(path)}: {self.cause}")


@dataclass(frozen=True)
class Facsimile:
    """The pages of one source, in the order of its text. Each is read when it is asked for."""

    folder: Path
    starts: Sequence[int] = field(repr=False)
    ends: Sequence[int] = field(repr=False)

    def __len__(self) -> int:
        return len(self.starts)

    def __iter__(self) -> Iterator[Page]:
        return map(self.page, range(1, len(self) + 1))

    @property
    def spans(self) -> list[Bounds]:
        return list(map(Bounds, self.starts, self.ends))

    def number_at(self, offset: int) -> int:
        """The page that shows a place in the raw text; if none does, the one before, or 1."""
        return max(bisect_right(self.starts, offset), 1)

    def numbers_of(self, start: int, end: int) -> range:
        """The pages that a span runs over, which may be none."""
        return range(bisect_right(self.ends, start) + 1, bisect_left(self.starts, end) + 1)

    def pages_of(self, start: int, end: int) -> list[Page]:
        return [self.page(number) for number in self.numbers_of(start, end)]

    def file_of(self, number: int) -> Path:
        return _page_file(self.folder, number)

    def page(self, number: int) -> Page:
        """Raises `IndexError` for a page that is not there, and `EditionError` for a bad file."""
        if not 1 <= number <= len(self):
            raise IndexError(f"there is no page {number}: the source has {len(self)}")
        with _opened(self.file_of(number)) as stored:
            image, iiif = stored.get("image", ""), stored.get("iiif", "")
            width, height, turn = _numbers(
                [stored["width"], stored["height"], stored.get("turn", 0)]
            )
            is_shown = _IMAGE_NAME.fullmatch(image) if image else ADDRESS.fullmatch(iiif)
            size = stored.get("size", "max")
            if not is_shown or not _SIZE.fullmatch(size) or min(width, height) < 1:
                raise ValueError
            return Page(
                number=number,
                start=self.starts[number - 1],
                end=self.ends[number - 1],
                width=width,
                height=height,
                image=self.folder / image if image else None,
                iiif="" if image else iiif,
                turn=turn,
                size=size,
                lines=tuple(
                    Line(*_word(row), tuple(map(_word, words))) for row, *words in stored["lines"]
                ),
                sight=sight_from(stored["sight"]) if "sight" in stored else None,
            )


def has_facsimile(source_folder: Path) -> bool:
    """Pages that have lost their index count, so that the damage is named."""
    folder = source_folder / FOLDER
    return (folder / _INDEX).exists() or _page_file(folder, 1).exists()


def open_facsimile(source: Source) -> Facsimile | None:
    """None if the source has no images. Raises `EditionError` if they cannot be used."""
    if not has_facsimile(source.folder):
        return None
    path = source.folder / FOLDER / _INDEX
    with _opened(path) as stored:
        if stored["sha256"] != source.sha256:
            raise FacsimileError(path, "these pages were fitted to another raw text")
        starts, ends = _numbers(stored["starts"]), _numbers(stored["ends"])
        if not len(starts) == len(ends) > 0:
            raise ValueError
        return Facsimile(path.parent, starts, ends)


@contextmanager
def _opened(path: Path) -> Iterator[dict[str, Any]]:
    """A file's values. Whatever is then found missing or mistyped in them is damage."""
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > FORMAT:
            newer = f"format {stored['format']} is newer than this release reads ({FORMAT})"
            raise FacsimileError(path, newer, "upgrade it")
        yield stored
    except OSError as error:
        raise FacsimileError(path, f"cannot read the file: {error.strerror}") from None
    except (ValueError, TypeError, KeyError, RecursionError):
        raise FacsimileError(path, "the file is damaged") from None


def _numbers(values: list[int]) -> list[int]:
    if not isinstance(values, list) or type(sum(values)) is not int:
        raise TypeError
    return values


def _word(row: list[int]) -> Word:
    start, end, *sides = _numbers(row)
    if end <= start:
        raise ValueError
    return Word(start, end, Box(*sides))


def _page_file(folder: Path, number: int) -> Path:
    return folder / f"{number:04}.json"


def write_facsimile(folder: Path, raw: str, pages: Sequence[Page]) -> None:
    """Store pages numbered from 1, with copies of their images, in a folder that has none."""
    for page in pages:
        file = _page_file(folder, page.number)
        image = ""
        if page.image:
            image = file.with_suffix(page.image.suffix).name
            copy_atomically(page.image, folder / image)
        write_atomically(file, _page_json(page, image))
    sha256 = hashlib.sha256(raw.encode()).hexdigest()
    index = {"starts": [page.start for page in pages], "ends": [page.end for page in pages]}
    text = json.dumps({"format": FORMAT, "sha256": sha256, **index})
    write_atomically(folder / _INDEX, f"{text}\n")


def _page_json(page: Page, image: str) -> str:
    """A printed line to a line of the file: its own span and box, then those of its words."""
    served = {"iiif": page.iiif, "turn": page.turn, "size": page.size}
    shown_by = {"image": image} if image else served
    head = json.dumps({"format": FORMAT, **shown_by, "width": page.width, "height": page.height})
    lines = ([Word(*line[:3]), *line.words] for line in page.lines)
    rows = (json.dumps([[x.start, x.end, *x.box] for x in line]).replace(" ", "") for line in lines)
    seen = page.sight and json.dumps(page.sight[:3], ensure_ascii=False, separators=(",", ":"))
    tail = f', "sight": {seen}' if seen else ""
    return head[:-1] + ', "lines": [\n' + ",\n".join(rows) + f"\n]{tail}}}\n"
