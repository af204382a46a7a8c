"""Standard output and error, made safe for any text and any encoding.

While a command runs, a plain `print` is safe. For colour, use `console()`.
"""

import io
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import TYPE_CHECKING, Any, TextIO, cast

from ocr_fix.terminal_text import printable

if TYPE_CHECKING:
    from rich.console import Console


class _Guarded:
    """A stream that spells out control codes."""

    def __init__(self, stream: TextIO) -> None:
        self.unguarded = stream
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # French on an ASCII terminal

    def write(self, text: str) -> int:
        self.unguarded.write(printable(text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.unguarded, name)


@contextmanager
def guarded_streams() -> Iterator[None]:
    # Python has None for a stream that was closed before it started.
    out, err = (cast(TextIO, stream and _Guarded(stream)) for stream in (sys.stdout, sys.stderr))
    with redirect_stdout(out), redirect_stderr(err):
        yield


def console(*, stderr: bool = False, soft_wrap: bool = False) -> "Console":
    """A Rich console that sends its own colours to the terminal, and none of the text's codes."""
    from rich.console import Console
    from rich.segment import Segment

    class GuardedConsole(Console):
        def render(self, renderable: Any, options: Any = None) -> Iterator[Segment]:
            for text, style, control in super().render(renderable, options):
                yield Segment(text if control else printable(text), style, control)

    stream = sys.stderr if stderr else sys.stdout
    file = getattr(stream, "unguarded", stream)
    return GuardedConsole(
        file=file, highlight=False, markup=False, emoji=False, soft_wrap=soft_wrap
    )


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(
        console=console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task(escape(label), total=1)
        yield lambda fraction: bar.update(task, completed=fraction)


def tell(message: str) -> None:
    """Say something that is no part of the command's result."""
    print(f"rulebook: {message}", file=sys.stderr)


def print_json(data: Any) -> None:
    """Where the stream is not UTF-8, keep to ASCII, which reads alike in its encoding and ours."""
    is_utf8 = str(getattr(sys.stdout, "encoding", "")).lower() == "utf-8"
    print(json.dumps(data, ensure_ascii=not is_utf8, indent=2))


def print_utf8(text: str) -> None:
    """For the formats that are UTF-8, whatever the terminal is."""
    sys.stdout.flush()
    sys.stdout.buffer.write(printable(text).encode())
    sys.stdout.buffer.flush()
