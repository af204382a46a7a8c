"""Ask RapidOCR's larger reader about a word, and set its answer beside ours."""

import math
import re
import unicodedata
from functools import cache
from itertools import groupby

import cv2
import numpy as np
from rapidfuzz.distance import Levenshtein

from ocr_fix.reader.networks import LARGE_READER, OUR_READER, network
from ocr_fix.reader.spellings import costs_of, likely_spellings
from ocr_fix.reader.strips import HEIGHT, Array

THEIRS, MOST_SAY = 0.6, 12.0
"""Its weight against ours, and the cost at which the say of either levels off."""
AROUND = 50
"""It reads better if it sees so many columns on each side of the word."""
_F_FOR_LONG_S = 0.4
_LARGE_STRIDE = 8
_LATIN = re.compile("[0-9A-Za-zÀ-ÖØ-öø-ɏ]")


def second_opinion(
    ours: list[str], own: Array, ink: Array, left: int, right: int
) -> tuple[dict[str, float], float]:
    """Each spelling that either reader offers at the cost that both give it, and the chance of
    each letter of the best. `own` are our frames for the word, which is between two columns."""
    frames, letters = _large_frames(ink, left, right), _letters()[0]
    theirs = [text for text in likely_spellings(frames, letters) if text][:3]
    texts = list(dict.fromkeys([*ours, *(x for text in theirs for x in _dressed(text, ours[0]))]))
    column = {sign: n for n, sign in enumerate(network(OUR_READER).signs)}
    by_ours = costs_of(own, [[column.get(x) or column[_bare(x)] for x in t] for t in texts])
    # It knows no long s, and takes one for an f or an s.
    either = _F_FOR_LONG_S * frames[:, letters.index("f")] + frames[:, letters.index("s")]
    column = {sign: n for n, sign in enumerate([*letters, "ſ"])}
    spelt = [[column[x] for x in text.lower() if x in column] for text in texts]
    by_theirs = costs_of(np.c_[frames, either], spelt)
    costs = _say(by_ours) + THEIRS * _say(by_theirs)
    best = int(costs.argmin())
    chance = math.exp(-min(by_ours[best], by_theirs[best]) / max(len(texts[best]), 1))
    return dict(zip(texts, costs.tolist(), strict=True)), chance if spelt[best] else 1.0


def _say(costs: Array) -> Array:
    """Either reader may be sure and wrong, so what it holds against a spelling levels off."""
    excess = costs - costs.min()
    said: Array = np.minimum(excess, MOST_SAY + 0.1 * (excess - MOST_SAY))
    return said


def _bare(letter: str) -> str:
    return unicodedata.normalize("NFD", letter)[0]


def _dressed(letters: str, ours: str) -> set[str]:
    """The large reader's letters, with our capitals, stops, spaces and long s."""
    places = [n for n, sign in enumerate(ours) if sign.isalnum()]
    if not places:
        return {letters + ours, ours + letters}
    old = "".join(ours[n].lower()[0] for n in places)
    found = set()
    for long_s in "fs":
        parts = list(ours)
        for step in reversed(list(Levenshtein.editops(old.replace("ſ", long_s), letters))):
            kind, at, to = step.tag, step.src_pos, step.dest_pos
            n = places[min(at, len(places) - 1)]
            new = "" if kind == "delete" else letters[to]
            new = (
                new.upper() if ours.isupper() or (kind == "replace" and ours[n].isupper()) else new
            )
            if kind != "insert":
                parts[n] = new + parts[n][1:]
            elif at < len(places):
                parts[n] = new + parts[n]
            else:
                parts[n] = parts[n][:1] + new + parts[n][1:]
        found.add(" ".join("".join(parts).split()))
    return found


@cache
def _letters() -> tuple[list[str], Array, Array]:
    """The small letters and figures that both know, and how the large reader's columns add up."""
    ours = network(OUR_READER).signs
    signs = enumerate(sign.lower().replace("ſ", "s") for sign in network(LARGE_READER).signs)
    plain = ((x if x in ours else _bare(x), n) for n, x in signs if _LATIN.fullmatch(x))
    known = [(letter, column) for letter, column in plain if letter in ours]
    known.sort()
    letters = [(letter, len(list(same))) for letter, same in groupby(x for x, _ in known)]
    starts = np.cumsum([0, *(count for _, count in letters[:-1])])
    return ["", *(letter for letter, _ in letters)], np.array([n for _, n in known]), starts


def _large_frames(ink: Array, left: int, right: int) -> Array:
    """Those between two columns. Capitals count as small letters, and all other signs as none."""
    start = max(left - AROUND, 0)
    crop = np.pad(ink[4:-3, start : right + AROUND], ((0, 0), (6, 6)))
    count = max(round(crop.shape[1] / _LARGE_STRIDE), 4)
    image = cv2.resize(crop, (count * _LARGE_STRIDE, HEIGHT))
    middles = start - 6 + (np.arange(count) + 0.5) * crop.shape[1] / count
    inside = network(LARGE_READER)(0.85 - 1.7 * image)[(left - 5 < middles) & (middles < right + 5)]
    _, columns, starts = _letters()
    frames = np.add.reduceat(inside[:, columns], starts, axis=1)
    return np.column_stack([(1 - frames.sum(axis=1)).clip(1e-7), frames]).astype(float)
