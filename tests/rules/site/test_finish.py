"""The edition as a scholar reads it: its text, its marks, its references and its print."""

import io
import re
import zipfile
from urllib.error import HTTPError
from urllib.request import urlopen

import pypdfium2
import pytest
from lxml import html
from playwright.sync_api import expect

from rules.edition import bundled_edition
from rules.site.book import book
from rules.site.book.glyphs import warning_for


def page_of(site, name):
    return html.fromstring((site / name).read_bytes())


def test_the_reading_text_has_every_clause_and_each_leads_to_its_place(site):
    links = page_of(site, "text.html").xpath('//p[@class="rb-words"]/span/a/@href')
    assert {link.partition("#")[2] for link in links} == {x.id for x in bundled_edition().clauses}
    assert not (site / "text").exists()  # the editor's page stands for those that would be made


def test_a_statement_on_a_reading_does_not_wear_the_books_mark(site):
    (item,) = page_of(site, "games/papillon.html").xpath('//li[contains(., "payments are")]/p')
    assert not item.find_class("rb-why")
    assert [note.text_content() for note in item.find_class("rb-read-so")] == ["[our reading]"] * 2


def test_a_games_page_has_words_and_one_kind_of_apostrophe(site):
    page = page_of(site, "games/papillon.html")
    titles = " ".join(page.xpath("//@title"))
    for hidden in page.xpath('//pre | //code | //samp | //script | //*[@class="rb-raw"]'):
        hidden.drop_tree()
    words = page.find(".//main").text_content()
    assert re.findall(r"\w+'\w+|[\w-]+=[\w-]+", words) == []
    assert "real-word" not in words + titles
    assert "pp.\N{NO-BREAK SPACE}[203–204]" in words
    assert "pp. 203–204" in page.xpath("//@data-reference")[0]


def test_titles_links_and_tooltips_have_curly_apostrophes(site):
    page = page_of(site, "manual/reference/desk.html")
    assert page.findtext(".//title").startswith("The editor’s desk")
    assert [link.text for link in page.iter("a") if "'" in (link.text or "")] == []
    meanings = page_of(site, "games/nain-jaune.html").xpath('//a[contains(@href, "#term-")]/@title')
    assert "’" in "".join(meanings) and "'" not in "".join(meanings)


def test_a_reading_gives_the_meaning_of_an_option_before_its_name(site):
    for reading in bundled_edition().sections["papillon"].readings:
        box = page_of(site, "games/papillon.html").get_element_by_id(f"reading-{reading.id}")
        for item, option in zip(box.find_class("rb-options")[0], reading.options, strict=True):
            assert item[0].get("class") == "rb-meaning"
            assert item[-1].text_content() == f"In code: {option.name}"
            said = "".join(note.text_content() for note in box.find_class("rb-figure"))
            assert f"“{option.name}”" not in said


def test_the_bibliography_is_sorted_and_has_no_doubled_stop(site):
    works = page_of(site, "edition/bibliography.html").find_class("rb-work")
    entries = [" ".join(work[0].text_content().split()) for work in works]
    assert [entry for entry in entries if re.search(r"(?<!\.)[.?!]\.(?!\.)", entry)] == []
    assert [entry for entry in entries if re.search(r"[a-z]\.\d{4}", entry)] == []
    order = [work.get("id") for work in works]
    assert order.index("work-balzac") < order.index("work-foster-imperial")
    assert order.index("work-foster-imperial") < order.index("work-littre")


def test_the_editor_is_not_tagged_as_the_author(site):
    tags = page_of(site, "games/poque.html").xpath("//meta/@name")
    assert "citation_editor" in tags
    assert "citation_author" not in tags


def test_there_is_a_page_for_a_wrong_address(site):
    page = page_of(site, "404.html")
    assert page.find(".//h1").text == "There is no such page"
    assert page.xpath('//meta[@name="robots"]/@content') == ["noindex"]


def test_the_local_server_gives_that_page_at_any_depth(site, serve):
    with serve(site) as address, pytest.raises(HTTPError) as refused:
        urlopen(f"{address}games/no/such.html")
    assert refused.value.code == 404
    with refused.value as answer:
        page = html.fromstring(answer.read())
    assert page.find(".//h1").text == "There is no such page"
    assert page.xpath("//base/@href") == ["/"]


def test_the_code_can_be_hidden_and_the_contents_lead_to_the_text(visit, address):
    page = visit(f"{address}games/imperiale.html")
    page.get_by_label("On this page").get_by_text("Text and code").click()
    expect(page.get_by_label("Code", exact=True)).to_be_in_viewport()
    expect(page.locator(".rb-function").first).to_be_visible()
    page.get_by_label("Code", exact=True).uncheck()
    expect(page.locator(".rb-function:visible")).to_have_count(0)
    page.get_by_role("link", name="Read the text").click()
    expect(page.get_by_text("marque l’impériale avec une fiche")).to_be_in_viewport()


def test_a_printed_page_names_its_layer_and_has_no_checkbox(visit, address):
    page = visit(f"{address}games/pamphile.html")
    page.get_by_label("Normalized").check()
    page.emulate_media(media="print")
    assert page.locator(".rb-layer-named").inner_text().startswith("This is the normalized text")
    expect(page.locator("input:visible")).to_have_count(0)


@pytest.mark.parametrize(
    ("query", "found"), [('"deux huit"', ["papillon.capture-eight-example"]), ('"huit deux"', [])]
)
def test_quotation_marks_find_a_phrase(visit, address, query, found):
    page = visit(f"{address}search.html?q={query}")
    expect(page.locator("#found")).to_contain_text("result")
    assert page.locator("#results .rb-label a").all_inner_texts() == found


def test_clauses_are_found_before_the_manual(visit, address):
    page = visit(f"{address}search.html?q=bete")
    expect(page.locator("#found")).to_contain_text("result")
    kinds = [kind.lower() for kind in page.locator("#results .rb-basis").all_inner_texts()]
    assert "text" not in kinds[kinds.index("page") :]
    assert "nain-jaune.bete" in page.locator("#results .rb-label a").all_inner_texts()[:6]


def test_a_booklet_speaks_of_nothing_that_only_the_site_has():
    pdf = pypdfium2.PdfDocument(book(bundled_edition(), "pdf", game="nain-jaune"))
    assert "drawing" not in "".join(page.get_textpage().get_text_range() for page in pdf)
    epub = zipfile.ZipFile(io.BytesIO(book(bundled_edition(), "epub", game="nain-jaune")))
    assert b"<dc:publisher>The Historical Rulebook project<" in epub.read("content.opf")


def test_a_character_that_no_font_has_is_named():
    assert warning_for("é ſ → ♠") == ""
    assert "U+10FFF" in warning_for("é \U00010fff")
