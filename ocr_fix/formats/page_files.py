"""Which of a folder's files are its pages, and in what order: by its METS, or by their names."""

import os
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from heapq import nlargest
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from ocr_fix.blocks import About
from ocr_fix.formats.archive import is_zip
from ocr_fix.formats.document import check_pages, listed
from ocr_fix.formats.encoding import peek
from ocr_fix.formats.file_bytes import START, is_gzip, load, pdf_start
from ocr_fix.formats.images import is_image
from ocr_fix.formats.markup_formats import is_markup
from ocr_fix.formats.mets import is_mets, read_mets

_CLUTTER = re.compile(r"\..*|.*~|~\$.*|thumbs\.db|desktop\.ini|__macosx", re.IGNORECASE)
_PAGE_SUFFIXES = re.compile(
    r"(?:_djvu|_abbyy|_c?hocr)?"  # the Internet Archive's names for the forms of one book
    r"(?:\.(?:alto|page|tei|gt|txt|xml|hocr|x?html?|gz|epub|docx"
    r"|pdf|png|jpe?g|jp2|tiff?|gif|bmp|webp|p[bgpn]m))+$",
    re.IGNORECASE,
)
_PDF, _IMAGE = 2, 3


class PageFile(NamedTuple):
    """`path` is None for a page that a METS file lists and the folder lacks."""

    path: Path | None
    number: str = ""
    image: Path | None = None


@dataclass
class Contents:
    """`warnings` say what was passed over."""

    pages: list[PageFile] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    about: About = field(default_factory=About)


def stem_of(path: Path) -> str:
    """What the files of one page have in common."""
    return _PAGE_SUFFIXES.sub("", path.name)


def natural_order(name: str) -> tuple[list[str | int], str]:
    """A sort key that reads digits as numbers.

    >>> sorted(["p10.xml", "P9.xml"], key=natural_order)
    ['P9.xml', 'p10.xml']
    """
    pieces = re.split(r"([0-9]+)", name.casefold())
    return [int(piece) if n % 2 else piece for n, piece in enumerate(pieces)], name


def entries(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not _CLUTTER.fullmatch(path.name))


def contents(folder: Path) -> Contents:
    paths = entries(folder)
    lists = [path for path in paths if path.suffix.lower() in (".xml", ".mets") and _is_mets(path)]
    files = _Files(folder) if lists else None
    ordered = [_by_mets(path, files, paths) for path in lists if files]
    best = max(ordered, key=lambda one: len(one.pages), default=Contents())
    found = best if best.pages else _by_name(paths)
    check_pages(str(folder), len(found.pages))
    return found


def _by_name(paths: list[Path]) -> Contents:
    found = Contents()
    copies = defaultdict(list)
    for path in paths:
        if path.is_file():
            copies[stem_of(path)].append(path)
        else:
            found.warnings.append(f"{path.name} is not a file, and was passed over")
    others = []
    for stem in sorted(copies, key=natural_order):
        same = copies[stem]
        best, *rest = sorted(same, key=_preference) if same[1:] else same
        found.pages.append(PageFile(best))
        if rest and _preference(best) < _PDF and _preference(rest[-1]) == _IMAGE:
            rest.pop()
        others += [path.name for path in rest]
    if others:
        said = f"passed over, as copies of pages with the same name: {listed(others, 3)}"
        found.warnings.append(said)
    return found


class _Files:
    """Those in a folder and below it. No link in a METS file can lead to any other."""

    def __init__(self, folder: Path) -> None:
        self._by_name: defaultdict[str, list[Path]] = defaultdict(list)
        for holder, folders, names in os.walk(folder):
            folders[:] = [name for name in folders if not _CLUTTER.fullmatch(name)]
            for path in filter(Path.is_file, (Path(holder, name) for name in names)):
                self._by_name[path.name.casefold()].append(path)

    def find(self, link: str) -> Path | None:
        """The one file whose path ends most like a link, which may be a library's address."""
        steps = re.split(r"[/\\]", link.partition("?")[0].casefold())[::-1]

        def likeness(path: Path) -> tuple[int, int]:
            same = map(str.__eq__, steps, map(str.casefold, reversed(path.parts)))
            return sum(takewhile(bool, same)), -len(path.parts)

        best = nlargest(2, self._by_name[steps[0]], key=likeness)
        is_tie = len(best) == 2 and likeness(best[0]) == likeness(best[1])
        return best[0] if best and not is_tie else None


def _by_mets(mets: Path, files: _Files, beside: list[Path]) -> Contents:
    with mets.open("rb") as file:
        pages, about = read_mets(load(file, str(mets)), str(mets))
    found = Contents(about=about)
    copies = [{path for link in page.files if (path := files.find(link))} for page in pages]
    # A file that several pages name holds the whole book.
    uses = Counter(path for paths in copies for path in paths)
    for page, paths in zip(pages, copies, strict=True):
        # The largest is no thumbnail, nor a layout that has yet to be given its text.
        ranked = sorted((_preference(p), -p.stat().st_size, p) for p in paths if uses[p] == 1)
        image = next((path for rank, _, path in ranked if rank == _IMAGE), None)
        found.pages.append(PageFile(ranked[0][2] if ranked else None, page.number, image))
    held = [n for n, page in enumerate(found.pages) if page.path]
    if lost := [n for n, page in enumerate(found.pages, 1) if not page.path]:
        found.warnings.append(f"{mets.name} lists pages that are not here: {listed(lost)}")
    found.pages = found.pages[held[0] : held[-1] + 1] if held else []
    holders = {page.path.parent for page in found.pages if page.path} - {mets.parent}
    near = [*beside, *(path for holder in sorted(holders) for path in entries(holder))]
    stems = {stem_of(path) for path in (mets, *uses)}
    if others := [path.name for path in near if path.is_file() and stem_of(path) not in stems]:
        found.warnings.append(f"passed over, since {mets.name} omits them: {listed(others, 3)}")
    return found


def _start(path: Path, size: int = START) -> bytes:
    with path.open("rb") as file:
        return file.read(size)


def _is_mets(path: Path) -> bool:
    # A page that cannot be opened is reported when its turn comes.
    return path.is_file() and os.access(path, os.R_OK) and is_mets(_start(path, 4000))


def _preference(path: Path) -> int:
    """Markup has the most to say, and an image the least."""
    start = _start(path)
    if is_image(start):
        return _IMAGE
    if pdf_start(start) is not None or is_zip(start):
        return _PDF
    return 0 if is_gzip(start) or is_markup(peek(start)) else 1
