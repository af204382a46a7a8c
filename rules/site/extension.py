"""Every hook of the extension, in the order in which Sphinx calls them."""

import hashlib
import re
from collections.abc import Set
from functools import cache
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.builders.epub3 import Epub3Builder
from sphinx.environment import BuildEnvironment
from sphinx.errors import ConfigError
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata
from sphinx.writers.html5 import HTML5Translator

from rules.edition import EditionError, load_edition
from rules.edition.facsimile.all_pages import facsimile_faults
from rules.edition.load import BUNDLED_ROOT, find_root
from rules.site import plain
from rules.site.browser import assets, run_buttons
from rules.site.content.page_parts import Part
from rules.site.content.site_data import SiteData
from rules.site.content.wording import clauses_shown, wording_of
from rules.site.directives.domain import (
    RulebookDomain,
    domain_of,
    in_language,
    inline_view,
    prepared,
    site_data_of,
    view,
)
from rules.site.html.rendering import Page
from rules.site.live.html_parts import QUOTATION, curly, spaced
from rules.site.plain import epub_hooks

logger = logging.getLogger(__name__)
_PROSE = nodes.paragraph | nodes.title | nodes.term | nodes.caption
_WITHIN_PROSE = nodes.emphasis | nodes.strong | nodes.reference | nodes.inline | pending_xref


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("rulebook_edition", "", "env", (str, Path))
    app.add_config_value("rulebook_pyodide", "", "html", str)
    app.add_config_value("rulebook_for_players", False, "env", bool)
    app.add_domain(RulebookDomain)
    app.add_node(in_language, html=(_open_language, _close_language))
    app.connect("builder-inited", _open_edition)
    app.connect("env-get-outdated", _pages_to_reread)
    app.connect("doctree-read", _curl_apostrophes, priority=400)  # before titles are collected
    app.connect("doctree-read", run_buttons.find_runnable)
    app.connect("env-updated", _pages_to_rewrite)
    app.connect("doctree-resolved", _fill_in)
    app.connect("html-page-context", _add_scripts)
    app.connect("build-finished", _copy_assets)
    return {"env_version": 2, "parallel_read_safe": True, "parallel_write_safe": True}


def _open_edition(app: Sphinx) -> None:
    here, named = Path(app.confdir), app.config.rulebook_edition
    if not (root := here / named if named else find_root(here)):
        logger.info("there is no edition here, so the bundled one is used")
    site_data = prepared.get()
    if not site_data or site_data.edition.root != root:
        try:
            site_data = SiteData(load_edition(root or BUNDLED_ROOT))
        except EditionError as error:
            raise ConfigError(f"rulebook_edition: {error}") from None
    site_data_of[app.env] = site_data
    edition = site_data.edition.whole or site_data.edition
    for fault in (*edition.faults, *site_data.links.faults, *facsimile_faults(edition)):
        place = f"{fault.place.path}:{fault.place.line}"
        logger.warning(fault.message, location=place, type="rulebook", subtype="fault")
    if is_site(app.builder):
        assets.register(app, site_data)
    elif isinstance(app.builder, Epub3Builder):
        epub_hooks.register(app)


def _pages_to_reread(app: Sphinx, env: BuildEnvironment, *_: Set[str]) -> list[str]:
    """Those that can show a retyped clause. After any other change to the edition, every page."""
    data, frame = domain_of(env).data, site_data_of[env].frame
    changed, data["frame"] = data["frame"] != frame, frame
    pages = sorted(env.found_docs)
    return [x for x in pages if changed or data["shown"].get(x) != _wording_shown(env, x)]


def _wording_shown(env: BuildEnvironment, docname: str) -> str:
    site_data = site_data_of[env]
    views = domain_of(env).pages.get(docname, ())
    shown = [clauses_shown(site_data.edition, *one) for one in views]
    if shown and None not in shown:
        return wording_of(clause for clauses in shown for clause in clauses or ())
    downloads = [(book.path, len(book.content)) for book in site_data.books]
    return f"{site_data.fingerprint} {site_data.is_preview} {downloads}"


def _pages_to_rewrite(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Every page, if a target or a title has moved, since Sphinx would leave their links stale."""
    domain = domain_of(env)
    domain.forget_places()
    domain.data["shown"] = {docname: _wording_shown(env, docname) for docname in env.found_docs}
    # Sphinx would rewrite a first part with each later one, though its list of them is hidden.
    for (kind, _), docname in domain.places.items():
        if kind == "part":
            env.files_to_rebuild[docname] = set()
    parts = (
        domain.places,
        {docname: title.astext() for docname, title in env.titles.items()},
        env.toctree_includes,
        env.domains.standard_domain.anonlabels,
        env.domains.python_domain.objects,
    )
    outline = hashlib.sha256(repr([sorted(part.items()) for part in parts]).encode()).hexdigest()
    changed, domain.data["outline"] = domain.data["outline"] != outline, outline
    return sorted(env.found_docs) if changed else []


def is_site(builder: Builder) -> bool:
    """Whether pages can have controls and scripts. An EPUB is HTML too, but is a book."""
    return builder.format == "html" and not isinstance(builder, Epub3Builder)


def _fill_in(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    site_data = site_data_of[app.env]
    if not is_site(app.builder):
        for term in doctree.findall(in_language):
            term[:] = [nodes.emphasis("", "", *term.children)]
    _mark_quotations(doctree, site_data.edition.language)
    if is_site(app.builder):
        run_buttons.wrap_runnable(doctree)
    page = Page(site_data, app.builder, docname)
    # Some builders join all the pages in one tree, so a view knows its own.
    sheet_of = cache(lambda name: plain.Sheet(site_data, app.builder, name))
    for node in [*doctree.findall(view), *doctree.findall(inline_view)]:
        kind, name = node["kind"], node["name"]
        kind = "named" if kind == "why" and _stands_alone(node) else kind
        part = Part(kind, name, node["part"]) if "part" in node else None
        if is_site(app.builder):
            node.replace_self(nodes.raw("", page.render(kind, name, part), format="html"))
        elif part and part.number > 1:  # a document has the whole in place of the first part
            node.replace_self(nodes.container())
        else:
            made = plain.nodes_for(sheet_of(node["docname"]), kind, name)
            node.replace_self(made or nodes.container())
    if app.builder.name == "singlehtml":
        _mend_double_anchors(doctree)


def _mend_double_anchors(doctree: nodes.document) -> None:
    """Sphinx links to ``#document-NAME#anchor``, which no browser finds."""
    for link in doctree.findall(nodes.reference):
        if link.get("refuri", "").startswith("#"):
            link["refuri"] = f"#{link['refuri'].rpartition('#')[2]}"


def _stands_alone(node: nodes.Element) -> bool:
    """Whether a mark follows no word, and so would mean nothing without its id."""
    at = node.parent.index(node)
    return at == 0 or node.parent[at - 1].astext()[-1:].isspace()


def _mark_quotations(doctree: nodes.document, language: str) -> None:
    """In prose, words between guillemets are in the book's language."""
    for text in list(doctree.findall(nodes.Text)):
        if "«" in text and isinstance(_holder_of(text), nodes.paragraph):
            parts = enumerate(QUOTATION.split(text))
            marked = [
                in_language(text=spaced(part), language=language) if odd % 2 else nodes.Text(part)
                for odd, part in parts
            ]
            text.parent.replace(text, marked)


def _curl_apostrophes(app: Sphinx, doctree: nodes.document) -> None:
    for text in list(doctree.findall(nodes.Text)):
        if "'" in text and isinstance(_holder_of(text), _PROSE):
            after_markup = re.sub(r"^'s\b", "’s", text)
            text.parent.replace(text, nodes.Text(curly(after_markup)))


def _holder_of(text: nodes.Text) -> nodes.Element:
    """The paragraph or title around any emphasis and links. Code and addresses hold their own."""
    holder = text.parent
    while isinstance(holder, _WITHIN_PROSE) and holder.get("refuri") != text:
        holder = holder.parent
    return holder


def _open_language(writer: HTML5Translator, node: in_language) -> None:
    writer.body.append(writer.starttag(node, "span", "", lang=node["language"]))


def _close_language(writer: HTML5Translator, node: Any) -> None:
    writer.body.append("</span>")


def _add_scripts(app: Sphinx, docname: str, *_: Any) -> None:
    if is_site(app.builder):
        pages = domain_of(app.env).pages
        shown = pages.values() if app.builder.name == "singlehtml" else [pages.get(docname, [])]
        has_table = any(kind == "table" for views in shown for kind, _, _ in views)
        assets.add_scripts(app, site_data_of[app.env], has_table=has_table)


def _copy_assets(app: Sphinx, error: Exception | None) -> None:
    if error is None and is_site(app.builder):
        shown = {kind for views in domain_of(app.env).pages.values() for kind, _, _ in views}
        assets.write(app, site_data_of[app.env], shown)
    elif error is None and isinstance(app.builder, Epub3Builder):
        epub_hooks.mend_plots(app.builder)
