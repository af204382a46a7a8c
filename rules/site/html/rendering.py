"""Turn a view into HTML, by the template of the same name."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from sphinx.builders import Builder
from sphinx.util.osutil import relative_uri

from rules.edition import (
    Citation,
    Clause,
    Furniture,
    Ground,
    Section,
    Source,
    Work,
    description,
    notes,
)
from rules.edition.figures import Figure
from rules.edition.model import KINDS_NEEDING_A_FUNCTION
from rules.edition.plurals import counted
from rules.edition.verdicts import evidence_on
from rules.site.browser.assets import DOWNLOADS, STATIC
from rules.site.content import references
from rules.site.content.code_listing import highlighted, listing_of
from rules.site.content.page_images import Printed, figure_path
from rules.site.content.page_parts import Part
from rules.site.content.paragraphs import paragraphs
from rules.site.content.site_data import SiteData
from rules.site.directives.domain import domain_of
from rules.site.directives.views import anchor
from rules.site.html import metadata, text_layers
from rules.site.live import html_parts

if TYPE_CHECKING:
    from rules.site.html.book_examples import ExamplePages
    from rules.site.html.game_pages import GamePages


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(
        counted=counted,
        stop=references.stop,
        typeset=html_parts.spaced,
        page_range=html_parts.page_range,
        credit=text_layers.credit,
        furniture=text_layers.furniture,
        highlighted=highlighted,
        listing=listing_of,
        page_break=text_layers.page_break,
        kind=lambda row: type(row).__name__.lower(),
    )
    templates.globals.update(anchor=anchor, basis_mark=html_parts.basis_mark, DOWNLOADS=DOWNLOADS)
    templates.globals.update(description=description, evidence_on=evidence_on)
    templates.globals.update(in_order=references.in_order)
    return templates


class Page:
    """What the templates may ask, on one page. An address is empty if no page has the thing."""

    def __init__(self, site_data: SiteData, builder: Builder, docname: str) -> None:
        self.site_data = site_data
        self.edition = site_data.edition
        self.printed = Printed(self.edition, site_data.illustrated, self.asset)
        self.layers = text_layers.Layers(site_data, self.url, self.printed)
        self._builder = builder
        self._docname = docname
        self._addresses: dict[str, str] = {docname: ""}

    def render(self, kind: str, name: str, part: Part | None = None) -> str:
        """One part of a view stands between links to the others."""
        facts = {"page": self, "site_data": self.site_data, "edition": self.edition}
        template = _templates().get_template("pager.html" if part else f"{kind}.html")
        return template.render(facts, name=name, part=part)

    def url(self, kind: str, name: str) -> str:
        docname = domain_of(self._builder.env).places.get((kind, name))
        if docname is None:
            return ""
        if docname not in self._addresses:
            self._addresses[docname] = self._builder.get_relative_uri(self._docname, docname)
        address = self._addresses[docname]
        if address.startswith("#") and anchor(kind, name):  # all the pages are in one file
            address = ""
        return f"{address}#{quote(anchor(kind, name))}" if anchor(kind, name) else address or "#"

    def asset(self, name: str) -> str:
        return relative_uri(self._builder.get_target_uri(self._docname), f"{STATIC}/{name}")

    def picture(self, clause: Clause, figure: Figure) -> str:
        """Where a browser may load it from. Only a library's images are loaded from elsewhere."""
        if figure.file:
            return self.asset(quote(figure_path(clause, figure.file), errors="replace"))
        book = self.site_data.illustrated.get(clause.source)
        served = tuple(f"{page.iiif}/" for page in book.pages if page.iiif) if book else ()
        return figure.address if figure.address.startswith(served) else ""

    def link(self, kind: str, name: str, text: object = None) -> Markup:
        """A link, or only its text if it would lead nowhere."""
        url, text = self.url(kind, name), name if text is None else text
        return Markup('<a href="{1}">{0}</a>' if url else "{0}").format(text, url)

    def work(self, work: Work) -> Markup:
        return self.link("work", work.id, html_parts.work_name(work, self.edition.language))

    def cite(self, ground: Ground) -> Citation:
        return Citation(self.edition, ground)

    def context_object(self, ground: Ground) -> str:
        """What Zotero saves for a ground on this page."""
        base = self._builder.config.html_baseurl
        page = base and f"{base.rstrip('/')}/{self._builder.get_target_uri(self._docname)}"
        address = page and f"{page.partition('#')[0]}#{ground.id}"
        return metadata.context_object(self.cite(ground), address)

    def prose(self, text: str) -> Markup:
        return Markup(html_parts.prose(text, self.edition.language))

    def notes(self, clause: Clause) -> list[Markup]:
        def mark(span: notes.Span, content: str) -> str:
            if span.kind == "reference":
                return self.link("ground", span.target, Markup(content))
            if span.kind == "link":
                return Markup('<a href="{}">{}</a>').format(span.target, Markup(content))
            return f"<{span.kind}>{content}</{span.kind}>"

        return list(map(Markup, notes.rendered(clause, self.prose, mark)))

    def excerpt(self, ground: Ground) -> Markup:
        """The book's words between guillemets, and ours without."""
        if isinstance(ground, Clause):
            quoted = html_parts.spaced(f"« {Citation(self.edition, ground).quote} »")
            return Markup('<span lang="{}">{}</span>').format(self.edition.language, quoted)
        return self.prose(ground.text)

    def docstring(self, text: str) -> Markup:
        parts = enumerate(re.split(r"``?([^`]+)``?", text))
        code = Markup("<code>{}</code>")
        return Markup().join(code.format(p) if odd % 2 else self.prose(p) for odd, p in parts)

    def credits(self, clauses: Iterable[Clause]) -> Counter[str | None]:
        """How many corrections are the pipeline's, and how many the editor's."""
        return Counter(fix.by for clause in clauses for fix in self.site_data.corrections(clause))

    def tally(self, section: Section) -> Counter[str]:
        """A section's grounds by basis, and its rules by whether they have a function."""
        tally = Counter[str](ground.basis for ground in (*section.clauses, *section.supplements))
        for clause in section.clauses:
            if clause.pending or clause.kind in KINDS_NEEDING_A_FUNCTION:
                tally["implemented" if self.site_data.functions(clause) else "pending"] += 1
        return tally

    def pages_of(self, section: Section) -> str:
        """The pages of the book that it runs over, if they are known."""
        pages = [page for x in section.clauses for page in x.page.split("-") if page]
        if not pages or len({clause.source for clause in section.clauses}) > 1:
            return ""
        return f"p. {pages[0]}" if pages[0] == pages[-1] else f"pp. {pages[0]}–{pages[-1]}"

    def paragraphs(self, source: Source) -> list[list[Clause] | Furniture]:
        return paragraphs(self.site_data, source)

    def examples(self) -> "ExamplePages":
        from rules.site.html.book_examples import ExamplePages  # late, since it loads the engine

        return ExamplePages(self.site_data, self.asset)

    def games(self) -> "GamePages":
        from rules.site.html.game_pages import GamePages  # late, since it loads the engine

        return GamePages(self.site_data, self.asset, self.url)
