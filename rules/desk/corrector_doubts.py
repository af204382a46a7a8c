"""The corrector's doubts, worked out in another process while the editor reads.

It is taught all that has been read so far. What it then says is only offered: the apparatus
is computed from a run that was taught nothing.
"""

import hashlib
import json
import os
import re
import subprocess
import sys
import time
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ocr_fix.edits import Offsets
from ocr_fix.files import write_atomically
from ocr_fix.result import Result
from rules.apparatus.corrections import (
    cache_folder,
    corrected,
    glossary_words,
    proofread,
    shape_in,
    sights_in,
)
from rules.desk.aligned_words import Word
from rules.desk.doubts import Hint
from rules.edition import Clause, Edition, Source, load_edition
from rules.edition.file_stamps import stamp
from rules.edition.load import PACKAGE

FORMAT = 1
LEAST_REST = 30
"""Seconds between two runs. A slow run is given three times its own length."""
_REASONS = {
    "number": "a number was changed",
    "negation": "a negation was changed",
    "watched": "a watched word was changed",
    "deletion": "something was deleted",
}


@dataclass
class _Known:
    path: Path
    raw: str
    hints: list[Hint] | None = None
    stamp: tuple[int, ...] = ()
    lessons: int = -1
    failure: str = ""


@dataclass
class Corrector:
    """An `Adviser`. Call `keep_up` now and then with the source in hand."""

    root: Path
    name: str = "the corrector"
    lessons: int = 0
    """Raise it whenever there is more to learn from."""
    _known: dict[str, _Known] = field(default_factory=dict)
    _run: tuple[subprocess.Popen[bytes], _Known, float] | None = None
    _rests_until: float = 0

    def hints(self, source: Source, clause: Clause, words: Sequence[Word]) -> list[Hint]:
        hints = self._of(source).hints or []
        first = bisect_right(hints, clause.start, key=lambda hint: hint.end)
        return hints[first : bisect_left(hints, clause.end, key=lambda hint: hint.start)]

    def remarks(self, source: Source, clause: Clause) -> list[str]:
        return []

    def keep_up(self, source: Source) -> str:
        """Take in a run that has ended, and start one if it is due. Returns what is amiss."""
        if self._run and self._run[0].poll() is not None:
            (process, ended, began), self._run = self._run, None
            ended.failure = process.communicate()[0].decode(errors="replace").strip()
            self._rests_until = time.monotonic() + max(LEAST_REST, 3 * (time.monotonic() - began))
        known = self._of(source)
        if known.stamp != (now := stamp(known.path)):
            with suppress(OSError, ValueError, TypeError):
                known.hints = [Hint(*row) for row in json.loads(known.path.read_bytes())]
            known.stamp = now
        if not any(clause.draft for clause in source.clauses):
            return ""
        is_due = known.lessons < 0 or time.monotonic() > self._rests_until
        if known.lessons != self.lessons and is_due and not self._run:
            command = [sys.executable, "-m", __name__, str(self.root), source.id, str(known.path)]
            process = subprocess.Popen(
                command, cwd=PACKAGE.parent, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
            )
            self._run, known.lessons = (process, known, time.monotonic()), self.lessons
        return known.failure or "The corrector is looking for doubts…" * (known.hints is None)

    def stop(self) -> None:
        if self._run:
            self._run[0].kill()
            self._run[0].communicate()

    def _of(self, source: Source) -> _Known:
        if source.id not in self._known or self._known[source.id].raw != source.raw:
            key = json.dumps([FORMAT, str(self.root), source.id, source.raw]).encode()
            path = cache_folder().absolute() / f"doubts-{hashlib.sha256(key).hexdigest()}.json"
            self._known[source.id] = _Known(path, source.raw)
        return self._known[source.id]


def hints_of(result: Result) -> Iterator[Hint]:
    """Each doubt and each mended word, widened to the spaces around it, in the text's order."""
    text, offsets = result.text, Offsets(result.edits)
    reasons, found = {}, []
    for edit in result.edits:
        if edit.kind in ("word", "join") and edit.after.strip():
            start, end = offsets.after(edit.start, edit.end)
            start += len(edit.after) - len(edit.after.lstrip())
            end -= len(edit.after) - len(edit.after.rstrip())
            span = _widened(text, start, end)
            reasons[span[0]] = next((_REASONS[f] for f in edit.flags if f in _REASONS), "")
            found.append((span, True, 1 - edit.confidence, list[str]()))
    for doubt in result.doubts:
        span = _widened(text, doubt.start, doubt.end)
        before, after = text[span[0] : doubt.start], text[doubt.end : span[1]]
        found.append((span, False, doubt.chance, [before + x + after for x in doubt.readings]))
    done = 0
    for (start, end), _, chance, readings in sorted(found, key=lambda one: (one[0][0], one[1])):
        if start >= done:
            form, done = " ".join(text[start:end].split()), end
            yield Hint(*offsets.before(start, end), form, chance, readings, reasons.get(start, ""))


def _widened(text: str, start: int, end: int) -> tuple[int, int]:
    while start and not text[start - 1].isspace():
        start -= 1
    rest = re.compile(r"\S*").match(text, end)
    return start, rest.end() if rest else end


def taught_hints(edition: Edition, source: Source) -> list[Hint]:
    result = corrected(
        source.raw,
        source.language,
        edition.watch,
        **shape_in(source),
        sights=sights_in(source),
        words=glossary_words(edition),
        known=proofread(edition, source.language),
        keep=False,
    )
    return list(hints_of(result))


def _main(root: str, name: str, out: str) -> None:
    with suppress(AttributeError):  # Windows has no `nice`
        os.nice(5)
    try:
        edition = load_edition(root)
        write_atomically(out, json.dumps(taught_hints(edition, edition.sources[name])))
    except Exception as error:
        print(f"The corrector failed, so doubts may be missing: {error}"[:500])


if __name__ == "__main__":
    _main(*sys.argv[1:])
