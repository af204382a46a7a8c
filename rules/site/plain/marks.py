"""Say what a statement rests on."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from docutils import nodes

from rules.edition import Choice, Citation, Ground, Reading, description
from rules.site.plain.page_nodes import Content, Sheet, box, flat, joined, line, span, strong


def _has_letters(sheet: Sheet) -> bool:
    """Whether our styles apply. A bare letter would be lost in other formats."""
    return sheet.builder.format in ("html", "typst")


def letter(sheet: Sheet, basis: str) -> Content:
    return [span(f"mark {basis}", basis[0].upper()), " "] if _has_letters(sheet) else None


def why(sheet: Sheet, statement: str) -> Iterator[nodes.Node]:
    ground = sheet.edition.grounds[statement.split()[0]]
    choices = sheet.site_data.choices_behind(statement)
    if ground.basis != "text" or not choices:  # on a reading, it is not simply the book's word
        yield from _mark(sheet, ground)
    for choice in choices:
        name, whose = choice.reading.id, description.whose(choice)
        if _has_letters(sheet):
            said: Content = sheet.link("reading", name, whose, paged=True)
        else:  # a link may not be followed there, so the question is given
            said = whose, ": ", sheet.link("reading", name, sheet.prose(choice.reading.question))
        yield from flat([" ", span("read-so", "[", said, "]")])


def _mark(sheet: Sheet, ground: Ground) -> Iterator[nodes.Node]:
    if _has_letters(sheet):
        mark = span(f"mark {ground.basis}", ground.basis[0].upper())
        link = sheet.link("ground", ground.id, mark, paged=True)
        link["reftitle"] = f"{ground.basis.capitalize()}: {ground.id}"
        yield span("why", link)
    else:
        yield from flat([f" [{ground.basis}: ", sheet.link("ground", ground.id, ground.id), "]"])


def named(sheet: Sheet, statement: str) -> Iterator[nodes.Node]:
    """A mark that follows no word."""
    yield span("id", statement.split()[0])
    yield from why(sheet, statement)


def quote(sheet: Sheet, name: str) -> Iterator[nodes.Node]:
    yield from flat(sheet.words_of(sheet.edition.grounds[name]))
    yield from why(sheet, name)


def legend(sheet: Sheet, _: str) -> Iterator[nodes.Node]:
    entries = (
        line("entry", letter(sheet, basis), strong(f"{basis.capitalize()}."), " ", meaning)
        for basis, meaning in description.LEGEND.items()
    )
    yield box("legend", entries)


def key(sheet: Sheet, _: str) -> Iterator[nodes.Node]:
    """There is no switch, so every statement has its mark."""
    yield line(
        "note",
        "The mark after each statement tells what it rests on: ",
        [letter(sheet, "text"), "the book’s text, "],
        [letter(sheet, "witness"), "another source as a witness, or "],
        [letter(sheet, "conjecture"), "a conjecture of ours. "],
        "A number beside it is the page to turn to. " * sheet.is_printed,
        "A note in brackets leads to a choice between readings.",
    )


def standing(sheet: Sheet, citation: Citation) -> Content:
    """The readings under which a ground is in force, if it is not so under all."""
    links = [*chosen(sheet, citation.readings)]
    warning, lead = description.standing(citation.is_left_out)
    style = "standing left-out" if warning else "standing"
    return line(style, strong(warning) if warning else None, lead, links) if links else None


def chosen(sheet: Sheet, choices: Iterable[Choice]) -> Iterator[nodes.Node]:
    """Options in their own words, each with its question, since one may be a bare “No”."""
    said = (
        [
            joined((sheet.prose(description.quoted(one)) for one in group), " or "),
            ", on the question ",
            question(sheet, reading),
        ]
        for reading, group in groupby(choices, lambda choice: choice.reading)
    )
    return joined(said, " Or ")


def question(sheet: Sheet, reading: Reading) -> Content:
    """To end a sentence. Its own mark does that, unless a page follows it."""
    link = sheet.link("reading", reading.id, sheet.prose(f"“{reading.question}”"), paged=True)
    return link, "." * (sheet.is_printed and isinstance(link, nodes.reference))
