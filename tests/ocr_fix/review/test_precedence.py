"""The command and the report each work out which decision holds, so both get the same cases."""

import json
import tomllib
from pathlib import Path

import pytest

from ocr_fix import Edit, Result
from ocr_fix.formats import read_bytes
from ocr_fix.review.book_steps import Book
from ocr_fix.review.decisions import FORMAT, VERSION, Anchor, Decision, decide, digest
from ocr_fix.review.report import html_report

TABLE = tomllib.loads(Path(__file__).with_name("precedence.toml").read_text("utf-8"))
TEXT = TABLE["text"]

each_case = pytest.mark.parametrize("case", TABLE["cases"].values(), ids=list(TABLE["cases"]))


def decision(verdict, before, after, offset=None):
    at = None if offset is None else Anchor("jeu.txt", digest(TEXT), offset, "", "")
    return Decision(verdict, "word", before, after, at)


def step(decisions):
    applied, suggested = (
        tuple(Edit(at, at + len(before), before, after, 0.9) for before, after, at in TABLE[name])
        for name in ("applied", "suggested")
    )
    return decide("jeu.txt", TEXT, Result("", applied, suggested), decisions)


@each_case
def test_in_python(case):
    assert step([decision(*row) for row in case["decisions"]]).text == case["reads"]


@each_case
def test_in_the_report(browser, case):
    book = Book("jeu.txt", read_bytes(TEXT.encode(), "jeu.txt"), {"correct": step([])})
    decisions = [decision(*row).as_json() for row in case["decisions"]]
    saved = json.dumps({"format": FORMAT, "version": VERSION, "decisions": decisions})
    with browser.new_page() as page:
        page.set_content(html_report([book], [], []))
        file = {"name": "d.json", "mimeType": "application/json", "buffer": saved.encode()}
        page.set_input_files("#file", file)
        page.get_by_text(f"Loaded {len(decisions)} from d.json").wait_for()
        assert page.inner_text("#text").strip() == case["reads"]
