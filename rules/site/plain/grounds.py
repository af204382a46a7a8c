"""Clauses, witnesses, conjectures and readings, with their functions."""

import re
from collections.abc import Iterator

from docutils import nodes

from rules.edition import Citation, Clause, Gap, Ground, Reading, Rule, description
from rules.edition.helpers import Helper
from rules.edition.verdicts import evidence_on
from rules.site.content.code_listing import listing_of
from rules.site.content.paragraphs import paragraphs_of_section
from rules.site.content.references import stop
from rules.site.plain import marks, variants, verdicts
from rules.site.plain.clauses import clause_body
from rules.site.plain.laid_out import run_on, words_of
from rules.site.plain.page_nodes import (
    Content,
    Sheet,
    box,
    emphasis,
    flat,
    joined,
    line,
    printable,
    span,
    strong,
)


def section(sheet: Sheet, name: str) -> Iterator[nodes.Node]:
    for row in sheet.site_data.rows(name):
        if isinstance(row, Ground):
            yield from _ground(sheet, row, sheet.place("ground", row.id))
            for rule in () if sheet.for_players else sheet.site_data.functions(row):
                if sheet.site_data.home(rule) == row.id:
                    yield _function(sheet, rule, row.id, sheet.place("function", rule.name))
        elif isinstance(row, Gap):
            yield _gap(sheet, row, sheet.place("ground", row.id))
        elif isinstance(row, Reading):
            yield _reading(sheet, row)
    if sheet.site_data.helpers(name) and not sheet.for_players:
        yield line("label apart", span("facts", "Other code that these functions use"))
        yield from (_helper(sheet, helper) for helper in sheet.site_data.helpers(name))


def excerpt(sheet: Sheet, name: str) -> Iterator[nodes.Node]:
    """Links arrive here only if no page shows the ground in its section."""
    ground = sheet.edition.grounds[name]
    is_alone = ("section", ground.section) not in sheet.places
    yield from _ground(sheet, ground, sheet.place("ground", name) if is_alone else [])
    for rule in () if sheet.for_players else sheet.site_data.functions(ground):
        is_home = is_alone and sheet.site_data.home(rule) == name
        yield _function(sheet, rule, name, sheet.place("function", rule.name) if is_home else [])
    if is_alone and sheet.for_players:
        yield from (_reading(sheet, one) for one in sheet.site_data.readings.get(name, ()))


def chain(sheet: Sheet, name: str) -> Iterator[nodes.Node]:
    ground = sheet.edition.grounds[name]
    yield from _ground(sheet, ground, [])
    for rule in sheet.site_data.functions(ground)[:1]:
        yield _function(sheet, rule, name, [])


def source(sheet: Sheet, name: str) -> Iterator[nodes.Node]:
    for clause in sheet.edition.sources[name].clauses:
        yield from (_gap(sheet, gap, []) for gap in sheet.site_data.gaps(clause, "before"))
        yield from sheet.place("scan", clause.id)
        draft = " [unedited draft]" * clause.draft
        yield from flat(words_of(sheet, clause, "words", " ", sheet.ground_link(clause.id), draft))
        yield from (_gap(sheet, gap, []) for gap in sheet.site_data.gaps(clause, "after"))


def text(sheet: Sheet, name: str) -> Iterator[nodes.Node]:
    yield from sheet.place("text", name)
    for block in paragraphs_of_section(sheet.site_data, name):
        yield from (_gap(sheet, gap, []) for gap in sheet.site_data.gaps(block[0], "before"))
        yield _passage(sheet, block)
        yield from (_gap(sheet, gap, []) for gap in sheet.site_data.gaps(block[-1], "after"))


def _passage(sheet: Sheet, block: list[Clause]) -> nodes.Node:
    """A paragraph. In print its translation stands beside it, and it gives its clauses' page."""
    first = block[0]
    shape = " heading" * (first.kind == "heading")
    english = [*joined((sheet.prose(clause.translation) for clause in block), " ")]
    translation = line(f"translation{shape}", emphasis(english)) if english else None
    if len(block) == 1 and (first.rows or first.is_diagram or first.figures):
        style = f"words{shape}" + " translated" * bool(english)
        return box("passage", words_of(sheet, first, style), translation)
    sentences = (sheet.link("ground", c.id, run_on(sheet, c)) for c in block)
    is_paged = sheet.is_printed and not shape and ("ground", first.id) in sheet.places
    page = span("see", sheet.link("ground", first.id, paged=True)) if is_paged else None
    words = line(f"words{shape}", joined(sentences, " "), page)
    return box(
        "passage" + " parallel" * bool(english) + " leading" * bool(shape), words, translation
    )


def functions(sheet: Sheet, name: str) -> Iterator[nodes.Node]:
    for rule in sheet.site_data.rules[name]:
        yield _function(sheet, rule, "", sheet.place("api", rule.path))


def _ground(sheet: Sheet, ground: Ground, place: Content) -> Iterator[nodes.Node]:
    citation = Citation(sheet.edition, ground)
    if isinstance(ground, Clause):
        body = [clause_body(sheet, ground)]
    else:
        works = joined(map(sheet.work_link, citation.works), "; "), "." * bool(citation.works)
        body = [line("ours", sheet.prose(ground.text)), variants.of_witness(sheet, ground)]
        body.append(line("note", description.CREDITS[ground.basis], works))
    elsewhere = [
        sheet.link("function", rule.name, span("id", rule.name), paged=True)
        for rule in sheet.site_data.functions(ground)
        if sheet.site_data.home(rule) != ground.id and not sheet.for_players
    ]
    is_example = citation.clause and citation.clause.kind == "example"
    is_heading = isinstance(ground, Clause) and ground.kind == "heading"
    lead = "The rule for it is " if is_example else "Carried out by "
    yield box(
        f"ground {ground.basis}" + " leading" * is_heading,
        place,
        _label(sheet, citation),
        marks.standing(sheet, citation),
        body,
        line("note", lead, joined(elsewhere, ", "), ".") if elsewhere else None,
    )
    for verdict in citation.verdicts:
        if not (sheet.for_players and verdict.agrees):  # players need only be warned
            yield verdicts.block(sheet, verdict)


def _label(sheet: Sheet, citation: Citation) -> nodes.Node:
    ground = citation.ground
    facts: list[Content] = [citation.basis.capitalize()]
    for name, words in description.facts(ground, citation.printing).items():
        facts.append(words + citation.printing * (name == "printing"))
    if host := sheet.site_data.hosts_of_notes.get(ground.id):
        facts.append(["on ", span("id", host.id)])
    if citation.clause and citation.clause.pending and not sheet.for_players:
        facts.append("not yet implemented")
    return _heading(
        [marks.letter(sheet, ground.basis), span("facts", joined(facts, " · "))], ground.id
    )


def _heading(what: Content, name: str) -> nodes.Node:
    return line("label", what, name and [" ", span("id name", name)])


def _gap(sheet: Sheet, gap: Gap, place: Content) -> nodes.Node:
    lost = line("lost", strong("[Text lost]"), " ", sheet.prose(gap.note))
    return box("gap", place, lost, variants.at_gap(sheet, gap))


def _reading(sheet: Sheet, reading: Reading) -> nodes.Node:
    options = []
    for option in reading.options:
        adopted = (" ", strong("Adopted.")) if option is reading.default else None
        said = line("meaning", sheet.prose(option.meaning), adopted)
        basis = " Rests on ", sheet.ground_link(option.ground), "."
        name = " In code: ", span("id", option.name), "."
        argued = (
            None if sheet.for_players else line("note", sheet.prose(option.argument), basis, name)
        )
        options.append(box("option", said, argued))
    figure = None if sheet.for_players else sheet.site_data.figure(reading)
    return box(
        "reading",
        sheet.place("reading", reading.id),
        _heading(
            span("facts", "Reading · a choice that the text leaves open"),
            "" if sheet.for_players else reading.name,
        ),
        line("question", sheet.prose(reading.question)),
        options,
        (
            line(
                "note",
                strong("The book’s example"),
                " at ",
                sheet.ground_link(at),
                ". ",
                sheet.prose(shows),
            )
            for at, shows in evidence_on(sheet.edition, reading)
        ),
        line("note", strong("In simulated play."), " ", sheet.prose(figure)) if figure else None,
    )


def _function(sheet: Sheet, rule: Rule, beside: str, place: Content) -> nodes.Node:
    listing = listing_of(rule)
    others = [sheet.ground_link(name) for name in rule.grounds if name != beside]
    rests = "Also rests on " if beside else "Rests on "
    reason = rule.unreachable or ""
    unused = strong("No game calls it:"), " ", sheet.prose(reason), stop(reason)
    return box(
        "function",
        place,
        box("listing", _code(listing.code, "python")),  # LaTeX drops a target just before code
        (line("doc", _docstring(sheet, paragraph)) for paragraph in listing.prose),
        line("doc", unused) if rule.unreachable else None,
        _uses(sheet, rule),
        _code(listing.examples, "pycon") if listing.examples else None,
        line("note", rests, joined(others, ", "), ".") if others else None,
    )


def _helper(sheet: Sheet, helper: Helper) -> nodes.Node:
    rules = sheet.site_data.users_of(helper)
    users = [sheet.link("function", one.name, span("id", one.name), paged=True) for one in rules]
    whose = "It comes with the toolkit. " * helper.is_toolkits
    return box(
        "function",
        sheet.place("helper", helper.path),
        box("listing", _code(helper.source, "python")),
        _uses(sheet, helper),
        line("note", whose, "It bears on ", joined(users, ", "), "."),
    )


def _uses(sheet: Sheet, user: Rule | Helper) -> Content:
    helpers = sheet.site_data.used_by(user)
    used = [sheet.link("helper", one.path, span("id", one.name), paged=True) for one in helpers]
    return line("note", "Uses ", joined(used, ", "), ".") if used else None


def _code(text: str, language: str) -> nodes.Node:
    return nodes.literal_block(printable(text), printable(text), language=language, force=True)


def _docstring(sheet: Sheet, text: str) -> Content:
    parts = enumerate(re.split(r"``?([^`]+)``?", text))
    return [nodes.literal(text=printable(p)) if odd % 2 else sheet.prose(p) for odd, p in parts]
