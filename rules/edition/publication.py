"""What of an edition goes out: the sections that `publish` names, or else all."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import replace
from itertools import groupby, pairwise
from weakref import WeakKeyDictionary

from ocr_fix.stretches import Bounds, Stretches, blanked
from rules.edition.faults import Fault, Place
from rules.edition.inline_marks import marks_in
from rules.edition.load import DEFAULT_RULES
from rules.edition.model import Clause, Edition, Ground, Printing, Source
from rules.edition.notes import references
from rules.edition.rule_modules import links_of

_published: WeakKeyDictionary[Edition, Edition] = WeakKeyDictionary()


def published(edition: Edition) -> Edition:
    """Nothing that is withheld is in it, so no page or export need take care to leave it out."""
    if edition.publish is None or edition.whole:
        return edition
    if edition not in _published:
        _published[edition] = _cut_down(edition, set(edition.publish))
    return _published[edition]


def section_alone(edition: Edition, name: str) -> Edition:
    """One section, published or not, with those that it rests on. It is for the editor's eyes."""
    names = {name}
    while True:
        part = _cut_down(edition, names)
        lacking = {ground.section for _, ground in _withheld_grounds(edition, part)}
        if not lacking:
            return replace(part, glossary=edition.glossary)
        names |= lacking


def _cut_down(edition: Edition, listed: Set[str]) -> Edition:
    """The engine's own conjectures always go, but not a book's section that shares their name."""
    names = {*listed, DEFAULT_RULES.stem}
    grounds = {
        key: one
        for key, one in edition.grounds.items()
        if one.section in (listed if isinstance(one, Clause) else names)
    }
    sections = {
        name: one if name in listed else replace(one, clauses=(), examples=())
        for name, one in edition.sections.items()
        if name in listed or (name in names and one.supplements)
    }
    excerpts = (_excerpt(source, grounds) for source in edition.sources.values())
    sources = {source.id: source for source in excerpts if source.clauses}
    printings = {
        siglum: _without_text(printing, sources)
        for siglum, printing in edition.printings.items()
        if printing.id in sources or not sources.keys().isdisjoint(printing.bases)
    }
    cited = {key for ground in grounds.values() for key in ground.works}
    cited |= {printing.work for printing in printings.values()}
    others = {key for ground in edition.grounds.values() for key in ground.works} - cited
    glossary = (
        replace(term, grounds=tuple(key for key in term.grounds if key in grounds))
        for term in edition.glossary
        if not term.grounds or not grounds.keys().isdisjoint(term.grounds)
    )
    modules, rest = links_of(edition).modules, edition.sections.keys() - names
    homes = ((game, *game.split(":")) for game in edition.games)
    classes = {game: getattr(modules.get(module), name, None) for game, module, name in homes}
    return replace(
        edition,
        whole=edition,
        sources=sources,
        sections=sections,
        grounds=grounds,
        works={key: work for key, work in edition.works.items() if key not in others},
        glossary=tuple(glossary),
        printings=printings,
        games=tuple(
            game for game, kind in classes.items() if getattr(kind, "name", "") not in rest
        ),
    )


def _excerpt(source: Source, grounds: Mapping[str, Ground]) -> Source:
    """Its raw text has spaces for what is withheld, so that offsets are those of the whole."""
    clauses = tuple(clause for clause in source.clauses if clause.id in grounds)
    if len(clauses) == len(source.clauses):
        return source
    runs = (list(run) for goes, run in groupby(source.running, lambda x: x.id in grounds) if goes)
    spans = [Bounds(run[0].start, _end_with_marks(source, run[-1])) for run in runs]
    kept = Stretches([*spans, *clauses]).merged
    edges = [0, *(edge for span in kept for edge in span), len(source.raw)]
    insets = (x for x in source.clauses if x.inset and x.id not in grounds)
    withheld = Stretches([*(Bounds(*pair) for pair in [*pairwise(edges)][::2]), *insets])
    furniture = withheld.outside(source.furniture)
    return replace(
        source,
        whole=source,
        withheld=tuple(withheld.merged),
        raw=blanked(source.raw, withheld.merged),
        clauses=clauses,
        furniture=tuple(replace(x, note=x.note * (x.note in grounds)) for x in furniture),
        gaps=tuple(gap for gap in source.gaps if gap.clause in grounds),
    )


def _end_with_marks(source: Source, clause: Clause) -> int:
    return max([clause.end, *(mark.end for mark in marks_in(source, clause))])


def _without_text(printing: Printing, sources: Mapping[str, Source]) -> Printing:
    """Its text is not cut into sections, so only its variants go out."""
    bases = tuple(name for name in printing.bases if name in sources)
    return replace(printing, bases=bases, raw="", text="")


def publication_faults(edition: Edition) -> Iterator[Fault]:
    """What goes out must not rest on what does not."""
    for place, ground in _withheld_grounds(edition, published(edition)):
        message = f"this is published, but {ground.id} is not; add {ground.section!r} to 'publish'"
        yield Fault(place, "unpublished", message)


def _withheld_grounds(edition: Edition, public: Edition) -> Iterator[tuple[Place, Ground]]:
    """Each that something public rests on, with the place of that."""
    uses = [(rule.place, rule.grounds) for rule in links_of(public).rules]
    for ground in public.grounds.values():
        named = references(ground) if isinstance(ground, Clause) else [ground.near]
        uses.append((ground.place, tuple(named)))
    for reading in public.readings:
        brought = (name for one in reading.options for name in (one.ground, *(one.brings or ())))
        uses.append((reading.place, (reading.near, *brought)))
    withheld = edition.grounds.keys() - public.grounds.keys()
    for place, names in uses:
        yield from ((place, edition.grounds[name]) for name in withheld.intersection(names))
