"""Run Sphinx over an edition, with warnings as errors."""

import io
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from sphinx.application import Sphinx
from sphinx.errors import SphinxError
from sphinx.util.docutils import docutils_namespace, patch_docutils

from ocr_fix.saving import Saver
from rules.edition.faults import shown
from rules.site import output
from rules.site.material import Material, digest
from rules.site.staging import own_files, project_files

_COLOUR = re.compile(r"\x1b\[[\d;]*m")


class BuildFailed(Exception):
    """Sphinx had warnings, which are the message. The folder of the site was not touched."""


def fingerprint(material: Material) -> str:
    return material.fingerprint + digest(own_files(material).values())


def build_site(
    material: Material,
    out: Path,
    *,
    cache: Path | None = None,
    jobs: int = 1,
    saver: Saver | None = None,
) -> int:
    """Write the site, and return how many pages it has.

    With a `cache`, the Sphinx project is kept in it and the next build is incremental.
    """
    saver = saver or Saver(print)
    output.refuse_unless_free(out, material.edition, overwrite=saver.overwrite)
    built_from = fingerprint(material)
    with TemporaryDirectory(prefix="rulebook-") as scratch:
        work = (cache or Path(scratch)).resolve() / "rulebook-build"
        output.refuse_among_sources(work, material.edition)
        _stage(project_files(material), work)
        try:
            pages = _run_sphinx(material, work, jobs)
        except BaseException:
            # Sphinx would not read the pages again, and so would not repeat its warnings.
            shutil.rmtree(work / "doctrees", ignore_errors=True)
            raise
        output.publish(work / "html", out, built_from, saver)
    return pages


def _stage(files: dict[str, bytes], work: Path) -> None:
    source = work / "source"
    earlier = {p.relative_to(source).as_posix() for p in source.rglob("*") if p.is_file()}
    if earlier - set(files):
        shutil.rmtree(work)  # Sphinx never takes a page out of its output
    for name, content in files.items():
        path = source / name
        if not path.is_file() or path.read_bytes() != content:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)


def _run_sphinx(material: Material, work: Path, jobs: int) -> int:
    source, warnings = work / "source", io.StringIO()
    try:
        with patch_docutils(source), docutils_namespace():
            folders = source, source, work / "html", work / "doctrees"
            app = Sphinx(*folders, "html", status=None, warning=warnings, parallel=jobs)
            app.build()
    except SphinxError as error:
        warnings.write(f"{error}\n")
    if told := _COLOUR.sub("", warnings.getvalue()).strip():
        raise BuildFailed(told.replace(str(source), str(shown(material.edition.root / "docs"))))
    return len(app.env.found_docs)
