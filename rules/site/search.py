"""Index the site with Pagefind: a record for each clause, term and part of a page."""

import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from docutils import nodes
from markupsafe import Markup
from pagefind.service import get_executable
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

from rules.edition import Citation
from rules.edition.supplements import fold
from rules.site.domain import domain_of
from rules.site.listing import listing_of
from rules.site.material import Material
from rules.site.views import anchor

_RECORD = Markup("""\
<html lang="en"><meta charset="utf-8"><body><p data-pagefind-body>{words}</p>
{meta}</body></html>""")
_META = Markup('<i data-pagefind-meta="{}[title]" title="{}"></i>')


class Record(NamedTuple):
    """`text` and `gloss` are shown; `more` is only searched."""

    href: str
    title: str
    kind: str
    text: str
    language: str = "en"
    gloss: str = ""
    more: str = ""


def searchable(text: str) -> str:
    """Words as the index holds them. The search page folds a query in the same way.

    >>> searchable("l'Impériale de cœur, sums_to")
    'l imperiale de coeur sums to'
    """
    return " ".join(re.findall(r"[^\W_]+", fold(text)))


def write_index(app: Sphinx, material: Material) -> None:
    index = Path(app.outdir, "_static", "pagefind")
    shutil.rmtree(index, ignore_errors=True)
    with TemporaryDirectory() as folder:
        for number, record in enumerate([*_edition_records(app, material), *_page_records(app)]):
            shown = record._asdict()
            words = searchable(f"{record.title} {record.text} {record.gloss} {shown.pop('more')}")
            meta = Markup().join(_META.format(key, value) for key, value in shown.items())
            page = _RECORD.format(words=words, meta=meta)
            Path(folder, f"{number:06}.html").write_text(page, "utf-8")
        command = [str(get_executable()), "--site", folder, "--output-path", str(index)]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise ExtensionError(f"Pagefind could not index the site: {done.stderr.strip()}")
    for unused in [*index.glob("pagefind-*ui.*"), *index.glob("pagefind-highlight.*")]:
        unused.unlink()


def _edition_records(app: Sphinx, material: Material) -> Iterator[Record]:
    edition, places = material.edition, domain_of(app.env).places

    def href(kind: str, name: str) -> str:
        return f"{app.builder.get_target_uri(places[kind, name])}#{anchor(kind, name)}"

    for name, ground in edition.grounds.items():
        if ("ground", name) in places:
            cited = Citation(edition, ground)
            language = edition.language if cited.clause else "en"
            modern = set(cited.normalized.split()) - set(cited.quote.split())
            more = " ".join([*sorted(modern), *(cited.clause.notes if cited.clause else ())])
            where = href("ground", name)
            yield Record(where, name, cited.basis, cited.quote, language, cited.translation, more)
    for term in material.glossary:
        if ("term", term.id) in places:
            forms = " ".join(term.forms)
            yield Record(href("term", term.id), term.term, "glossary", term.meaning, more=forms)
    for rule in material.links.rules:
        if ("function", rule.name) in places:
            prose = " ".join(listing_of(rule).prose)
            yield Record(href("function", rule.name), rule.name, "function", prose)
    for section in edition.sections.values():
        for reading in section.readings:
            if ("reading", reading.id) in places:
                said = " ".join(f"{o.meaning} {o.argument}" for o in reading.options)
                yield Record(href("reading", reading.id), reading.question, "reading", said)


def _page_records(app: Sphinx) -> Iterator[Record]:
    for docname in sorted(app.env.found_docs):
        address, page = app.builder.get_target_uri(docname), app.env.titles[docname].astext()
        for section in app.env.get_doctree(docname).findall(nodes.section):
            title, *parts = (p.astext() for p in section if not isinstance(p, nodes.section))
            text = " ".join(" ".join(parts).split())
            if title == page:
                yield Record(address, page, "page", text)
            elif text:
                yield Record(f"{address}#{section['ids'][0]}", f"{page}: {title}", "page", text)
