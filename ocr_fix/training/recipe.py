"""What training needs to know of a language. Each pack's ``training`` module has a `RECIPE`."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path

from ocr_fix.languages import Language
from ocr_fix.languages.pack import NOTHING

Rates = dict[tuple[str, str], float]
"""For the glyphs meant and the glyphs printed or read, how often the one becomes the other."""
OTHER, DATING, LINGERING = range(3)
"""Families of old spellings. The second shows a book's age; printers gave the third up later."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Recipe:
    books: str
    pairs: str
    """Two folders in the folder of data."""
    dictionary: Path
    read_dictionary: Callable[[Path], dict[str, str]]
    """Each word in small letters, with a tag that words of the same grammar share."""
    elided: str = NOTHING
    """Words that end in an apostrophe, beside those of the dictionary. One that lists the
    apostrophe alone makes a token of it everywhere else."""
    accented: Mapping[str, str] = field(default_factory=dict)
    """Words that printers leave without their accent."""
    old_signs: str = NOTHING
    late_signs: str = NOTHING
    """A book is old if it has more of the first than of the second."""
    old_forms: Callable[[str, str], Iterable[tuple[str, int]]] = lambda word, tag: ()
    """From a word and its tag, the old spellings that it surely had, each with its family."""
    respellings: Sequence[tuple[str, str]] = ()
    """What leads from an old spelling in the books to a word of the dictionary."""
    shape: Callable[[str], str] = lambda word: word
    """What is left of a word when careless accents are set aside."""
    family: Callable[[str, str], int] = lambda old, modern: OTHER
    look_alikes: str = ""
    """In the form of `glyphs.CLOSE`, which it adds to."""
    lost_words: Rates = field(default_factory=dict)
    """What an engine made for another language leaves out."""
    old_accents: Rates = field(default_factory=dict)
    old_letters: Rates = field(default_factory=dict)
    """Old spellings of words that the books happen not to show."""
    old_long_s: Rates = field(default_factory=dict)
    """An f read for an s that today's spelling has dropped."""
    customs: Rates = field(default_factory=dict)
    """What printers of every period set for the dictionary's letters."""

    def is_old(self, text: str) -> bool:
        return len(re.findall(self.old_signs, text)) > len(re.findall(self.late_signs, text))


def recipe_of(language: Language) -> Recipe:
    recipe: Recipe = import_module(f"ocr_fix.languages.{language.code}.training").RECIPE
    return recipe
