"""Where each result goes, and the guard that keeps it off the input and out of it."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from ocr_fix.cli.batch import STANDARD_INPUT, Messages
from ocr_fix.file_kinds import TEXT, Kind
from ocr_fix.formats import InputError, write_back
from ocr_fix.formats.markup_formats import WRITABLE
from ocr_fix.formats.page_files import contents
from ocr_fix.review.book_steps import Book
from ocr_fix.review.log import FORMAT as LOG_FORMAT
from ocr_fix.review.log import edit_log, unified_diff
from ocr_fix.saving import Saver
from ocr_fix.terminal_text import printable

Form = Literal["text", "json", "diff", "source"]
_SUFFIXES = {"text": ".txt", "json": ".json", "diff": ".diff"}
_KINDS = {
    "text": TEXT,
    "json": Kind("an edit log", rf'\{{\s*"format":\s*"{LOG_FORMAT}"', (".json",)),
    "diff": Kind("a diff", r"--- [^\n]*\n\+\+\+ ", (".diff", ".patch")),
    "source": Kind("ALTO, hOCR or PAGE", r"(?=<).*?(?:<(?:\w+:)?(?:alto|PcGts)\b|\bocrx?_[a-z])"),
    "report": Kind("a report", r"<!doctype html>.*<title>Review of OCR", (".html", ".htm")),
}


class _Planned(NamedTuple):
    path: Path
    kind: Kind
    source: str
    may_replace_book: bool = False


class Output:
    """Standard output, one `file`, or a `folder` with a file for each book."""

    def __init__(self, names: Sequence[str], form: Form, out: str | None, saver: Saver) -> None:
        self.names, self.form, self._saver = names, form, saver
        self.file = self.folder = None
        is_many = len(names) > 1 or (form == "source" and _is_folder(names[0]))
        if out is None or out == "-":
            if is_many and form == "source":
                raise InputError("--write-back makes several files here: add --out FOLDER")
        elif is_many or out.endswith(("/", os.sep)) or _is_folder(out):
            self.folder = Path(out)
        else:
            self.file = Path(out)

    @property
    def is_one_log(self) -> bool:
        return self.form == "json" and not self.folder

    def target(self, name: str) -> Path | None:
        """The file for a book, or the folder for its pages."""
        if not self.folder:
            return self.file
        path = Path("stdin" if name == STANDARD_INPUT else os.path.abspath(name))  # noqa: PTH100
        if self.form != "source":
            stem = path.name if _is_folder(name) else path.stem
            return self.folder / (stem + _SUFFIXES[self.form])
        return self.folder if _is_folder(name) and not self.names[1:] else self.folder / path.name

    def check(self, lists: Sequence[Path], *, log: Path | None, report: Path | None) -> None:
        """Refuse, before any work is done, to write where something would be lost or doubled."""
        if self.folder and os.path.isfile(self.folder):  # noqa: PTH113
            raise InputError(f"{self.folder} is a file, but here --out must be a folder")
        books = {_identity(path) for name in self.names for path in _files(name)} - {None}
        others = {_identity(path) for path in lists} - {None}
        folders = {os.path.realpath(name): name for name in self.names if _is_folder(name)}
        taken: dict[str, str] = {}
        try:
            for path, kind, source, may_replace_book in self._plan(log, report):
                real, identity = os.path.realpath(path), _identity(path)
                folder = folders.get(os.path.realpath(path.parent))
                if folder and not (may_replace_book and identity and self.form == "source"):
                    raise InputError(
                        f"{path} would be read as a page of {folder} next time; write elsewhere"
                    )
                if identity in others or (identity in books and not may_replace_book):
                    raise InputError(f"{path} is an input; write elsewhere")
                if identity in books and not self._saver.overwrite:
                    raise InputError(f"{path} is an input; add --overwrite to replace it")
                if real in taken:
                    raise InputError(f"{taken[real]} and {source} would both be written to {path}")
                taken[real] = source
                self._saver.check(path, kind)
        except OSError as error:
            raise InputError(f"{error.filename}: {error.strerror}") from None

    def _plan(self, log: Path | None, report: Path | None) -> Iterator[_Planned]:
        if log:
            yield _Planned(log, _KINDS["json"], "--log")
        if report:
            yield _Planned(report, _KINDS["report"], "--report")
        kind = _KINDS[self.form]
        for name in self.names:
            if not (target := self.target(name)):
                continue
            paths = [target]
            if self.form == "source" and _is_folder(name):
                pages = (page for page in _files(name) if page.is_file())
                paths = [target / p.relative_to(name) for p in pages if not kind.mismatch(p)]
            yield from (_Planned(path, kind, name, may_replace_book=True) for path in paths)

    def write(self, name: str, book: Book, messages: Messages) -> None:
        target = self.target(name)
        if self.form == "source":
            self._write_back(name, book, messages)
        elif self.form == "diff":
            self.save(target, unified_diff(book), messages)
        elif self.form == "text":
            text = book.document.header + book.text
            runs_into_next = not target and len(self.names) > 1 and not text.endswith("\n")
            self.save(target, text + "\n" * runs_into_next, messages)
        elif not self.is_one_log:
            self.save(target, edit_log([book], book.document.unread), messages)

    def _write_back(self, name: str, book: Book, messages: Messages) -> None:
        if not book.document.parts:
            kind = book.document.format
            # Only a ZIP has pages of these kinds and no files to put them in.
            instead = "a ZIP file; unpack it first" if kind in WRITABLE else kind
            messages.error(f"{book.name}: --write-back needs ALTO, hOCR or PAGE, not {instead}")
            return
        edits = [edit for step in book.steps.values() for edit in step.edits]
        files, left_out = write_back(book.document, edits)
        if left_out:
            messages.warn(
                f"{book.name}: left out {len(left_out):,} of {len(edits):,} edits, "
                "which would move a line or close the gap between two boxes"
            )
        if book.document.format == "mixed":
            messages.warn(f"{book.name}: only its pages of ALTO, hOCR or PAGE were written back")
        target = self.target(name)
        for page, data in files.items():
            path = target / Path(page).relative_to(name) if target and _is_folder(name) else target
            self.save(path, data, messages)

    def save(self, path: Path | None, content: str | bytes, messages: Messages) -> None:
        if not path and isinstance(content, str) and sys.stdout.isatty():
            content = printable(content)
        # A file's name need not be valid Unicode.
        data = content.encode(errors="replace") if isinstance(content, str) else content
        try:
            if path:
                self._saver.write(path, data)
            else:
                with messages.paused():
                    sys.stdout.buffer.write(data)
                    sys.stdout.buffer.flush()
        except BrokenPipeError:
            raise
        except OSError as error:
            messages.error(f"{path or 'standard output'} cannot be written: {error.strerror}")


def _is_folder(name: str) -> bool:
    return name != STANDARD_INPUT and os.path.isdir(name)  # noqa: PTH112 (Path's may raise)


def _files(name: str) -> list[Path]:
    with suppress(OSError):
        files = set(Path(name).iterdir())
        with suppress(OSError, InputError):  # reading will report it
            files |= {page.path for page in contents(Path(name)).pages if page.path}
        return sorted(files)
    return [Path("/dev/stdin" if name == STANDARD_INPUT else name)]


def _identity(path: Path) -> tuple[int, int] | None:
    """The same for every name and link of a file."""
    with suppress(OSError):
        if path.is_file():
            return path.stat().st_dev, path.stat().st_ino
    return None
