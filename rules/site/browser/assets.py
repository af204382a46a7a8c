"""The files that pages need beside them: styles, scripts, cards, exports, and Python itself."""

import json
import shutil
from collections.abc import Set
from functools import cache
from pathlib import Path
from urllib.parse import quote

from sphinx.application import Sphinx
from sphinx.util import logging

from ocr_fix import review
from ocr_fix.review.import_map import embedded_modules
from rules import style
from rules.edition.export import SUFFIXES, export
from rules.edition.facsimile.all_pages import facsimile_faults
from rules.edition.load import PACKAGE
from rules.site.browser import npm
from rules.site.browser.bundle import archive
from rules.site.content.page_images import copy_images
from rules.site.content.site_data import SiteData
from rules.site.directives.domain import domain_of
from rules.site.directives.views import anchor

logger = logging.getLogger(__name__)

STATIC = "_static/rulebook"
DOWNLOADS = {format: f"downloads/edition{suffix}" for format, suffix in SUFFIXES.items()}
GROUNDS = "grounds.json"
"""The address of each ground, from this file. Every table shares it."""

PYODIDE_VERSION = "314.0.8"
PUBLIC_PYODIDE = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
_RUNNING_VIEWS = {"section", "clause", "chain", "functions", "table"}
_PRINTED_VIEWS = {"section", "clause", "chain", "source", "downloads"}
_CARD_VIEWS = {"drawing", "table", "tables", "sections"}
_TABLE_SCRIPTS = "felt gestures guide keeping motion pressing requests settings sharing table"
_IMAGING = "#review/imaging.js"
_TABLE_MODULES = tuple(f"#site/{name}.js" for name in _TABLE_SCRIPTS.split())
# A page that is opened from the disk may load a classic script, but not a module or an import map.
_ADD_IMPORT_MAP = """\
document.currentScript.after(Object.assign(document.createElement("script"), {
  type: "importmap",
  text: JSON.stringify({imports: {"#static/": new URL("..", document.currentScript.src), ...%s}}),
}));
"""


def register(app: Sphinx, site_data: SiteData) -> None:
    folders = (style.FOLDER / "views", PACKAGE / "site" / "static")
    app.config.html_static_path = [*app.config.html_static_path, *map(str, folders)]
    for name in ("text.css", "variants.css", "code.css", "table.css", "places.css", "verdict.css"):
        app.add_css_file(f"rulebook/{name}")
    modules = embedded_modules(Path(__file__).with_name("scripts"), "#site/")
    if site_data.illustrated:
        app.add_css_file("rulebook/printed.css")
        modules[_IMAGING] = embedded_modules(Path(review.__file__).parent, "#review/")[_IMAGING]
    else:
        del modules["#site/printed.js"]
    # They are written before the pages, which give their checksums in their addresses.
    Path(app.outdir, STATIC).mkdir(parents=True, exist_ok=True)
    for name, left_out in ("modules.js", _TABLE_MODULES), ("table-modules.js", ()):
        kept = {key: url for key, url in modules.items() if key not in left_out}
        Path(app.outdir, STATIC, name).write_text(_ADD_IMPORT_MAP % json.dumps(kept), "utf-8")


def add_scripts(app: Sphinx, site_data: SiteData, *, has_table: bool) -> None:
    """To the page in hand. Most pages have no table, and are spared its scripts."""
    app.add_js_file("rulebook/table-modules.js" if has_table else "rulebook/modules.js")
    scripts = ["reading.js", "layers.js", "examples.js", "specimen.js"]
    for name in scripts + ["table.js"] * has_table + ["printed.js"] * bool(site_data.illustrated):
        app.add_js_file(None, type="module", body=f'import "#site/{name}";')


def write(app: Sphinx, site_data: SiteData, shown: Set[str]) -> None:
    """Write what the views that are `shown` need."""
    folder, edition = Path(app.outdir, STATIC), site_data.edition
    made: dict[str, str | bytes] = {}
    if "transcript" in shown or (shown & _RUNNING_VIEWS and site_data.links.rules):
        pyodide = app.config.rulebook_pyodide or _copy_pyodide(folder / "pyodide")
        made["python.json"] = json.dumps({"format": 1, "pyodide": pyodide.rstrip("/") + "/"})
        made["python.zip"] = archive(edition)
    has_examples = edition.examples and shown & {"section", "clause"}
    if has_examples:
        from rules.site.content.specimens import specimen_files

        made |= specimen_files(site_data)
    if has_examples or (shown & _CARD_VIEWS and site_data.games):
        from rules.site.browser.card_drawings import pictures

        made |= {f"cards/{name}.svg": picture for name, picture in pictures().items()}
        made |= {f"looks/{name}.css": css for name, css in site_data.style_sheets.items()}
    if "table" in shown:
        made[GROUNDS] = json.dumps(_ground_addresses(app), ensure_ascii=False)
    made |= _anchor_files(app, site_data)
    shutil.rmtree(folder / "downloads", ignore_errors=True)  # an earlier build's may be out of date
    copy_images(edition, site_data.illustrated if shown & _PRINTED_VIEWS else {}, folder)
    has_downloads = "downloads" in shown and not site_data.is_preview
    if has_downloads and not (edition.faults or any(facsimile_faults(edition))):
        made |= {path: export(edition, format) for format, path in DOWNLOADS.items()}
        made |= {book.path: book.content for book in site_data.books}
    for name, content in made.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def _ground_addresses(app: Sphinx) -> dict[str, str]:
    root = "../" * len(Path(STATIC).parts)
    return {
        name: f"{root}{app.builder.get_target_uri(docname).partition('#')[0]}#{quote(name)}"
        for (kind, name), docname in sorted(domain_of(app.env).places.items())
        if kind == "ground"
    }


def _anchor_files(app: Sphinx, site_data: SiteData) -> dict[str, str]:
    """For each section or source that is shown in parts, the anchors of each part."""
    domain, edition = domain_of(app.env), site_data.edition

    def anchors_on(docname: str) -> list[str]:
        targets = [target for _, _, shown in domain.pages.get(docname, ()) for target in shown]
        grounds = (edition.grounds.get(name) for kind, name in targets if kind == "ground")
        former = [old for ground in grounds if ground for old in ground.formerly]
        return [*filter(None, (anchor(*target) for target in targets)), *former]

    files = {}
    for kind, names in ("section", edition.sections), ("source", edition.sources):
        for parts in (site_data.parts(kind, name) for name in names):
            pages = [domain.places.get(("part", str(part)), "") for part in parts]
            if any(pages):
                files[parts[0].anchors_file] = json.dumps([*map(anchors_on, pages)])
    return files


def pyodide_notice(site: Path) -> str:
    """What to tell the builder of a site that depends on the public copy; otherwise nothing."""
    settings = site / STATIC / "python.json"
    is_public = settings.is_file() and PUBLIC_PYODIDE in settings.read_text()
    return why if is_public and isinstance(why := _local_pyodide(), str) else ""


@cache
def _local_pyodide() -> list[Path] | str:
    """Pyodide's files, or else a sentence that says why the public copy is used."""
    try:
        return npm.package_files("pyodide", PYODIDE_VERSION, _PYODIDE_FILES)
    except npm.Unavailable as error:
        return f"Since {error}, examples will load Pyodide from {PUBLIC_PYODIDE}"


def _copy_pyodide(folder: Path) -> str:
    """Returns its address, as seen from the worker."""
    files = _local_pyodide()
    if isinstance(files, str):
        logger.info(files)
        return PUBLIC_PYODIDE
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copyfile(file, folder / file.name)
    notice = f"Pyodide {PYODIDE_VERSION}, unchanged, under the Mozilla Public License 2.0.\n"
    (folder / "NOTICE.txt").write_text(notice + "Source: https://github.com/pyodide/pyodide\n")
    return f"{folder.name}/"
