"""Put a built site in its folder, losing nothing there that an earlier build did not write."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from ocr_fix.files import drafts_in, write_atomically
from ocr_fix.saving import Saver
from rules.edition import Edition, EditionError
from rules.edition.faults import shown
from rules.site.builder.checksums import checksum_at, checksums_under

RECORD = ".rulebook-site.json"
_FORMAT = 1
# A site has thousands of files, and can be built again.
_write_quickly = partial(write_atomically, is_durable=False)


def refuse_unless_free(out: Path, edition: Edition, *, overwrite: bool = False) -> None:
    """Only a new folder, an empty one or an earlier site of ours may take a site."""
    if out.exists() and not out.is_dir():
        raise EditionError(f"{shown(out)} is a file, not a folder")
    refuse_among_sources(out, edition)
    is_empty = not out.exists() or set(out.iterdir()) <= drafts_in(out).keys()
    if not (overwrite or is_empty or _record(out)):
        raise EditionError(
            f"{shown(out)} holds other files, and is not a site that this release of `rulebook "
            "build` can replace. It was left as it is: give --out a new or empty folder, "
            "or add --overwrite to build among them"
        )


def refuse_among_sources(folder: Path, edition: Edition) -> None:
    for name in ("docs", "corpus", *(module.partition(".")[0] for module in edition.modules)):
        if folder.resolve().is_relative_to(edition.root / name):
            raise EditionError(f"{shown(folder)} is in {name}/, which the site is made from")


def fingerprint_of(out: Path) -> str:
    """What the site there was built from; empty if there is none, or if it is not whole."""
    record = _record(out)
    is_whole = record and all((out / name).is_file() for name in record["files"])
    return str(record.get("fingerprint", "")) if is_whole else ""


def publish(built: Path, out: Path, fingerprint: str, saver: Saver) -> None:
    """Bring `out` up to date. A file that was edited there is kept as NAME~."""
    files, record = checksums_under(built), _record(out)
    present = {name: checksum_at(f"{out}/{name}") for name in {*files, *record.get("files", ())}}
    # A record that has no checksums vouches for every file of the last build.
    earlier = {
        name: record["checksums"].get(name) or present[name]
        for name in record.get("files", ())
        if present[name]
    }
    for home in _folders_of([RECORD, *record.get("files", ())]):
        for draft in drafts_in(out / home):
            draft.unlink()
    # Recorded first, so that an interrupted copy leaves a folder that we may still write to.
    _write_record(out, files | earlier, "")
    for name in sorted(earlier.keys() - files):
        saver.adopt(out / name, earlier[name])
        saver.remove(out / name)
        with suppress(OSError):
            for folder in PurePosixPath(name).parents[:-1]:
                (out / folder).rmdir()
    for name, checksum in files.items():
        if os.path.islink(f"{out}/{name}"):  # noqa: PTH114 (a Path for each file is slow)
            (out / name).unlink()  # what it points to is no part of the site
        elif present[name] == checksum:
            continue
        if name in earlier:
            saver.adopt(out / name, earlier[name])
        saver.write(out / name, (built / name).read_bytes(), put=_write_quickly)
    _write_record(out, files, fingerprint)


def _folders_of(names: Iterable[str]) -> set[str]:
    return {os.path.dirname(name) for name in names}  # noqa: PTH120


def _record(out: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, KeyError, TypeError):
        record = dict(json.loads((out / RECORD).read_bytes()))
        record["checksums"] = dict(record.get("checksums", {}))
        inside = out.resolve()
        if record["format"] == _FORMAT and all(
            (inside / x).resolve().is_relative_to(inside) for x in _folders_of(record["files"])
        ):
            return record
    return {}


def _write_record(out: Path, checksums: dict[str, str], fingerprint: str) -> None:
    record = {
        "format": _FORMAT,
        "fingerprint": fingerprint,
        "files": sorted(checksums),
        "checksums": checksums,
    }
    write_atomically(out / RECORD, json.dumps(record, indent=0) + "\n")
