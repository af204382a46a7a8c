"""Set single lines in period type, with their neighbours' feet and heads, and wear them."""

import random
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from ocr_fix.reader.strips import BASELINE, HEIGHT, X_HEIGHT, Array
from ocr_fix.training.data import DataError
from ocr_fix.training.reader.real_lines import ALPHABET, Line

FAMILIES = (
    *[("OldStandard-Regular.ttf", "OldStandard-Italic.ttf")] * 3,
    *[("BaskervaldADFStd.otf", "BaskervaldADFStd-Italic.otf")] * 2,
    *[("JunicodeTwoBeta-Regular.otf", "JunicodeTwoBeta-Italic.otf")] * 2,
    ("EBGaramond08-Regular.otf", "EBGaramond08-Italic.otf"),
    ("EBGaramond12-Regular.otf", "EBGaramond12-Italic.otf"),
    ("ElstobD-10pt.otf", "ElstobD-10ptItalic.otf"),
    ("ElstobD-18pt.otf", "ElstobD-18ptItalic.otf"),
    ("GFSDidot.otf", "GFSDidotItalic.otf"),
    ("LinLibertine_R.otf", "LinLibertine_RI.otf"),
    ("C059-Roman.otf", "C059-Italic.otf"),
    ("C059-Bold.otf", "C059-BdIta.otf"),
    ("Cardo104s.ttf", "Cardoi99.ttf"),
    ("cmunrm.ttf", "cmunti.ttf"),
    ("cmunbx.ttf", "cmunti.ttf"),
    ("Fanwood.otf", "Fanwood-Italic.otf"),
    ("LindenHill.otf", "LindenHill-Italic.otf"),
    ("NimbusRoman-Regular.otf", "NimbusRoman-Italic.otf"),
    ("DejaVuSans.ttf", "DejaVuSerif.ttf"),
)
"""Each roman with its italic. The last has every sign."""
FONTS = Path("/usr/share/fonts")
_SCALE = 1.5
"""A line is set larger than it is kept, so that wear acts on the strokes."""


class _Face(NamedTuple):
    font: ImageFont.FreeTypeFont
    signs: frozenset[str]
    has_small_capitals: bool


@cache
def _face(name: str) -> _Face:
    if not (path := next(FONTS.rglob(name), None)):
        raise DataError(f"the typeface {name} is not in {FONTS}; the manual lists the packages")
    tables = TTFont(path, lazy=True)
    features = tables["GSUB"].table.FeatureList.FeatureRecord if "GSUB" in tables else []
    x_height = -ImageFont.truetype(path, 200).getbbox("x", anchor="ls")[1]
    return _Face(
        ImageFont.truetype(path, 200 * _SCALE * X_HEIGHT / x_height),
        frozenset(map(chr, tables.getBestCmap())),
        any(feature.FeatureTag == "smcp" for feature in features),
    )


def set_line(text: str, seed: int) -> Line:
    chance = random.Random(seed)
    ink, width, printed = _impression(text, chance)
    # The neighbouring lines are this one again, moved along.
    leading = round(_SCALE * X_HEIGHT * chance.uniform(2.15, 3.3))
    for side in (-1, 1):
        if chance.random() < 0.8:
            beside = np.roll(ink, (side * leading, chance.randrange(40, 200)), (0, 1))
            ink = np.maximum(
                ink,
                beside
                * (abs(np.arange(len(ink)) - len(ink) / 2 - side * leading) < leading * 0.6)[
                    :, None
                ],
            )
    grey = _worn(ink[:, :width], chance)
    # A reader takes capitals for small letters when it measures a line that has only them.
    scale = (chance.uniform(0.64, 1) if not any(map(str.islower, text)) else 1) / _SCALE
    top = round(len(grey) / 2 + _SCALE * X_HEIGHT / 2 - BASELINE / scale)
    size = round(width * scale * chance.uniform(0.85, 1.1)), HEIGHT
    cut = grey[top : top + round(HEIGHT / scale)]
    return Line(cv2.resize(cut, size, interpolation=cv2.INTER_AREA), printed)


def _impression(text: str, chance: random.Random) -> tuple[Array, int, str]:
    """Its ink, from 0 to 1, how wide that is, and its text with small capitals as capitals."""
    faces, em = [*map(_face, chance.choice(FAMILIES))], _SCALE * X_HEIGHT * 2.2
    image = Image.new("L", (round((len(text) + 2) * em), round(3.2 * em)))
    pen, baseline = ImageDraw.Draw(image), image.height / 2 + _SCALE * X_HEIGHT / 2
    common = ["onum" if chance.random() < 0.55 else "lnum"]
    common += chance.choice([[], ["hlig", "dlig"]]) if "ſ" in text else []
    space, before_stop = em * chance.uniform(0.14, 0.6), chance.choice([0, 0.1, 0.25]) * em
    is_spaced = chance.random() < (0.4 if text.isupper() else 0.02)
    tracking = em * chance.uniform(0.08, 0.35) * is_spaced
    left, is_italic = chance.uniform(3, 22), chance.random() < 0.13
    small_capitals = chance.choice([0] * 14 + [0.3, 1]) * ("ſ" not in text)
    apostrophe, printed = "’" if chance.random() < 0.9 else "'", []
    for spelt in text.split():
        word = spelt.replace("'", apostrophe)
        is_italic ^= chance.random() < 0.03
        is_small = faces[is_italic].has_small_capitals and chance.random() < small_capitals
        is_small = is_small and set(spelt.upper()) <= set(ALPHABET)
        printed.append(spelt.upper() if is_small else spelt)
        for piece in (
            word
            if is_spaced
            else re.findall(r"[;:!?,»«“”*†‡♠♥♦♣♡♢⅓⅔⅛]|[^;:!?,»«“”*†‡♠♥♦♣♡♢⅓⅔⅛]+", word)
        ):
            face = faces[is_italic]
            face = face if face.signs.issuperset(piece) else _face(FAMILIES[-1][0])
            features = [*common, *["smcp"] * is_small]
            left += before_stop * (piece in ";:!?»”") + before_stop * 0.4 * (piece == ",")
            pen.text(
                (left, baseline + chance.gauss(0, 0.5)),
                piece,
                255,
                face.font,
                "ls",
                features=features,
            )
            left += face.font.getlength(piece, features=features) + tracking
            left += before_stop * (piece in "«“")
        left += space * chance.uniform(0.85, 1.2) + 1.5 * tracking
        left += em * chance.uniform(0, 0.7) * word.endswith(".")
    right = (image.getbbox() or (0, 0, 9, 9))[2]
    return (
        np.asarray(image, np.float32) / 255,
        min(right + chance.randrange(3, 24), image.width),
        " ".join(printed),
    )


def _worn(ink: Array, chance: random.Random) -> Array:
    """As grey levels. More than half are cut to black and white, as many libraries' scans are."""
    noise, wear = np.random.default_rng(chance.getrandbits(32)), 1.45 * chance.random()
    height, width = ink.shape

    def blotches(pixels: float) -> Array:
        shape = int(height / pixels) + 2, int(width / pixels) + 2
        return cv2.resize(noise.standard_normal(shape, np.float32), (width, height))

    # Sorts stand a little out of line, and none is quite the shape of its drawing.
    across, down = np.meshgrid(
        np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)
    )
    ink = cv2.remap(
        ink, across + 0.7 * wear * blotches(9), down + 0.7 * wear * blotches(14), cv2.INTER_LINEAR
    )
    dark = cv2.GaussianBlur(ink, (0, 0), chance.uniform(0.7, 1.1 + 0.75 * wear))
    grain = 0.02 + 0.13 * wear * chance.uniform(0.4, 1)
    dark = dark * (1 + grain * (1.5 * blotches(20) + blotches(6)))
    dark += grain * blotches(3) * np.minimum(0.45 + 3 * dark, 1.3)
    for _ in range(chance.choice([0, 0, 0, 2, 8])):
        spot = chance.randrange(width), chance.randrange(height)
        cv2.circle(dark, spot, chance.choice([1, 1, 1, 2]), (chance.uniform(0.4, 1),), -1)
    coarse = chance.choice([1, 1, 0.8, 0.65, 0.5, 0.42])
    dark = cv2.resize(dark, None, fx=coarse, fy=coarse, interpolation=cv2.INTER_AREA)
    threshold = chance.uniform(0.17, 0.42) + 0.08 * wear * chance.random()
    sharpness = 200 if chance.random() < 0.55 else chance.uniform(1.6, 4)
    dark = ((dark - threshold) * sharpness + 0.5).clip(0, 1)
    return np.asarray(255 - 255 * cv2.resize(dark, (width, height)), np.uint8)
