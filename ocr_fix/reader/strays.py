"""Find the letters that the detector passed over. It misses a lone figure in a table most."""

from collections.abc import Sequence

import cv2
import numpy as np

from ocr_fix.reader.cutting import Cut
from ocr_fix.reader.finding import Found, Streak, rotation
from ocr_fix.reader.strips import Array

_SMALL = 9
"""The x-height at which the page is looked at."""
MOST_STRAYS = 300
"""A page that has more is a picture, or is dirty."""


def find_strays(grey: Array, angle: float, read: Sequence[Cut]) -> Found:
    """The ink of a letter's size that is in none of the lines that were `read`."""
    if not read:
        return Found([], angle)
    x_height = float(np.median([cut.x_height for cut in read]))
    scale = min(_SMALL / x_height, 1)
    small = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    covered = np.zeros(small.shape, np.uint8)
    for _, across, baseline, height in read:
        middle = np.c_[across, baseline - height / 2] @ rotation(angle).T * scale
        width = round(2.2 * height * scale) + 1
        cv2.polylines(
            covered, [middle[[*range(4, len(middle), 24), -4]].astype(np.int32)], False, (1,), width
        )
    # Ink is as dark as that of the lines, which what shows through the leaf is not.
    darkest, paper = np.percentile(small[covered > 0], [3, 75])
    ink = (small < (darkest + paper) / 2).astype(np.uint8)
    _, labels, boxes, middles = cv2.connectedComponentsWithStats(ink)
    wide, high = boxes[:, 2:4].T / (x_height * scale)
    is_stray = (high > 0.85) & (high < 2.1) & (wide > 0.25) & (wide < 2.2)
    is_stray[labels[covered > 0]] = False
    places = middles[is_stray] / scale @ rotation(angle)
    streaks: list[Streak] = []
    for (x, y), half in sorted(zip(places.tolist(), wide[is_stray] * x_height / 2, strict=True))[
        :MOST_STRAYS
    ]:
        beside = (s for s in streaks if abs(s.down[1] - y) < x_height > x - half - s.across[1])
        if last := next(beside, None):
            last.across[1] = x + half
        else:
            streaks.append(Streak(np.array([x - half, x + half]), np.array([y, y]), 1.2 * x_height))
    return Found(streaks if len(places) < MOST_STRAYS else [], angle)
