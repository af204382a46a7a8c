"""What lists the edition's parts: its sections, sources, terms, works and ids."""

from collections.abc import Iterator

from docutils import nodes

from rules.edition import Source, Work
from rules.edition.plurals import counted
from rules.site.content.references import in_order, stop
from rules.site.directives.domain import domain_of
from rules.site.live.html_parts import spaced
from rules.site.plain import marks, variants
from rules.site.plain.page_nodes import (
    Content,
    Sheet,
    box,
    emphasis,
    joined,
    line,
    outside_link,
    span,
    strong,
)


def summary(sheet: Sheet, name: str) -> Iterator[nodes.Node]:
    if text := sheet.edition.sections[name].summary:
        yield line("lead", sheet.prose(text))


def sections(sheet: Sheet, _: str) -> Iterator[nodes.Node]:
    for section in sheet.edition.sections.values():
        title = strong(sheet.link("section", section.id, section.title))
        yield line("entry", title, ". ", sheet.prose(section.summary))


def sources(sheet: Sheet, _: str) -> Iterator[nodes.Node]:
    for source in sheet.edition.sources.values():
        work = sheet.edition.works.get(source.work)
        facts = [counted(len(source.clauses), "clause")]
        if not sheet.for_players:
            facts.append(_corrections_in(sheet, source))
        facts.append(counted(len(source.gaps), "gap") if source.gaps else "no gaps")
        yield box(
            "work",
            line("cited", strong(sheet.link("source", source.id, sheet.prose(source.title)))),
            line("note", "From ", sheet.work_link(work), ".") if work else None,
            line("note", sheet.prose(source.credit)) if source.credit else None,
            line("note", "; ".join(facts), "."),
            line("note", "SHA-256 ", span("id", source.sha256)),
        )
    yield from (variants.described(sheet, one) for one in sheet.edition.printings.values())


def _corrections_in(sheet: Sheet, source: Source) -> str:
    by = [fix.by for clause in source.clauses for fix in sheet.site_data.corrections(clause)]
    whose = {"corrector": by.count("pipeline"), "editor": by.count("editor")}
    said = [f"{counted(n, 'correction')} by the {who}" for who, n in whose.items() if n]
    return " and ".join(said) or "no corrections"


def glossary(sheet: Sheet, _: str) -> Iterator[nodes.Node]:
    used = _terms_used(sheet) if sheet.for_players else None
    for term in sheet.site_data.glossary:
        if used is None or term.id in used:
            shown = [name for name in term.grounds if ("ground", name) in sheet.places]
            see = span("see", " See ", joined(map(sheet.ground_link, shown), ", "), ".")
            said = strong(sheet.foreign(term.term)), ". ", sheet.prose(term.meaning)
            yield box("term", sheet.place("term", term.id), line("entry", said, shown and see))


def _terms_used(sheet: Sheet) -> set[str]:
    """The terms in the grounds that some page shows, and those that a page links to."""
    shown = [g for g in sheet.edition.grounds.values() if ("ground", g.id) in sheet.places]
    texts = [ground.text for ground in shown]
    texts += [
        sheet.builder.env.get_doctree(name).astext() for name in domain_of(sheet.builder.env).pages
    ]
    return {term.id for text in texts for *_, term in sheet.site_data.terms_in(text)}


def bibliography(sheet: Sheet, _: str) -> Iterator[nodes.Node]:
    edition = sheet.edition
    edited = {source.work for source in edition.sources.values()}
    shown = [g for g in edition.grounds.values() if ("ground", g.id) in sheet.places]
    cited = {key for g in shown for key in g.works} if sheet.for_players else edition.works
    for label, is_edited in (("The texts edited", True), ("Witnesses and other works", False)):
        works = in_order(
            w for w in edition.works.values() if w.id in cited and (w.id in edited) == is_edited
        )
        if works:
            yield nodes.rubric(text=label)
        for work in works:
            short = f"Cited as: {work.short}{stop(work.short)} " * (work.short != work.title)
            note = line("note", sheet.prose(short + work.note)) if short or work.note else None
            yield box("work", sheet.place("work", work.id), _reference(sheet, work), note)


def _reference(sheet: Sheet, work: Work) -> nodes.Node:
    def title(text: str) -> Content:
        return emphasis(sheet.foreign(spaced(text), language=work.language))

    within: list[Content] = [work.container and ["In ", title(work.container)]]
    within.append(work.volume and f"{'vol.' if work.container else 'Vol.'}\xa0{work.volume}")
    authors = spaced("; ".join(work.authors))
    imprint = ", ".join(filter(None, [work.city, work.publisher, work.dated]))
    parts: list[Content] = [
        [authors, stop(authors)],
        [title(work.title), stop(work.title)],
        [joined(within, ", "), stop(work.volume or work.container)],
        [imprint, stop(imprint)],
        work.url and outside_link(work.url, span("address", work.url)),
    ]
    return line("cited", joined(parts, " "))


def ids(sheet: Sheet, _: str) -> Iterator[nodes.Node]:
    edition, entries = sheet.edition, []
    for name in sorted([*edition.grounds, *edition.renamed]):
        ground = edition.grounds[edition.present_id(name)]
        if ("ground", ground.id) in sheet.places:
            now: Content = [", now ", span("id", ground.id)] if name != ground.id else None
            link = sheet.link("ground", ground.id, span("id", name), now, paged=True)
            entries.append(line("listed", marks.letter(sheet, ground.basis), link))
    yield box("index", entries)
