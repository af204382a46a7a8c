"""Make training pairs from real printed lines, by having an engine read them."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
from PIL import Image
from rapidfuzz.distance import Levenshtein

from ocr_fix.corrector.chunks import canonical_form
from ocr_fix.languages.detection import choose
from ocr_fix.reader.strips import stretched
from ocr_fix.training.data import exit_status
from ocr_fix.training.pairs import ENGINES, MOST_WRONG, read_with, write_pairs
from ocr_fix.training.reader.real_lines import Line, read_lines

LINES_ON_A_PAGE = 25
_MARGIN, _SCALE = 30, 1.3


def page_of(lines: Sequence[Line]) -> Image.Image:
    """The lines one under another, on paper of one shade."""
    width = max(line.strip.shape[1] for line in lines)
    inks = [stretched(line.strip)[3:-3] for line in lines]
    rows = [np.pad(ink, ((2, 2), (0, width - ink.shape[1]))) for ink in inks]
    page = Image.fromarray((255 - 255 * np.pad(np.vstack(rows), _MARGIN)).astype(np.uint8))
    return page.resize((round(page.width * _SCALE), round(page.height * _SCALE)))


def pages_of(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    return (lines[at : at + LINES_ON_A_PAGE] for at in range(0, len(lines), LINES_ON_A_PAGE))


def make_pairs(folder: Path, engine: str, language: str, most: int) -> Iterator[dict[str, str]]:
    """Rows for a file of pairs, from the last lines of each book that is in this language."""
    books = groupby(sorted(read_lines(folder), key=lambda x: x.book), key=lambda x: x.book)
    for book, found in books:
        for lines in pages_of(list(found)[-most:]):
            truth = "\n".join(line.text for line in lines)
            if choose(truth).tesseract == language:
                ocr = read_with(ENGINES[engine], language, page_of(lines))
                if Levenshtein.normalized_distance(ocr, canonical_form(truth)) < 1.5 * MOST_WRONG:
                    yield {"doc": book, "ocr": ocr, "truth": truth}


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("python -m ocr_fix.training.line_pairs", description=__doc__)
    parser.add_argument("lines", type=Path, help="a folder of lines: see the manual")
    parser.add_argument("out", type=Path, help="the file to write, such as lines.train.jsonl")
    parser.add_argument("--engine", choices=ENGINES, default="tesseract")
    parser.add_argument("--language", required=True, help="Tesseract's code, such as fra")
    parser.add_argument("--most", type=int, default=300, help="lines of one book; default: 300")
    asked = parser.parse_args(arguments)
    rows = make_pairs(asked.lines, asked.engine, asked.language, asked.most)
    return exit_status(lambda: write_pairs(asked.out, rows))


if __name__ == "__main__":
    sys.exit(main())
