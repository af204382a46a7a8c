"""Run Sphinx over an edition, with warnings as errors."""

import hashlib
import io
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from sphinx.application import Sphinx
from sphinx.errors import SphinxError
from sphinx.util.docutils import docutils_namespace, patch_docutils

import ocr_fix
from ocr_fix.saving import Saver
from rules.edition.faults import EditionError, shown
from rules.edition.file_stamps import stamps_of
from rules.edition.load import PACKAGE
from rules.site.builder import site_folder
from rules.site.builder.checksums import checksums_under
from rules.site.builder.sphinx_project import docname_of, own_files, project_files
from rules.site.content.digests import digest, files_under, modernizing_files
from rules.site.content.site_data import SiteData
from rules.site.directives.domain import domain_of, prepared

_FOLDERS = ("source", "html", "doctrees")
_NEEDS = "doctrees/needs.txt"
_COLOUR = re.compile(r"\x1b\[[\d;]*m")


class BuildFailed(Exception):
    """Sphinx had warnings, which are the message. The folder of the site was not touched."""


def fingerprint(site_data: SiteData) -> str:
    return site_data.fingerprint + digest(own_files(site_data).values())


@cache
def toolkit_digest() -> str:
    """Of the programs that make a site."""
    versions = sorted(
        {path.name for folder in sys.path for path in Path(folder).glob("*.dist-info")}
    )
    own = files_under(Path(ocr_fix.__file__).parent, skip="languages")
    own += [*files_under(PACKAGE, skip="bundled"), *modernizing_files()]
    return digest(own) + hashlib.sha256(ascii([sys.version, versions]).encode()).hexdigest()[:16]


def build_site(
    site_data: SiteData,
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
    site_folder.refuse_unless_free(out, site_data.edition, overwrite=saver.overwrite)
    built_from = fingerprint(site_data)
    with TemporaryDirectory(prefix="rulebook-") as scratch:
        work = (cache or Path(scratch)).resolve() / "rulebook-build"
        site_folder.refuse_among_sources(work, site_data.edition)
        if work.is_relative_to(out.resolve()):
            raise EditionError(
                f"{shown(work)} would be published with the site; give --cache a folder outside it"
            )
        with _sound_cache(site_data, work) if cache else nullcontext():
            pages = _update(site_data, work, jobs)
        is_final = _is_as_loaded(site_data) and not site_data.is_preview
        site_folder.publish(work / "html", out, built_from if is_final else "", saver)
    return pages


def _update(site_data: SiteData, work: Path, jobs: int) -> int:
    def needs() -> set[bytes]:
        return set((work / _NEEDS).read_bytes().splitlines()) if (work / _NEEDS).exists() else set()

    stage(project_files(site_data), work)
    earlier = needs()
    pages = run_sphinx(site_data, work, jobs)
    if earlier - needs():  # Sphinx would leave an image in its output that no page now shows
        _clear(work)
        return _update(site_data, work, jobs)
    return pages


def _is_as_loaded(site_data: SiteData) -> bool:
    """If not, the digests may be of newer files than the pages were made from."""
    return stamps_of(site_data.edition.root) == site_data.edition.stamps


@contextmanager
def _sound_cache(site_data: SiteData, work: Path) -> Iterator[None]:
    """Start afresh, unless the folder is just as a build that succeeded left it.

    Sphinx would crash on a damaged pickle and publish a damaged page. After a failed build it
    would not read the pages again, and so would not repeat its warnings. It also leaves behind
    files that are no longer made, so only pages and the wording of clauses may have changed.
    """
    others = (path for name, path in own_files(site_data).items() if not docname_of(name))
    seal, basis = work / "checksum", (site_data.frame + digest(others) + toolkit_digest()).encode()
    if not seal.is_file() or seal.read_bytes() != basis + _checksum(work):
        _clear(work)
    seal.unlink(missing_ok=True)
    yield
    if _is_as_loaded(site_data):
        seal.write_bytes(basis + _checksum(work))


def _checksum(work: Path) -> bytes:
    listed = [checksums_under(work / name) for name in _FOLDERS]
    return hashlib.sha256(ascii(listed).encode()).hexdigest().encode()


def _clear(work: Path) -> None:
    for path in (work / name for name in _FOLDERS):
        if path.is_dir():
            shutil.rmtree(path)
        path.unlink(missing_ok=True)


def stage(files: dict[str, bytes], work: Path) -> None:
    source = work / "source"
    earlier = {p.relative_to(source).as_posix() for p in source.rglob("*") if p.is_file()}
    if earlier - set(files):
        _clear(work)  # Sphinx never takes a page out of its output
    for name, content in files.items():
        path = source / name
        if not path.is_file() or path.read_bytes() != content:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)


def run_sphinx(site_data: SiteData, work: Path, jobs: int = 1, builder: str = "html") -> int:
    """Build what is staged, into a folder named for the builder. Returns how many pages it has."""
    source, warnings = work / "source", io.StringIO()
    earlier = prepared.set(site_data)
    try:
        with patch_docutils(source), docutils_namespace():
            folders = source, source, work / builder, work / "doctrees"
            app = Sphinx(*folders, builder, status=None, warning=warnings, parallel=jobs)
            app.build()
    except SphinxError as error:
        warnings.write(f"{error}\n")
    finally:
        prepared.reset(earlier)
    if told := _COLOUR.sub("", warnings.getvalue()).strip():
        raise BuildFailed(told.replace(str(source), str(shown(site_data.edition.root / "docs"))))
    views = {kind for shown in domain_of(app.env).pages.values() for kind, _, _ in shown}
    needs = map(ascii, [*views, *map(str, [*app.env.images, *app.env.dlfiles])])
    (work / _NEEDS).write_text("\n".join(needs))
    return len(app.env.found_docs)
