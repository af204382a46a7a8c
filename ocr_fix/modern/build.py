"""Rebuild a language's lexicon for modernizing: ``python -m ocr_fix.modern.build DATA``.

The words come from a dictionary. How common each is, which of them are in fact old spellings, and
which names and loans must be left alone are counted in the clean books of ``DATA``.
"""

import argparse
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from types import ModuleType

from ocr_fix.files import write_atomically
from ocr_fix.languages import DEFAULT, Language, language_of, packs
from ocr_fix.languages.lexicon import FILE_NAME
from ocr_fix.modern.spelling_counts import Book
from ocr_fix.training import data
from ocr_fix.training.recipe import recipe_of

HELD_OUT = 5
"""One book in this many is never counted, so that the modernizer can be measured on it."""


def _builder(language: Language) -> ModuleType:
    return import_module(f"ocr_fix.languages.{language.code}.modern_words")


def read_books(folder: Path, language: Language) -> Iterator[Book]:
    """The old and the late books that are free of OCR errors."""
    books = data.read_books(folder / recipe_of(language).books)
    for number, book in enumerate(book for book in books if book.is_proofread):
        if period := _builder(language).period_of(book.text, book.year):
            yield Book(book.name, period, number % HELD_OUT == 0, book.text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder that holds clean-french/, or the like")
    parser.add_argument("--language", default=DEFAULT, choices=[pack.code for pack in packs()])
    parser.add_argument("--dictionary", "--dela", type=Path, help="default: the pack's choice")
    parser.add_argument("--out", type=Path, help="default: the pack's own lexicon")
    asked = parser.parse_args()
    language = language_of(asked.language)
    assert language.folder
    dictionary = asked.dictionary or recipe_of(language).dictionary
    try:
        lexicon = _builder(language).build(read_books(asked.data, language), dictionary)
        write_atomically(out := asked.out or language.folder / FILE_NAME, lexicon)
    except (data.DataError, OSError) as error:
        parser.exit(1, f"error: {error}\n")
    print(f"{out}: {len(lexicon):,} bytes")


if __name__ == "__main__":
    main()
