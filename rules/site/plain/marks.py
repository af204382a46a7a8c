"""Say what a statement rests on."""

from collections.abc import Iterator

from docutils import nodes

from rules.edition import Citation, description
from rules.site.plain.page_nodes import Content, Sheet, box, flat, line, span, strong


def _has_letters(sheet: Sheet) -> bool:
    """Whether our styles apply. A bare letter would be lost in other formats."""
    return sheet.builder.format in ("html", "typst")


def letter(sheet: Sheet, basis: str) -> Content:
    return [span(f"mark {basis}", basis[0].upper()), " "] if _has_letters(sheet) else None


def why(sheet: Sheet, statement: str) -> Iterator[nodes.Node]:
    ground = sheet.edition.grounds[statement.split()[0]]
    if _has_letters(sheet):
        mark = span(f"mark {ground.basis}", ground.basis[0].upper())
        link = sheet.link("ground", ground.id, mark, paged=True)
        link["reftitle"] = f"{ground.basis.capitalize()}: {ground.id}"
        yield span("why", link)
    else:
        yield from flat([f" [{ground.basis}: ", sheet.link("ground", ground.id, ground.id), "]"])
    for choice in sheet.site_data.choices_behind(statement):
        whose = "our reading" if choice.is_adopted else "another reading"
        link = sheet.link("reading", choice.reading.id, choice.reading.name)
        yield from flat([" ", span("read-so", f"[{whose}: ", link, "]")])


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
        "A number beside it is the page to turn to. " * (sheet.builder.format == "typst"),
        "A note in brackets names a choice between readings.",
    )


def standing(sheet: Sheet, citation: Citation) -> Content:
    """The readings under which a ground is in force, if it is not so under all."""
    links: list[Content] = []
    for choice in citation.readings:
        links += [" or " * bool(links), sheet.link("reading", choice.reading.id, str(choice))]
    warning, lead = description.standing(citation.is_left_out)
    style = "standing left-out" if warning else "standing"
    return line(style, strong(warning) if warning else None, lead, links, ".") if links else None
