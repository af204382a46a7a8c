"""What the made-up lines say: prose, and the figures and signs of a rulebook."""

import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from ocr_fix.training.data import read_books
from ocr_fix.training.reader.real_lines import ALPHABET, uniform

_FOLDERS = {"clean-english": 0.68, "clean-french": 0.32}
"""English has the larger share, since no real line is in English."""
_OF_EACH_BOOK = 60_000
_LONG_S = re.compile(r"s(?=[^\W\d_])")
_ROWS_OF_NOTATION = 0.1
_MEN = ["P", "Kt", "B", "R", "Q", "K"]
_RANKS = [*"AKQJ", "Kn.", "10", *"98765432x"]


def line_texts(data: Path, count: int, chance: random.Random) -> Iterator[str]:
    for folder, share in _FOLDERS.items():
        books = [book.text for book in read_books(data / folder) if book.is_proofread]
        starts = [chance.randrange(max(len(text) - _OF_EACH_BOOK, 1)) for text in books]
        prose = " ".join(
            text[at : at + _OF_EACH_BOOK] for text, at in zip(books, starts, strict=True)
        )
        prose = re.sub(r'(?<!\S)"', "“", prose.replace("--", "—").replace("_", "")).replace(
            '"', "”"
        )
        words = [word for word in uniform(prose).split() if set(word) <= set(ALPHABET)]
        # A rare word or an unusual letter is met too seldom in prose.
        rare = sorted(set(words))
        for _ in range(round(share * count)):
            yield _line(words, rare, chance)


def _line(words: Sequence[str], rare: Sequence[str], chance: random.Random) -> str:
    if chance.random() < _ROWS_OF_NOTATION:
        return _row(chance)
    at, kind = chance.randrange(len(words)), chance.random()
    chosen = list(words[at : at + 9]) if kind < 0.7 else chance.choices(rare, k=9)
    for _ in range(chance.choice([0, 0, 0, 0, 0, 0, 1, 1, 2, 5])):
        chosen.insert(chance.randrange(4), _notation(chance))
    text, length = " ".join(chosen), chance.randrange(14, 40)
    if text[length - 3 : length + 2].isalpha() and chance.random() < 0.4:
        text = f"{text[:length]}-"
    else:
        text = text[: f"{text} ".index(" ", min(length, len(text)))]
    style = chance.random()
    if style < 0.07 and set(text.upper()) <= set(ALPHABET):
        return uniform(text.upper()[:28])
    text = text.title() if style < 0.11 and set(text.title()) <= set(ALPHABET) else text
    return uniform(_LONG_S.sub("ſ", text) if style > 0.6 else text)


def _row(chance: random.Random) -> str:
    """A hand of cards, a row of a table or a lone cell. Only the spaces tell 10 4 from 104."""

    def suit() -> str:
        ranks = sorted(chance.sample(_RANKS, chance.randrange(1, 6)), key=_RANKS.index)
        return chance.choice("♠♥♦♣♠♣♡♢") + " " + chance.choice([" ", " ", " ", ", "]).join(ranks)

    def figures() -> str:
        return str(chance.randrange(chance.choice([10, 10, 10, 100, 100, 2000])))

    cell, most = chance.choice([(suit, 3), (figures, 8), (lambda: _notation(chance), 4)])
    return uniform(" ".join(cell() for _ in range(chance.randint(1, most))))


def _notation(chance: random.Random) -> str:
    def number() -> str:
        return str(chance.randrange(10 ** chance.choice([1, 1, 2, 2, 2, 3, 4])))

    suit, rank = chance.choice("♠♥♦♣♠♣♡♢"), chance.choice(_RANKS)
    forms = [
        *(number() + stop for stop in ("", "", "", "", ".", ".", ",", ";", "°", "th", "d.", "s.")),
        *(f"{number()}{sign}{number()}" for sign in ("-", ",", " to ", "/", " + ", " = ", "—")),
        *(f"{sign}{number()}" for sign in ("£", "$", "§ ", "No. ", "-", "+")),
        *(f"{number()[:2] * whole}{chance.choice('½½¼¾⅓⅔⅛')}" for whole in (0, 1, 1)),
        *(f"{suit} {rank}", f"{rank}{suit}", f"{suit}{rank}", " ".join(chance.sample(_RANKS, 3))),
        *(f"({number()})", f"[{number()}]", chance.choice("*†‡"), chance.choice(["&", "&c."])),
        "".join(chance.choices("IIVXL", k=chance.randrange(1, 5))) + ".",
        f"{chance.choice(_MEN)} to {chance.choice('KQBR')} {number()[0]}",
        chance.choice("ÀÂÆÇÉÈÊÎÔŒ") + "".join(chance.choices("ACELNRSTU", k=3)),
    ]
    return chance.choice(forms)
