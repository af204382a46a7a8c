"""What a TEI header or a web page's head says of the printed book."""

import re
from collections.abc import Callable, Iterable

from ocr_fix.blocks import About
from ocr_fix.formats.markup_tree import Node, Text

Clean = Callable[[str], str]

_GUTENBERG = re.compile(r"(?:The )?Project Gutenberg(?:'s| e-?(?:Book|text)(?: of|,|:)?) ", re.I)
_BY = re.compile(r", (?:(?:edited )?by|par|von) ", re.IGNORECASE)
_SITE = re.compile(r" \| Project Gutenberg$")
_LIFE = re.compile(r",? \(?(?:[bd]\. |fl\. |ca\. )?\d{3,4}\??(?:[-–].*)?\)?\.?$")
_NOT_OF_THE_BOOK = ("note", "notesStmt", "series", "seriesStmt", "relatedItem", "author", "editor")
_LONGEST = 2000


def about_tei(root: Node, clean: Clean) -> About:
    """A header's own publisher and date are those of the file, and are never taken."""
    described = [x for header in root.elements("teiHeader") for x in header.elements("fileDesc")]
    own = [x for file in described for x in file.elements("titleStmt")]
    sources = (x for file in described for x in file.elements("sourceDesc"))
    books = [x for source in sources for x in source.find("bibl", "biblStruct", "biblFull")]
    # A source that is itself a file may name the book that it was made from.
    while books and (older := list(books[0].find("sourceDesc"))):
        books = list(older[0].find("bibl", "biblStruct", "biblFull"))
    book = next((x for x in books if any(x.find("title"))), books[0] if books else None)

    def said(tag: str, parents: Iterable[Node | None]) -> list[str]:
        found = (x for parent in parents if parent for x in parent.find(tag, *_NOT_OF_THE_BOOK))
        values = (_tidy(clean(_words(x) or x.get("when"))) for x in found if x.tag == tag)
        return list(filter(None, values))

    authors = said("author", [book]) or said("author", own)
    return About(
        next(iter(said("title", [book]) or said("title", own)), ""),
        tuple(dict.fromkeys(_LIFE.sub("", author) for author in authors)),
        *(next(iter(said(tag, [book])), "") for tag in ("date", "publisher", "pubPlace")),
    )


def _words(node: Node) -> str:
    if (surnames := list(node.find("surname"))) and (given := list(node.find("forename"))):
        return f"{surnames[0].text()}, {' '.join(name.text() for name in given)}"
    parts = (x for x in node.children if isinstance(x, Text) or x.tag not in ("idno", "note"))
    return "".join(x.value if isinstance(x, Text) else _words(x) for x in parts).strip()


def _tidy(value: str) -> str:
    """Without the stop that a catalogue puts after each field. That of an initial stays.

    >>> _tidy("London :"), _tidy("1674."), _tidy("Foster, R. F.")
    ('London', '1674', 'Foster, R. F.')
    """
    value = " ".join(value[:_LONGEST].split()).rstrip(" ,:;/")
    return re.sub(r"(?<=[\w\]]{3})\.$", "", value)


def about_web_page(head: Iterable[Node], clean: Clean) -> About:
    """A page's own date and publisher are the file's, so only those of a citation are taken."""
    said: dict[str, list[str]] = {}
    for node in head:
        name = (node.get("name") or node.get("property") or node.tag).lower()
        if value := _tidy(clean(node.get("content") or node.text())):
            said.setdefault(re.sub(r"^dc(?:terms)?[.:]", "dc.", name), []).append(value)

    def values(*names: str) -> list[str]:
        return next((said[name] for name in names if name in said), [])

    title, by = _from_gutenberg(next(iter(values("title")), ""))
    authors = values("citation_author", "dc.creator") or by or values("author")
    return About(
        next(iter(values("citation_title", "dc.title")), title),
        tuple(dict.fromkeys(_LIFE.sub("", author) for author in authors)),
        next(iter(values("citation_publication_date", "citation_date", "citation_year")), ""),
        next(iter(values("citation_publisher")), ""),
    )


def _from_gutenberg(title: str) -> tuple[str, list[str]]:
    """
    >>> _from_gutenberg("The Project Gutenberg eBook of Whist by Rule, by A. Trump")
    ('Whist by Rule', ['A. Trump'])
    """
    if site := _SITE.search(title):
        return title[: site.start()], []
    if not (opening := _GUTENBERG.match(title)):
        return "", []
    title = title[opening.end() :]
    if by := list(_BY.finditer(title)):
        return title[: by[-1].start()], title[by[-1].end() :].split(" and ")
    return title, []
