"""Work through the books, on one core or several, and tell the user how it goes."""

import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from ocr_fix.formats import InputError, read, read_bytes
from ocr_fix.formats.file_bytes import load
from ocr_fix.processes import process_pool
from ocr_fix.review.book_steps import Book, Settings, fix
from ocr_fix.review.page_pictures import PagePictures
from ocr_fix.terminal_text import printable

STANDARD_INPUT = "-"
SECONDS_BETWEEN_LINES = 10


class Failure(NamedTuple):
    message: str


class Messages:
    """Standard error. Progress is a bar on a terminal, and a line now and then elsewhere."""

    def __init__(self, names: Sequence[str], *, is_quiet: bool) -> None:
        self.errors: list[str] = []
        self._total, self._is_quiet = len(names), is_quiet
        self._console = Console(stderr=True, markup=False, highlight=False, emoji=False)
        self._has_bar = self._console.is_terminal and not is_quiet
        self._last_line = time.monotonic()
        self._bar = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TaskProgressColumn(),
            TimeElapsedColumn(),
            console=self._console,
            transient=True,
            redirect_stdout=False,
        )
        self._task = self._bar.add_task("starting", total=1)

    def __enter__(self) -> None:
        if self._has_bar:
            self._bar.start()

    def __exit__(self, *_error: object) -> None:
        if self._bar.live.is_started:
            self._bar.stop()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Take the bar down while standard output, which may be the same screen, is written."""
        was_shown = self._bar.live.is_started
        self.__exit__()
        yield
        if was_shown and not sys.stdout.isatty():
            self._bar.start()

    def progress(self, index: int, doing: str, fraction: float) -> None:
        doing = _one_line(doing) + f" ({index + 1} of {self._total})" * (self._total > 1)
        self._bar.update(self._task, description=doing, completed=fraction)
        is_due = time.monotonic() - self._last_line >= SECONDS_BETWEEN_LINES
        if is_due and not self._is_quiet and not self._bar.live.is_started:
            self._last_line = time.monotonic()
            self._say(f"{doing}: {fraction:.0%}")

    def describe(self, book: Book) -> None:
        for warning in book.warnings:
            if warning in book.document.unread:
                self.error(warning)
            else:
                self.warn(f"{book.name}: {warning}")
        if self._has_bar:
            proposals = [proposal for step in book.steps.values() for proposal in step.proposals]
            edits = [proposal.edit for proposal in proposals if proposal.is_applied]
            flagged = sum(bool(edit.flags) for edit in edits)
            self._say(
                f"{book.name}: {len(edits):,} applied, of which {flagged:,} flagged; "
                f"{len(proposals) - len(edits):,} not applied"
            )

    def warn(self, message: str) -> None:
        self._say(f"warning: {message}", "yellow")

    def error(self, message: str) -> None:
        self.errors.append(message)
        self._say(f"error: {message}", "red")

    def _say(self, line: str, style: str = "") -> None:
        self._console.print(_one_line(line), style=style, soft_wrap=True)


def _one_line(text: str) -> str:
    return printable(text).replace("\r", r"\r").replace("\n", r"\n")


def fix_all(
    names: Sequence[str], settings: Settings, jobs: int, messages: Messages
) -> Iterator[Book | Failure]:
    """The outcome for each name, in the order given."""

    def here(index: int) -> Book | Failure:
        return _fix(names[index], settings, lambda *state: messages.progress(index, *state))

    jobs = min(jobs or os.cpu_count() or 1, len(names))
    if jobs == 1:
        yield from map(here, range(len(names)))
        return
    pool = process_pool(jobs)
    try:
        futures = {
            index: pool.submit(_fix, name, settings)
            for index, name in enumerate(names)
            if not _is_stream(name)
        }
        for index, name in enumerate(names):
            messages.progress(index, f"correcting {name}", index / len(names))
            try:
                yield futures.pop(index).result() if index in futures else here(index)
            except BrokenExecutor:
                yield Failure(f"{name}: its process was killed; if for memory, use fewer --jobs")
    finally:
        pool.shutdown(cancel_futures=True)


def _is_stream(name: str) -> bool:
    """Another process cannot open this one's standard input, or the pipe of ``<(...)``."""
    return name == STANDARD_INPUT or name.startswith("/dev/")


def _fix(
    name: str, settings: Settings, progress: Callable[[str, float], None] = lambda *_: None
) -> Book | Failure:
    label = "standard input" if name == STANDARD_INPUT else name

    def reading(fraction: float) -> None:
        progress(f"reading {label}", fraction)

    try:
        reading(0)
        is_piped = name == STANDARD_INPUT
        opened = partial(read_bytes, load(sys.stdin.buffer, label)) if is_piped else read
        pictures = PagePictures()
        document = opened(
            label,
            encoding=settings.encoding,
            language=settings.language,
            reader=settings.reader,
            progress=reading,
            on_scan=pictures.add if settings.keeps_pictures else None,
        )
        progress(f"correcting {label}", 0)
        book = fix(label, document, settings, lambda done: progress(f"correcting {label}", done))
        return replace(book, pictures=pictures.fitted_to(document.text))
    except InputError as error:
        return Failure(str(error))
    except Exception as error:  # one book must not stop the rest
        return Failure(f"{label}: ocr-fix itself failed ({error!r}); please report this")
