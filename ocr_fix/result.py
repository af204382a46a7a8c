"""What correcting or modernizing gives, and how it shows in a notebook."""

from collections.abc import Iterator
from dataclasses import dataclass

from ocr_fix.edits import Doubt, Edit
from ocr_fix.safe_html import Content, Html, notebook_cell, notebook_table, tag

_LONGEST = 5000  # characters
_MOST_ROWS = 20
_CHANGED = "background:#f5e2a4;color:#000"


@dataclass(frozen=True, slots=True)
class Result:
    """A text and the edits, in order and never overlapping, that made it from the input.

    `suggestions` were too doubtful to apply. They overlap neither each other nor `edits`.
    `doubts` come worst first, and do not overlap.
    """

    text: str
    edits: tuple[Edit, ...]
    suggestions: tuple[Edit, ...] = ()
    warnings: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()

    def _repr_html_(self) -> str:
        return _html(self)


def _html(result: Result) -> Html:
    """The text with its changes marked, and then what needs a reader's eye."""
    text, cut = result.text, max(len(result.text) - _LONGEST, 0)
    edits = [edit for edit in result.edits if edit.kind != "spacing"]
    rows = [_row(edit, "applied") for edit in edits] + [
        _row(edit, "only suggested") for edit in result.suggestions
    ]
    doubts = [
        [text[doubt.start : doubt.end], f"{doubt.chance:.0%}", ", ".join(doubt.readings)]
        for doubt in result.doubts
    ]
    return notebook_cell(
        tag("div", _marked(result), style="white-space:pre-wrap;font-family:serif"),
        tag("p", f"… and {cut:,} more characters") if cut else None,
        [tag("p", tag("b", "Warning: "), warning) for warning in result.warnings],
        _first(["Scanned", "Corrected", "Confidence", ""], rows),
        _first(["To look at", "Chance that it is wrong", "Other readings"], doubts),
    )


def _marked(result: Result) -> Iterator[Content]:
    text, done, shift = result.text[:_LONGEST], 0, 0
    for edit in result.edits:
        start = edit.start + shift
        shift += len(edit.after) - len(edit.before)
        if edit.kind != "spacing" and edit.after and start < len(text):
            yield text[done:start]
            done = start + len(edit.after)
            yield tag("mark", text[start:done], title=f"scanned: {edit.before}", style=_CHANGED)
    yield text[done:]


def _row(edit: Edit, standing: str) -> list[str]:
    return [edit.before, edit.after, f"{edit.confidence:.0%}", ", ".join([standing, *edit.flags])]


def _first(head: list[str], rows: list[list[str]]) -> Content:
    more = tag("p", f"… and {len(rows) - _MOST_ROWS:,} more") if rows[_MOST_ROWS:] else None
    return (notebook_table(head, rows[:_MOST_ROWS]), more) if rows else None
