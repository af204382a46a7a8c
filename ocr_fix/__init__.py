"""Correct the OCR of old French and English print, and modernize its spelling as a separate step.

`correct(text)` and `modernize(text)` each return a `Result`: the new text, and the edits
that make it from the text as given. Importing this package loads only the standard library.
"""

from typing import TYPE_CHECKING

from ocr_fix.edits import Doubt, Edit, apply_edits
from ocr_fix.modern import modernize
from ocr_fix.result import Result

__all__ = ["Doubt", "Edit", "Result", "apply_edits", "correct", "modernize"]

if TYPE_CHECKING:
    from ocr_fix.corrector import correct
else:

    def __getattr__(name):
        # The corrector needs NumPy and rapidfuzz, which playing and citing must do without.
        if name == "correct":
            from ocr_fix.corrector import correct

            return correct
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})
