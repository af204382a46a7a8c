"""Printed lines with their transcriptions, which are brought to one convention."""

import re
import tarfile
import unicodedata
import zlib
from collections.abc import Iterator
from pathlib import Path
from string import ascii_letters, digits
from typing import NamedTuple

import cv2
import numpy as np

from ocr_fix.reader.strips import Array
from ocr_fix.training.data import DataError

ALPHABET = (
    f" {ascii_letters}{digits}ſàâäæçéèêëîïôöœùûüÿãẽõũÀÂÆÇÉÈÊÎÔŒ"
    ".,;:!?'-—()[]«»“”&*†‡§/+=£$°½¼¾⅓⅔⅛♠♥♦♣♡♢"
)
_UNIFORM = str.maketrans({"¬": "-", "’": "'", "‘": "'", "–": "—", "ß": "ſs", "\xa0": " "})


class Line(NamedTuple):
    strip: Array
    text: str
    book: str = ""

    @property
    def is_held_out(self) -> bool:
        """A few books are kept from the network, to show what it makes of new ones."""
        return zlib.crc32(self.book.encode()) % 13 == 0


def uniform(text: str) -> str:
    """Transcribers differ on the spaces around stops, so the reader is taught none of their own.

    >>> uniform("l’ as ,le  roi ; di¬")
    "l'as, le roi; di-"
    """
    text = " ".join(unicodedata.normalize("NFC", text).translate(_UNIFORM).split())
    text = re.sub(r" (?=[,.;:!?)\]»”])|(?<=[(\[«“]) |(?<=\b[cdjlmnstCDJLMNST]') ", "", text)
    return re.sub(r"(?<=[,;:])(?=[^\W\d_]|&)", " ", text)


def read_lines(folder: Path, part: str = "train") -> Iterator[Line]:
    """Those of each ``SET.train.tsv``, less any in a script that the reader lacks."""
    tables = sorted(folder.glob(f"*.{part}.tsv"))
    if not tables:
        raise DataError(f"{folder} holds no file named *.{part}.tsv")
    for table in tables:
        rows = (row.split("\t") for row in table.read_text("utf-8").splitlines()[1:])
        said = {name: (uniform(text), book) for name, book, text in rows}
        with tarfile.open(table.with_suffix(".tar")) as images:
            for member in images:
                text, book = said.get(member.name, ("", ""))
                if text and set(text) <= set(ALPHABET) and (file := images.extractfile(member)):
                    strip = cv2.imdecode(np.frombuffer(file.read(), np.uint8), cv2.IMREAD_GRAYSCALE)
                    # Far too many letters or too few show that the line was badly cut.
                    if strip is not None and 7 * len(text) < strip.shape[1] < 70 * len(text) + 99:
                        yield Line(strip, text, book)
