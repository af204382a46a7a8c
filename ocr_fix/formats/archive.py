"""The files in a ZIP, within limits, and never any outside it."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from shutil import copyfileobj
from typing import NamedTuple

from ocr_fix.blocks import About
from ocr_fix.formats import document as limits
from ocr_fix.formats.document import InputError, check_size

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError)
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""`zipfile` unpacks the others with no bound on their size."""


class WebBook(NamedTuple):
    """An e-book or a Word file as one web page, with the images that the page names."""

    page: str
    pictures: dict[str, bytes]
    about: About
    warnings: list[str]


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


class Archive:
    """`files` has the path of each, with forward slashes. `name` is for messages."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        # Counting signatures is quick, where reading a huge list of files would fill memory.
        if data.count(b"PK\x01\x02") > limits.MAX_FILES:
            raise InputError(f"{name}: it holds more than the limit of {limits.MAX_FILES:,} files")
        with self._checked():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        self.files: dict[str, zipfile.ZipInfo] = {}
        for file in self._zip.infolist():
            if not file.filename.endswith(("/", "\\")):
                self._list(file)
        size = sum(file.file_size for file in self.files.values())
        check_size(name, size, limits.MAX_FILE_BYTES, "once unpacked, it is ")

    def _list(self, file: zipfile.ZipInfo) -> None:
        path = posixpath.normpath(file.filename.replace("\\", "/"))
        steps = path.split("/")
        faults = {
            "lies outside the ZIP's own folder": steps[0] in ("", "..")
            or any(PureWindowsPath(step).drive for step in steps),
            "is locked by a password": file.flag_bits & 1,
            "is compressed by a rare method; unpack it": file.compress_type not in _METHODS,
            "is in it twice": path in self.files,
        }
        if fault := next((fault for fault, is_found in faults.items() if is_found), None):
            raise InputError(f"{self.name}: {file.filename} {fault}")
        self.files[path] = file

    def read(self, path: str, limit: int = 0) -> bytes:
        if path not in self.files:
            raise InputError(f"{self.name}: {path} is missing from it")
        size = self.files[path].file_size
        check_size(f"{self.name}/{path}", size, limit or limits.MAX_MARKUP_BYTES)
        with self._checked(), self._zip.open(self.files[path]) as file:
            return file.read(size + 1)  # with no size, a file that lies would be unpacked whole

    def unpack(self, folder: Path) -> None:
        for path, file in self.files.items():
            try:
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                with self._checked(), self._zip.open(file) as packed:  # noqa: SIM117
                    with (folder / path).open("xb") as copy:
                        copyfileobj(packed, copy)
            except OSError as error:
                cause = f"{path} cannot be unpacked: {error.strerror}"
                raise InputError(f"{self.name}: {cause}") from None

    @contextmanager
    def _checked(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE:
            cause = "the ZIP, EPUB or Word file is damaged or cut short"
            raise InputError(f"{self.name}: {cause}") from None
