"""Put a built site in its folder, touching no file there that an earlier build did not write."""

import filecmp
import json
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

from ocr_fix.files import write_atomically
from rules.edition import Edition, EditionError
from rules.edition.faults import shown

RECORD = ".rulebook-site.json"
_FORMAT = 1


def refuse_unless_free(out: Path, edition: Edition) -> None:
    """Only a new folder, an empty one or an earlier site of ours may take a site."""
    if out.exists() and not out.is_dir():
        raise EditionError(f"{shown(out)} is a file, not a folder")
    refuse_among_sources(out, edition)
    if out.is_dir() and any(out.iterdir()) and not _record(out):
        raise EditionError(
            f"{shown(out)} holds other files, and is not a site that this release of `rulebook "
            "build` can replace. It was left as it is: give --out a new or empty folder"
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


def publish(built: Path, out: Path, fingerprint: str) -> None:
    files = sorted(p.relative_to(built).as_posix() for p in built.rglob("*") if p.is_file())
    earlier = _record(out).get("files", [])
    # Recorded first, so that an interrupted copy leaves a folder that we may still write to.
    _write_record(out, sorted({*earlier, *files}), "")
    for name in sorted(set(earlier) - set(files)):
        (out / name).unlink(missing_ok=True)
        with suppress(OSError):
            for folder in PurePosixPath(name).parents[:-1]:
                (out / folder).rmdir()
    for name in files:
        if not (out / name).is_file() or not filecmp.cmp(built / name, out / name, shallow=False):
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            (out / name).unlink(missing_ok=True)
            (out / name).write_bytes((built / name).read_bytes())
    _write_record(out, files, fingerprint)


def _record(out: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, KeyError, TypeError):
        record = dict(json.loads((out / RECORD).read_bytes()))
        inside = out.resolve()
        if record["format"] == _FORMAT and all(
            (inside / name).parent.resolve().is_relative_to(inside) for name in record["files"]
        ):
            return record
    return {}


def _write_record(out: Path, files: list[str], fingerprint: str) -> None:
    record = {"format": _FORMAT, "fingerprint": fingerprint, "files": files}
    write_atomically(out / RECORD, json.dumps(record, indent=0) + "\n")
