"""The views for builders that make a document, and not a site: words and code, with no controls.

They are made of docutils' own nodes, which every writer knows. Their classes are styled by
book/book.typ in a PDF, and by static/rulebook-ebook.css in an EPUB.
"""

from pathlib import Path

from docutils import nodes

from rules.site.plain import grounds, lists, marks, variants
from rules.site.plain.page_nodes import Sheet, line

__all__ = ["STATIC", "Sheet", "nodes_for"]

STATIC = Path(__file__).with_name("static")

_VIEWS = {
    "why": marks.why,
    "named": marks.named,
    "quote": marks.quote,
    "legend": marks.legend,
    "marks": marks.key,
    "section": grounds.section,
    "clause": grounds.excerpt,
    "chain": grounds.chain,
    "text": grounds.text,
    "source": grounds.source,
    "printing": variants.printing,
    "functions": grounds.functions,
    "summary": lists.summary,
    "sections": lists.sections,
    "sources": lists.sources,
    "glossary": lists.glossary,
    "bibliography": lists.bibliography,
    "ids": lists.ids,
}


def nodes_for(sheet: Sheet, kind: str, name: str) -> list[nodes.Node]:
    if kind in _VIEWS:
        return list(_VIEWS[kind](sheet, name))
    return [] if kind == "drawing" else [line("note", "This part is shown only on the site.")]
