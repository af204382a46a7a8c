"""Each kind of thing that a directive can show: what may be asked for, and what it defines."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass

from rules.edition import Gap, Ground, Reading
from rules.site.content.page_parts import Part
from rules.site.content.site_data import SiteData

Target = tuple[str, str]
"""A kind and a name: ``("ground", "section.deal")``."""

_PREFIXES = {
    "ground": "",
    "api": "",
    "function": "fn-",
    "helper": "helper-",
    "reading": "reading-",
    "scan": "scan-",
    "sentence": "sentence-",
    "term": "term-",
    "text": "text-",
    "work": "work-",
}
KINDS = (*_PREFIXES, "section", "source", "printing", "table", "downloads")
UNNAMED_KINDS = ("api", "scan", "sentence", "part")
"""Only our own pages link to these: they have no role, and are not in the inventory."""
DOWNLOADS_PAGE: Target = ("downloads", "edition")


def anchor(kind: str, name: str) -> str:
    """The id of a target in its page. A section, a source and a table are pages of their own."""
    return _PREFIXES[kind] + name if kind in _PREFIXES else ""


@dataclass(frozen=True)
class ViewKind:
    """`choices` are the arguments that the directive takes, if it takes one."""

    choices: Callable[[SiteData], Collection[str]] | None = None
    targets: Callable[[SiteData, str], Iterable[Target]] = lambda site_data, name: ()
    part_targets: Callable[[SiteData, str, Part | None], Iterable[Target]] | None = None
    """If it can be cut into parts: those of one part, or of the whole, besides `targets`."""
    is_excerpt: bool = False
    """Links lead to it only if no page shows the same thing in its place."""


def _ground_targets(site_data: SiteData, name: str) -> Iterator[Target]:
    yield "ground", name
    for rule in site_data.functions(site_data.edition.grounds[name]):
        if site_data.home(rule) == name:
            yield "function", rule.name


def _section_targets(site_data: SiteData, name: str, part: Part | None) -> Iterator[Target]:
    for row in site_data.rows(name, part):
        if isinstance(row, Ground):
            yield from _ground_targets(site_data, row.id)
        elif isinstance(row, Gap | Reading):
            yield "reading" if isinstance(row, Reading) else "ground", row.id
    yield from (("helper", helper.path) for helper in site_data.helpers(name, part))


def _source_targets(site_data: SiteData, name: str, part: Part | None) -> list[Target]:
    return [("scan", clause.id) for clause in site_data.source(name, part).clauses]


def _text_targets(site_data: SiteData, name: str, part: Part | None) -> list[Target]:
    return [("sentence", clause.id) for block in site_data.text(name, part) for clause in block]


VIEWS = {
    "section": ViewKind(
        lambda m: m.edition.sections, lambda m, name: [("section", name)], _section_targets
    ),
    "clause": ViewKind(lambda m: m.edition.grounds, _ground_targets, is_excerpt=True),
    "chain": ViewKind(lambda m: {clause.id for clause in m.edition.clauses}),
    "source": ViewKind(lambda m: m.edition.sources, lambda m, n: [("source", n)], _source_targets),
    "printing": ViewKind(lambda m: m.printings, lambda m, name: [("printing", name)]),
    "functions": ViewKind(lambda m: m.rules, lambda m, n: [("api", r.path) for r in m.rules[n]]),
    "text": ViewKind(lambda m: m.edition.sections, lambda m, name: [("text", name)], _text_targets),
    "summary": ViewKind(lambda m: m.edition.sections),
    "drawing": ViewKind(lambda m: m.games),
    "table": ViewKind(lambda m: m.games, lambda m, name: [("table", name)]),
    "glossary": ViewKind(None, lambda m, _: [("term", term.id) for term in m.glossary]),
    "bibliography": ViewKind(None, lambda m, _: [("work", name) for name in m.edition.works]),
    "ids": ViewKind(),
    "sections": ViewKind(),
    "texts": ViewKind(),
    "tables": ViewKind(),
    "sources": ViewKind(),
    "coverage": ViewKind(),
    "downloads": ViewKind(None, lambda m, _: [DOWNLOADS_PAGE]),
    "legend": ViewKind(),
    "marks": ViewKind(),
}
