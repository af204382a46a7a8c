"""The views for builders other than HTML: the words and the code, without the controls."""

from docutils import nodes

from rules.edition import Citation, Ground, Rule
from rules.site.listing import listing_of
from rules.site.material import Material
from rules.site.views import anchor


def nodes_for(material: Material, kind: str, name: str) -> list[nodes.Node]:
    edition = material.edition
    match kind:
        case "why":
            return [nodes.Text(f" [{name}]")]
        case "quote":
            return [nodes.emphasis(text=edition.grounds[name].text)]
        case "clause" | "chain":
            return _ground(material, edition.grounds[name])
        case "section":
            grounds = [row for row in material.rows(name) if isinstance(row, Ground)]
            return [node for ground in grounds for node in _ground(material, ground)]
        case "source":
            return [nodes.paragraph(text=clause.text) for clause in edition.sources[name].clauses]
        case "functions":
            return [node for rule in material.rules[name] for node in _function(rule)]
        case "summary":
            return [nodes.paragraph(text=edition.sections[name].summary)]
        case "glossary":
            return [_entry("term", t.id, f"{t.term}: {t.meaning}") for t in material.glossary]
        case "bibliography":
            return [_entry("work", w.id, f"{w.short}. {w.note}") for w in edition.works.values()]
    return [nodes.paragraph(text="This part is shown only in the HTML edition.")]


def _entry(kind: str, name: str, text: str) -> nodes.Node:
    return nodes.container("", nodes.paragraph(text=text), ids=[anchor(kind, name)])


def _ground(material: Material, ground: Ground) -> list[nodes.Node]:
    citation = Citation(material.edition, ground)
    found = [_entry("ground", ground.id, citation.reference)]
    if citation.translation:
        found.append(nodes.paragraph(text=citation.translation))
    return found + [node for rule in material.functions(ground) for node in _function(rule)]


def _function(rule: Rule) -> list[nodes.Node]:
    listing = listing_of(rule)
    return [
        *(nodes.paragraph(text=paragraph) for paragraph in listing.prose),
        nodes.literal_block(listing.code, listing.code, language="python"),
        nodes.literal_block(listing.examples, listing.examples, language="pycon"),
    ]
