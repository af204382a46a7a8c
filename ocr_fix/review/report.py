"""The report: one HTML file in which a reviewer accepts and rejects edits."""

import base64
import hashlib
import json
from collections.abc import Iterator, Sequence
from importlib.resources import files
from string import Template
from typing import Any

from ocr_fix.edits import Offsets
from ocr_fix.review.book import Book
from ocr_fix.review.decisions import CONTEXT, FORMAT, VERSION, Anchor, Decision, book_name, digest
from ocr_fix.review.log import Places


def html_report(books: Sequence[Book], decisions: Sequence[Decision], errors: Sequence[str]) -> str:
    """The page carries every earlier decision, so that saving from it loses none."""
    groups, anchors = _groups(books)
    # A decision that was found by its context is saved again with its new offset.
    moved = [one._replace(at=at) for one in decisions for at in anchors.get(one, [one.at])]
    data = {
        "format": FORMAT,
        "version": VERSION,
        "context": CONTEXT,
        "books": [book.name for book in books],
        "notes": [*errors, *(f"{book.name}: {note}" for book in books for note in book.warnings)],
        "groups": sorted(groups, key=_urgency),
        "doubts": sorted(_doubts(books), key=lambda doubt: -doubt["chance"]),
        "decisions": [decision.as_json() for decision in moved],
    }
    page, style, script = (
        files(__package__).joinpath(f"report.{suffix}").read_text(encoding="utf-8")
        for suffix in ("html", "css", "js")
    )
    return Template(page).substitute(
        style=style,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _groups(books: Sequence[Book]) -> tuple[list[dict[str, Any]], dict[Decision, list[Anchor]]]:
    """Like edits together, and the present place of each decision on a single one."""
    groups: dict[tuple[str, str, str], dict[str, Any]] = {}
    anchors: dict[Decision, list[Anchor]] = {}
    for book, step in ((one, step) for one in books for step in one.steps.values()):
        name, text = book_name(book.name), step.original
        places, text_digest = Places(text, book.document.header), digest(text)
        for edit, is_sure, decision in step.proposals:
            at = Anchor(name, text_digest, edit.start, *_around(text, edit.start, edit.end))
            if decision and decision.at:
                anchors.setdefault(decision, []).append(at)
            blank = {"kind": edit.kind, "before": edit.before, "after": edit.after, "edits": []}
            groups.setdefault((edit.kind, edit.before, edit.after), blank)["edits"].append(
                {
                    "at": at._asdict(),
                    "confidence": round(edit.confidence, 3),
                    "flags": edit.flags,
                    "sure": is_sure,
                    **places.of(edit.start),
                }
            )
    for group in groups.values():
        group["edits"].sort(key=lambda edit: (not edit["flags"], edit["confidence"]))
    return list(groups.values()), anchors


def _around(text: str, start: int, end: int) -> tuple[str, str]:
    return text[max(start - CONTEXT, 0) : start], text[end : end + CONTEXT]


def _doubts(books: Sequence[Book]) -> Iterator[dict[str, Any]]:
    """To choose a reading is to accept an edit, from `before` to the `after` that goes with it."""
    for book, step in ((one, step) for one in books for step in one.steps.values()):
        name, text_digest = book_name(book.name), digest(step.original)
        places, offsets = Places(step.original, book.document.header), Offsets(step.edits)
        for doubt in step.doubts:
            start, end = offsets.before(doubt.start, doubt.end)
            first, last = offsets.after(start, end)
            head, tail = step.text[first : doubt.start], step.text[doubt.end : last]
            forms = [step.text[doubt.start : doubt.end], *doubt.readings]
            at = Anchor(name, text_digest, start, *_around(step.original, start, end))
            yield {
                "at": at._asdict(),
                "before": step.original[start:end],
                "around": _around(step.text, doubt.start, doubt.end),
                "chance": doubt.chance,
                "choices": [{"form": form, "after": head + form + tail} for form in forms],
                **places.of(start),
            }


def _urgency(group: dict[str, Any]) -> tuple[bool, bool, float]:
    """Flagged first; applied edits from the least certain; then suggestions from the likeliest."""
    edits = group["edits"]
    applied = [edit["confidence"] for edit in edits if edit["sure"]]
    doubt = min(applied) if applied else -max(edit["confidence"] for edit in edits)
    return not any(edit["flags"] for edit in edits), not applied, doubt
