"""What other printings have. Their words always stand beside their siglum."""

from collections.abc import Iterator

from docutils import nodes

from rules.edition import Clause, Gap, Ground
from rules.edition.collation.clause_variants import ClauseVariant
from rules.edition.model import Printing
from rules.site.plain import marks
from rules.site.plain.page_nodes import Content, Sheet, box, emphasis, joined, line, span, strong


def siglum(sheet: Sheet, name: str) -> Content:
    return sheet.link("printing", sheet.edition.printings[name].id, span("siglum", strong(name)))


def of_clause(sheet: Sheet, clause: Clause) -> Iterator[nodes.Node]:
    """Its substantive variants, and a warning for each that may change the game."""
    variants = sheet.site_data.collations.variants(clause)
    if entries := [_entry(sheet, one) for one in variants if one.kind == "substantive"]:
        yield line("apparatus", span("facts", "Variants: "), joined(entries, " · "))
    for bearing in sheet.site_data.bearings(clause):
        links = [*marks.chosen(sheet, bearing.choices)]
        yield line(
            "note",
            [strong("This may change the game."), " ", siglum(sheet, bearing.variant.siglum)],
            f" differs in {bearing.what}. ",
            ["Played as ", links] if links else "No reading rests on it.",
        )


def _entry(sheet: Sheet, variant: ClauseVariant) -> Content:
    lemma: Content = emphasis("at the start")
    if variant.lemma:
        lemma = sheet.foreign(variant.short_lemma)
    elif variant.before:
        lemma = emphasis("after "), sheet.foreign(variant.before)
    is_quoted = variant.change != "moved"
    scanned = emphasis("(scanned as "), span("scanned", variant.short_scanned), emphasis(")")
    parts: list[Content] = [
        [lemma, "]"],
        _words(sheet, variant.reading) if is_quoted and variant.reading else None,
        emphasis(variant.remark) if variant.remark else None,
        siglum(sheet, variant.siglum),
        scanned if is_quoted and variant.is_corrected else None,
    ]
    return joined(parts, " ")


def _words(sheet: Sheet, words: str) -> Content:
    return span("variant", sheet.foreign(" ".join(words.split())))


def at_gap(sheet: Sheet, gap: Gap) -> Iterator[nodes.Node]:
    for printing, words in sheet.site_data.collations.at_gap(gap):
        has = " has: " if printing.is_proofread else " has, not proofread: "
        name = siglum(sheet, printing.siglum)
        yield line("note", "Here the printing ", name, has, _words(sheet, words))


def of_witness(sheet: Sheet, ground: Ground) -> Iterator[nodes.Node]:
    if ground.printing in sheet.edition.printings:
        reads: Content = ground.reads and [", which reads ", _words(sheet, ground.reads)]
        name = siglum(sheet, ground.printing)
        yield line("note", "Not the base text, but the printing ", name, reads)


def described(sheet: Sheet, printing: Printing) -> nodes.Node:
    edition = sheet.edition
    work = edition.works.get(printing.work)
    bases = "; ".join(edition.sources[b].title for b in printing.bases if b in edition.sources)
    state = "Proofread by the editor." if printing.is_proofread else "Not proofread."
    return box(
        "work",
        line("cited", siglum(sheet, printing.siglum), ". ", strong(sheet.prose(printing.title))),
        line("note", f"Another printing, set beside {bases}."),
        line("note", "From ", sheet.work_link(work), ".") if work else None,
        line("note", sheet.prose(printing.credit)) if printing.credit else None,
        line(
            "note",
            f"{state} Its variants are found and sorted by program. Only the substantive ones are "
            "given here, each after our own words and before its siglum.",
        ),
    )


def printing(sheet: Sheet, name: str) -> Iterator[nodes.Node]:
    yield described(sheet, sheet.site_data.printings[name])
