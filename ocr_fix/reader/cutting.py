"""Cut each line out of its page: straight along its baseline, and scaled by its small letters."""

from typing import NamedTuple

import cv2
import numpy as np

from ocr_fix.reader.finding import Found, Streak, rotation
from ocr_fix.reader.strips import BASELINE, HEIGHT, X_HEIGHT, Array

_ROWS = 56
"""Of a first, rough cut, in which a streak is `X_HEIGHT` thick."""
_WINDOW = 96
"""So many of its columns show where the line stands."""
_LONG = 9
"""A line of fewer thicknesses has too few letters to be measured by itself."""
_BEYOND = 1.3
"""The detector stops short of a line's ends, by up to so many x-heights."""


class Cut(NamedTuple):
    """`across` and `baseline` place each column of the strip on the levelled page."""

    strip: Array
    across: Array
    baseline: Array
    x_height: float


class _Sheet:
    """The page, no finer than its usual type needs, since a strip would skip pixels."""

    def __init__(self, grey: Array, angle: float, thickness: float) -> None:
        scale = min(1.15 * X_HEIGHT / thickness, 1, 30_000 / max(grey.shape))
        size = [max(round(side * scale), 1) for side in grey.shape[::-1]]
        self._grey = cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
        self._back = (rotation(angle).T * np.divide(size, grey.shape[::-1])).astype(np.float32)

    def along(self, across: Array, down: Array, rows: Array) -> Array:
        """`rows` are offsets from the curve."""
        xs, ys = across.astype(np.float32), (down + rows[:, None]).astype(np.float32)
        x, y = (xs * by_x + ys * by_y - 0.5 for by_x, by_y in self._back.T)
        return cv2.remap(self._grey, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def cut_lines(grey: Array, found: Found) -> list[Cut]:
    if not found.streaks:
        return []
    lengths = np.array([np.ptp(one.across) / one.thickness for one in found.streaks])
    is_long = lengths >= min(_LONG, lengths.max())
    thicknesses = np.array([one.thickness for one in found.streaks])
    sheet = _Sheet(grey, found.angle, float(np.median(thicknesses[is_long])))
    measured = [_measured(sheet, streak) for streak in found.streaks]
    usual = float(np.median(np.array([line.thickness for line in measured])[is_long]))
    ends = np.array([[*one.across[[0, -1]], *one.down[[0, -1]]] for one in found.streaks])
    cuts = []
    for line, streak, has_letters in zip(measured, found.streaks, is_long, strict=True):
        least, most = (0.93, 1.1) if has_letters else (0.8, 1.7)
        x_height = usual if least < line.thickness / usual < most else line.thickness
        across = _columns(*_reach(streak, ends, _BEYOND * x_height), x_height / X_HEIGHT)
        baseline = np.interp(across, line.across, line.down)
        rows = (np.arange(HEIGHT) + 0.5 - BASELINE) * x_height / X_HEIGHT
        cuts.append(Cut(sheet.along(across, baseline, rows), across, baseline, x_height))
    return cuts


def _columns(left: float, right: float, step: float) -> Array:
    return left + step * np.arange(np.clip((right - left) / step, 12, 20_000))


def _reach(streak: Streak, ends: Array, most: float) -> tuple[float, float]:
    """A line's ends, which never pass the middle of the gap to a neighbour in its row."""
    (left, right), (first, last) = streak.across[[0, -1]], streak.down[[0, -1]]
    before = ends[(abs(ends[:, 3] - first) < streak.thickness) & (ends[:, 0] < left), 1]
    after = ends[(abs(ends[:, 2] - last) < streak.thickness) & (ends[:, 1] > right), 0]
    before, after = before[before < left + most], after[after > right - most]
    return (
        ((before + left) / 2).max(initial=left - most),
        ((after + right) / 2).min(initial=right + most),
    )


def _measured(sheet: _Sheet, streak: Streak) -> Streak:
    """The line's baseline, with its x-height for a thickness."""
    step = streak.thickness / X_HEIGHT
    across = _columns(streak.across[0] - 6 * step, streak.across[-1] + 6 * step, step)
    down = np.interp(across, streak.across, streak.down)
    rows = (np.arange(_ROWS) + 0.5 - _ROWS / 2) * step
    strokes = _strokes(sheet.along(across, down, rows))
    if len(across) > 2.5 * _WINDOW:
        down = down + step * _waves(strokes)
        strokes = _strokes(sheet.along(across, down, rows))
    top, bottom = dense_band(strokes.sum(axis=1))
    return Streak(across, down + (bottom - _ROWS / 2) * step, max(bottom - top, 6) * step)


def _strokes(strip: Array) -> Array:
    """Where upright strokes have their edges, less the grain of the paper."""
    edges = np.abs(cv2.Sobel(strip, cv2.CV_32F, 1, 0))
    strong: Array = np.maximum(edges - 0.5 * edges.mean(), 0)
    return strong


def dense_band(profile: Array) -> tuple[float, float]:
    """The top and the bottom of the small letters, in a profile of strokes by row."""
    middle = len(profile) // 2
    level = 0.5 * np.percentile(profile[middle - 8 : middle + 8], 75) + 1e-6
    gains = np.append(0, np.cumsum(np.minimum(profile - level, 0.3 * level)))
    tops, bottoms = gains[middle - 18 : middle + 2], gains[middle + 2 : middle + 19]
    top, bottom = middle - 18 + int(tops.argmin()), middle + 2 + int(bottoms.argmax())

    def crossing(outside: int, inside: int) -> float:
        share = np.interp(level, profile[[outside, inside]], [0, 1])
        return float(outside + 0.5 + share * (inside - outside))

    return crossing(top - 1, top), crossing(bottom, bottom - 1)


def _waves(strokes: Array) -> Array:
    """By how many rows the line drops at each column, as where it curves into the gutter."""
    width = strokes.shape[1]
    centres = np.linspace(_WINDOW / 3, width - _WINDOW / 3, 2 * width // _WINDOW)
    running = np.cumsum(strokes, axis=1)
    lefts, rights = (
        (centres + side * _WINDOW / 2).astype(int).clip(0, width - 1) for side in (-1, 1)
    )
    windows = running[:, rights] - running[:, lefts]
    top, bottom = (round(edge) for edge in dense_band(running[:, -1]))
    # Bands of that height are tried a few rows up and down.
    shifts, sums = np.arange(-7, 8), np.cumsum(np.sqrt(windows), axis=0)
    fits = sums[bottom - 1 + shifts] - sums[top - 1 + shifts]
    weights = np.exp((fits - fits.max(axis=0)) / (0.012 * fits.max(axis=0) + 1e-6))
    drops = shifts @ weights / weights.sum(axis=0)
    ink = np.sqrt(windows.sum(axis=0)) + 1e-3
    curve = np.polynomial.Polynomial.fit(centres, drops, min(len(centres) // 3, 4), w=ink)
    found: Array = curve(np.arange(width)).clip(-8, 8)
    return found
