"""The reading text that an edition has without a page of its own."""

import hashlib

import pytest
from lxml import html

from rules.site.book.pages import book_files
from rules.site.content import page_parts

CLAUSES = "corpus/Le scan/clauses.toml"
RAW = "LES DÉS.\n\nOn jette[1] un dé.\n\n[1] Ou deux.\n\nLe six gagne.\n\nsix  6\nas  1\n"
DICE = """format = 1
furniture = [
  { label = "note mark", raw = "[1]", after = "On jette", note = "dice.note" },
  { label = "note mark", raw = "[1]", after = "un dé." },
]
clause = [
  { id = "dice.title", kind = "heading", starts = "LES", ends = "DÉS.", text = "LES DÉS." },
  { id = "dice.throw", kind = "advice", starts = "On", ends = "dé.", text = "On jette un dé." },
  { id = "dice.note", kind = "note", starts = "Ou", ends = "deux.", text = "Ou deux." },
  { id = "dice.six", kind = "advice", starts = "Le", ends = "gagne.", text = "Le six gagne." },
  { id = "dice.table", kind = "table", starts = "six", ends = "as  1", text = "six | 6\\nas | 1" },
]"""


def page_of(site, name):
    return html.fromstring((site / name).read_bytes())


def test_each_section_has_a_page_whose_sentences_open_their_clauses(toton, tmp_path):
    checksum = hashlib.sha256(RAW.encode()).hexdigest()
    toton.write("corpus/dice/raw.txt", RAW)
    source = f'format = 1\ntitle = "Dice"\nwork = "livre"\nsha256 = "{checksum}"'
    toton.write("corpus/dice/source.toml", source)
    toton.write("corpus/dice/clauses.toml", DICE)
    site = toton.build(tmp_path / "site")
    listed = page_of(site, "text/index.html").xpath("//main//li/a/@href")
    assert {link.partition("#")[0] for link in listed} == {
        "dice.html",
        "index-1.html",
        "toton.html",
    }
    assert "../text/toton.html#text-toton" in page_of(site, "sections/toton.html").xpath("//@href")

    first, _ = page_of(site, "text/toton.html").find_class("rb-passage")
    assert " ".join(first.text_content().split()) == (
        "Chacun met deux jetons au jeu ; celui qui avoit la main fait tournerp. 41 le toton."
        " Each player stakes two counters;"
    )
    assert {*first.xpath(".//@href")} == {
        f"../sections/toton.html#toton.{name}" for name in ("stake", "spin")
    }

    dice = page_of(site, "text/dice.html")
    assert dice.xpath('normalize-space(//*[@role="heading"])') == "LES DÉS."
    assert dice.xpath("//main//td/text()") == ["six", "6", "as", "1"]
    assert dice.xpath("//sup/a/@href") == ["#sentence-dice.note", "#sentence-dice.throw"]
    assert dice.xpath("//a//a") == []
    assert "../sections/dice.html#dice.table" in dice.xpath("//@href")


def test_a_long_text_is_cut_between_paragraphs_and_retyping_rewrites_one_part(
    toton, tmp_path, monkeypatch
):
    monkeypatch.setattr(page_parts, "MOST_IN_ONE_PAGE", 0)
    monkeypatch.setattr(page_parts, "PART", 300)
    site, cache = tmp_path / "site", tmp_path / "kept"

    def written():
        toton.build(site, cache=cache)
        (built,) = cache.glob("*/html")
        pages = [*built.glob("text/**/*.html"), *built.glob("sections/toton/*.html")]
        return {x.relative_to(built).as_posix(): x.stat().st_mtime_ns for x in pages}

    before = written()
    first = page_of(site, "text/toton.html")
    assert len(first.xpath('//span[starts-with(@id, "sentence-")]')) == 2
    assert first.xpath('//a[@rel="next"]/@href') == ["toton/2.html"]
    toton.change(CLAUSES, "il prend tout.'''", "il prend le tout.'''")
    rewritten = {name for name, time in written().items() if before[name] != time}
    assert rewritten == {"text/toton/2.html", "sections/toton/3.html"}
    assert "il prend le tout." in page_of(site, "text/toton/2.html").text_content()


@pytest.mark.parametrize("game", [None, "toton"])
def test_the_book_does_not_print_the_text_twice(toton, game):
    pages = b"".join(book_files(toton.site_data(), game).values())
    assert b"{rulebook:section}" in pages and b"{rulebook:text}" not in pages
