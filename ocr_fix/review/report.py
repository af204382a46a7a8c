"""The report: one HTML file in which a reviewer proofreads, and accepts and rejects edits."""

import hashlib
import json
import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from string import Template
from typing import Any

from ocr_fix.edits import Offsets
from ocr_fix.review.book_steps import Book
from ocr_fix.review.decisions import (
    CONTEXT,
    FORMAT,
    VERSION,
    Anchor,
    Decision,
    Proposal,
    Step,
    book_name,
    digest,
)
from ocr_fix.review.import_map import embedded_modules
from ocr_fix.review.page_pictures import PagePicture

LEAST_DOUBT = 0.1
MOST_PICTURE_BYTES = 60_000_000
"""About 2,000 pages. A browser must hold the whole file in memory."""
_LONGEST_SHEET = 4000
_FOLDER = Path(__file__).parent


def html_report(books: Sequence[Book], decisions: Sequence[Decision], errors: Sequence[str]) -> str:
    """The page carries every earlier decision, so that saving from it loses none."""
    anchors = _anchors(books)
    books = list(_with_pictures_that_fit(books))
    # A decision that was found by its context is saved again with its new offset.
    placed = [one._replace(at=at) for one in decisions for at in anchors.get(one, [one.at])]
    moved = [one for one in decisions if one.at not in anchors.get(one, [one.at])]
    data = {
        "format": FORMAT,
        "version": VERSION,
        "context": CONTEXT,
        "name": digest(" ".join(sorted(book_name(book.name) for book in books))),
        "books": [book.name for book in books],
        "notes": [*errors, *(f"{book.name}: {note}" for book in books for note in book.warnings)],
        "texts": [_text(book, name) for book in books for name in book.steps],
        "decisions": [decision.as_json() for decision in placed],
        "moved": [decision.as_json() for decision in moved],
    }
    written = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return Template(_asset("report.html")).substitute(
        style=_asset("proof.css") + _asset("report.css"),
        import_map=json.dumps({"imports": embedded_modules(_FOLDER, "#review/")}),
        data=written,
        # Only a script with this nonce runs. No book can contain it, since it depends on the books.
        nonce=hashlib.sha256(written.encode()).hexdigest(),
    )


def _asset(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def _with_pictures_that_fit(books: Sequence[Book]) -> Iterator[Book]:
    used = 0
    for book in books:
        kept = [x for x in book.pictures if (used := used + len(x.webp)) <= MOST_PICTURE_BYTES]
        warnings = book.document.warnings
        if lost := len(book.pictures) - len(kept):
            warnings += (f"the report has no room for the pictures of its last {lost:,} pages",)
        yield replace(book, document=replace(book.document, warnings=warnings), pictures=(*kept,))


def _picture(picture: PagePicture) -> dict[str, Any]:
    """Offsets count from the page's first word, which keeps them short."""
    first = picture.words[0][0]
    return {
        "url": f"data:image/webp;base64,{b64encode(picture.webp).decode()}",
        "size": picture.size,
        "start": first,
        "words": [(start - first, end - first, *box) for start, end, *box in picture.words],
    }


def _anchors(books: Sequence[Book]) -> dict[Decision, list[Anchor]]:
    """The present place of each decision on a single edit."""
    anchors: dict[Decision, list[Anchor]] = {}
    for book, step in ((one, step) for one in books for step in one.steps.values()):
        name, text, text_digest = book_name(book.name), step.original, digest(step.original)
        for edit, _, decision in step.proposals:
            if decision and decision.at:
                left = text[max(edit.start - CONTEXT, 0) : edit.start]
                at = Anchor(
                    name, text_digest, edit.start, left, text[edit.end : edit.end + CONTEXT]
                )
                anchors.setdefault(decision, []).append(at)
    return anchors


def _text(book: Book, step_name: str) -> dict[str, Any]:
    """What one step was given and proposes. Only a book's first step is there to proofread."""
    step, is_shown = book.steps[step_name], step_name == next(iter(book.steps))
    text, doubts = step.original, list(_doubts(step)) if is_shown else []
    return {
        "name": book.name,
        "book": book_name(book.name),
        "digest": digest(text),
        "kind": "word" if step_name == "correct" else "spelling",
        "isShown": is_shown,
        "original": text,
        "firstLine": book.document.header.count("\n") + 1,
        "lines": [0, *(found.end() for found in re.finditer("\n", text))],
        "pages": [0, *(found.end() for found in re.finditer("\f", text))],
        "sheets": _sheets(step, doubts),
        "edits": [
            {key: getattr(one.edit, key) for key in ("start", "end", "kind", "after", "flags")}
            | {"confidence": round(one.edit.confidence, 3), "sure": one.is_sure}
            for one in step.proposals
            if not _is_reviewers_own(one)
        ],
        "doubts": doubts,
        "pictures": list(map(_picture, book.pictures)) if is_shown else [],
    }


def _is_reviewers_own(proposal: Proposal) -> bool:
    edit, is_sure, decision = proposal
    return bool(decision and decision.at) and not is_sure and edit.confidence == 1


def _sheets(step: Step, doubts: Sequence[dict[str, Any]]) -> list[int]:
    """Where each screenful starts: at a page if there are any, and never inside a word or doubt."""
    text, is_inside = step.original, bytearray(len(step.original) + 1)
    for start, end in ((doubt["start"], doubt["end"]) for doubt in doubts):
        is_inside[start + 1 : end] = b"\1" * (end - start - 1)
    for edit, _, _ in step.proposals:
        # An edit that takes away the white space before a word joins it to the word before.
        last = (text[edit.start - 1 : edit.start] * (not is_inside[edit.start]) + edit.after)[-1:]
        end = edit.end + (not last.isspace())
        is_inside[edit.start + 1 : end] = b"\1" * (end - edit.start - 1)
    starts, is_due = [0], False
    for found in re.finditer(r"(?<=\S)\s+(?=\S)", text):
        at, longest = found.end(), _LONGEST_SHEET * (1 if "\n" in found[0] else 2)
        is_due = is_due or "\f" in found[0] or at - starts[-1] > longest
        if is_due and not is_inside[at]:
            starts, is_due = [*starts, at], False
    return starts


def _doubts(step: Step) -> Iterator[dict[str, Any]]:
    """By their spans in the original, for which each of `readings` could stand."""
    offsets, doubted = Offsets(step.edits), set[int]()
    for doubt in (doubt for doubt in step.doubts if doubt.chance >= LEAST_DOUBT):
        start, end = offsets.before(doubt.start, doubt.end)
        first, last = offsets.after(start, end)
        head, tail = step.text[first : doubt.start], step.text[doubt.end : last]
        doubted.update(range(start, end))
        yield {
            "start": start,
            "end": end,
            "chance": doubt.chance,
            "form": step.text[first:last],
            "readings": [head + reading + tail for reading in doubt.readings],
        }
    for edit, is_sure, _ in step.proposals:
        is_open = doubted.isdisjoint(range(edit.start, edit.end))
        if is_sure and edit.flags and edit.after.strip() and edit.before and is_open:
            about = {"chance": 1 - edit.confidence, "why": f"flagged: {', '.join(edit.flags)}"}
            yield {
                "start": edit.start,
                "end": edit.end,
                "form": edit.after,
                "readings": [],
                **about,
            }
