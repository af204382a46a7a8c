"""Fetch a pinned package with the user's own npm, once, into their cache."""

import shutil
import subprocess
import tarfile
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from ocr_fix.files import user_cache, write_atomically

_PATIENCE = 120  # seconds


class Unavailable(Exception):
    """The package could not be had. The message says why."""


def package_files(name: str, version: str, files: Sequence[str]) -> list[Path]:
    """These files of a package. Nothing in it is run, and nothing else is unpacked."""
    paths = [user_cache() / "npm" / f"{name}-{version}" / file for file in files]
    if all(path.is_file() for path in paths):
        return paths
    if (npm := shutil.which("npm")) is None:
        raise Unavailable("npm is not installed")
    with TemporaryDirectory() as folder:
        command = [npm, "pack", f"{name}@{version}", "--ignore-scripts", "--fetch-retries=0"]
        try:
            subprocess.run(command, cwd=folder, capture_output=True, check=True, timeout=_PATIENCE)
            with tarfile.open(Path(folder, f"{name}-{version}.tgz")) as archive:
                for file, path in zip(files, paths, strict=True):
                    member = archive.extractfile(f"package/{file}")
                    write_atomically(path, member.read() if member else b"")
        except subprocess.SubprocessError:
            raise Unavailable(f"npm could not fetch {name}@{version}") from None
        except (OSError, KeyError, tarfile.TarError) as error:
            raise Unavailable(f"{name}@{version} could not be unpacked: {error}") from None
    return paths
