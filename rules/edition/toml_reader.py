"""Read an editor's TOML: every value checked, every fault given its line."""

import re
import tomllib
import unicodedata
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, TypeVar

from rules.edition.faults import Fault, Place, suggestion

FORMAT = 1
MAX_FILE_BYTES = 64 * 2**20

_T = TypeVar("_T")
_TYPE_NAMES = {str: "text in quotes", int: "a whole number", bool: "true or false", list: "a list"}
HEADER = re.compile(r"\s*\[\[\s*([\w.-]+)\s*\]\]")
_KEY = re.compile(r"\s*([\w-]+)\s*=")
STRING_OR_COMMENT = re.compile(
    r'"""(?:[^\\"]|\\.|"(?!""))*+"{3,5}|"(?:[^\\"]|\\.)*+"' r"|'''.*?'{3,5}|'[^']*'|#[^\n]*",
    re.DOTALL,
)
_HINTS = {
    r"=\s*\[?\s*[“”‘’«]": 'a value needs straight quotes ("), which a word processor may curl',
    r"\xa0": "this line has a no-break space",
    r"\r(?!$)": "the lines end with a bare CR; save the file with LF or CRLF",
}


class Table:
    """One table of a file. A missing or mistyped value is a fault, and reads as empty."""

    def __init__(self, file: "File", name: str, values: dict[str, Any], line: int) -> None:
        self._file = file
        self._name = name
        self._values = values
        self._asked: set[str] = set()
        self.place = Place(file.path, line)

    def fault(self, kind: str, message: str, key: str = "") -> None:
        self._file.faults.append(Fault(self.place_of(key), kind, message))

    def place_of(self, key: str) -> Place:
        line = self._file.key_lines.get((self.place.line if self._name else 0, key))
        return Place(self.place.path, line) if line else self.place

    def text(self, key: str, default: str | None = None) -> str:
        """A string, which must be there unless it has a default."""
        value = self._get(key, str)
        if default is None and not (value or "").strip():
            if isinstance(self._values.get(key, ""), str):
                self.fault("bad-value", f"this {self._name or 'file'} needs a {key!r}", key)
            return ""
        return (default or "") if value is None else value

    def choice(self, key: str, allowed: Collection[str], default: str | None = None) -> str:
        value = self.text(key, default)
        if value and value not in allowed:
            self.fault("bad-value", f"{key} {value!r} is not one of: {', '.join(allowed)}", key)
        return value

    def page(self, key: str = "page") -> str:
        """A page, which editors write with or without quotes."""
        if type(self._values.get(key)) is int:
            return str(self._get(key, int))
        return self.text(key, "")

    def number(self, key: str) -> int | None:
        return self._get(key, int)

    def flag(self, key: str) -> bool:
        return bool(self._get(key, bool))

    def anything(self, key: str) -> Any:
        self._asked.add(key)
        return self._values.get(key)

    def has(self, key: str) -> bool:
        return key in self._values

    def one_or_more(self, key: str) -> tuple[str, ...]:
        """A text, or a list of them."""
        return (self.text(key),) if isinstance(self._values.get(key), str) else self.texts(key)

    def texts(self, key: str) -> tuple[str, ...]:
        values = self._get(key, list) or []
        if not all(isinstance(value, str) for value in values):
            self.fault("bad-value", f"{key!r} must be a list of texts in quotes", key)
            return ()
        return tuple(values)

    def tables(self, key: str) -> Iterator["Table"]:
        """Each ``[[key]]`` in turn. Keys that the caller never asked for are faults."""
        name = f"{self._name}.{key}" if self._name else key
        for values in self._get(key, list) or []:
            if not isinstance(values, dict):
                self.fault("bad-value", f"write each {key} under its own [[{name}]]", key)
                return
            table = Table(self._file, name, values, self._file.next_header(name, self.place.line))
            yield table
            table.finish()

    def finish(self) -> None:
        """Report unknown keys, since a misspelt one would otherwise lose its value unseen."""
        for key in self._values:
            if key not in self._asked:
                self.fault("bad-value", f"unknown key {key!r}{suggestion(key, self._asked)}", key)

    def _get(self, key: str, kind: type[_T]) -> _T | None:
        self._asked.add(key)
        value = self._values.get(key)
        if value is None or type(value) is kind:
            return value
        self.fault("bad-value", f"{key!r} must be {_TYPE_NAMES[kind]}", key)
        return None


class File:
    """The lines on which a file's tables and keys stand, which `tomllib` does not keep."""

    def __init__(self, path: Path, text: str, faults: list[Fault]) -> None:
        self.path = path
        self.faults = faults
        self.key_lines: dict[tuple[int, str], int] = {}
        headers: dict[str, list[int]] = {}
        table_line = 0
        bare = STRING_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
        for number, line in enumerate(bare.split("\n"), 1):
            if header := HEADER.match(line):
                headers.setdefault(header[1], []).append(table_line := number)
            elif key := _KEY.match(line):
                self.key_lines.setdefault((table_line, key[1]), number)
        self._headers = {name: iter(lines) for name, lines in headers.items()}

    def next_header(self, name: str, otherwise: int) -> int:
        return next(self._headers.get(name, iter(())), otherwise)


def read_bytes(path: Path, faults: list[Fault]) -> bytes | None:
    """A file's content, or None after noting why not."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            cause = f"the file is larger than the limit of {MAX_FILE_BYTES // 2**20} MB"
        elif not path.is_file():
            cause = "this is not a file"
        else:
            return path.read_bytes()
    except OSError as error:
        cause = f"cannot read the file: {error.strerror}"
    faults.append(Fault(Place(path), "unreadable", cause))
    return None


def decode(data: bytes, path: Path, faults: list[Fault]) -> str | None:
    """The text of a UTF-8 file, less any byte-order mark, or None after noting why not."""
    at, cause = data.find(0), "the file is UTF-16, or not text at all"
    if at < 0:
        try:
            return data.decode().removeprefix("\ufeff")
        except UnicodeDecodeError as error:
            at, cause = error.start, f"byte 0x{data[error.start]:02X} is not UTF-8"
    place = Place(path, data.count(b"\n", 0, at) + 1)
    faults.append(Fault(place, "unreadable", f"{cause}; save it as UTF-8 text"))
    return None


def read_table(path: Path, faults: list[Fault]) -> Table | None:
    """A file's top table, or None after noting why not. Call its `finish` when done."""
    data = read_bytes(path, faults)
    text = None if data is None else decode(data, path, faults)
    if text is None:
        return None
    if not text.strip():
        faults.append(Fault(Place(path), "unreadable", "the file is empty"))
        return None
    try:
        values = tomllib.loads(unicodedata.normalize("NFC", text))
    except (ValueError, RecursionError) as error:
        cause = "nested too deeply" if isinstance(error, RecursionError) else str(error)
        found = re.search(r"at line (\d+)", cause)
        line = int(found[1]) if found else text.count("\n") + 1
        written = text.split("\n")[line - 1]
        cause += next(
            (f"; {hint}" for sign, hint in _HINTS.items() if re.search(sign, written)), ""
        )
        faults.append(Fault(Place(path, line), "unreadable", f"broken TOML: {cause}"))
        return None
    table = Table(File(path, text, faults), "", values, 1)
    version = table.number("format")
    if version is None or version < 1:
        table.fault("bad-value", f"the file must start with: format = {FORMAT}", "format")
    elif version > FORMAT:
        message = f"format {version} is newer than this release reads ({FORMAT}); upgrade it"
        table.fault("unreadable", message, "format")
        return None
    return table
