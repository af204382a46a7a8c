"""What the bundled site's pages hold, read without a browser."""

import json
import re
from urllib.parse import parse_qsl, unquote, urlsplit

import pytest
from lxml import etree, html

import rules
from rules.edition import Citation, bundled_edition, links_of
from rules.edition.load import BUNDLED_ROOT
from rules.site.live.share_link import from_link
from rules.study.findings import reading_figure

EDITION = bundled_edition()


@pytest.fixture(scope="module")
def pages(site):
    return {p.relative_to(site).as_posix(): html.parse(p).getroot() for p in site.rglob("*.html")}


def curled(text):
    return text.replace("'", "’")


def words(element, kind):
    """The text of a layer, less the marks for pages and what stands between the lines."""
    kept = "text()[not(ancestor::rt or ancestor::*[@class='rb-break'])]"
    return " ".join("".join(element.find_class(kind)[0].xpath(f".//{kept}")).split())


def test_every_inner_link_resolves(site, pages):
    ids = {(site / name).resolve(): page.xpath("//@id") for name, page in pages.items()}
    broken, followed = [], 0
    for name, page in pages.items():
        links = page.xpath("//@href | //@src | //@action")
        for data in page.xpath("//@data-addresses"):
            shared = json.loads(data)["grounds"]
            grounds = json.loads(((site / name).parent / shared).read_bytes())
            assert grounds.keys() >= EDITION.grounds.keys()
            links += [f"{shared.rpartition('/')[0]}/{address}" for address in grounds.values()]
        for link in map(urlsplit, set(links)):
            if not link.scheme:
                followed += 1
                target = (site / name).parent / unquote(link.path) if link.path else site / name
                has_place = not link.fragment or unquote(link.fragment) in ids[target.resolve()]
                if link.fragment.startswith("game="):
                    has_place = rules.loads(from_link(link.fragment[5:])).name == target.stem
                if link.path.startswith("/") or not target.is_file() or not has_place:
                    broken.append((name, link.geturl()))
    assert broken == []
    assert followed > 2000
    assert [path for path, found in ids.items() if len(found) != len(set(found))] == []


def test_pages_and_grounds_can_be_saved_to_a_reference_manager(pages):
    def tags(name):
        return {m.get("name"): m.get("content") for m in pages[name].xpath("//meta[@name]")}

    assert tags("index.html")["citation_title"] == EDITION.title
    assert {
        "citation_title": "Poque",
        "citation_inbook_title": EDITION.title,
        "citation_editor": EDITION.editor,
        "citation_publication_date": str(EDITION.year),
    }.items() <= tags("games/poque.html").items()
    for ground in EDITION.grounds.values():
        row = pages[f"games/{ground.section}.html"].get_element_by_id(ground.id)
        record = dict(parse_qsl(row.find_class("Z3988")[0].get("title")))
        assert record["rft.description"] == Citation(EDITION, ground).reference
        assert record["rft.atitle"].startswith(f"{ground.id}: «") == (ground.basis == "text")


def test_each_clause_has_its_three_layers_in_french_and_in_the_books_order(pages):
    for section in EDITION.sections.values():
        page = pages[f"games/{section.id}.html"]
        rows = page.xpath("//div[starts-with(@class, 'rb-row rb-text')]")
        assert [row.get("id") for row in rows] == [clause.id for clause in section.clauses]
        for row, clause in zip(rows, section.clauses, strict=True):
            raw = EDITION.sources[clause.source].raw[clause.start : clause.end]
            scan = pages[f"sources/{clause.source}.html"].get_element_by_id(f"scan-{clause.id}")
            for shown in (row, scan):
                assert words(shown, "rb-raw") == " ".join(raw.split())
                assert words(shown, "rb-established") == curled(clause.text)
                assert words(shown, "rb-normalized") == curled(Citation(EDITION, clause).normalized)
                assert shown.find_class("rb-raw")[0].xpath("ancestor::*/@lang")[-1] == "fr"
            assert words(row, "rb-translation") == curled(clause.translation)


def test_links_run_both_ways_between_ground_function_and_reference(pages):
    for rule in links_of(EDITION).rules:
        entry = pages[f"api/{rule.section}.html"].get_element_by_id(rule.path)
        from_entry = {link.partition("#")[2] for link in entry.xpath(".//@href")}
        assert from_entry >= {*rule.grounds, f"fn-{rule.name}"}
        back = []
        for ground in rule.grounds:
            row = pages[f"games/{ground.partition('.')[0]}.html"].get_element_by_id(ground)
            assert f"def {rule.function.__name__}(" in row.text_content()
            assert rule.name in row.xpath(".//@data-function")
            back += row.xpath(".//@href")
        assert f"../api/{rule.section}.html#{rule.path}" in back


def test_a_correction_tells_what_was_scanned_who_changed_it_and_how_surely(pages):
    notes = pages["games/papillon.html"].xpath("//*[@class='rb-established']//span/@title")
    sure = r"Scanned as “caries”\. Corrected by the corrector, \d\d% sure"
    assert any(re.match(sure, note) for note in notes)
    assert any("Corrected by the editor" in note for note in notes)
    above = pages["sources/academie-ch73.html"].xpath("//ruby[span='cartes']/rt/text()")
    assert "caries" in above


def test_gaps_and_page_breaks_stand_where_they_fall(pages):
    order = pages["games/nain-jaune.html"].xpath("//@id")
    assert order.index("nain-jaune.lost-opening") < order.index("nain-jaune.call-missing")
    order = pages["games/papillon.html"].xpath("//@id")
    assert order.index("papillon.aces-spread") < order.index("papillon.lost-list")
    marked = pages["games/papillon.html"].xpath(
        "//*[@class='rb-established' or @class='rb-page']/*[@class='rb-break']/text()"
    )
    assert marked == ["p.\xa0205", "p.\xa0206"]


def test_every_supplement_and_reading_is_shown_with_its_figure(pages):
    figures = 0
    for section in EDITION.sections.values():
        page = pages[f"games/{section.id}.html"]
        for ground in section.supplements:
            assert f"rb-{ground.basis}" in page.get_element_by_id(ground.id).classes
        for reading in section.readings:
            said = " ".join(page.get_element_by_id(f"reading-{reading.id}").text_content().split())
            assert all(curled(option.argument) in said for option in reading.options)
            if figure := reading_figure(section.id, reading.name):
                figures += 1
                assert figure in said
    assert figures > 10


@pytest.mark.parametrize("name", rules.game_names())
def test_a_drawing_gives_the_reason_for_each_balance(pages, name):
    felt = pages[f"games/{name}.html"].find_class("rb-felt")[0]
    balances = [seat[0].text for seat in felt.find_class("rb-standing")]
    assert any(balance[0] != "0" for balance in balances) and felt.find_class("rb-sentence")


@pytest.mark.parametrize("name", rules.game_names())
def test_how_to_play_cites_each_statement_and_no_rejected_reading(pages, name):
    guide = pages[f"games/{name}.html"].get_element_by_id("how-to-play")
    assert guide.find_class("rb-felt")
    marks = ("rb-why", "rb-read-so")
    assert [
        li.text_content() for li in guide.iter("li") if not any(map(li.find_class, marks))
    ] == []
    cited = {link.get("href").partition("#")[2] for link in guide.find_class("rb-why")}
    options = [reading.options for reading in rules.game_class(name).offered_readings()]
    adopted = {first.ground for first, *_ in options}
    rejected = {option.ground for _, *others in options for option in others} - adopted
    rejected = {ground for ground in rejected if EDITION.grounds[ground].basis != "text"}
    # Three players count their tricks so under either reading.
    assert cited & rejected <= {"imperiale.above-six"}


def test_the_edition_says_what_is_model_made_and_what_is_reconstructed(pages):
    assert all("model-made" in page.text_content() for page in pages.values())
    for name in ("games/mouche.html", "play/mouche.html"):
        assert "reconstruction" in pages[name].find(".//h1").text_content()


def test_the_glossary_is_linked_from_the_text(pages):
    clause = pages["games/papillon.html"].get_element_by_id("papillon.corbillon")
    assert "../glossary.html#term-corbillon" in clause.xpath(".//blockquote//@href")


def test_the_manual_lists_all_its_pages_with_the_guides_first(pages):
    folder = BUNDLED_ROOT / "docs/manual"
    written = {path.relative_to(folder).with_suffix(".html") for path in folder.rglob("*.md")}
    listed = pages["manual/index.html"].xpath("//nav[@class='beside']/a/@href")
    assert listed[:3] == ["reading.html", "editing.html", "writing-a-game.html"]
    unlisted = {path.as_posix() for path in written} - set(listed)
    assert unlisted == {"index.html"}
    assert len(pages["manual/reference/desk.html"].xpath("//nav[@class='beside']/a")) == len(listed)


def test_the_manual_has_the_commands_options_and_its_old_addresses(pages):
    commands = pages["manual/reference/commands.html"]
    assert "--printing-of SOURCE" in commands.get_element_by_id("rulebook-import").text_content()
    assert "--write-back" in commands.get_element_by_id("ocr-fix").text_content()
    for old, new in [("tutorial", "editing.html"), ("desk", "reference/desk.html")]:
        assert pages[f"manual/{old}.html"].xpath("//a[@class='rb-forward']/@href") == [new]


def test_the_downloads_are_the_exports(site, pages):
    links = pages["edition/downloads.html"].xpath("//a[@download]/@href")
    files = {link.rpartition("/")[2]: site / "edition" / link for link in links}
    assert etree.parse(files["edition.tei.xml"]).getroot().tag.endswith("}TEI")
    assert "papillon.capture-sum" in json.dumps(json.loads(files["edition.json"].read_bytes()))
    assert "@misc{academie," in files["edition.bib"].read_text("utf-8")


def test_every_section_links_to_the_downloads(pages):
    for name in EDITION.sections:
        assert "../edition/downloads.html" in pages[f"games/{name}.html"].xpath("//main//@href")


def test_each_confidence_is_the_same_on_the_page_and_in_the_tei(site, pages):
    tei = etree.parse(site / "_static/rulebook/downloads/edition.tei.xml")
    exported = [
        corr.get("cert").removeprefix("0.").lstrip("0")
        for corr in tei.iterfind(".//{*}corr[@cert]")
        if "".join(corr.getparent().itertext()).strip()
    ]
    notes = "//*[@class='rb-established']//span/@title"
    told = " ".join(
        n for name in EDITION.sources for n in pages[f"sources/{name}.html"].xpath(notes)
    )
    assert len(exported) > 100
    assert re.findall(r"(\d+)% sure", told) == exported


def test_no_page_names_the_folder_that_it_was_built_from(site):
    folder = f"{BUNDLED_ROOT}/".encode()
    assert [page for page in site.rglob("*.html") if folder in page.read_bytes()] == []
