"""Page images on the site: a clause's lines, the whole page, and the printed word."""

import hashlib
import io
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image

from rules.cli.app import run
from rules.editing.toml_writer import pairs
from rules.edition import load_edition
from rules.edition.facsimile import Box, Line, Page
from rules.edition.facsimile.all_pages import Plate
from rules.edition.facsimile.store import write_facsimile
from rules.edition.facsimile.text_areas import patches
from rules.edition.page_breaks import between_form_feeds
from rules.site.content.page_images import copy_images
from rules.site.content.site_data import SiteData
from tests import scanning

PAGES = [
    "On y joue avec trois dés et un cornet. Chacun\nmet deux jetons dans le panier,",
    "— 8 —\n\navant de tirer les places. Le premier jette.",
    "",
    *(
        f"{n}. Le joueur qui amène ce point\n" + "le marque, et\n" * 6 + "paie."
        for n in range(1, 21)
    ),
]
TOTON = "Le toton tourne sur la table."
RAFLE = "sections/rafle.html"
OVER_TWO_PAGES = ".rb-row:has-text('Chacun met')"


@pytest.fixture(scope="module")
def library():
    """A IIIF server with one page, which keeps the paths that it is asked for."""
    asked, image = [], io.BytesIO()
    scanning.picture(TOTON).save(image, "JPEG")

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(image.getvalue())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


@pytest.fixture(scope="module")
def built(tmp_path_factory, library):
    root = tmp_path_factory.mktemp("printed")
    scanning.write_scan(root / "rafle", PAGES, misread={"cornet": "cornct"})
    (root / "toton.xml").write_text(scanning.alto(TOTON, unit=1), "utf-8")
    (root / "plain.txt").write_text("Le volant se joue en plein air.", "utf-8")
    edition = ["--edition", root / "edition"]
    for command in (
        ["new", root / "edition", "--empty"],
        ["import", root / "rafle", root / "plain.txt", *edition],
        ["import", root / "toton.xml", "--iiif", f"{library[0]}/book/f{{3}}", *edition],
        ["build", *edition],
    ):
        with pytest.raises(SystemExit) as end:
            run(list(map(str, command)))
        assert end.value.code == 0
    assert library[1] == []
    return root / "edition" / "site"


@pytest.fixture
def open_page(built, serve, visit):
    with serve(built) as root:
        yield lambda path, **options: visit(root + path, **options)


def shown_part(crop):
    """The box of the page's image that a crop shows, as the browser has laid it out."""
    crop.scroll_into_view_if_needed()
    image = crop.locator("img")
    assert image.evaluate("async (image) => (await image.decode(), image.naturalWidth)") == 900
    window, whole = crop.bounding_box(), image.bounding_box()
    left, top = window["x"] - whole["x"], window["y"] - whole["y"]
    sides = left, top, left + window["width"], top + window["height"]
    return [side * scanning.SIZE[0] / whole["width"] for side in sides]


def darkest(crop, left, right):
    image = Image.open(io.BytesIO(crop.screenshot())).convert("L")
    return image.crop((left * image.width, 0, right * image.width, image.height)).getextrema()[0]


@pytest.mark.parametrize("width", [1280, 360])
def test_a_clause_shows_its_own_lines_and_no_page_number(open_page, width):
    page = open_page(RAFLE, viewport={"width": width, "height": 800})
    opening, closing = page.locator(f"{OVER_TWO_PAGES} a.rb-crop").all()
    *_, line = scanning.lines_of(PAGES[1])
    assert shown_part(closing) == pytest.approx((*line[0][1][:2], *line[-1][1][2:]), abs=25)
    assert shown_part(opening)[1::2] == pytest.approx([60, 158], abs=10)
    assert darkest(closing, 0, 0.4) < 100 < 150 < darkest(closing, 0.7, 1)  # the next clause fades
    assert page.evaluate("document.documentElement.scrollWidth") == width
    page.keyboard.press("p")
    assert not opening.is_visible()


def test_the_whole_page_opens_zooms_and_turns_by_keyboard(open_page, audit):
    page = open_page(RAFLE)
    link = page.locator(f"{OVER_TWO_PAGES} a.rb-crop").first
    link.press("Enter")
    leaf, outline = page.locator(".rb-leaf"), page.locator(".rb-leaf polygon")
    whole = leaf.bounding_box()
    assert whole["y"] + whole["height"] <= page.viewport_size["height"]
    top = (outline.bounding_box()["y"] - whole["y"]) * 900 / whole["width"]
    assert top == pytest.approx(60, abs=8)
    assert audit(page) == []
    for key in "++r":
        page.keyboard.press(key)
    assert leaf.bounding_box()["width"] > 1.9 * whole["width"]
    assert 0 < outline.bounding_box()["y"] < page.viewport_size["height"]
    page.keyboard.press("]")
    assert "0002" in leaf.locator("img").get_attribute("src")
    page.keyboard.press("Escape")
    assert not leaf.is_visible()
    assert link.evaluate("(link) => link === document.activeElement")
    assert page.locator("[value=established]").is_checked()


def test_a_pinch_zooms_the_page(open_page):
    page = open_page("sources/rafle.html", viewport={"width": 360, "height": 700}, has_touch=True)
    page.get_by_role("link", name="On the page").first.tap()
    touch = page.context.new_cdp_session(page)
    for kind, reach in (("Start", 30), ("Move", 50), ("Move", 70), ("Move", 150)):
        points = [{"x": 180 + side * reach, "y": 350} for side in (-1, 1)]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    page.wait_for_function("document.querySelector('.rb-leaf').offsetWidth > 700", timeout=10_000)


def test_a_correction_shows_the_word_as_printed(open_page, audit):
    page = open_page(RAFLE)
    printed = dict(next(scanning.lines_of(PAGES[0])))["cornet."]
    page.locator(".rb-established .rb-fix").first.click()
    assert shown_part(page.locator(".rb-tip .rb-crop")) == pytest.approx(printed, abs=10)
    page.keyboard.press("Escape")
    page.locator(".rb-apparatus summary").first.click()
    assert shown_part(page.locator(".rb-apparatus .rb-crop").first) == pytest.approx(
        printed, abs=10
    )
    assert audit(page) == []


def test_an_image_is_fetched_only_when_it_is_near(open_page):
    page = open_page(RAFLE, viewport={"width": 500, "height": 600})
    fetched = "performance.getEntriesByType('resource').filter((x) => /0023/.test(x.name)).length"
    shown_part(page.locator("a.rb-crop").first)
    assert page.evaluate(fetched) == 0
    shown_part(page.locator("a.rb-crop").last)
    assert page.evaluate(fetched) == 1


def test_a_librarys_page_comes_from_the_library(open_page, library):
    crop = open_page("sections/toton.html").locator("a.rb-crop")
    assert shown_part(crop)[1] == pytest.approx(60, abs=10)
    assert set(library[1]) == {"/book/f3/full/max/0/default.jpg"}


def test_the_downloaded_tei_finds_its_images(built):
    downloads = built / "_static/rulebook/downloads"
    url = (
        (downloads / "edition.tei.xml").read_text("utf-8").split('<graphic url="')[1].split('"')[0]
    )
    assert (downloads / url).is_file()


def test_a_page_with_no_clause_stands_in_its_place_and_opens(open_page, audit):
    for path in ("sources/rafle.html", RAFLE):
        page = open_page(path)
        text = page.inner_text(".rb-layered")
        assert text.index("Le premier jette") < text.index("No clause is on it")
        assert text.index("No clause is on it") < text.index("Le joueur qui")
    page.locator(".rb-whole-page a").press("Enter")
    assert "0003" in page.locator(".rb-leaf img").get_attribute("src")
    whole = page.locator(".rb-leaf").bounding_box()
    page.keyboard.press("+")
    assert page.locator(".rb-leaf").bounding_box()["width"] > whole["width"]
    assert audit(page) == []


def test_a_page_with_no_clause_goes_out_only_from_the_midst_of_what_is_published(tmp_path):
    texts = ["", "Un.", "", "Deux et", "", "demi.", "", "Trois.", "", "Quatre.", ""]
    raw, root = "\f".join(texts), tmp_path / "edition"
    folder = root / "corpus" / "book"
    (folder / "facsimile").mkdir(parents=True)
    scanning.picture("").save(tmp_path / "page.png")
    pages = [
        Page(number=n, start=x.start, end=x.stop, width=9, height=6, image=tmp_path / "page.png")
        for n, x in enumerate(between_form_feeds(raw), 1)
    ]
    write_facsimile(folder / "facsimile", raw, pages)
    (folder / "raw.txt").write_bytes(raw.encode())
    checksum = hashlib.sha256(raw.encode()).hexdigest()
    (folder / "source.toml").write_text(pairs(format=1, title="T", work="w", sha256=checksum))
    clauses = {"a.one": "Un.", "a.two": "Deux et demi.", "b.one": "Trois.", "c.one": "Quatre."}
    tables = (pairs(id=x, kind="advice", starts=t, ends=t, text=t) for x, t in clauses.items())
    (folder / "clauses.toml").write_text("[[clause]]\n".join(["format = 1\n", *tables]))

    def going_out(*publish):
        settings = pairs(format=1, title="T", version="1", publish=publish)
        (root / "corpus" / "edition.toml").write_text(settings)
        data = SiteData(load_edition(root))
        copy_images(data.edition, data.illustrated, tmp_path / "static")
        rows = {
            name: [x.page.number if isinstance(x, Plate) else x.id for x in data.rows(name)]
            for name in data.edition.sections
        }
        return rows, sorted(int(path.stem) for path in (tmp_path / "static").rglob("*.png"))

    a, b, c = [1, "a.one", 3, "a.two", 5, 7], [7, "b.one", 9], [9, "c.one", 11]
    assert going_out() == ({"a": a, "b": b, "c": c}, [*range(1, 12)])
    assert going_out("a", "b") == ({"a": a[1:], "b": b[:-1]}, [*range(2, 9)])
    assert going_out("a", "c") == ({"a": a[1:-1], "c": ["c.one"]}, [2, 3, 4, 5, 6, 10])


def test_a_source_without_images_shows_no_trace_of_them(built):
    for path in ("sections/plain.html", "sources/plain.html"):
        assert "rb-printed" not in (built / path).read_text("utf-8")


def test_a_clause_that_changes_column_is_cut_in_two():
    boxes = [Box(0, 80, 40, 90), Box(0, 90, 40, 100), Box(50, 0, 90, 10)]
    lines = tuple(Line(10 * n, 10 * n + 9, box) for n, box in enumerate(boxes))
    page = Page(number=1, start=0, end=30, width=100, height=100, lines=lines)
    assert [patch.boxes for patch in patches([page], 0, 30)] == [boxes[:2], boxes[2:]]
