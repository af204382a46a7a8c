"""Read what a user tells the corrector: a language, lists of words, and decisions."""

import re
from collections.abc import Iterable
from pathlib import Path

from ocr_fix.formats import InputError, decode
from ocr_fix.formats.file_bytes import load
from ocr_fix.languages import AUTO, check_code
from ocr_fix.review.decisions import Decision, parse_decisions


def read_words(paths: Iterable[Path]) -> tuple[str, ...]:
    """Words one to a line, or as a spreadsheet saves them. ``#`` starts a comment."""
    lines = (line.partition("#")[0] for path in paths for line in _text(path).splitlines())
    entries = (entry.strip().strip('"') for line in lines for entry in re.split("[,;\t]", line))
    return tuple(filter(None, entries))


def read_language(code: str) -> str:
    """What was given as ``--language``: a language's code, or ``auto``."""
    try:
        return AUTO if code.lower() == AUTO else check_code(code)
    except ValueError as error:
        raise InputError(f"--language: {error}") from None


def read_decisions(paths: Iterable[Path]) -> tuple[Decision, ...]:
    return tuple(one for path in paths for one in parse_decisions(_text(path), str(path)))


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode(load(file, str(path)), str(path))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
