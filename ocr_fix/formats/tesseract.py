"""Have Tesseract read a page, whichever way up it lies."""

import io
import os
import shutil
import subprocess
import unicodedata
from contextlib import suppress
from functools import cache
from itertools import groupby
from typing import NamedTuple

from PIL import Image

from ocr_fix.formats.document import InputError
from ocr_fix.formats.page_reading import PageReading
from ocr_fix.formats.scans import Box, BoxedWord, line_of
from ocr_fix.formats.table_gaps import set_out
from ocr_fix.languages import AUTO, DEFAULT, Language, has_tesseract_data, language_of, packs
from ocr_fix.languages.detection import choose

SECONDS_ALLOWED = 600
_SURE = 75
"""Tesseract's confidence in a word, out of 100. It seldom gets so high on a page upside down."""
_MOST_DPI = 100_000


class Word(NamedTuple):
    text: str
    paragraph: tuple[str, str]
    line: str
    box: Box
    confidence: float


def _reading(words: list[Word], turn: int) -> PageReading:
    rows = [(key, list(row)) for key, row in groupby(words, lambda x: (x.paragraph, x.line))]
    lines = [line_of([BoxedWord(word.text, word.box) for word in row]) for _, row in rows]
    starts = {n for n in range(1, len(rows)) if rows[n][0][0] != rows[n - 1][0][0]}
    sure = [word.text for word in words if word.confidence >= _SURE]
    return PageReading(set_out([line.words for line in lines], starts), lines, turn, sure)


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


def recognize(image: Image.Image, name: str, code: str) -> PageReading:
    """Read a page in the language with this code; with ``auto``, in the one that it shows."""
    if code != AUTO:
        return _upright(image, name, language_of(code))
    first = next((pack for pack in packs() if knows(pack)), packs()[0])
    reading = _upright(image, name, first)
    shown = choose(reading.text, unsure=first)
    # A page of Latin in a French book is no reason to refuse the book.
    if shown is not first and (shown.has_pack or knows(shown)):
        return _read(image, reading.turn, name, shown)
    return reading


def knows(language: Language) -> bool:
    return language.tesseract in _installed()


@cache
def _installed() -> list[str]:
    """The languages that Tesseract has data for, among other words."""
    with suppress(OSError):
        return subprocess.run(
            ["tesseract", "--list-langs"], capture_output=True, text=True
        ).stdout.split()
    return []


def _upright(image: Image.Image, name: str, language: Language) -> PageReading:
    """A page that reads poorly is tried in the other three positions."""
    best = _read(image, 0, name, language)
    for turn in (180, 90, 270):
        if best.lines and not best.is_poor:
            break
        turned = _read(image, turn, name, language)
        if turned.sure_letters() > 2 * best.sure_letters() + 5:
            best = turned
    return best


def _read(image: Image.Image, turn: int, name: str, language: Language) -> PageReading:
    advice = how_to_install(language.code)
    if not has_tesseract():
        raise InputError(f"{name}: Tesseract is to read this page, and is not installed. {advice}")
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
    return _reading([_word(row) for row in rows if len(row) == 12 and row[11].strip()], turn)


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
