"""The edition's own theme, as an extension: its navigation and its search page."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util.typing import ExtensionMetadata

from rules import style
from rules.site.directives.domain import domain_of, site_data_of
from rules.site.directives.views import DOWNLOADS_PAGE
from rules.site.extension import is_site
from rules.site.html import metadata, search
from rules.site.html.page_comments import remove_comments
from rules.site.html.prose_tables import fit_tables
from rules.site.html.rendering import Page

_MOST_TABS = 16
_WIDE_VIEWS = {"section", "clause", "chain", "text", "source", "functions"}
_WIDE_VIEWS |= {"table", "tables", "sections"}


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("rules.site")
    app.connect("doctree-read", remove_comments)
    app.add_html_theme("rulebook", str(Path(__file__).parent / "theme"))
    app.connect("builder-inited", _add_style)
    app.connect("builder-inited", _replace_search)
    app.connect("html-page-context", _add_context)
    app.connect("html-collect-pages", _search_page)
    app.connect("html-collect-pages", _page_for_wrong_addresses)
    app.connect("html-collect-pages", _moved_pages)
    app.connect("build-finished", _finish)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def _add_style(app: Sphinx) -> None:
    if is_site(app.builder):
        # It comes first, so that a project's own file of the same name replaces ours.
        app.config.html_static_path = [str(style.FOLDER / "theme"), *app.config.html_static_path]


def _replace_search(app: Sphinx) -> None:
    if isinstance(app.builder, StandaloneHTMLBuilder) and is_site(app.builder):
        app.builder.search = False  # Sphinx's own does not fold accents


def _add_context(
    app: Sphinx, docname: str, _: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    if not is_site(app.builder):
        return
    env = app.env
    below = env.toctree_includes
    top = below.get(app.config.root_doc, [])
    part = next((name for name in top if docname in (name, *below.get(name, ()))), "")
    tabs = below.get(part, [])

    def entries(docnames: list[str]) -> list[tuple[str, str]]:
        return [
            (name, env.titles[name].astext())
            for name in dict.fromkeys(docnames)
            if name in env.titles
        ]

    if "body" in context:
        context["body"] = fit_tables(context["body"])
    controls = re.search(r'class="rb-controls" id="([^"]+)"', context.get("body", ""))
    kinds = {kind for kind, _, _ in domain_of(env).pages.get(docname, ())}
    edition = site_data_of[env].edition
    title = env.titles[docname].astext() if docname in env.titles else ""
    part_title = "" if docname == app.config.root_doc else title
    context.update(
        edition=edition,
        page_title=title or context.get("title") or "Search",
        citation_tags=metadata.tags(edition, part_title, context.get("pageurl")) if title else [],
        parts=entries(top),
        part=part,
        tabs=entries(tabs) if len(tabs) <= _MOST_TABS and docname != part else [],
        layer_controls=controls and controls[1],
        downloads=domain_of(env).places.get(DOWNLOADS_PAGE),
        has_contents=context.get("display_toc") and bool(kinds & {"section", "text"}),
        is_wide=bool(kinds & _WIDE_VIEWS),
    )


def _search_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    if is_site(app.builder):
        yield "search", {}, "search.html"


def _page_for_wrong_addresses(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    if app.builder.name == "html" and "404" not in app.env.found_docs:
        base = app.config.html_baseurl and f"{app.config.html_baseurl.rstrip('/')}/"
        yield "404", {"title": "There is no such page", "site_address": base}, "404.html"


def _moved_pages(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    """A page at each address that a section's may have had, so that a printed link still works.

    A section may have been renamed, and all change folders when an edition gets its first game.
    """
    site_data = site_data_of[app.env]
    former = (old.partition(".")[0] for old in site_data.edition.renamed)
    has_pages = app.builder.name in ("html", "dirhtml")
    for name in dict.fromkeys([*site_data.edition.sections, *former]) if has_pages else ():
        for docname in (f"games/{name}", f"sections/{name}"):
            if docname not in app.env.found_docs:
                body = Page(site_data, app.builder, docname).render("forward", name)
                yield docname, {"title": "This page has moved", "body": body}, "page.html"


def _finish(app: Sphinx, error: Exception | None) -> None:
    if error is None and isinstance(app.builder, StandaloneHTMLBuilder) and is_site(app.builder):
        search.write_index(app, site_data_of[app.env])
        Path(app.outdir, ".nojekyll").touch()  # or GitHub Pages would leave out _static/
