"""Make training pairs from clean books of any language: print them, and read them with real OCR."""

import argparse
import io
import json
import os
import random
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from PIL import Image, features
from rapidfuzz.distance import Levenshtein

from ocr_fix.corrector.chunks import canonical_form
from ocr_fix.files import write_atomically
from ocr_fix.languages.detection import choose
from ocr_fix.training import typesetting
from ocr_fix.training.data import Book, DataError, Passage, exit_status, read_books
from ocr_fix.training.recipe import recipe_of

LONG_S_UNTIL, LONG_S_SHARE = 1800, 0.8
"""Most books before that year are set with the long s. Reprints of them were not."""
MOST_WRONG = 0.2
"""A page with a greater share of wrong characters is past correcting, and teaches nothing."""
MOST_FAILURES = 50


class Engine(NamedTuple):
    command: str
    """It reads a PBM image on standard input."""
    wear: tuple[float, float]
    """The least and the most wear of the pages that it is given."""
    sizes: tuple[int, int] = (36, 50)
    typefaces: tuple[str, ...] = typesetting.TYPEFACES
    lengths: tuple[int, ...] = (300, 700, 1500, 2500)
    """Of a document, in words."""
    takes_old_books: bool = True


# Tesseract's older engine matches shapes. Debian's language files lack what it needs.
# With its search cut short it is three times as fast, and errs as libraries' engines do.
_SHAPES = (
    "tesseract - - --oem 0 --psm 6 --dpi 300 -l {language} -c classify_enable_learning=0 "
    "-c segsearch_max_futile_classifications=3 -c segsearch_max_pain_points=50"
)
_ALL_TYPE = (*typesetting.TYPEFACES[:1], *typesetting.TYPEFACES, *typesetting.OTHER_TYPEFACES)
_NEWS_TYPE = (typesetting.TYPEFACES[0], typesetting.OTHER_TYPEFACES[0])
ENGINES = {
    "tesseract": Engine("tesseract - - --psm 6 --dpi 300 -l {language}", (0.6, 1.3)),
    "tesseract-shapes": Engine(_SHAPES, (0.15, 1.1), (26, 42), _ALL_TYPE),
    "tesseract-news": Engine(_SHAPES, (0.6, 1.35), (20, 28), _NEWS_TYPE, (200, 400, 700), False),
    "ocrad": Engine("ocrad --format=utf8 --charset=iso-8859-15 -", (0.0, 0.5)),
    "gocr": Engine("gocr -f UTF8 -", (0.0, 0.5)),
}


def read_with(engine: Engine, language: str, page: Image.Image) -> str:
    command = [part.format(language=language) for part in engine.command.split()]
    image = io.BytesIO()
    page.save(image, "PPM")
    one_thread = os.environ | {"OMP_THREAD_LIMIT": "1"}
    done = subprocess.run(command, input=image.getvalue(), capture_output=True, env=one_thread)
    if done.returncode > 0:
        raise DataError(f"{command[0]} failed: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout.decode(errors="replace").strip()


def _excerpt(book: Book, wanted: int, chance: random.Random) -> list[str]:
    paragraphs = [line for line in book.text.split("\n") if line.strip()]
    taken = []
    for paragraph in paragraphs[chance.randrange(len(paragraphs)) :]:
        words = paragraph.split()[:wanted]
        taken.append(" ".join(words))
        wanted -= len(words)
        if not wanted:
            break
    return taken


def _is_old(book: Book) -> bool:
    """By its year, or else by its spelling."""
    if book.year is not None:
        return book.year < LONG_S_UNTIL
    language = choose(book.text)
    return language.has_pack and recipe_of(language).is_old(book.text)


def _pages(
    book: Book, typeface: Path, engine: Engine, language: str, chance: random.Random
) -> Iterator[Passage]:
    has_long_s = _is_old(book) and chance.random() < LONG_S_SHARE
    wear = chance.uniform(*engine.wear)
    press = typesetting.drawn_press(
        typeface, engine.sizes, wear, has_long_s=has_long_s, chance=chance
    )
    excerpt = _excerpt(book, chance.choice(engine.lengths), chance)
    lines = list(typesetting.set_lines(excerpt, press))
    for first in range(0, len(lines), typesetting.LINES_ON_A_PAGE):
        page = lines[first : first + typesetting.LINES_ON_A_PAGE]
        truth = "\n".join(map(" ".join, page)).strip()
        if not truth:
            continue
        ocr = read_with(engine, language, typesetting.printed_page(page, press, chance))
        if Levenshtein.normalized_distance(ocr, canonical_form(truth)) > MOST_WRONG:
            return
        yield Passage(ocr, truth)


def make_pairs(
    books: Sequence[Book], typefaces: Sequence[Path], engine: str, language: str, words: int
) -> Iterator[dict[str, object]]:
    """Rows for a file of pairs. A document is an excerpt of one book, from one press."""
    failures = 0
    for number in count():
        chance = random.Random(f"{engine} {language} {number}")
        [book] = chance.choices(books, [len(book.text) for book in books])
        pages = list(_pages(book, chance.choice(typefaces), ENGINES[engine], language, chance))
        for ocr, truth in pages:
            yield {"doc": f"{book.name} {number}", "year": book.year, "ocr": ocr, "truth": truth}
            words -= len(truth.split())
        if words <= 0:
            return
        failures = 0 if pages else failures + 1
        if failures == MOST_FAILURES:
            raise DataError(f"{engine} could read none of {failures} pages in a row")


def _make(asked: argparse.Namespace) -> None:
    # The model must meet these books as new, as it will a user's.
    books = read_books(asked.books)
    unseen = [book for book in books if book.is_held_out and book.text.strip()]
    if not ENGINES[asked.engine].takes_old_books:
        unseen = [book for book in unseen if not _is_old(book)]
    typefaces = typesetting.find_typefaces(asked.fonts, ENGINES[asked.engine].typefaces)
    if not unseen:
        raise DataError(f"{asked.books} needs more short, proofread books")
    if not typefaces:
        raise DataError(f"{asked.fonts} holds none of {', '.join(typesetting.TYPEFACES)}")
    if not features.check("raqm"):
        raise DataError("Pillow cannot set ligatures: install the FriBiDi library")
    if not shutil.which(program := ENGINES[asked.engine].command.split()[0]):
        raise DataError(f"the program {program} is not installed")
    rows = make_pairs(unseen, typefaces, asked.engine, asked.language, asked.words)
    write_pairs(asked.out, rows)


def write_pairs(path: Path, rows: Iterable[Mapping[str, object]]) -> None:
    write_atomically(path, "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows))


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("python -m ocr_fix.training.pairs", description=__doc__)
    parser.add_argument("books", type=Path, help="a folder of clean books, with MANIFEST.tsv")
    parser.add_argument("out", type=Path, help="the file to write, such as made.train.jsonl")
    parser.add_argument("--engine", choices=ENGINES, default="tesseract")
    parser.add_argument("--language", required=True, help="Tesseract's code, such as fra or eng")
    parser.add_argument("--words", type=int, default=100_000, help="default: 100000")
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"))
    return exit_status(lambda: _make(parser.parse_args(arguments)))


if __name__ == "__main__":
    sys.exit(main())
