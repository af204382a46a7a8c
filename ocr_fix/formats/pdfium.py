"""Take the words and the pictures out of a PDF. No other module calls PDFium."""

import ctypes
import math
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from typing import Any

import pypdfium2  # type: ignore[import-untyped]
from PIL import Image
from pypdfium2 import raw

from ocr_fix.formats import document as limits
from ocr_fix.formats.document import InputError, check_pages
from ocr_fix.formats.pdf_streams import check_streams
from ocr_fix.formats.raised_marks import MAY_BE_A_MARK, is_raised, with_marks
from ocr_fix.formats.scans import Box
from ocr_fix.formats.textlayer import Line, Word

DOTS_PER_POINT = 300 / 72
MOST_DOTS = 30_000_000
VIEW_DOTS = 2000
"""The longer side of a page that is drawn to be looked at."""
LEAST_PICTURE = 0.03
"""The share of a page below which its images are taken for a logo or an ornament."""
LEAST_TEXT = 0.05
"""The share of a scan that its text layer covers, unless it is a stamp or the page is short."""
FEWEST_OUTLINES = 100
"""So many strokes on a page that has next to no text may be letters, drawn as shapes."""

_LOCK = threading.RLock()
"""PDFium must never be in two threads at once, even on two files, or only to free an object."""
_LINE_END_HYPHENS = "\x02\ufffe"
_COMMENTS = (raw.FPDF_ANNOT_TEXT, raw.FPDF_ANNOT_FREETEXT)


@dataclass(frozen=True)
class Page:
    """`picture` is the page without its text, if it may show words that `lines` lack.

    `view` is the page as it is shown, if that was asked for. Turned `turn` degrees to the left,
    it fills `frame`, in the units of the words' boxes. `is_ocr` says that most of the words are
    hidden, as a library's are under its scan.
    """

    lines: list[Line]
    picture: Image.Image | None
    has_comments: bool
    turn: int
    frame: Box
    view: Image.Image | None
    is_ocr: bool


class Pdf:
    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        check_streams(data, name)
        with _LOCK:
            try:
                self._file = pypdfium2.PdfDocument(data)
            except pypdfium2.PdfiumError as error:
                raise _refusal(name, error) from None
            self.length, self.attachments = len(self._file), self._file.count_attachments()

    def close(self) -> None:
        with _LOCK:
            self._file.close()

    def pages(self, *, with_views: bool = False, with_views_of_ocr: bool = False) -> Iterator[Page]:
        check_pages(self.name, self.length)
        for index in range(self.length):
            where = f"{self.name}, page {index + 1}"
            try:
                with _LOCK, closing(self._file[index]) as page:
                    taken = _take(page, where, with_view=with_views, of_ocr=with_views_of_ocr)
            except pypdfium2.PdfiumError as error:
                raise _refusal(where, error) from None
            yield taken


def _refusal(where: str, error: Exception) -> InputError:
    if "password" in str(error):
        return InputError(f"{where}: the PDF is locked by a password")
    return InputError(f"{where}: the PDF is damaged or cut short: {error}")


def _take(page: Any, where: str, *, with_view: bool, of_ocr: bool) -> Page:
    shown = page.get_rotation()
    objects = list(islice(page.get_objects(), limits.MAX_SHAPES + 1))
    if len(objects) > limits.MAX_SHAPES:
        raise InputError(f"{where}: it draws more than the limit of {limits.MAX_SHAPES:,} shapes")
    texts = [x for x in objects if x.type == raw.FPDF_PAGEOBJ_TEXT]
    images = {x: _area(x) for x in objects if x.type == raw.FPDF_PAGEOBJ_IMAGE}
    page_area = math.prod(page.get_size())
    lines = _lines(page, _hidden(objects, images, page_area))
    upright = page.get_rotation()
    page.set_rotation(shown)
    is_ocr = bool(images) and 2 * sum(x[0].is_hidden for x in lines) > len(lines)
    with_view = with_view or (is_ocr and of_ocr)
    view = _render(page, VIEW_DOTS / max(*page.get_size(), 1)) if with_view else None
    frame = _turned([page.get_bbox()], upright)
    taken = Page(lines, None, _has_comments(page), (shown - upright) % 360, frame, view, is_ocr)
    letters = "".join(word.text for line in lines for word in line)
    # A font with no table of its letters gives private or control characters.
    unknown = sum(x == "\ufffd" or unicodedata.category(x)[0] == "C" for x in letters)
    if not letters or unknown > len(letters) / 3:
        is_empty = not objects and not raw.FPDFPage_GetAnnotCount(page)
        return replace(taken, lines=[], picture=None if is_empty else _rendered(page, images))
    boxes = (word.box for line in lines for word in line if word.is_hidden)
    covered = sum((box.right - box.left) * (box.bottom - box.top) for box in boxes)
    pictured = min(sum(images.values()), page_area)
    is_scan = pictured > LEAST_PICTURE * page_area and covered < LEAST_TEXT * pictured
    paths = (x for x in objects if x.type == raw.FPDF_PAGEOBJ_PATH)
    is_drawn = len(lines) <= 3 and sum(map(raw.FPDFPath_CountSegments, paths)) >= FEWEST_OUTLINES
    if not (is_scan or is_drawn):
        return taken
    for text in texts:
        raw.FPDFTextObj_SetTextRenderMode(text, raw.FPDF_TEXTRENDERMODE_INVISIBLE)
    return replace(taken, picture=_rendered(page, images))


def _area(image: Any) -> float:
    """On the page. An image's own bounds are in the space of the form that holds it."""
    area, holder = 1.0, image
    while holder is not None:
        matrix = holder.get_matrix()
        area *= abs(matrix.a * matrix.d - matrix.b * matrix.c)
        holder = holder.container
    return area


def _hidden(objects: list[Any], images: dict[Any, float], page_area: float) -> set[int | None]:
    """The addresses of the text that cannot be seen: invisible, or drawn before a whole scan."""
    hidden = set()
    over = 0.0
    for item in reversed(objects):
        over += images.get(item, 0)
        if item.type == raw.FPDF_PAGEOBJ_TEXT and (
            over > 0.8 * page_area
            or raw.FPDFTextObj_GetTextRenderMode(item) == raw.FPDF_TEXTRENDERMODE_INVISIBLE
        ):
            hidden.add(_address(item.raw))
    return hidden


def _address(pointer: Any) -> int | None:
    return ctypes.cast(pointer, ctypes.c_void_p).value


def _lines(page: Any, hidden: set[int | None]) -> list[Line]:
    """PDFium orders words as the page is shown, so it is first turned to stand them upright."""
    with closing(page.get_textpage()) as layer:
        turns = Counter(_turn(layer, n) for n in range(0, layer.count_chars(), 5))
    turn = max(turns, key=turns.__getitem__, default=0)
    page.set_rotation(turn)
    lines: list[Line] = [[]]
    with closing(page.get_textpage()) as layer:
        for text, first, last in _words(layer):
            if text == "\n":
                lines.append([])
                continue
            is_hidden = _address(raw.FPDFText_GetTextObject(layer, first)) in hidden
            lines[-1] += _pieces(layer, text, first, last, turn, is_hidden=is_hidden)
    return with_marks([line for line in lines if line])


def _pieces(layer: Any, text: str, first: int, last: int, turn: int, *, is_hidden: bool) -> Line:
    """A word, cut wherever its letters rise or drop if it may hold a note's mark."""
    cuts = [0, len(text)]
    if len(text) == last + 1 - first > 1 and MAY_BE_A_MARK.search(text):
        boxes = [_box(layer, index, index, turn) for index in range(first, last + 1)]
        steps = enumerate(pairwise(boxes), 1)
        cuts[1:1] = [n for n, (a, b) in steps if is_raised(a, b) or is_raised(b, a)]
    if not cuts[2:]:
        return [Word(text, _box(layer, first, last, turn), is_hidden)]
    return [
        Word(text[a:b], _box(layer, first + a, first + b - 1, turn), is_hidden, is_joined=a > 0)
        for a, b in pairwise(cuts)
    ]


def _turn(layer: Any, index: int) -> int:
    """The rotation of the page, clockwise, that stands a letter upright."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(layer, index, matrix)
    return round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4 * 90


def _words(layer: Any) -> Iterator[tuple[str, int, int]]:
    """Each word or line end, with the indices of its first and last characters."""
    count = layer.count_chars()
    word = ""
    for index in range(count + 1):
        code = raw.FPDFText_GetUnicode(layer, index) if index < count else 10
        letter = chr(code) if 0 < code < 0x110000 else "\ufffd"
        # PDFium gives a hyphen at the end of a line, and that line end, as one special character.
        is_hyphen = letter in _LINE_END_HYPHENS
        if not (is_hyphen or letter in " \t\r\n\f"):
            word += letter
            continue
        if word or is_hyphen:
            whole = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            yield whole + "-" * is_hyphen, index - len(word), index - (not is_hyphen)
        if is_hyphen or letter == "\n":
            yield "\n", index, index
        word = ""


def _box(layer: Any, first: int, last: int, turn: int) -> Box:
    return _turned([layer.get_charbox(index, loose=True) for index in (first, last)], turn)


def _turned(boxes: list[tuple[float, ...]], turn: int) -> Box:
    """Around these boxes of the PDF's own, on the page turned clockwise."""
    xs, ys = [x for box in boxes for x in box[::2]], [-y for box in boxes for y in box[1::2]]
    for _ in range(turn // 90):
        xs, ys = [-y for y in ys], xs
    return Box(min(xs), min(ys), max(xs), max(ys))


def _has_comments(page: Any) -> bool:
    kinds = set()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kinds.add(raw.FPDFAnnot_GetSubtype(annotation))
        raw.FPDFPage_CloseAnnot(annotation)
    return not kinds.isdisjoint(_COMMENTS)


def _rendered(page: Any, images: dict[Any, float]) -> Image.Image | None:
    """As finely as its largest image, since its stated size may be anything. None if blank."""
    scale = DOTS_PER_POINT
    if any(images.values()):
        largest = max(images, key=images.__getitem__)
        scale = max(scale, math.sqrt(math.prod(largest.get_px_size()) / images[largest]))
    scale = min(scale, math.sqrt(MOST_DOTS) / max(*page.get_size(), 1))
    picture = _render(page, scale, is_grey=True)
    darkest, lightest = picture.getextrema()
    return None if darkest == lightest else picture


def _render(page: Any, scale: float, *, is_grey: bool = False) -> Image.Image:
    drawn = page.render(scale=scale, grayscale=is_grey, draw_annots=not _has_comments(page))
    with closing(drawn) as bitmap:
        picture: Image.Image = bitmap.to_pil().copy()
    return picture
