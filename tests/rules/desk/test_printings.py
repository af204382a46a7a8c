"""Another printing as evidence at the desk."""

import hashlib

import pytest
from playwright.sync_api import expect

from rules.desk.doubts import Hint
from tests.desk import Running, tabs

LATER = (
    "LE TOTON. Chacun met trois jetons au jeu ; celui qui avait la main fait rouler le toton. "
    "S'il amene le R, il n'a rien, et passe la <b>main</b> à son voisin. "
    "S'il amene le T, il prend les jetons, & le coup est fini."
)
GAP = '\n[[gap]]\nid = "toton.lost"\nbefore = "toton.take-all"\nnote = "A law is lost."\n'


@pytest.fixture
def root(root):
    (later := root / "corpus/later").mkdir()
    (later / "raw.txt").write_text(LATER, "utf-8")
    (later / "source.toml").write_text(
        'format = 1\ntitle = "Later"\nwork = "livre"\nprinting_of = "scan"\nsiglum = "B"\n'
        f'sha256 = "{hashlib.sha256(LATER.encode()).hexdigest()}"\n'
    )
    cuts = root / "corpus/scan/clauses.toml"
    text = cuts.read_text("utf-8").replace('le toton. A ij"', 'le toton."')
    cuts.write_text(text + GAP, "utf-8")
    return root


def shown(desk, name):
    return next(
        one for one in desk.get("page", clause=name)["page"]["clauses"] if one["id"] == name
    )


def variants(desk, name):
    return [variant["text"] for variant in shown(desk, name)["variants"]]


def test_the_variants_follow_the_editor_s_changes_to_either_text(desk):
    assert variants(desk, "toton.stake") == ["deux ] trois B"]
    desk.do("retype", "toton.stake", value="Chacun mit trois jetons au jeu ;")
    assert variants(desk, "toton.stake") == ["mit ] met B"]
    (desk.root / "corpus/later/text.txt").write_text(LATER.replace("Chacun", "Tous"), "utf-8")
    assert variants(desk, "toton.stake") == ["Chacun mit ] Tous met B"]


def test_a_doubt_has_the_printing_s_word_first_or_says_that_it_agrees(desk):
    raw = desk.stored().sources["scan"].raw
    spans = {word: (raw.index(word), raw.index(word) + len(word)) for word in ("jelons,", "coup")}
    hints = [Hint(*span, word, 0.5, ["melons,"]) for word, span in spans.items()]
    desk.desk.corrector.hints = lambda *_: hints
    words = shown(desk, "toton.take-all")["words"]
    misread, right = (word["doubt"] for word in words if word["doubt"])
    assert [reading["text"] for reading in misread["readings"]] == ["jetons,", "melons,"]
    assert (misread["readings"][0]["from"], right["agreeing"]) == ("printing B", ["printing B"])


def test_the_page_shows_the_variants_and_what_fills_a_gap(root, browser, monkeypatch):
    monkeypatch.setenv("OCR_FIX_MODEL", str(root / "no model"))
    with Running(root) as desk, tabs(browser) as open_tab:
        editor = open_tab(desk.address)
        panel = editor.page.locator("#variants")
        expect(panel.get_by_text("tourner ] rouler B")).to_be_visible()
        expect(panel.get_by_text("avoit ] avait B")).to_be_hidden()
        panel.get_by_text("1 accidental").click()
        expect(panel.get_by_text("avoit ] avait B")).to_be_visible()
        editor.page.get_by_role("button", name="The next page").click()
        expect(editor.page.locator(".rb-gap")).to_contain_text("printing B S'il amene le R")
        expect(editor.page.locator(".rb-gap")).to_contain_text("<b>main</b>")
