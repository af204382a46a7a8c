"""What an EPUB's package file says of the printed book."""

import re

from ocr_fix.blocks import About
from ocr_fix.formats.catalogue_xml import Element, attribute, named, words

_YEAR = re.compile(r"(?<![\w/:.-])(?:1[4-9]|20)[0-9]{2}(?![0-9])")
_FIRST_EBOOK = 1971
"""An earlier date cannot be the file's own."""
_DATE_TERMS = ("dcterms:created", "dcterms:issued", "dcterms:date")
_NOBODY = ("", "unknown", "anonymous", "anonyme", "inconnu", "inconnu(e)", "various")


def about(package: Element) -> About:
    # EPUB 2 has attributes where EPUB 3 has elements that refine another.
    refined = {
        (attribute(meta, "refines"), attribute(meta, "property")): words(meta)
        for meta in named(package, "meta")
    }

    def detail(element: Element, key: str) -> str:
        return attribute(element, key) or refined.get((f"#{attribute(element, 'id')}", key), "")

    creators = (one for one in named(package, "creator") if detail(one, "role") in ("", "aut"))
    names = (detail(one, "file-as") or words(one) for one in creators)
    titles = sorted(named(package, "title"), key=lambda one: detail(one, "title-type") != "main")
    return About(
        title=next(map(words, titles), ""),
        authors=tuple(name for name in names if name.lower() not in _NOBODY),
        date=_printed(package),
    )


def _printed(package: Element) -> str:
    """A date that is called the original's, or else one that is too early to be the file's."""
    dates = list(named(package, "date"))
    for date in dates:
        if "original" in attribute(date, "event") and (year := _YEAR.search(words(date))):
            return year[0]
    terms = (one for one in named(package, "meta") if attribute(one, "property") in _DATE_TERMS)
    said = map(words, [*dates, *terms, *named(package, "source")])
    years = (year for text in said for year in _YEAR.findall(text)[-1:])
    return next((year for year in years if int(year) < _FIRST_EBOOK), "")
