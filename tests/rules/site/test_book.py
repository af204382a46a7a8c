"""The edition as a PDF and an EPUB, read back."""

import io
import re
import unicodedata
import zipfile

import pypdf
import pypdfium2
import pytest
from lxml import etree
from matplotlib.figure import Figure
from PIL import Image

from rules.edition import Citation, bundled_edition, links_of
from rules.site.book import KINDS, book, pieces

pytestmark = pytest.mark.xdist_group("book")
EDITION = bundled_edition()


def letters(text):
    """Words, however their lines and pages were broken."""
    return "".join(c for c in unicodedata.normalize("NFKC", text).lower() if c.isalnum())


def pages_of(pdf):
    """The text of each page, less its running head and its number."""
    return [
        page.get_textpage().get_text_bounded(bottom=48, top=page.get_height() - 54)
        for page in pypdfium2.PdfDocument(pdf)
    ]


def chapters_of(epub):
    with zipfile.ZipFile(io.BytesIO(epub)) as packed:
        names = [name for name in packed.namelist() if name.endswith(".xhtml")]
        return {name: etree.fromstring(packed.read(name)) for name in names}


def text_of(data):
    if data.startswith(b"%PDF"):
        return " ".join(" ".join(pages_of(data)).split())
    return " ".join(" ".join(page.xpath("string()") for page in chapters_of(data).values()).split())


@pytest.fixture(scope="module")
def books():
    made = {form: book(EDITION, form) for form in ("pdf", "epub")}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pieces, "MOST", 90_000)  # less than a game, or the index
        return made | {"pieces": book(EDITION, "pdf")}


@pytest.mark.parametrize("form", ["pdf", "pieces", "epub"])
def test_the_book_has_the_whole_edition(books, form):
    text = letters(re.sub(r"\|\d+\|", "", text_of(books[form])))
    wanted = [EDITION.title, f"Version {EDITION.version}", "No page image was seen. A correction"]
    wanted += [ground.text for ground in EDITION.grounds.values()]
    wanted += [words for c in EDITION.clauses for words in (c.translation, *c.notes)]
    wanted += [gap.note for source in EDITION.sources.values() for gap in source.gaps]
    wanted += [option.argument for reading in EDITION.readings for option in reading.options]
    wanted += [f"def {rule.function.__name__}" for rule in links_of(EDITION).rules]
    wanted += [term.meaning for term in EDITION.glossary]
    wanted += [work.title for work in EDITION.works.values()]
    wanted += ["bêtes] bêles", "[our reading"]
    assert [words for words in wanted if letters(words) not in text] == []


@pytest.mark.parametrize("form", ["pdf", "pieces"])
def test_the_pdfs_index_gives_the_page_on_which_each_ground_is_labelled(books, form):
    pages = pages_of(books[form])
    first = next(n for n, page in enumerate(pages) if page.startswith("Index of ids"))
    index = dict(re.findall(r"([a-z-]+\.[a-z0-9-]+)[ .]+(\d+)", "\n".join(pages[first:])))
    assert index.keys() == EDITION.grounds.keys()
    for name, number in index.items():
        label = rf"(?im)^.? ?{EDITION.grounds[name].basis}(?: ·.*)? {name}\s*$"
        assert re.search(label, pages[int(number) - 1]), name


@pytest.mark.parametrize("form", ["pdf", "pieces"])
def test_no_clause_is_parted_from_its_translation(books, form):
    pages = [*map(letters, pages_of(books[form]))]
    joints = {c.id: letters(c.text)[-12:] + letters(c.translation)[:12] for c in EDITION.clauses}
    assert [
        name for name, joint in joints.items() if not any(joint in page for page in pages)
    ] == []


def bookmarks_of(pdf):
    return [
        (mark.level, mark.get_title(), mark.get_dest().get_index() + 1)
        for mark in pypdfium2.PdfDocument(pdf).get_toc()
    ]


def test_a_book_in_pieces_has_the_headings_of_a_whole_one_with_their_pages(books):
    marks, pages = bookmarks_of(books["pieces"]), pages_of(books["pieces"])
    assert len(pages) > len(pages_of(books["pdf"]))  # some chapters were cut
    assert [mark[:2] for mark in marks] == [mark[:2] for mark in bookmarks_of(books["pdf"])]
    assert all(letters(title) in letters(pages[page - 1]) for _, title, page in marks)
    listed = "".join(f"{title}{page}" for level, title, page in marks if level < 2)
    assert letters("".join(pages[1 : marks[0][2] - 1])) == letters(f"Contents{listed}")


def test_a_book_in_pieces_has_its_numbers_running_heads_and_margins(books):
    chapters = {page: title for level, title, page in bookmarks_of(books["pieces"]) if not level}
    chapters[2], pages = "Contents", list(pypdfium2.PdfDocument(books["pieces"]))
    for number, page in enumerate(pages[1:], 2):
        text = page.get_textpage()
        chapter = chapters[max(first for first in chapters if first <= number)]
        head = "" if number in chapters else chapter if number % 2 else EDITION.title
        assert letters(text.get_text_bounded(bottom=page.get_height() - 54)) == letters(head)
        assert text.get_text_bounded(top=48) == str(number)
        left, _, right, _ = text.get_rect(text.count_rects() - 1)
        assert ((left + right) > page.get_width()) == (number % 2 == 0)


def links_in(pdf):
    """For each link, its words, and its address or the number of the page that it leads to."""
    pages, texts = pypdf.PdfReader(io.BytesIO(pdf)).pages, pypdfium2.PdfDocument(pdf)
    numbers = {page.indirect_reference: n for n, page in enumerate(pages, 1)}
    for page, text in zip(pages, (page.get_textpage() for page in texts), strict=True):
        for link in (one.get_object() for one in page.annotations or ()):
            to = numbers[link["/Dest"][0]] if "/Dest" in link else link["/A"]["/URI"]
            yield text.get_text_bounded(*link["/Rect"]), to


def test_each_link_of_a_book_in_pieces_leads_to_the_page_that_it_names(books):
    links = list(links_in(books["pieces"]))
    addresses = {to for _, to in links if isinstance(to, str)}
    assert addresses and all(address.startswith("http") for address in addresses)
    named = [
        (int(found[1]), to)
        for words, to in links
        if to not in addresses and (found := re.search(r"(?:^|→|\. \.)\s*(\d+)$", words))
    ]
    assert len(named) > 3 * len(EDITION.grounds)
    assert [pair for pair in named if pair[0] != pair[1]] == []


def test_a_book_in_pieces_has_the_metadata_and_the_signature(books):
    joined, whole = (pypdf.PdfReader(io.BytesIO(books[form])) for form in ("pieces", "pdf"))
    assert joined.metadata == whole.metadata
    assert joined.root_object["/Lang"] == "en"
    assert "/StructTreeRoot" in whole.root_object
    assert re.match(KINDS["pdf"].sign.encode(), books["pieces"], re.S)


def test_the_reading_text_stands_beside_its_translation_and_gives_its_page(books):
    clause, pages = EDITION.grounds["imperiale.honour-overtaken"], pages_of(books["pdf"])
    at = next(n for n, page in enumerate(pages) if letters(clause.text) in letters(page))
    text = pypdfium2.PdfDocument(books["pdf"])[at].get_textpage()
    french, english = (
        text.get_charbox(text.search(words[:28]).get_next()[0])
        for words in (clause.text, clause.translation)
    )
    assert french[3] == pytest.approx(english[3], abs=3)
    home = next(n for n, page in enumerate(pages, 1) if clause.id in page)
    assert letters(f"{clause.text}{home}") in letters(pages[at])


@pytest.mark.parametrize("form", ["pdf", "epub"])
def test_the_book_speaks_in_whole_words_and_sentences(books, form):
    text = text_of(books[form])
    assert "the reading “No”, on the question “Are bêtes due after an opéra?”" in text
    assert "He must take. Adopted." in text
    assert "32 clauses; no corrections; no gaps." in text
    assert "assemblés, |170| forment" in text
    assert "?”." not in text


def test_the_epub_is_valid(books, epubcheck):
    epubcheck(books["epub"])


def test_each_ground_stands_once_in_the_epub_and_says_whose_it_is(books):
    chapters = chapters_of(books["epub"]).values()
    shown = [box for page in chapters for box in page.xpath("//*[contains(@class, 'rb-ground')]")]
    assert sorted(box.xpath(".//@id")[0] for box in shown) == sorted(EDITION.grounds)
    for box in shown:
        cited = Citation(EDITION, EDITION.grounds[box.xpath(".//@id")[0]])
        said = box.xpath("string()")
        assert cited.basis.capitalize() in box.xpath("string(*[@class='rb-label'])")
        assert bool(box.xpath("*[contains(@class, 'rb-words')]")) == (cited.basis == "text")
        assert ("Not in force." in said) == cited.is_left_out
        assert all(letters(choice.option.meaning) in letters(said) for choice in cited.readings)
    for page in chapters:
        assert not list(page.iter("{*}input", "{*}button", "{*}script", "{*}details"))


def test_a_booklet_has_one_game_with_what_it_borrows_and_no_code():
    text = text_of(book(EDITION, "pdf", game="pamphile"))
    for name in ("mouche.duties", "table.deal-passes", *(c.id for c in EDITION.clauses)):
        is_wanted = name.startswith(("pamphile", "mouche", "table"))
        if not name.startswith("betes") and len(EDITION.grounds[name].text) > 40:
            assert (letters(EDITION.grounds[name].text) in letters(text)) == is_wanted, name
    assert "howtoplay" in letters(text)
    assert "corbillon" not in text
    assert "[our reading]" not in text  # each gives its page, though it is another section's
    assert not re.search(r"(?i)>>>|def |and code|corrector", text)


OWN_PAGE = """\
# Our toton

It stakes two.{rulebook:why}`toton.stake toton.all` See [the search](/search),
[the table](nowhere.md), [^1] and $ #panic() // `raw`.

| Face | Pays |
|---|---|
| T | All |

3. Third

![A teetotum](toton.png) ![A plot](plot.svg)

```{note}
Mind the edge.
```

[^1]: A footnote.
"""


@pytest.mark.parametrize("form", ["pdf", "epub"])
def test_the_editors_text_stays_text_and_their_pages_are_set(toton, form, request):
    toton.write("docs/sections/toton.md", OWN_PAGE)
    Figure().savefig(toton.root / "docs/sections/plot.svg")
    Image.new("RGB", (40, 30)).save(toton.root / "docs/sections/toton.png")
    toton.change("corpus/Le scan/clauses.toml", '"Each player', '"\\u0007 #panic() $x$ Each player')
    marked = 'markdown = true\nnotes = ["*Much* as in [](#toton.spin), <https://example.org/é>"]'
    toton.change("corpus/Le scan/clauses.toml", '"toton.stake"', f'"toton.stake"\n{marked}')
    made = book(toton.site_data().edition, form)
    text = text_of(made)
    assert "Much as in toton.spin" in text
    assert text.count("<b id=planted>&amp;") > 12
    for words in ("#panic() $x$", "#panic() //", "<U+0007>", "Mind the edge", "A footnote", "Pays"):
        assert words in text
    for words in ("[our reading", "Chacun met deux jetons", "not yet implemented", "|41|"):
        assert letters(words) in letters(text)
    if form == "epub":
        request.getfixturevalue("epubcheck")(made)


def test_the_smallest_pieces_keep_the_editors_pictures_and_links(toton, monkeypatch):
    monkeypatch.setattr(pieces, "MOST", 4000)
    toton.write("docs/edition/règles.md", "# Règles\n\n![Il tourne](a.png) <rulebook-label:none>\n")
    Image.new("RGB", (40, 30)).save(toton.root / "docs/edition/a.png")
    made = book(toton.site_data().edition, "pdf")
    [page] = [page for _, title, page in bookmarks_of(made) if title == "Règles"]
    assert [to for words, to in links_in(made) if words.startswith("Règles")] == [page]
    assert len(pypdf.PdfReader(io.BytesIO(made)).pages[page - 1].images) == 1


def test_a_clause_with_no_translation_has_no_place_for_one(toton):
    [page] = chapters_of(book(toton.site_data().edition, "epub"))["book/text/index.xhtml"][1:]
    classes = page.xpath(".//*[contains(@class, 'rb-ground')]/*[not(@id)]/@class")
    assert classes == ["rb-label", "rb-words rb-heading"]


@pytest.mark.parametrize("form", ["pdf", "epub"])
def test_only_our_own_book_is_replaced(toton, rulebook, form):
    out = toton.root / f"book.{form}"
    export = "export", "--format", form, "--out", out
    if form == "pdf":
        Image.new("RGB", (9, 9)).save(out)
    else:
        with zipfile.ZipFile(out, "w") as other:
            other.writestr("mimetype", "application/epub+zip")
    theirs = out.read_bytes()
    refused = rulebook(*export)
    assert (refused.status, out.read_bytes()) == (2, theirs)
    assert "is not a book exported as" in refused.err
    assert rulebook(*export, "--overwrite").status == 0
    assert out.with_name(f"{out.name}~").read_bytes() == theirs
    assert rulebook(*export) == (0, "", "")  # the same bytes, so nothing was to be kept
    status, _, err = rulebook("export", "--out", out)
    assert status == 2
    assert f"give --format {form}" in err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--format pdf", "--out edition.pdf"),
        ("--game toton", "--format pdf"),
        ("--format epub --out a.epub --game totn", "did you mean 'toton'"),
    ],
)
def test_a_wrong_request_is_explained(toton, rulebook, arguments, cause):
    status, _, err = rulebook("export", *arguments.split())
    assert status == 2
    assert cause in err


def test_a_fault_in_a_page_is_reported_with_its_place(toton, rulebook):
    toton.write("docs/sections/toton.md", "# Toton\n\nSo.{rulebook:why}`toton.no`\n")
    status, _, err = rulebook("export", "--format", "pdf", "--out", "a.pdf")
    assert (status, (toton.root / "a.pdf").exists()) == (2, False)
    assert "docs/sections/toton.md:3" in err
