"""The words of today's language, looked up without regard to accents, y or doubled consonants.

The file is gzipped text. After a version line, each line is a shelf: the first letters of a
skeleton, a tab, and the words that have it. A word is stored as a capital that counts the letters
shared with the word before, the rest of its letters, and its commonness if that is not zero.
Only the shelves that a text needs are unpacked, so the first look-up is quick.
"""

import gzip
import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from os.path import commonprefix

from ocr_fix.languages.pack import Language

FILE_NAME = "lexicon.txt.gz"
VERSION_LINE = "ocr_fix modern lexicon 1"
SHELF_LETTERS = 3
NAME_MARK = "^"
"""Ends an entry that is right only with a capital: ``françois^``."""

_ACCENTED = "àâäáãåçéèêëîïìíôöòóùûüúÿñ"
_BARE = str.maketrans({letter: unicodedata.normalize("NFD", letter)[0] for letter in _ACCENTED})
_DOUBLED = re.compile(r"([bcdfglmnprstz])\1")
_STORED_WORD = re.compile(r"([A-Z])([^A-Z\d]*)(\d?)")


def unaccented(word: str) -> str:
    """Take the accents and cedillas off a lower-case word."""
    return word.translate(_BARE)


def skeleton(word: str) -> str:
    """What the spellings of a word have most often had in common.

    >>> skeleton("fidelle"), skeleton("fidèle"), skeleton("abyme")
    ('fidele', 'fidele', 'abime')
    """
    return _DOUBLED.sub(r"\1", unaccented(word).replace("y", "i").replace("œ", "oe"))


class Lexicon:
    """Lower-case words, each with a commonness from 0 (never met) to 9."""

    def __init__(self, packed: bytes) -> None:
        version, *lines = gzip.decompress(packed).decode().split("\n")
        if version != VERSION_LINE:
            raise ValueError(f"{FILE_NAME} is {version!r}, but this code reads {VERSION_LINE!r}")
        self._packed_shelves = dict(line.split("\t") for line in lines)
        self._shelves: dict[str, dict[str, dict[str, int]]] = {}

    def __contains__(self, word: str) -> bool:
        return word.replace("œ", "oe") in self.spellings(word)

    def commonness(self, word: str) -> int:
        """How common a word of the lexicon is."""
        return self.spellings(word)[word.replace("œ", "oe")]

    def spellings(self, word: str) -> Mapping[str, int]:
        """The words with the same skeleton as this one, and how common each is."""
        key = skeleton(word)
        label = key[:SHELF_LETTERS]
        if label not in self._packed_shelves:
            return {}
        if label not in self._shelves:
            self._shelves[label] = _unpack_shelf(self._packed_shelves[label])
        return self._shelves[label].get(key, {})


def _unpack_shelf(packed: str) -> dict[str, dict[str, int]]:
    words = []
    commonness = []
    word = ""
    for shared, rest, digit in _STORED_WORD.findall(packed):
        word = word[: ord(shared) - ord("A")] + rest
        words.append(word)
        commonness.append(int(digit or 0))
    shelf: dict[str, dict[str, int]] = {}
    keys = skeleton("\n".join(words)).split("\n")
    for key, word, level in zip(keys, words, commonness, strict=True):
        shelf.setdefault(key, {})[word] = level
    return shelf


def pack(commonness: Mapping[str, int]) -> bytes:
    """Make the file that `Lexicon` reads.

    >>> Lexicon(pack({"lève": 5, "levé": 4, "levée": 0})).spellings("leve")
    {'levé': 4, 'lève': 5}
    """
    shelves = defaultdict(list)
    for word in sorted(commonness):
        shelves[skeleton(word)[:SHELF_LETTERS]].append(word)
    lines = [VERSION_LINE]
    for label, words in sorted(shelves.items()):
        stored = []
        for previous, word in zip(["", *words], words, strict=False):
            shared = min(len(commonprefix([previous, word])), 25)  # noqa: RUF071
            stored.append(f"{chr(ord('A') + shared)}{word[shared:]}{commonness[word] or ''}")
        lines.append(f"{label}\t{''.join(stored)}")
    return gzip.compress("\n".join(lines).encode(), mtime=0)


@cache
def lexicon_of(language: Language) -> Lexicon:
    """The lexicon of a language's pack. That of a language with none is empty."""
    return Lexicon((language.folder / FILE_NAME).read_bytes() if language.folder else pack({}))
