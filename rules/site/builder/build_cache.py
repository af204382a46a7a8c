"""Where an edition's last build is kept, and what the next one remembers of it."""

import hashlib
import os
import pickle
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from ocr_fix.files import user_cache, write_atomically
from rules.edition import Edition
from rules.edition.remembering import remembering
from rules.site.builder.sphinx_run import toolkit_digest

MOST_EDITIONS = 4


@contextmanager
def usual_cache(edition: Edition, out: Path) -> Iterator[Path | None]:
    """None if another build is using it, or if it cannot be written or would be published."""
    builds = Path(os.environ.get("RULEBOOK_CACHE") or user_cache(), "builds").resolve()
    folder = builds / hashlib.sha256(os.fsencode(edition.root)).hexdigest()[:16]
    with ExitStack() as held:
        taken = None
        if not builds.is_relative_to(out.resolve()):
            with suppress(OSError):  # filelock's Timeout is one
                held.enter_context(_lock(folder))
                folder.mkdir(exist_ok=True)
                folder.touch()
                taken = folder
                _remove_oldest(builds)
        yield taken


@contextmanager
def remembering_in(cache: Path | None) -> Iterator[None]:
    """Keep the results of remembered functions there, for as long as the toolkit is the same."""
    if cache is None:
        with remembering({}):
            yield
        return
    path, earlier = cache / "rulebook-results.pickle", {}
    toolkit = toolkit_digest().encode()
    with suppress(OSError):
        seal, _, stored = path.read_bytes().partition(b"\n")
        if seal == _seal(toolkit, stored):
            earlier = pickle.loads(stored)
    with remembering(earlier) as used:
        yield
    stored = pickle.dumps(used)
    with suppress(OSError):
        write_atomically(path, _seal(toolkit, stored) + b"\n" + stored)


def _seal(toolkit: bytes, stored: bytes) -> bytes:
    return toolkit + hashlib.sha256(stored).hexdigest().encode()


def _lock(folder: Path) -> FileLock:
    """Folders share 256 locks, so that lock files do not pile up."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    return FileLock(folder.with_name(f"{folder.name[:2]}.lock"), timeout=0)


def _remove_oldest(builds: Path) -> None:
    folders = sorted(filter(Path.is_dir, builds.iterdir()), key=lambda x: -x.stat().st_mtime_ns)
    for folder in folders[MOST_EDITIONS:]:
        with suppress(OSError), _lock(folder):
            shutil.rmtree(folder)
