"""Choose a book's pages from the editor's own, and make the rest."""

import re
from collections.abc import Iterator
from pathlib import Path
from uuid import NAMESPACE_URL, uuid5

from rules.site.builder.sphinx_project import (
    DEFAULT_PAGES,
    conf_file,
    directive,
    docname_of,
    escaped,
    markdown_page,
    own_files,
    toctree,
)
from rules.site.content.site_data import SiteData
from rules.site.plain.page_nodes import printable

_KEY = Path(__file__).with_name("key.md")
_ONLY_ON_THE_SITE = ("edition/index", "edition/coverage", "edition/downloads")

_Page = tuple[str, bytes]


def book_files(site_data: SiteData, game: str | None) -> dict[str, bytes]:
    """Every file of the Sphinx project, by its path."""
    files = {name: path.read_bytes() for name, path in own_files(site_data).items()}
    written = {name: (path, text) for path, text in files.items() if (name := docname_of(path))}
    pages = dict(_whole(site_data, written) if game is None else _booklet(site_data, written, game))
    title = site_data.edition.title if game is None else site_data.edition.sections[game].title
    contents = toctree("index.md", [docname_of(path) or "" for path in pages], hidden=True)
    pages["index.md"] = (_title_page(site_data, title, game) + contents).encode()
    settings = conf_file(site_data, files.get("conf.py", b""))
    pages["conf.py"] = settings + b"\n" + _settings(site_data, title, game).encode()
    return {path: text for path, text in files.items() if not docname_of(path)} | pages


def _made(name: str, title: str, *parts: str) -> _Page:
    return f"{name}.md", printable(markdown_page(title, *parts)).encode()


def _whole(site_data: SiteData, written: dict[str, _Page]) -> Iterator[_Page]:
    edition = site_data.edition
    policy = "edition/policy.md"
    yield from (written[name] for name in ("introduction", "text") if name in written)
    yield written.get("edition/policy") or (policy, (DEFAULT_PAGES / policy).read_bytes())
    for docname, page in written.items():
        is_last = docname == "edition/bibliography"
        if docname.startswith("edition/") and docname not in _ONLY_ON_THE_SITE and not is_last:
            yield page
    if edition.sources:
        yield _made("sources/index", "Sources", directive("sources"))
    yield "book/key.md", _KEY.read_bytes()
    for name in edition.sections:
        yield from _section(site_data, written, name)
    if edition.glossary:
        yield written.get("glossary") or _made("glossary", "Glossary", directive("glossary"))
    if edition.works:
        listed = _made("edition/bibliography", "Bibliography", directive("bibliography"))
        yield written.get("edition/bibliography", listed)
    if edition.grounds:
        yield _made("book/ids", "Index of ids", directive("ids"))


def _section(site_data: SiteData, written: dict[str, _Page], name: str) -> Iterator[_Page]:
    """The editor's page for it, if there is one; and its text, if that page does not show it."""
    own = written.get(f"games/{name}") or written.get(f"sections/{name}")
    own = None if name == "index" else own
    if own:
        yield own
    if not own or not re.search(
        rf"rulebook:section(\}}|::) +{re.escape(name)}\s".encode(), own[1] + b"\n"
    ):
        views = directive("summary", name), directive("section", name)
        # Under the site's name, if that is free, so that links from the editor's pages arrive.
        folder = (
            "book/text" if own or name == "index" else "games" if site_data.games else "sections"
        )
        yield _made(f"{folder}/{name}", site_data.edition.sections[name].title, *views)


def _booklet(site_data: SiteData, written: dict[str, _Page], game: str) -> Iterator[_Page]:
    """A game's page, and whatever it or the game's functions cite from other sections."""
    edition = site_data.edition
    pages = list(_section(site_data, written, game))
    yield from pages
    prose = b" ".join(text for _, text in pages).decode(errors="replace")
    cited = set(map(edition.present_id, re.findall(r"[a-z0-9-]+\.[a-z0-9-]+", prose)))
    cited |= {name for rule in site_data.rules.get(game, ()) for name in rule.grounds}
    borrowed = [g for g in edition.grounds.values() if g.id in cited and g.section != game]
    if borrowed:
        views = (directive("clause", ground.id) for ground in borrowed)
        yield _made("book/borrowed", "Rules from other sections", *views)
    section = edition.sections[game]
    shown = [*section.clauses, *section.supplements, *borrowed]
    if any(next(site_data.terms_in(text), None) for text in (prose, *(g.text for g in shown))):
        yield _made("glossary", "Glossary", directive("glossary"))
    yield _made("book/sources", "Sources", directive("legend"), directive("bibliography"))


def _title_page(site_data: SiteData, title: str, game: str | None) -> str:
    edition = site_data.edition
    lines = [
        game and f"A player’s booklet, from {edition.title}",
        edition.editor and f"Edited by {edition.editor}",
        f"Version {edition.version}" + (f", {edition.year}" if edition.year else ""),
        edition.provenance,
        edition.url,
    ]
    parts = (f"{{.rb-imprint}}\n{escaped(line)}" for line in lines if line)
    return printable(markdown_page(title, *parts))


def _settings(site_data: SiteData, title: str, game: str | None) -> str:
    edition = site_data.edition
    identity = uuid5(NAMESPACE_URL, ascii([edition.url, edition.title, edition.version, game]))
    settings = {
        "project": printable(title),
        "root_doc": "index",
        "rulebook_for_players": game is not None,
        # A link to a page that only the site has becomes plain words.
        "suppress_warnings": ["myst.xref_missing", "ref", "toc", "download"],
        "html_baseurl": "",
        "html_show_copyright": False,
        "html_show_sphinx": False,
        "epub_basename": "book",
        "epub_author": printable(edition.editor) or "Editor not named",
        "epub_publisher": printable(edition.editor) or "Publisher not named",
        "epub_description": printable(f"Version {edition.version}. {edition.provenance}"),
        # Sphinx gives one as the identifier in one file, and the other in another.
        "epub_identifier": f"edition-{identity}",
        "epub_uid": f"edition-{identity}",
        "epub_show_urls": "no",
        "epub_theme_options": {"relbar1": False, "footer": False},
        "epub_tocdup": False,
        "epub_use_index": False,
    }
    lines = [f"{name} = {value!r}" for name, value in settings.items()]
    lines.append("epub_copyright = globals().get('copyright') or 'Not stated'")
    return "\n".join([*lines, "extensions = [*extensions, 'rules.site.book.extension']\n"])
