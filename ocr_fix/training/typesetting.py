"""Set clean text in period type, and wear the page as time and a scanner would."""

import random
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from ocr_fix.corrector.model.alphabet import Array, unaccented

TYPEFACES = (
    "OldStandard-Regular.ttf",
    "EBGaramond08-Regular.otf",
    "EBGaramond12-Regular.otf",
    "GFSDidot.otf",
    "Junicode*-Regular.otf",
)
OTHER_TYPEFACES = ("C059-Roman.otf", "C059-Bold.otf", "OldStandard-Italic.ttf")
"""A newspaper's, and an italic."""
LINES_ON_A_PAGE, EMS_IN_A_LINE = 30, 23
_LONG_S = re.compile(r"s(?=[^\W\d_])")
_SYLLABLE = re.compile(r"(?<=\w[aeiouy])(?=[^\Waeiouy][aeiouy]\w)|(?<=\w[lmnrsſ])(?=[cdmpt]\w\w)")


class Press(NamedTuple):
    """How one book was printed and scanned. Lengths are in ems."""

    font: ImageFont.FreeTypeFont
    has_long_s: bool
    least_space: float
    blur: float
    grain: float
    """How rough the paper is, which breaks thin strokes."""
    ink: float
    """The darkness at which the scanner sees black: low, letters run together; high, they break."""

    def width(self, word: str) -> int:
        return self.impression(word).width

    def impression(self, word: str) -> Image.Image:
        return _impression(self.font, word, ("liga", "onum", "hlig")[: 1 + 2 * self.has_long_s])


@lru_cache(maxsize=1 << 12)
def _impression(font: ImageFont.FreeTypeFont, word: str, features: tuple[str, ...]) -> Image.Image:
    image = Image.new("L", (int((len(word) + 1) * font.size), int(1.4 * font.size)))
    origin = (0.2 * font.size, font.size)
    ImageDraw.Draw(image).text(origin, word, 255, font, "ls", features=list(features))
    left, _, right, _ = image.getbbox() or (0, 0, 1, 1)
    return image.crop((left, 0, right, image.height))


def find_typefaces(folder: Path, names: Sequence[str] = TYPEFACES) -> list[Path]:
    return [path for name in names for path in sorted(folder.rglob(name))[:1]]


def drawn_press(
    typeface: Path, sizes: tuple[int, int], wear: float, *, has_long_s: bool, chance: random.Random
) -> Press:
    """`sizes` are in pixels to the em. `wear` runs from 0, for a fresh page, to 1."""
    return Press(
        ImageFont.truetype(typeface, chance.randrange(*sizes)),
        has_long_s,
        chance.uniform(0.14, 0.3),
        0.012 + 0.022 * wear * chance.uniform(0.5, 1),
        0.02 + 0.13 * wear * chance.uniform(0.5, 1),
        chance.uniform(0.25, 0.42) + 0.1 * wear * chance.uniform(0, 1.3),
    )


def set_lines(paragraphs: Sequence[str], press: Press) -> Iterator[list[str]]:
    """The words of each line. An empty line ends a paragraph."""
    measure, space = EMS_IN_A_LINE * press.font.size, press.least_space * press.font.size
    for paragraph in paragraphs:
        line: list[str] = []
        room = measure
        for word in (_LONG_S.sub("ſ", paragraph) if press.has_long_s else paragraph).split():
            if line and press.width(word) > room:
                cuts = [found.start() for found in _SYLLABLE.finditer(unaccented(word))]
                fit = room / press.width(word) * len(word) - 1
                cut = max((at for at in cuts if at <= fit), default=0)
                yield [*line, word[:cut] + "-"] if cut else line
                line, room, word = [], measure, word[cut:]
            line.append(word)
            room -= press.width(word) + space
        yield from (line, [])


def printed_page(lines: Sequence[list[str]], press: Press, chance: random.Random) -> Image.Image:
    em = press.font.size
    page = Image.new("L", (int((EMS_IN_A_LINE + 4) * em), int((1.3 * len(lines) + 3) * em)))
    for number, words in enumerate(lines):
        widths = [press.width(word) for word in words]
        space = min((EMS_IN_A_LINE * em - sum(widths)) / max(len(words) - 1, 1), 0.6 * em)
        left = 2.0 * em
        for word, width in zip(words, widths, strict=True):
            top = (1.5 + 1.3 * number + chance.gauss(0, 0.01)) * em
            page.paste(255, (round(left), round(top)), press.impression(word))
            left += width + space
    return _worn(page, press, chance)


def _worn(page: Image.Image, press: Press, chance: random.Random) -> Image.Image:
    em, noise = press.font.size, np.random.default_rng(chance.getrandbits(32))

    def blotches(ems: float) -> Array:
        shape = [int(side / em / ems) + 2 for side in page.size[::-1]]
        coarse = Image.fromarray(noise.standard_normal(shape, np.float32))
        return np.asarray(coarse.resize(page.size, Image.Resampling.BILINEAR))

    page = page.rotate(chance.gauss(0, 0.15), Image.Resampling.BILINEAR)
    darkness = np.asarray(page.filter(ImageFilter.GaussianBlur(press.blur * em)), np.float32) / 255
    # Ink takes unevenly from letter to letter, and from one part of the page to another.
    darkness *= 1 + press.grain * (1.5 * blotches(0.4) + blotches(5))
    darkness += press.grain * blotches(0.08) * np.minimum(0.6 + 3 * darkness, 1.3)
    return Image.fromarray(darkness < press.ink)
