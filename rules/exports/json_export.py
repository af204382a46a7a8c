"""An edition as JSON: texts, corrections, links and readings."""

import json
from typing import Any

from rules.apparatus.segments import Segment, apparatus
from rules.edition.bibliography import csl_items
from rules.edition.citation import Citation
from rules.edition.cited_readings import reading_as_dict
from rules.edition.clause_shape import shape_of_clause
from rules.edition.examples import examples_of
from rules.edition.helpers import helpers_of
from rules.edition.links import Rule
from rules.edition.model import Clause, Edition, Source
from rules.edition.modern_spelling import modernized
from rules.edition.rule_modules import links_of
from rules.edition.verdicts import verdicts_on

FORMAT = 1

_Object = dict[str, Any]


def write(edition: Edition) -> str:
    sections = edition.sections.values()
    sources = edition.sources.values()
    segments = {key: parts for s in sources for key, parts in apparatus(edition, s).items()}
    document = {
        "format": FORMAT,
        "edition": _pick(edition, "title version editor provenance language url year"),
        "works": csl_items(*edition.works.values()),
        "sources": [_source(source) for source in sources],
        "sections": [_pick(section, "id title summary is_game") for section in sections],
        "clauses": [_clause(edition, clause, segments[clause.id]) for clause in edition.clauses],
        "supplements": [
            _pick(ground, "id section basis text works near formerly")
            | _pick(ground, "printing reads" if ground.printing else "")
            for section in sections
            for ground in section.supplements
        ],
        "readings": [reading_as_dict(edition, reading) for reading in edition.readings],
        "links": [_link(edition, rule) for rule in links_of(edition).rules],
        "glossary": [_pick(term, "term forms meaning grounds") for term in edition.glossary],
    }
    if edition.examples:
        document["examples"] = [verdict.as_dict() for verdict in verdicts_on(edition)]
    document["helpers"] = [_pick(one, "path source uses") for one in helpers_of(edition).users]
    if edition.printings:
        document["printings"] = [
            _pick(printing, "id siglum bases title work credit sha256 raw text is_proofread")
            for printing in edition.printings.values()
        ]
        document["variants"] = [
            {"clause": clause.id, **variant.as_dict()}
            for clause in edition.clauses
            for variant in Citation(edition, clause).variants
        ]
    return json.dumps(document, ensure_ascii=False, indent=1) + "\n"


def _pick(record: object, names: str) -> _Object:
    """Fields are named one by one, so that a change to the model cannot change the format."""
    return {name: getattr(record, name) for name in names.split()}


def _source(source: Source) -> _Object:
    return _pick(source, "id title work credit sha256 raw") | {
        "furniture": [_pick(piece, "label start end page") for piece in source.furniture],
        "gaps": [_pick(gap, "id side clause note") for gap in source.gaps],
        **_pick(source, "withheld" if source.withheld else ""),
    }


def _clause(edition: Edition, clause: Clause, segments: list[Segment]) -> _Object:
    return _pick(clause, "id section kind source start end page page_inferred text") | {
        "normalized": modernized(clause.text, clause.language).text,
        **_pick(clause, "translation notes markdown pending draft formerly"),
        **shape_of_clause(edition.sources[clause.source], clause),
        "corrections": [
            _pick(segment, "start end raw established by confidence")
            for segment in segments
            if segment.by
        ],
    }


def _link(edition: Edition, rule: Rule) -> _Object:
    try:
        examples = [_pick(example, "source want") for example in examples_of(rule)]
    except ValueError:  # badly laid out, which `check` reports
        examples = []
    uses = [helper.path for helper in helpers_of(edition).named_by(rule)]
    return _pick(rule, "name path grounds doc") | {"examples": examples, "uses": uses}
