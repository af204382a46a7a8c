"""What a METS file says of a book: the order of its pages, their numbers and their files."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from ocr_fix.blocks import About
from ocr_fix.formats.catalogue_xml import Element, attribute, named, parse, words

_ROOT = re.compile(rb"[^<]{0,200}(?:<[?!][^>]*+>[^<]*+)*<(?:(?:\w+:)?mets[\s/>]|OAI-PMH\b)")


class ListedPage(NamedTuple):
    """`files` are paths or addresses: of its image, its OCR and so on."""

    number: str
    files: list[str]


def is_mets(start: bytes) -> bool:
    return bool(_ROOT.match(start[:4000].replace(b"\0", b"")))  # UTF-16 too


def read_mets(data: bytes, name: str) -> tuple[list[ListedPage], About]:
    root = parse(data, name)
    places = {
        attribute(file, "ID"): [unquote(attribute(one, "href")) for one in named(file, "FLocat")]
        for file in named(root, "file")
    }
    maps = [one for one in named(root, "structMap") if any(map(_file_ids, named(one, "div")))]
    maps.sort(key=lambda one: "phys" not in attribute(one, "TYPE").lower())
    pages = [
        ListedPage(_number(page), [link for key in _file_ids(page) for link in places.get(key, [])])
        for one in maps[:1]
        for page in _pages(one)
    ]
    return pages, next(map(_about, named(root, "mods")), About())


def _pages(holder: Element) -> Iterator[Element]:
    divisions = holder.findall("{*}div")
    if all(re.fullmatch("[0-9]{1,9}", attribute(one, "ORDER")) for one in divisions):
        divisions.sort(key=lambda one: int(attribute(one, "ORDER")))
    for one in divisions:
        is_page = attribute(one, "TYPE").lower() == "page" and _file_ids(one)
        yield from [one] if is_page or one.find("{*}div") is None else _pages(one)


def _file_ids(page: Element) -> list[str]:
    pointers = (one for pointer in page.findall("{*}fptr") for one in pointer.iter("{*}*"))
    return [key for one in pointers if (key := attribute(one, "FILEID"))]


def _number(page: Element) -> str:
    """Libraries write a dash for a page that has none."""
    label = attribute(page, "ORDERLABEL")
    return label if re.search(r"\w", label) else ""


def _about(mods: Element) -> About:
    def first(holder: Element, path: str) -> str:
        return next(filter(None, map(words, holder.findall(path))), "")

    origins = [one for one in mods.findall("{*}originInfo") if not _is_of_the_file(one)]
    origin = origins[0] if origins else mods
    title = [first(mods, f"{{*}}titleInfo[1]/{{*}}{part}") for part in ("nonSort", "title")]
    return About(
        title=" ".join(filter(None, title)),
        authors=tuple(filter(None, map(_author, mods.findall("{*}name")))),
        date=first(origin, "{*}dateIssued"),
        publisher=first(origin, "{*}publisher"),
        city=first(origin, "{*}place/{*}placeTerm[@type='text']"),
    )


def _is_of_the_file(origin: Element) -> bool:
    said = attribute(origin, "eventType") + words(origin.find("{*}edition"))
    return bool(re.search("(?i)digiti|electronic", said))


def _author(name: Element) -> str:
    roles = {words(role).lower() for role in named(name, "roleTerm")}
    if roles and roles.isdisjoint({"aut", "author", "cre", "creator"}):
        return ""
    parts = {attribute(part, "type"): words(part) for part in named(name, "namePart")}
    whole = ", ".join(filter(None, [parts.get("family"), parts.get("given")]))
    return whole or parts.get("") or words(name.find("{*}displayForm"))
