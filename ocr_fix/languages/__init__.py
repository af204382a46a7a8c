"""All that depends on a language. Each package in this one is a pack. Standard library only."""

import re
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from ocr_fix.languages.others import OTHERS
from ocr_fix.languages.pack import Language
from ocr_fix.languages.scanned_only import scanned_only

__all__ = ["AUTO", "DEFAULT", "Language", "check_code", "known", "language_of", "packs"]

DEFAULT, AUTO = "fr", "auto"
CODE = r"[a-z]{2,3}(?:-[a-z0-9]{1,8})*"


@cache
def packs() -> tuple[Language, ...]:
    """The default comes first."""
    names = [module.name for module in iter_modules(__path__) if module.ispkg]
    names.sort(key=lambda name: name != DEFAULT)
    return tuple(import_module(f"{__name__}.{name}").LANGUAGE for name in names)


def known() -> list[Language]:
    """The languages that have a pack, and then the others that have a name here."""
    taken = {language.code for language in packs()}
    return [*packs(), *(language for language in OTHERS if language.code not in taken)]


def check_code(code: str) -> str:
    """The code in small letters, as it is stored. Raises `ValueError` if it is none."""
    tidy = code.strip().lower().replace("_", "-") if isinstance(code, str) else ""
    if not re.fullmatch(CODE, tidy):
        examples = " or ".join(f"{language.code!r} for {language.name}" for language in packs())
        raise ValueError(f"{code!r} is not a language's code, such as {examples}")
    return tidy


def language_of(code: str) -> Language:
    """The language with this code. One that has no pack has no words, cues or model.

    >>> language_of("en-GB").name, language_of("de").has_pack
    ('English', False)
    """
    return _language_of(check_code(code))


@cache
def _language_of(code: str) -> Language:
    found = (one for one in known() if code == one.code or code in one.other_codes)
    if language := next(found, None) or scanned_only().get(code):
        return language
    if "-" in code:  # a region or a script that makes no difference here
        return _language_of(code.rpartition("-")[0])
    return Language(code=code, name=f"the language {code!r}", tesseract=code)


def has_tesseract_data(language: Language) -> bool:
    """Whether Tesseract's makers publish any. A user may have trained some for any other."""
    return language in known() or language.code in scanned_only()
