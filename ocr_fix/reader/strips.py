"""A printed line as the networks see it: straight, of one height, and dark on white."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Sides = tuple[float, float, float, float]
"""The left, top, right and bottom of a box."""

HEIGHT, X_HEIGHT, BASELINE = 48, 16, 33.6
"""Of a strip, in pixels. The baseline is counted from the top."""
ROWS, STRIDE = 32, 4
"""Our network sees so many rows, and gives a frame for every `STRIDE` columns."""
COLUMNS = STRIDE * HEIGHT // ROWS
"""Of a strip, for each frame."""


def stretched(strip: Array) -> Array:
    """From 0 for its paper to 1 for its ink."""
    middle = strip[strip.shape[0] // 4 : -strip.shape[0] // 5]
    counts = np.cumsum(np.bincount(middle.ravel(), minlength=256))
    ink, paper = np.searchsorted(counts, [0.02 * counts[-1], 0.75 * counts[-1]]).tolist()
    scaled: Array = (paper - strip.astype(np.float32)) / max(paper - ink, 30)
    return scaled.clip(0, 1)


def is_paper(ink: Array) -> Array:
    """For each column of a `stretched` strip."""
    is_blank: Array = ink[HEIGHT // 4 : -HEIGHT // 4].max(axis=0) < 0.45
    return is_blank


def for_our_network(strip: Array) -> Array:
    width = max(round(strip.shape[1] * ROWS / HEIGHT), 2 * STRIDE)
    return stretched(cv2.resize(strip, (width, ROWS), interpolation=cv2.INTER_AREA))
