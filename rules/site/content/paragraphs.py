"""Gather clauses into the paragraphs of a continuous text."""

from rules.edition import Clause, Furniture, Source
from rules.edition.model import NOTE_MARK
from rules.site.content.site_data import SiteData

_SET_APART = ("heading", "table", "note", "figure")
_LONG_PARAGRAPH = 700  # characters


def paragraphs(site_data: SiteData, source: Source) -> list[list[Clause] | Furniture]:
    """A source as it was laid out, with a long paragraph cut between two sentences."""
    blocks: list[list[Clause] | Furniture] = []
    paragraph: list[Clause] = []
    done = 0
    for clause in source.clauses:
        between = site_data.furniture_before[clause.id]
        blocks += between
        if paragraph:
            last = paragraph[-1]
            is_long = done - paragraph[0].start > _LONG_PARAGRAPH and last.text.endswith(".")
            gaps = site_data.gaps(last, "after") + site_data.gaps(clause, "before")
            is_new = source.raw.count("\n", done, clause.start) > 1
            is_apart = any(x.kind in _SET_APART or x.figures for x in (last, clause))
            if between or gaps or is_long or is_new or is_apart:
                paragraph = []
        if not paragraph:
            blocks.append(paragraph)
        paragraph.append(clause)
        done = max(done, clause.end)
    return blocks + [x for x in source.furniture if x.start >= done and x.label != NOTE_MARK]


def paragraphs_of_section(site_data: SiteData, name: str) -> list[list[Clause]]:
    """Without the furniture that stands between them."""
    edition = site_data.edition
    sources = dict.fromkeys(clause.source for clause in edition.sections[name].clauses)
    blocks = (block for one in sources for block in paragraphs(site_data, edition.sources[one]))
    own = ([c for c in block if c.section == name] for block in blocks if isinstance(block, list))
    return [*filter(None, own)]
