"""Index the site with Pagefind: a record for each clause, term and part of a page."""

import hashlib
import json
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

from ocr_fix.folding import folded_words
from rules.edition import Citation
from rules.edition.notes import plain_notes
from rules.site.builder.sphinx_run import toolkit_digest
from rules.site.content.code_listing import listing_of
from rules.site.content.site_data import SiteData
from rules.site.directives.domain import domain_of
from rules.site.directives.views import anchor
from rules.site.live.html_parts import curly

_RECORD = Markup("""\
<html lang="en"><meta charset="utf-8"><body><p data-pagefind-body>{words}</p>
<i data-pagefind-meta="record[title]" title="{shown}"></i>{names}
<i data-pagefind-filter="rank[title]" title="{rank}"></i></body></html>""")
_PART = 1200
"""How many records are indexed together. Each part costs a reader a few more requests."""
_NAME = Markup('<i data-pagefind-filter="name[title]" title="{}"></i>')
_RANKS = {"game": 1, "section": 1, "glossary": 1, "text": 1, "page": 3}
"""What comes first among the results. Any other kind is of rank 2."""


class Record(NamedTuple):
    """`text` and `gloss` are shown; a labelled text of `others` is shown only if it has the hit.

    A search for its title or for one of its `aliases` puts a record first.
    """

    href: str
    title: str
    kind: str
    text: str
    language: str = "en"
    gloss: str = ""
    others: tuple[tuple[str, str], ...] = ()
    aliases: tuple[str, ...] = ()


def searchable(text: str) -> str:
    """Words as the index holds them."""
    return " ".join(folded_words(text))


def write_index(app: Sphinx, site_data: SiteData) -> None:
    """A whole book's is in several parts, and a part is made again only if it has changed."""
    index, stored = Path(app.outdir, "_static", "pagefind"), Path(app.doctreedir, "search.txt")
    records = [*_edition_records(app, site_data), *_page_records(app, site_data)]
    parts = [records[at : at + _PART] for at in range(0, len(records), _PART)]
    digests = [hashlib.sha256(f"{toolkit_digest()}{x!a}".encode()).hexdigest() for x in parts]
    earlier = stored.read_text().split() if stored.is_file() and index.is_dir() else []
    stored.unlink(missing_ok=True)
    if len(earlier) != len(parts):
        shutil.rmtree(index, ignore_errors=True)
    for number, part in enumerate(parts):
        folder = index / str(number)
        if not folder.is_dir() or earlier[number] != digests[number]:
            _index(part, folder)
    (index / "parts.json").write_text(json.dumps(len(parts)))
    stored.write_text("\n".join(digests))


def _index(records: list[Record], index: Path) -> None:
    shutil.rmtree(index, ignore_errors=True)
    with TemporaryDirectory() as folder:
        for number, record in enumerate(records):
            Path(folder, f"{number:06}.html").write_text(_page_for(record), "utf-8")
        command = [str(get_executable()), "--site", folder, "--output-path", str(index)]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise ExtensionError(f"Pagefind could not index the site: {done.stderr.strip()}")
    for unused in [*index.glob("pagefind-*ui.*"), *index.glob("pagefind-highlight.*")]:
        unused.unlink()


def _page_for(record: Record) -> Markup:
    words = searchable(f"{record.title} {record.text} {record.gloss}").split()
    unseen = [*record.aliases, *(text for _, text in record.others)]
    # Each of these counts once, or a clause's three layers would treble its weight.
    more = set(searchable(" ".join(unseen)).split()) - set(words)
    names = {searchable(name) for name in (record.title, *record.aliases)} - {""}
    shown = {field: value for field, value in record._asdict().items() if field != "aliases"}
    shown |= {field: curly(shown[field]) for field in ("title", "text", "gloss")}
    return _RECORD.format(
        words=" ".join([*words, *sorted(more)]),
        rank=_RANKS.get(record.kind, 2),
        shown=json.dumps(shown, ensure_ascii=False),
        names=Markup().join(map(_NAME.format, sorted(names))),
    )


def _other_texts(site_data: SiteData, cited: Citation) -> tuple[tuple[str, str], ...]:
    if not (clause := cited.clause):
        return ()
    scanned = "".join(segment.scanned for segment in site_data.segments(clause))
    layers = [("As scanned", scanned), ("Normalized", cited.normalized)]
    differing = [(label, text) for label, text in layers if text != cited.quote]
    return (*differing, *(("Note", note) for note in plain_notes(clause)))


def _edition_records(app: Sphinx, site_data: SiteData) -> Iterator[Record]:
    edition, places = site_data.edition, domain_of(app.env).places

    def href(kind: str, name: str) -> str:
        return f"{app.builder.get_target_uri(places[kind, name])}#{anchor(kind, name)}"

    for name, ground in edition.grounds.items():
        if ("ground", name) in places:
            cited = Citation(edition, ground)
            language = cited.clause.language if cited.clause else "en"
            where, others = href("ground", name), _other_texts(site_data, cited)
            yield Record(where, name, cited.basis, cited.quote, language, cited.translation, others)
    for term in site_data.glossary:
        if ("term", term.id) in places:
            entry = Record(href("term", term.id), term.term, "glossary", term.meaning)
            yield entry._replace(others=(("Also", ", ".join(term.forms)),), aliases=term.forms)
    for rule in site_data.links.rules:
        if ("function", rule.name) in places:
            prose = " ".join(listing_of(rule).prose)
            where, short = href("function", rule.name), rule.function.__name__
            yield Record(where, rule.name, "function", prose, aliases=(short,))
    for section in edition.sections.values():
        for reading in section.readings:
            if ("reading", reading.id) in places:
                said = " ".join(f"{o.meaning} {o.argument}" for o in reading.options)
                yield Record(href("reading", reading.id), reading.question, "reading", said)


def _page_records(app: Sphinx, site_data: SiteData) -> Iterator[Record]:
    places, sections = domain_of(app.env).places, site_data.edition.sections
    shown_on = {places.get(("section", name)): section for name, section in sections.items()}
    for docname in sorted(app.env.found_docs):
        address, page = app.builder.get_target_uri(docname), app.env.titles[docname].astext()
        for number, part in enumerate(app.env.get_doctree(docname).findall(nodes.section)):
            title, *blocks = (p.astext() for p in part if not isinstance(p, nodes.section))
            text = " ".join(" ".join(blocks).split())
            if number == 0 and (section := shown_on.get(docname)):
                kind = "game" if section.id in site_data.games else "section"
                text = f"{section.summary} {text}".strip()
                yield Record(address, page, kind, text, aliases=(section.id, section.title))
            elif number == 0:
                yield Record(address, page, "page", text)
            elif text:
                yield Record(f"{address}#{part['ids'][0]}", f"{page}: {title}", "page", text)
