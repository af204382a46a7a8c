"""Have Tesseract read a page, whichever way up it lies."""

import io
import os
import shutil
import subprocess
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import NamedTuple

from PIL import Image

from ocr_fix.formats.document import InputError, listed
from ocr_fix.formats.scans import Box, BoxedLine, BoxedWord, line_of
from ocr_fix.formats.table_gaps import set_out
from ocr_fix.languages import AUTO, DEFAULT, Language, has_tesseract_data, language_of, packs
from ocr_fix.languages.detection import choose

SECONDS_ALLOWED = 600
_SURE = 75
"""Tesseract's confidence in a word, out of 100. It seldom gets so high on a page upside down."""
_LEAST_SHARE_SURE = 0.3
_MOST_DPI = 100_000


class Word(NamedTuple):
    text: str
    paragraph: tuple[str, str]
    line: str
    box: Box
    confidence: float


@dataclass(frozen=True)
class Reading:
    """The words of a page, whose boxes are on its image once turned `turn` degrees to the left."""

    words: tuple[Word, ...]
    turn: int

    @property
    def text(self) -> str:
        keys = [key for key, _ in groupby((word.paragraph, word.line) for word in self.words)]
        starts = {n for n in range(1, len(keys)) if keys[n][0] != keys[n - 1][0]}
        return set_out([line.words for line in self.lines], starts)

    @property
    def lines(self) -> list[BoxedLine]:
        lines = groupby(self.words, lambda word: (word.paragraph, word.line))
        return [line_of([BoxedWord(word.text, word.box) for word in line]) for _, line in lines]

    @property
    def sure_letters(self) -> int:
        """Short words do not count, since any speck may be read as one."""
        lengths = (_letters(word.text) for word in self.words if word.confidence >= _SURE)
        return sum(length for length in lengths if length > 2)

    @property
    def is_poor(self) -> bool:
        return self.sure_letters < _LEAST_SHARE_SURE * _letters(self.text)


def _letters(text: str) -> int:
    return sum(map(str.isalpha, text))


def has_tesseract() -> bool:
    return shutil.which("tesseract") is not None


def how_to_install(code: str) -> str:
    language = language_of(DEFAULT if code == AUTO else code)
    package = f"tesseract-ocr-{language.tesseract.replace('_', '-')}"
    if not has_tesseract_data(language):
        return f"There is no package {package}: give the code of a language that is written alike"
    return (
        f"Install it with `sudo apt install tesseract-ocr {package}` (Debian, Ubuntu) "
        "or `brew install tesseract tesseract-lang` (macOS); "
        "for Windows see https://tesseract-ocr.github.io/tessdoc/Installation.html"
    )


def recognize(image: Image.Image, name: str, code: str) -> Reading:
    """Read a page in the language with this code; with ``auto``, in the one that it shows."""
    if code != AUTO:
        return _upright(image, name, language_of(code))
    first = next((pack for pack in packs() if pack.tesseract in _installed()), packs()[0])
    reading = _upright(image, name, first)
    shown = choose(reading.text, unsure=first)
    # A page of Latin in a French book is no reason to refuse the book.
    if shown is not first and (shown.has_pack or shown.tesseract in _installed()):
        return _read(image, reading.turn, name, shown)
    return reading


@cache
def _installed() -> list[str]:
    """The languages that Tesseract has data for, among other words."""
    with suppress(OSError):
        return subprocess.run(
            ["tesseract", "--list-langs"], capture_output=True, text=True
        ).stdout.split()
    return []


def _upright(image: Image.Image, name: str, language: Language) -> Reading:
    """A page that reads poorly is tried in the other three positions."""
    best = _read(image, 0, name, language)
    for turn in (180, 90, 270):
        if best.words and not best.is_poor:
            break
        turned = _read(image, turn, name, language)
        if turned.sure_letters > 2 * best.sure_letters + 5:
            best = turned
    return best


def doubts(pages: Mapping[int, Reading]) -> list[str]:
    """Warnings about these pages, given by their numbers."""
    found = {
        "lay sideways or upside down, and was turned": [n for n in pages if pages[n].turn],
        "is mostly illegible to Tesseract": [n for n in pages if pages[n].is_poor],
        "has no text that Tesseract could find": [n for n in pages if not pages[n].words],
    }
    return [f"page {listed(numbers)} {what}" for what, numbers in found.items() if numbers]


def _read(image: Image.Image, turn: int, name: str, language: Language) -> Reading:
    advice = how_to_install(language.code)
    if not has_tesseract():
        raise InputError(f"{name}: reading a page image needs Tesseract. {advice}")
    file = io.BytesIO()
    image.rotate(turn, expand=True).save(file, "PNG", compress_level=1, dpi=_resolution(image))
    try:
        run = subprocess.run(
            [
                "tesseract",
                "stdin",
                "stdout",
                "-l",
                language.tesseract,
                "-c",
                "tessedit_create_tsv=1",
            ],
            input=file.getvalue(),
            capture_output=True,
            timeout=SECONDS_ALLOWED,
            env={"OMP_THREAD_LIMIT": "1", **os.environ},  # its threads only slow each other
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise InputError(f"{name}: Tesseract did not finish: {error}") from None
    complaint = run.stderr.decode(errors="replace").strip()
    if "Failed loading language" in complaint:
        raise InputError(f"{name}: Tesseract lacks its data for {language.name}. {advice}")
    if run.returncode:
        cause = complaint.partition("\n")[0] or f"exit status {run.returncode}"
        raise InputError(f"{name}: Tesseract could not read the image: {cause}")
    rows = (row.split("\t") for row in run.stdout.decode(errors="replace").splitlines()[1:])
    return Reading(tuple(_word(row) for row in rows if len(row) == 12 and row[11].strip()), turn)


def _resolution(image: Image.Image) -> tuple[float, float] | None:
    """None if the file gives none, or one that cannot be: 0/0 comes as NaN."""
    with suppress(TypeError, ValueError):
        across, down = map(float, image.info.get("dpi", ()))
        if 1 <= across < _MOST_DPI and 1 <= down < _MOST_DPI:
            return across, down
    return None


def _word(row: list[str]) -> Word:
    left, top, width, height, confidence = map(float, row[6:11])
    box = Box(left, top, left + width, top + height)
    return Word(
        unicodedata.normalize("NFC", row[11].strip()), (row[2], row[3]), row[4], box, confidence
    )
