"""What Sphinx needs for a book: a builder for the PDF, and pages that stand without the site."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from rules.site.book.pdf import TypstBuilder
from rules.site.directives.domain import view


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_builder(TypstBuilder)
    app.connect("doctree-read", _retitle_for_players, priority=400)  # before titles are collected
    app.connect("doctree-resolved", _unlink_what_is_absent, priority=600)
    return {"parallel_read_safe": True}


def _retitle_for_players(app: Sphinx, doctree: nodes.document) -> None:
    """The editor's heading over a section's text may speak of code, which a booklet leaves out."""
    for shown in list(doctree.findall(view)) if app.config.rulebook_for_players else ():
        part = shown.parent
        if shown["kind"] == "section" and len(part) == 2 and isinstance(part.parent, nodes.section):
            part[0] = nodes.title(text="The rules in full")


def _unlink_what_is_absent(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    ids = {name for node in doctree.findall(nodes.Element) for name in node["ids"]}
    for link in list(doctree.findall(nodes.reference)):
        if "refuri" in link:
            arrives = link.get("internal") or ":" in link["refuri"]
        else:
            arrives = link.get("refid") in ids
        if not arrives:
            link.replace_self(nodes.inline("", "", *link.children))
