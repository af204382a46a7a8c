"""Lay out the Sphinx project for an edition: pages made from its corpus, then its own docs/."""

import codecs
import re
import string
from collections.abc import Container, Iterable
from pathlib import Path

from ocr_fix.folding import fold
from rules.site.content.digests import files_under
from rules.site.content.site_data import SiteData

DEFAULT_PAGES = Path(__file__).parent / "pages"
_PAGE_SUFFIXES = (".md", ".rst")
# Pages come in this order, and any others after them.
_ORDER = [
    *("introduction", "text"),
    *("games", "sections", "play", "sources", "glossary", "findings", "edition", "manual", "api"),
    *("policy", "bibliography", "coverage", "downloads"),
    *("python", "game-authors"),
]


def project_files(site_data: SiteData, own: dict[str, Path] | None = None) -> dict[str, bytes]:
    """Every file of the project, by its path. `own` are the editor's, if not all are wanted."""
    own = own_files(site_data) if own is None else own
    replaced = {docname_of(name) for name in own}
    made = _generated(site_data, replaced)
    for path in files_under(DEFAULT_PAGES):
        made[path.relative_to(DEFAULT_PAGES).as_posix()] = path.read_text("utf-8")
    if not site_data.edition.glossary:
        del made["glossary.md"]
    files = {n: text.encode() for n, text in made.items() if docname_of(n) not in replaced}
    files |= {name: path.read_bytes() for name, path in own.items()}
    _add_contents(files, [docname_of(name) or "" for name in made])
    files["conf.py"] = conf_file(site_data, files.get("conf.py", b""))
    return files


def conf_file(site_data: SiteData, own_settings: bytes) -> bytes:
    """Our settings, and then the editor's, which may change them."""
    return _settings(site_data).encode() + own_settings.removeprefix(codecs.BOM_UTF8)


def own_files(site_data: SiteData) -> dict[str, Path]:
    """Less the editor's pages for sections that are not published, and any edition among them."""
    edition, docs = site_data.edition, site_data.edition.root / "docs"
    withheld = (edition.whole or edition).sections.keys() - edition.sections.keys()
    folders = ("games", "sections", "text", "play", "api")
    pages = {f"{folder}/{name}" for folder in folders for name in withheld}
    found = files_under(docs, skip="_build")
    inner = {path.parents[1] for path in found if path.match("corpus/edition.toml")} - {docs}
    files = {p.relative_to(docs).as_posix(): p for p in found if inner.isdisjoint(p.parents)}
    return {name: path for name, path in files.items() if docname_of(name) not in pages}


def docname_of(path: str) -> str | None:
    return path.rpartition(".")[0] if path.endswith(_PAGE_SUFFIXES) else None


def escaped(words: str) -> str:
    r"""Words that Markdown will leave as they are.

    >>> print(escaped("<b>as\n& roi</b>"))
    \<b\>as \& roi\<\/b\>
    """
    return "".join("\\" * (char in string.punctuation) + char for char in " ".join(words.split()))


def markdown_page(title: str, *parts: str) -> str:
    return "\n\n".join([f"# {escaped(title) or 'Untitled'}", *filter(None, parts)]) + "\n"


def directive(kind: str, name: str = "") -> str:
    return f"~~~{{rulebook:{kind}}} {name}\n~~~"


def _generated(site_data: SiteData, replaced: Container[str | None]) -> dict[str, str]:
    def add_parts(path: str, title: str, kind: str, name: str, lead: str = "") -> None:
        """The first part has the address of the whole. An editor's own page is never cut."""
        parts = site_data.parts(kind, name)
        if len(parts) == 1 or docname_of(path) in replaced:
            pages[path] = markdown_page(title, lead, directive(kind, name))
            return
        views = [directive(kind, f"{name}\n:part: {part.number}") for part in parts]
        pages[path] = markdown_page(title, lead, views[0])
        for number, view in enumerate(views[1:], start=2):
            pages[f"{docname_of(path)}/{number}.md"] = markdown_page(
                f"{title}, part {number}", view
            )

    edition = site_data.edition
    folder = "games" if site_data.games else "sections"
    has_own_text = "text" in replaced or "text/index" in replaced
    pages = {
        "index.md": _home(site_data, folder),
        f"{folder}/index.md": markdown_page(
            folder.capitalize(), directive("sections"), directive("legend")
        ),
        "sources/index.md": markdown_page("Sources", directive("sources")),
    }
    for name, section in edition.sections.items():
        summary = directive("summary", name)
        add_parts(_free(pages, folder, name), section.title, "section", name, summary)
        if section.clauses and not has_own_text:
            pages.setdefault("text/index.md", markdown_page("The text", directive("texts")))
            add_parts(_free(pages, "text", name), f"{section.title}: the text", "text", name)
        if name in site_data.rules:
            title = f"{section.title}: rule functions"
            pages.setdefault("api/index.md", markdown_page("API"))
            pages[_free(pages, "api", name)] = markdown_page(title, directive("functions", name))
    for name in site_data.games:
        pages["play/index.md"] = markdown_page("Play", directive("tables"))
        title = f"Play {site_data.title_of(name)}"
        pages[_free(pages, "play", name)] = markdown_page(title, directive("table", name))
    for name, source in edition.sources.items():
        add_parts(_free(pages, "sources", name), source.title, "source", name)
    for name, printing in site_data.printings.items():
        title = f"{printing.title} (printing {printing.siglum})"
        pages[_free(pages, "sources", name)] = markdown_page(title, directive("printing", name))
    return pages


def _free(pages: dict[str, str], folder: str, name: str) -> str:
    """A plain file name that is not yet taken: a source's folder may be called anything."""
    stem = re.sub(r"[^a-z0-9]+", "-", fold(name)).strip("-") or "page"
    while f"{folder}/{stem}.md" in pages:
        stem += "-1"
    return f"{folder}/{stem}.md"


def _home(site_data: SiteData, folder: str) -> str:
    """It shows the first clause that has both a function and a correction, or the nearest to it."""
    clauses = site_data.edition.clauses
    running = [clause for clause in clauses if site_data.functions(clause)]
    shown = next(filter(site_data.corrections, running), None) or next(iter(running), None)
    return markdown_page(
        site_data.edition.title,
        "An annotated edition that runs. Each clause stands beside the function that carries it "
        "out, and every correction to the scan is shown."
        if shown
        else "An annotated edition. Every correction to the scan is shown.",
        directive("chain", shown.id) if shown else "",
        f"## {folder.capitalize()}",
        directive("sections"),
    )


def _add_contents(files: dict[str, bytes], generated: list[str]) -> None:
    """Give each folder an index that lists its pages, unless its author has listed them."""
    paths = {docname: path for path in files if (docname := docname_of(path))}
    children: dict[str, dict[str, None]] = {}
    for docname in paths:
        while docname != "index":
            folder = docname.removesuffix("/index").rpartition("/")[0]
            parent = folder if folder in paths else f"{folder}/index".lstrip("/")
            children.setdefault(parent, {})[docname] = None
            docname = parent
    ranks = {docname: rank for rank, docname in enumerate(generated)}
    for parent, below in children.items():
        title = parent.removesuffix("/index").rpartition("/")[2].replace("-", " ").capitalize()
        path = paths.get(parent, f"{parent}.md")
        text = files.get(path, markdown_page(title).encode())
        if b"toctree" not in text or parent == "index":
            has_list = re.search(rb"rulebook:(sections|sources|tables|texts)|\n:part: ", text)
            hidden = parent == "index" or has_list
            listed = _in_order(below, ranks)
            files[path] = text + toctree(path, listed, bool(hidden)).encode()


def _in_order(docnames: Iterable[str], ranks: dict[str, int]) -> list[str]:
    def key(docname: str) -> tuple[int, int, str]:
        folder, _, name = docname.removesuffix("/index").rpartition("/")
        is_named = name in _ORDER and folder not in ("games", "sections", "sources", "text")
        rank = ranks.get(docname, len(ranks))
        return _ORDER.index(name) if is_named else len(_ORDER), rank, docname

    return sorted(docnames, key=key)


def toctree(path: str, docnames: list[str], hidden: bool) -> str:
    lines = [":maxdepth: 1", *[":hidden:"] * hidden, "", *(f"/{name}" for name in docnames)]
    if path.endswith(".rst"):
        return "\n\n.. toctree::\n" + "".join(f"   {line}\n" for line in lines)
    return "\n\n~~~{toctree}\n" + "\n".join(lines) + "\n~~~\n"


def _settings(site_data: SiteData) -> str:
    edition = site_data.edition
    settings = {
        "project": edition.title,
        "version": edition.version,
        "release": edition.version,
        "extensions": ["myst_parser", "sphinx.ext.autodoc", "rules.site", "rules.site.theming"],
        "rulebook_edition": str(edition.root),
        "html_theme": "rulebook",
        "html_baseurl": edition.url,
        "html_copy_source": False,
        "html_use_index": False,
        "html_domain_indices": False,
        "html_permalinks_icon": "¶",
        "smartquotes": False,
        "highlight_language": "text",
        "default_role": "code",
        "myst_enable_extensions": ["colon_fence", "deflist", "attrs_block"],
        "myst_heading_anchors": 4,
        "autodoc_member_order": "bysource",
    }
    return "".join(f"{name} = {value!r}\n" for name, value in settings.items())
