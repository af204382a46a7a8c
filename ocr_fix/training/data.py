"""Read the folder of training data: clean books, and OCR beside its truth."""

import csv
import json
import lzma
import re
import sys
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from ocr_fix.corrector.model.trained import ModelError

HELD_OUT = 6
"""One short book in this many is kept from the language model, for the gate to meet as new."""
SHORT_BOOK = 70_000
_AS_PRINTED = str.maketrans({"∣": "", "▪": "", "´": "’", "`": "‘"})
"""The Text Creation Partnership marks where a line broke a word, and a stop that it cannot read."""


class DataError(ValueError):
    """The folder of data is not as the manual describes it."""


def exit_status(work: Callable[[], object]) -> int:
    """Do a command's work, and report a fault of its data without a traceback."""
    try:
        work()
    except (DataError, ModelError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 0


class Book(NamedTuple):
    name: str
    text: str
    is_proofread: bool
    is_held_out: bool
    year: int | None = None


class Passage(NamedTuple):
    ocr: str
    truth: str


Documents = dict[str, list[Passage]]


def read_books(folder: Path) -> Iterator[Book]:
    """The books that the folder's ``MANIFEST.tsv`` lists."""
    manifest = folder / "MANIFEST.tsv"
    by_file = defaultdict(list)
    with manifest.open(encoding="utf-8-sig", newline="") as table:
        rows = csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)
        for row in rows:
            try:
                lines = slice(int(row["first_line"]) - 1, int(row["last_line"]))
                year = re.search(r"\d{4}", row.get("year") or "")
                by_file[row["file"]].append((row["book"], lines, int(year[0]) if year else None))
            except (KeyError, TypeError, ValueError) as error:
                raise DataError(
                    f"{manifest}, line {rows.line_num}: needs file, book, first_line and last_line"
                ) from error
    if not by_file:
        raise DataError(f"{manifest} lists no book")
    for file, books in by_file.items():
        path = manifest.with_name(f"{file}.txt.xz")
        try:
            paragraphs = lzma.decompress(path.read_bytes()).decode("utf-8-sig").split("\n")
        except (lzma.LZMAError, UnicodeDecodeError) as error:
            raise DataError(f"{path} is not UTF-8 text packed with xz: {error}") from error
        for name, lines, date in books:
            text = "\n".join(paragraphs[lines]).translate(_AS_PRINTED)
            is_proofread = "machine-read" not in file
            is_drawn = zlib.crc32(name.encode()) % HELD_OUT == 0
            is_held_out = is_proofread and is_drawn and text.count(" ") < SHORT_BOOK
            yield Book(name, text, is_proofread, is_held_out, date)


def is_left_out(book: Book, one_in: int) -> bool:
    """Whether a book is among those that are kept from all training, to measure on."""
    return bool(one_in) and not book.is_held_out and zlib.crc32(book.name.encode()) % one_in == 1


def read_documents(path: Path) -> Documents:
    """The passages of a file of pairs, by document."""
    documents = defaultdict(list)
    for number, line in enumerate(path.read_bytes().split(b"\n"), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            documents[row["doc"]].append(Passage(row["ocr"] + "", row["truth"] + ""))
        except (KeyError, TypeError, ValueError) as error:
            raise DataError(
                f"{path}, line {number}: needs a JSON object with the texts doc, ocr and truth"
            ) from error
    return dict(documents)


def read_pairs(folder: Path) -> dict[str, Documents]:
    """Every training set in the folder, by name. The dev sets are never opened."""
    paths = sorted(folder.glob("*.train.jsonl"))
    if not paths:
        raise DataError(f"{folder} holds no file named *.train.jsonl")
    sets: dict[str, Documents] = defaultdict(dict)
    for path in paths:
        for name, passages in read_documents(path).items():
            # What an engine makes of the long s should not be expected of other books.
            kind = " with long s" * any("ſ" in passage.truth for passage in passages)
            sets[path.name.removesuffix(".train.jsonl") + kind][name] = passages
    return dict(sets)
