"""The changes that put a clause into modern spelling."""

from typing import TYPE_CHECKING

from rules.edition.remembering import remembered

if TYPE_CHECKING:
    from ocr_fix.result import Result


@remembered
def modernized(text: str, language: str) -> "Result":
    from ocr_fix.modern import modernize  # late, since it reads a lexicon

    return modernize(text, language=language)
