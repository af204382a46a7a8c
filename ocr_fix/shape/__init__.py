"""Infer whatever of a book's shape its file does not mark. No later step guesses at it."""

from ocr_fix.shape.steps import Shape, shape_of

__all__ = ["Shape", "shape_of"]
