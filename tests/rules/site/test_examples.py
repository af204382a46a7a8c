"""Editing and running examples in Chromium, on the real packages under Pyodide."""

import json

import pytest
from lxml import html

from rules.edition import bundled_edition, links_of
from rules.site.content.code_listing import listing_of
from tests.typing_in import type_over

pytestmark = pytest.mark.usefixtures("npm")

FAILING = """async ([name, calls]) => {
    window.python ??= (await import("#site/python.js")).interpreter();
    const failed = [];
    for (const parameters of calls) {
        const answer = await python.call(name, parameters);
        if (!answer.outcomes?.every((one) => one.passed)) failed.push([parameters, answer]);
    }
    return failed;
}"""


def press(example, label):
    example.get_by_role("button", name=label).click()


def verdict(example):
    return example.locator(".rb-passed, .rb-failed").inner_text()


def run(example, text=None):
    if text is not None:
        type_over(example.locator("textarea"), text)
    press(example, "Run")
    return verdict(example)


def test_a_reader_types_into_an_example_runs_it_and_tabs_out(visit, address):
    page = visit(f"{address}games/betes.html")
    assert page.workers == []
    example, keys = page.locator(".rb-example:visible").first, page.keyboard
    example.get_by_role("button", name="Edit").press("Enter")
    keys.press("ControlOrMeta+a")
    keys.type(">>> len('rent') \n4 ")
    assert example.locator("textarea").input_value() == ">>> len('rent') \n4 "
    assert page.get_by_label("Established").is_checked()
    keys.press("Control+Enter")
    assert verdict(example) == "✓ 1 example passed."

    keys.press("Backspace")
    keys.type("0")
    assert example.get_by_role("status").inner_text() == ""
    keys.press("Tab")
    assert page.locator(":focus").inner_text() == "Reset"
    keys.press("Tab")
    keys.press("Enter")
    assert "Expected: 40\nGot: 4" in verdict(example)

    assert "Expected: ' 4'\nGot: '4'" in run(example, ">>> 4\n 4")
    assert "NameError" in run(example, ">>> nothing")
    assert "nothing to run" in run(example, "1 + 1")

    type_over(example.locator("textarea"), ">>> import time; time.sleep(1)")
    keys.press("Control+Enter")
    keys.type("0")
    example.get_by_role("button", name="Run").wait_for()
    assert example.get_by_role("status").inner_text() == ""


def test_an_edit_leaves_nothing_behind_and_a_loop_can_be_stopped(visit, address):
    page = visit(f"{address}games/papillon.html")
    example = page.locator(".rb-example[data-function='papillon.sums_to']:visible")
    other = page.locator(".rb-example:visible").first
    spoil = ">>> sums_to.__globals__['sums_to'] = None"

    def loop():
        type_over(example.locator("textarea"), ">>> while True: pass")
        press(example, "Run")

    press(example, "Edit")
    assert "passed" in run(example, spoil)
    press(example, "Reset")
    assert "passed" in run(example)

    press(example, "Edit")
    loop()
    with page.workers[-1].expect_event("close"):
        press(example, "Reset")
    assert example.get_by_role("status").inner_text() == ""
    assert example.get_by_role("button").all_inner_texts() == ["Edit", "Run"]

    press(example, "Edit")
    loop()
    press(example, "Stop")
    assert verdict(example) == "Stopped."
    loop()
    assert "passed" in run(other)
    assert verdict(example) == "Stopped."


def test_every_example_with_a_run_button_passes(visit, address, site):
    page = visit(f"{address}manual/reference/playing.html")
    assert page.locator(".rb-example").count() == page.locator(".highlight-pycon").count()
    going_on = page.locator(""".rb-example[data-session^='{"text": ">>> rules.loads(']""")
    assert "passed" in run(going_on)
    press(going_on, "Edit")
    assert "passed" in run(going_on, ">>> game.is_over in (True, False)\nTrue")

    offered = {p.stem: html.parse(p).xpath("//@data-session") for p in site.rglob("*.html")}
    assert all(offered[name] for name in ("citing", "modernizing", "study"))
    sessions = [json.loads(session) for found in offered.values() for session in found]
    assert page.evaluate(FAILING, ["examples.run_session", sessions]) == []
    rules = links_of(bundled_edition()).rules
    examples = [{"function": rule.name, "text": listing_of(rule).examples} for rule in rules]
    assert page.evaluate(FAILING, ["examples.run", examples]) == []


@pytest.mark.parametrize("missing", ["pyodide.mjs", "pyodide.asm.wasm"])
def test_a_failure_to_load_gets_a_plain_message(visit, address, missing):
    page = visit(f"{address}index.html")
    page.context.route(f"**/{missing}", lambda route: route.fulfill(status=404))
    assert run(page.locator(".rb-example")).startswith("Python could not be loaded.")
    visit.troubles.clear()  # the browser reports the 404


def test_another_editions_examples_run(visit, toton, serve, tmp_path):
    transcript = "```pycon\n>>> from toton import opening_pool\n>>> opening_pool(4)\n8\n```\n"
    clause = "```{rulebook:clause} toton.stake\n```\n"
    toton.write("docs/essay.md", f"# Essay\n\n{transcript}\n{clause}")
    with serve(toton.build(tmp_path / "site")) as address:
        examples = visit(f"{address}essay.html").locator(".rb-example").all()
        assert list(map(run, examples)) == ["✓ 2 examples passed.", "✓ 1 example passed."]
