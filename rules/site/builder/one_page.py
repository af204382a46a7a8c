"""Write only the page that shows one clause. A long book makes it little slower."""

import io
import re
import shutil
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from rules.edition import Clause, Edition, EditionError
from rules.edition.publication import section_alone
from rules.site.browser import assets
from rules.site.builder.sphinx_project import docname_of, own_files, project_files
from rules.site.builder.sphinx_run import stage
from rules.site.content.site_data import SiteData
from rules.site.directives.domain import domain_of, prepared

_STYLE = """\
/* A preview has no search, and runs no examples. */
.masthead [role="search"], .rb-run { display: none !important; }
"""


class WrittenPage(NamedTuple):
    """Its path in the folder `html`, and the ids of all that it shows."""

    path: str
    grounds: list[str]


def write_page(edition: Edition, clause: Clause, work: Path) -> WrittenPage:
    """Into `work`/html. Sphinx's warnings are passed over, since most other pages are missing."""
    site_data = SiteData(section_alone(edition, clause.section))
    site_data.is_preview = True
    site_data.frame = site_data.fingerprint = ""  # slow to work out, and no page is used again
    source, doctrees = work / "project" / "source", work / "project" / "doctrees"
    shutil.rmtree(work / "project", ignore_errors=True)
    stage(project_files(site_data, _own_files_for(site_data, clause)), source.parent)
    earlier = prepared.set(site_data)
    try:
        with patch_docutils(source), docutils_namespace():
            folders = source, source, work / "html", doctrees
            app = Sphinx(*folders, "html", status=None, warning=io.StringIO())
            return _write(app, site_data, clause)
    finally:
        prepared.reset(earlier)


def _own_files_for(site_data: SiteData, clause: Clause) -> dict[str, Path]:
    """Of the editor's pages, only those that show the clause, or stand in place of its section."""
    shows = re.compile(rf"rulebook:(section|clause)\W+({clause.section}|{clause.id})\s".encode())
    return {
        name: path
        for name, path in own_files(site_data).items()
        if not docname_of(name) or path.stem == clause.section or shows.search(path.read_bytes())
    }


def _write(app: Sphinx, site_data: SiteData, clause: Clause) -> WrittenPage:
    app.builder.read()
    domain = domain_of(app.env)
    if not (docname := domain.places.get(("ground", clause.id))):
        raise EditionError(f"Your own page for {clause.section} in docs/ leaves this clause out.")
    app.env.files_to_rebuild.clear()  # or each page that lists this one would be written too
    app.add_css_file("preview.css")
    app.builder.build([docname], method="specific")
    views = domain.pages[docname]
    Path(app.outdir, "_static", "preview.css").write_text(_STYLE)
    site_data.links = replace(site_data.links, rules=[])  # so that no Python is packed to run them
    assets.write(app, site_data, {kind for kind, _, _ in views})
    grounds = [name for _, _, targets in views for kind, name in targets if kind == "ground"]
    return WrittenPage(app.builder.get_target_uri(docname), grounds)
