"""Read all the lines of a page, whichever way up it lies."""

import re
from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np

from ocr_fix.blocks import GAP
from ocr_fix.reader.cutting import Cut, cut_lines
from ocr_fix.reader.figures import find_figures
from ocr_fix.reader.finding import Found, Streak, find_lines, rotation
from ocr_fix.reader.strays import find_strays
from ocr_fix.reader.strips import Array, Sides
from ocr_fix.reader.words import Phrase, our_frames, read_phrases
from ocr_fix.sights import Reading, saying

ABOVE, BELOW = 1.65, 0.55
"""How far a word's box reaches from its baseline, in x-heights."""
SURE = 0.9
_LEGIBLE, _LEGIBLE_ALONE = 0.55, 0.8
"""A line is a smudge if its letters have less chance. The second is for a very short one."""
_LONG = 10
_UPRIGHT = 0.75
_FIGURE = re.compile(r"[\d¼-¾⅐-⅞♠-♧AKQJ ]+[.,]?")
_Line = tuple[Cut, list[Phrase]]
_SUIT = re.compile("[♠-♧]")


class Word(NamedTuple):
    """It may be several, if their spaces are in doubt. The first of its `readings` is the best.

    `level` is its box on the page once that is level, and `box` on the page turned by `Page.turn`.
    """

    readings: tuple[Reading, ...]
    level: Sides
    box: Sides
    is_sure: bool


class Page(NamedTuple):
    """`turn` is a multiple of 90 degrees, to the left. `figures` are boxes on the turned page.

    Each of `lines` has no wide gap in it, and they are in no order. `crosswise` are at right
    angles to those, and their words have a level of their own.
    """

    lines: list[list[Word]]
    crosswise: list[list[Word]]
    turn: int
    figures: list[Sides]


def read_page(grey: Array) -> Page:
    cv2.setNumThreads(0)  # each page has a thread of its own
    grey = ~grey if _is_a_negative(grey) else grey
    (along, cuts), (across, others) = (_upright(grey, found) for found in find_lines(grey))
    turn = round(along.angle / 90) % 4 * 90
    origin = (np.array([[0, 0], grey.shape[::-1]]) @ rotation(turn)).min(axis=0)

    def placed(lines: list[_Line], found: Found) -> list[list[Word]]:
        onto_page = rotation(turn - found.angle)
        return [[_placed(x, cut, onto_page, origin) for x in phrases] for cut, phrases in lines]

    read = [(cut, kept) for cut in cuts if (kept := _legible(list(read_phrases(cut.strip))))]
    # A column of single figures is taken for a line that runs down the page, but reads as none.
    crosswise = placed(_read(others, _has_a_word), across)
    strays = find_strays(grey, along.angle, [cut for cut, _ in read])
    missed = placed(_read(cut_lines(grey, strays), _is_a_figure), along)
    lines = placed(read, along)
    printed = (word for line in (*lines, *crosswise) for word in line)
    boxes = [word.box for word in printed if any(map(str.isalnum, word.readings[0][0]))]
    figures = find_figures(np.rot90(grey, turn // 90), boxes)
    lines = [line for line in lines if not _is_drawn(line, figures)]
    taken = [*figures, *(word.box for line in crosswise for word in line)]
    lines += [line for line in missed if not _is_in(line, taken)]
    return Page(lines, crosswise, turn, figures)


def _is_a_negative(grey: Array) -> bool:
    """As microfilm may be. Ink is what is scarce among its surroundings, and here it is light."""
    small = grey[::2, ::2].astype(np.float32)
    detail = small - cv2.blur(small, (15, 15))
    return bool(np.median(small) < 128 and np.mean(detail * detail * detail) > 0)


def _read(cuts: list[Cut], is_kept: Callable[[list[Phrase]], bool]) -> list[_Line]:
    return [(cut, phrases) for cut in cuts if is_kept(phrases := list(read_phrases(cut.strip)))]


def _is_in(line: list[Word], boxes: list[Sides]) -> bool:
    left, top, right, bottom = line[0].box
    x, y = (left + right) / 2, (top + bottom) / 2
    return any(a < x < c and b < y < d for a, b, c, d in boxes)


def _is_drawn(line: list[Word], figures: list[Sides]) -> bool:
    """Whether it is only the strokes of an engraving, or the pips of a card that it shows."""
    has_pips = any(_SUIT.search(word.readings[0][0]) for word in line)
    return _is_in(line, figures) and (has_pips or not any(word.is_sure for word in line))


def _upright(grey: Array, found: Found) -> tuple[Found, list[Cut]]:
    cuts = cut_lines(grey, found)
    if not cuts or (clarity := _clarity(cuts)) > _UPRIGHT:
        return found, cuts
    streaks = [Streak(-one.across[::-1], -one.down[::-1], one.thickness) for one in found.streaks]
    others = cut_lines(grey, turned := Found(streaks, found.angle + 180))
    return (turned, others) if _clarity(others) > clarity + 0.15 else (found, cuts)


def _clarity(cuts: list[Cut]) -> float:
    """The share of letters in the longest lines that our network is sure of."""
    longest = sorted(cuts, key=lambda cut: -cut.strip.shape[1])[:3]
    frames = np.concatenate([our_frames(cut.strip[:, :700]) for cut in longest])
    letters = frames[frames.argmax(axis=1) > 1]
    return float((letters[:, 0] + letters[:, 1:].max(axis=1) > 0.99).sum() / (len(letters) + 3))


def _has_a_word(phrases: list[Phrase]) -> bool:
    return any(len(set(phrase.text)) > 3 and phrase.chance > SURE for phrase in phrases)


def _is_a_figure(phrases: list[Phrase]) -> bool:
    """Or a card. A blot is read as a small letter too easily."""
    return bool(phrases) and all(x.chance > SURE and _FIGURE.fullmatch(x.text) for x in phrases)


def _legible(phrases: list[Phrase]) -> list[Phrase]:
    """Nothing for a smudge, and a mark of the gap for a long line that cannot be read."""
    if not any(saying(phrase.text) for phrase in phrases):
        return []
    letters = sum(len(phrase.text) for phrase in phrases)
    chance = sum(phrase.chance * len(phrase.text) for phrase in phrases) / letters
    if _has_a_word(phrases) or chance > (_LEGIBLE if letters > 3 else _LEGIBLE_ALONE):
        return phrases
    return [Phrase(((GAP, 0),), phrases[0].left, phrases[-1].right, 0)] * (letters > _LONG)


def _placed(phrase: Phrase, cut: Cut, turn: Array, origin: Array) -> Word:
    columns = [phrase.left, phrase.right - 1]
    across, baseline = cut.across[columns], cut.baseline[columns]
    tops, bottoms = baseline - ABOVE * cut.x_height, baseline + BELOW * cut.x_height
    corners = np.c_[np.tile(across, 2), np.append(tops, bottoms)] @ turn - origin
    level = np.array([across[0], tops.mean(), across[1], bottoms.mean()])
    box = np.append(corners.min(axis=0), corners.max(axis=0)).round()
    return Word(phrase.readings, tuple(level.tolist()), tuple(box.tolist()), phrase.chance > SURE)
