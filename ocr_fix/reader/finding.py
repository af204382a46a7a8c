"""Find the printed lines of a page, with RapidOCR's detector, and how the page lies."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from ocr_fix.reader.networks import FINDER, network
from ocr_fix.reader.strips import Array

FIRST_PIXELS, MOST_PIXELS = 450_000, 3_000_000
"""Of the image that the detector sees. It gets a larger one only if the type is small."""
THINNEST, THICK_ENOUGH = 3.5, 5.0
"""Of the detector's lines, in those pixels."""
MOST_TILT = 4
"""In degrees. On a page that leans more, the lines are looked for again once it is level."""
_CROSSWISE = 2.5
_LIKELY, _SURE = 0.25, 0.5


class Streak(NamedTuple):
    """The middle of a line, or of the part of one between wide gaps, on the levelled page."""

    across: Array
    down: Array
    thickness: float


class Found(NamedTuple):
    """`angle` levels the page, in degrees to the left. It may then be upside down."""

    streaks: list[Streak]
    angle: float


def rotation(angle: float) -> Array:
    """Takes a row of (across, down) to where it is once the page is turned to the left."""
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return np.array([[cos, -sin], [sin, cos]])


def find_lines(grey: Array) -> tuple[Found, Found]:
    """Most of the lines, and any that run across those, as a caption may."""
    scale = min(math.sqrt(FIRST_PIXELS / grey.size), 1.5)
    patches = _patches(grey, scale, 0)
    angle = _angle(patches)
    thickness = _usual_thickness(patches, angle) * scale
    closer = scale * (THICK_ENOUGH / thickness if thickness < THINNEST else 1)
    closer = min(closer, math.sqrt(MOST_PIXELS / grey.size), 2)
    if abs(angle) > MOST_TILT or closer > 1.1 * scale:
        patches = _patches(grey, closer, angle)
        angle, scale = _angle(patches) if patches else angle, closer
    along, crosswise = Found([], angle), Found([], angle + 90)
    usual = _usual_thickness(patches, angle)
    for points, _ in patches:
        wide, high = np.ptp(points @ rotation(angle), axis=0)
        found = crosswise if high > _CROSSWISE * max(wide, usual) else along
        found.streaks.append(_streak(points @ rotation(found.angle), 1 / scale))
    return along, crosswise


class _Patch(NamedTuple):
    points: Array
    area: float


def _patches(grey: Array, scale: float, angle: float) -> list[_Patch]:
    """What the detector takes for lines, in the page's own pixels."""
    height, width = grey.shape
    size = max(round(width * scale), 1), max(round(height * scale), 1)
    small = cv2.resize(grey, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    turn = rotation(angle)
    corners = np.array([[0, 0], [size[0], 0], [0, size[1]], size]) @ turn
    origin = corners.min(axis=0).round()
    frame = (np.ceil((corners.max(axis=0) - origin) / 32).clip(1) * 32).astype(int).tolist()
    paper = (float(np.median(small)),)
    level = cv2.warpAffine(small, np.c_[turn.T, -origin], frame, borderValue=paper)
    chances = network(FINDER)(level / np.float32(127.5) - 1)[0]
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(
        (chances > _LIKELY).astype(np.uint8), connectivity=4
    )
    found = []
    for label, (left, top, wide, high, area) in enumerate(boxes.tolist()[1:], 1):
        down, across = np.nonzero(labels[top : top + high, left : left + wide] == label)
        if area >= 6 and chances[down + top, across + left].mean() > _SURE:
            points = (np.c_[across + left, down + top] + origin + 0.5) @ turn.T
            found.append(_Patch(points * (width / size[0], height / size[1]), area / scale**2))
    return found


def _angle(patches: list[_Patch]) -> float:
    """That of the long lines, from -45 to 135 degrees."""
    angles, weights = [0.0], [1e-9]
    for points, area in patches:
        (wide, shear), (_, high) = np.cov(points.T)
        length = math.hypot(wide - high, 2 * shear)
        if length > 0.8 * (wide + high):
            angles.append((math.degrees(math.atan2(2 * shear, wide - high)) / 2 + 45) % 180 - 45)
            weights.append(area)
    return _weighted_median(angles, weights)


def _usual_thickness(patches: list[_Patch], angle: float) -> float:
    along = rotation(angle)[:, 0]
    thicknesses = [area / max(np.ptp(points @ along), 1) for points, area in patches]
    return _weighted_median([math.inf, *thicknesses], [1e-9, *(area for _, area in patches)])


def _weighted_median(values: list[float], weights: list[float]) -> float:
    order = np.argsort(values)
    running = np.cumsum(np.array(weights)[order])
    return values[int(order[np.searchsorted(running, running[-1] / 2)])]


def _streak(points: Array, pixel: float) -> Streak:
    across, down = points.T
    left, right = across.min() - pixel / 2, across.max() + pixel / 2
    thickness = len(points) * pixel**2 / (right - left)
    degree = int(np.searchsorted([8, 25, 45], (right - left) / thickness))
    along = np.linspace(left, right, 24)
    return Streak(
        along,
        np.polynomial.Polynomial.fit(across, down, degree)(along)
        if degree
        else np.full(24, down.mean()),
        thickness,
    )
