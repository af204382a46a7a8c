"""python.zip: what a browser needs to run an edition, and nothing private that lies beside it."""

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

import ocr_fix
from rules.edition import Edition, bundled_edition
from rules.edition.load import BUNDLED_ROOT, DEFAULT_RULES, PACKAGE
from rules.edition.toml_reader import STRING_OR_COMMENT
from rules.site.browser.published_corpus import published_corpus
from rules.site.content.digests import files_under, modernizing_files
from rules.site.content.imported_modules import imported_files
from rules.site.content.site_data import SiteData


def archive(edition: Edition) -> bytes:
    """The same bytes for the same files, whenever they were saved."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as packed:
        files = {name: _published(path) for name, path in _files_to_run(edition)}
        for path, content in published_corpus(edition) if edition.whole else ():
            files[_place_of(path, edition)] = content
        for name, content in sorted(files.items()):
            packed.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def left_out(site_data: SiteData) -> list[Path]:
    """The files in the edition's packages that the site does not publish."""
    edition = site_data.edition
    modules = imported_files(edition)
    packages = {edition.root / path.relative_to(edition.root).parts[0] for path in modules}
    sheets = (file for files in site_data.style_files.values() for file in files)
    published = {*modules, *edition.data, *sheets}
    return [path for top in sorted(packages) for path in files_under(top) if path not in published]


def without_comments(toml: str) -> str:
    r"""Each line stays at its number.

    >>> without_comments('# Doubt: a word\ntext = "No. #2"  # ask B.\n')
    '\ntext = "No. #2"  \n'
    """

    def kept(found: re.Match[str]) -> str:
        return "" if found[0].startswith("#") else found[0]

    return STRING_OR_COMMENT.sub(kept, toml)


def _published(path: Path) -> bytes:
    if path.suffix.lower() != ".toml":
        return path.read_bytes()
    return without_comments(path.read_bytes().decode("latin-1")).encode("latin-1")


def _files_to_run(edition: Edition) -> Iterator[tuple[str, Path]]:
    """The packages as a wheel lays them out, less what a browser has no use for."""
    corrector = Path(ocr_fix.__file__).parent
    code = [*PACKAGE.glob("[!.]*.py"), PACKAGE / "site/__init__.py", *corrector.glob("[!.]*.py")]
    for part in ("edition", "table", "games", "study", "site/live"):
        code += [path for path in files_under(PACKAGE / part) if path.suffix == ".py"]
    for path in [*code, DEFAULT_RULES, *modernizing_files()]:
        package = PACKAGE if path.is_relative_to(PACKAGE) else corrector
        yield f"packages/{path.relative_to(package.parent).as_posix()}", path
    if edition.root != BUNDLED_ROOT:
        yield from ((_place_of(x, bundled_edition()), x) for x in _corpus(bundled_edition()))
    for path in [*_corpus(edition), *imported_files(edition)]:
        yield _place_of(path, edition), path


def _place_of(path: Path, edition: Edition) -> str:
    folder = "packages/rules/bundled" if edition.root == BUNDLED_ROOT else "edition"
    return f"{folder}/{path.relative_to(edition.root).as_posix()}"


def _corpus(edition: Edition) -> list[Path]:
    """In broken TOML, a comment cannot be told from a text."""
    broken = {fault.place.path for fault in edition.faults if fault.kind == "unreadable"}
    files = () if edition.whole else edition.files
    return [path for path in (*files, *edition.data) if path not in broken]
