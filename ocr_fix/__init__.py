"""Correct the OCR of old French print, and modernize its spelling as a separate step."""

from ocr_fix.edits import Edit, Result, apply_edits

__all__ = ["Edit", "Result", "apply_edits"]
