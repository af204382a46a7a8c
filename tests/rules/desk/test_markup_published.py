"""An unclear word is nowhere published as certain, nor as the book's own emphasis."""

import io
import json
import zipfile

import pytest
from lxml import etree, html

from rules.cli.app import run
from rules.edition.citation import Citation
from rules.edition.export import export
from rules.edition.unclear import MEANING
from rules.site.book import book
from tests.marked_up import add_loo
from tests.rules.site.test_book import text_of

TEI = {"t": "http://www.tei-c.org/ns/1.0"}


@pytest.fixture
def edition(root, open_desk):
    desk = open_desk(add_loo(root))
    desk.do("retype", "loo.deal", value="Deal nine cards to each player.*")
    desk.do("style", "loo.deal", word=1, end=3, value="unclear")
    desk.do("style", "loo.deal", word=2, end=4, value="italic")
    desk.do("table", "loo.pay", rows=[["Pair", "2"], ["Flush", "5"]])
    desk.do("style", "loo.pay", word=5, end=6, value="unclear")
    desk.do("tie-note", "loo.loo", word=5, end=6, note="loo.miss", sign="†", stray="")
    return desk.stored()


def test_a_citation_says_which_words_are_unclear(edition):
    deal, pay = (Citation(edition, edition.grounds[name]) for name in ("loo.deal", "loo.pay"))
    assert deal.quote == "Deal nine[?] cards[?] to each player.*"
    for said in (deal.reference, deal.describe(full=False, width=200), deal._repr_html_()):
        assert deal.quote in said
        assert MEANING in said
    assert "Emphasis    « cards to » (italic)\n" in deal.describe()
    assert "Flush | 5[?]" in pay.describe()
    data = deal.as_dict()
    assert [data["text"][x["start"] : x["end"]] for x in data["unclear"]] == ["nine", "cards"]


@pytest.mark.xdist_group("tei")
def test_the_exports_keep_doubt_apart_from_emphasis(edition, tei_schema):
    deal = next(x for x in json.loads(export(edition, "json"))["clauses"] if x["id"] == "loo.deal")
    assert [deal["text"][x["start"] : x["end"]] for x in deal["unclear"]] == ["nine", "cards"]
    assert [x["style"] for x in deal["emphasis"]] == ["italic"]
    tei = etree.fromstring(export(edition, "tei").encode())
    unclear = tei.xpath("//t:unclear[@resp='#editor']", namespaces=TEI)
    assert ["".join(one.itertext()) for one in unclear] == ["fivenine", "cards", "5"]
    assert tei.xpath("//t:hi[contains(@rend, 'unclear')]", namespaces=TEI) == []
    assert tei.xpath("//t:note[@n='†']/@target", namespaces=TEI) == ["#loo.loo"]
    if tei_schema:
        tei_schema.assertValid(tei)


def test_the_site_and_the_books_explain_the_sign(edition, tmp_path):
    options = "--edition", edition.root, "--out", tmp_path / "site"
    with pytest.raises(SystemExit, match=r"^0$"):
        run(["build", "--preview", *map(str, options)])
    page = html.parse(tmp_path / "site/sections/loo.html")
    for layer in ("established", "normalized"):
        (words,) = page.xpath(f"//*[@id='loo.deal']//span[@class='rb-{layer}']")
        assert words.text_content() == f"Deal nine[?] cards[?] to each player.* {MEANING}"
    assert "Deal nine[?] cards[?] to" in (printed := text_of(book(edition, "pdf")))
    assert MEANING in printed
    with zipfile.ZipFile(io.BytesIO(book(edition, "epub"))) as epub:
        pages = (epub.read(name) for name in epub.namelist() if name.endswith(".xhtml"))
        read = "".join(html.fromstring(page).text_content() for page in pages)
    assert "Deal nine[?] cards[?] to" in read
    assert MEANING in read
