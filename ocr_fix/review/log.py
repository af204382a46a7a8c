"""The edit log, for programs, and the diff."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from difflib import SequenceMatcher
from typing import Any

from ocr_fix.edits import Offsets
from ocr_fix.review.book_steps import Book
from ocr_fix.review.decisions import Proposal, Step

FORMAT = "ocr-fix log"
VERSION = 1

_LINE = re.compile(r"[^\n]*\n|[^\n]+")


class Places:
    """The page and line of each offset in a text. Lines count from the top of the file."""

    def __init__(self, text: str, header: str) -> None:
        self._first_line = header.count("\n") + 1
        self._pages = [found.end() for found in re.finditer("\f", text)]
        self._lines = [found.end() for found in re.finditer("\n", text)]

    def of(self, offset: int) -> dict[str, int]:
        return {
            "page": bisect_right(self._pages, offset) + 1,
            "line": bisect_right(self._lines, offset) + self._first_line,
        }


def edit_log(books: Sequence[Book], errors: Sequence[str] = ()) -> str:
    log = {"format": FORMAT, "version": VERSION, "books": list(map(_book, books)), "errors": errors}
    return json.dumps(log, ensure_ascii=False, indent=1) + "\n"


def _book(book: Book) -> dict[str, Any]:
    steps = book.steps or {"read": Step(book.text, ())}
    first, *later = (_step(name, step, book.document.header) for name, step in steps.items())
    return {
        "name": book.name,
        "format": book.document.format,
        "language": book.language,
        "header": book.document.header,
        "warnings": book.warnings,
        **first,
        "then": later[0] if later else None,
    }


def _step(name: str, step: Step, header: str) -> dict[str, Any]:
    places = Places(step.original, header)
    lists: dict[str, list[dict[str, Any]]] = {"edits": [], "suggestions": [], "rejected": []}
    for proposal in step.proposals:
        edit = asdict(proposal.edit) | places.of(proposal.edit.start)
        lists[_outcome(proposal)].append(edit | {"reviewed": bool(proposal.decision)})
    offsets = Offsets(step.edits)
    lists["doubts"] = [
        asdict(doubt)
        | {"word": step.text[doubt.start : doubt.end]}
        | places.of(offsets.before(doubt.start, doubt.end)[0])
        for doubt in step.doubts
    ]
    return {"step": name, "original": step.original, "text": step.text, **lists}


def _outcome(proposal: Proposal) -> str:
    return "edits" if proposal.is_applied else "rejected" if proposal.decision else "suggestions"


class _QuickMatcher(SequenceMatcher[str]):
    """difflib's own search takes minutes on a book in which most lines change."""

    def __init__(self, old: list[str], new: list[str]) -> None:
        from rapidfuzz.distance import Levenshtein

        super().__init__()
        numbers = {line: number for number, line in enumerate({*old, *new})}
        found = Levenshtein.opcodes([numbers[x] for x in old], [numbers[x] for x in new])
        self._opcodes = found.as_list()

    def get_opcodes(self) -> Any:
        return self._opcodes


def unified_diff(book: Book) -> str:
    """From the text as read to the result."""
    if book.text == book.document.text:
        return ""
    old, new = (_LINE.findall(book.document.header + x) for x in (book.document.text, book.text))
    lines = [f"--- {book.name}\n", f"+++ {book.name}\n"]
    for hunk in _QuickMatcher(old, new).get_grouped_opcodes(3):
        (_, old_start, _, new_start, _), (_, _, old_end, _, new_end) = hunk[0], hunk[-1]
        lines.append(f"@@ -{_range(old_start, old_end)} +{_range(new_start, new_end)} @@\n")
        for verb, first, last, new_first, new_last in hunk:
            lines += _marked(" " if verb == "equal" else "-", old[first:last])
            lines += _marked("+", [] if verb == "equal" else new[new_first:new_last])
    return "".join(lines)


def _range(start: int, end: int) -> str:
    return f"{start + (end > start)},{end - start}"


def _marked(mark: str, lines: list[str]) -> Iterator[str]:
    for line in lines:
        yield mark + line + "\n\\ No newline at end of file\n" * (not line.endswith("\n"))
