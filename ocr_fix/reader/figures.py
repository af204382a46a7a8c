"""Find the engravings of a page: its large stretches of ink that no word accounts for."""

from collections.abc import Sequence

import cv2
import numpy as np

from ocr_fix.reader.strips import Array, Sides

_SIDE = 500
"""The page is looked at in so many pixels."""
_LEAST_SIDE, _LEAST_INK, _MOST_WORDS = 0.1, 0.02, 0.06
"""Of a figure: its sides as shares of the page's, and the shares of it that ink and words cover."""


def find_figures(grey: Array, words: Sequence[Sides]) -> list[Sides]:
    scale = _SIDE / max(grey.shape)
    height, width = (max(round(side * scale), 1) for side in grey.shape)
    small = cv2.resize(grey[::2, ::2], (width, height), interpolation=cv2.INTER_AREA)
    is_worded = np.zeros(small.shape, bool)
    for box in words:
        left, top, right, bottom = (max(round(side * scale), 0) for side in box)
        is_worded[max(top - 1, 0) : bottom + 2, max(left - 2, 0) : right + 3] = True
    ink = _without_borders(np.uint8(small < 0.7 * np.median(small)) * ~is_worded)
    near = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((_SIDE // 16,) * 2), borderValue=(0,))
    figures = []
    for left, top, wide, high, _ in cv2.connectedComponentsWithStats(near)[2].tolist()[1:]:
        inside = np.s_[top : top + high, left : left + wide]
        is_large = wide > _LEAST_SIDE * width and high > _LEAST_SIDE * height
        if is_large and ink[inside].mean() > _LEAST_INK and is_worded[inside].mean() < _MOST_WORDS:
            sides = np.array([left - 2, top - 2, left + wide + 2, top + high + 2]) / scale
            figures.append(tuple(sides.clip(0, grey.shape[::-1] * 2).tolist()))
    return figures


def _without_borders(ink: Array) -> Array:
    """Less the specks, and the scanner's shadows, which reach the edge of the image."""
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(ink)
    corners, sizes, areas = boxes[:, :2], boxes[:, 2:4], boxes[:, 4]
    is_inside = (corners > 2).all(axis=1) & (corners + sizes < np.array(ink.shape[::-1]) - 2).all(
        axis=1
    )
    kept: Array = ink * (is_inside & (areas > 12))[labels]
    return kept
