"""The preview and the building of the site, from the desk."""

from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect

from rules.desk.publishing.site_server import SiteServer
from tests.desk import Running, tabs


@pytest.fixture
def root(root):
    """With no code and no pack for its language, its pages are quick to make."""
    (root / "corpus/edition.toml").write_text(
        'format = 1\ntitle = "Toton"\nversion = "1"\nlanguage = "la"\n'
    )
    path = root / "corpus/scan/clauses.toml"
    text = path.read_text().replace("kind = 'rule'", "kind = 'advice'")
    path.write_text(text.replace('kind = "advice"', 'kind = "heading"'))
    return root


def status(address, **options):
    try:
        with urlopen(Request(address, **options)) as answer:
            return answer.status
    except HTTPError as error:
        with error:
            return error.code


def test_pages_are_served_only_under_the_secret_and_from_their_folder(tmp_path):
    site, server = tmp_path / "site", SiteServer()
    site.mkdir()
    for path in site / "index.html", site / ".record", tmp_path / "private":
        path.write_text("text")
    (site / "link").symlink_to(tmp_path / "private")
    try:
        address = server.address_of(site)
        with urlopen(f"{address}index.html") as answer:
            assert answer.headers["Referrer-Policy"] == "no-referrer"
        wrong = (".record", "link", "../private", "%2e%2e/private", "%00", "")
        assert {status(address + name) for name in wrong} == {404}
        assert status(f"{address[:-1]}x/index.html") == 404
    finally:
        server.close()


def test_the_site_is_built_with_only_what_is_published(desk, root):
    desk.do("start-section", "toton.spin", name="coup", title="Le coup")
    desk.do("publish-section", section="coup", published=False)
    with desk.desk.closing:
        answer = desk.http.post("/api/build-site").json
        assert "Wrote" in answer["said"]
        assert status(answer["address"]) == 200
    assert [path.name for path in (root / "site/text").glob("[ct]*")] == ["toton.html"]


def test_a_preview_shows_functions_and_links_and_goes_when_the_desk_stops(desk, root):
    settings, code = root / "corpus/edition.toml", root / "functions/toton.py"
    settings.write_text(settings.read_text() + 'modules = ["functions"]\n')
    code.write_text(code.read_text() + 'print("It prints.")\n')
    desk.do("start-section", "toton.spin", name="coup", title="Le coup")
    desk.do("annotate", "toton.heading", field="notes", was="", value="See [the turn](#coup.spin).")
    with desk.desk.closing:
        answer = desk.http.post("/api/preview", json={"clause": "toton.stake"}).json
        assert answer["grounds"] == ["toton.heading", "toton.stake"]
        with urlopen(answer["address"]) as page:
            html = page.read().decode()
        assert 'id="fn-toton.stake"' in html
        assert 'href="coup.html#coup.spin"' in html
        assert answer["version"] == desk.get("preview-version")["version"]
        code.write_text("def (")
        assert answer["version"] != desk.get("preview-version")["version"]
    with pytest.raises(URLError):
        urlopen(answer["address"])


def test_no_site_is_written_through_a_link(desk, root, tmp_path):
    (root / "site").symlink_to(tmp_path)
    assert "outside the edition" in desk.http.post("/api/build-site").json["error"]


def test_an_editor_divides_withholds_and_previews(browser, root):
    with Running(root) as desk, tabs(browser) as open_tab:
        editor = open_tab(f"{desk.address}#outline")
        page = editor.page
        page.get_by_label("Divide: Toton").click()
        page.get_by_role("button", name="celui qui avoit").click()
        page.get_by_label("Title").fill("Le coup")
        page.get_by_label("Name, with").fill("coup")
        editor.press("Enter")
        page.get_by_label("Publish: Le coup").uncheck()
        expect(page.locator("#published")).to_contain_text("1 of 2 sections is published: Toton.")

        page.get_by_role("link", name="Le coup").click()
        expect(page.locator(".current .label code", has_text="coup.spin")).to_be_visible()
        in_hand = editor.preview("V").locator(":target")
        expect(in_hand).to_have_id("coup.spin")
        expect(page.locator("#preview-state")).to_contain_text("not published")
        editor.press("ArrowDown")
        expect(in_hand).to_have_id("coup.take-all")
        editor.press("o")
        editor.type("A <b>top</b>.")
        editor.preview("Enter")
        expect(in_hand).to_contain_text("A <b>top</b>.")
        assert not (root / "site").exists()

        glossary = root / "corpus/glossary.toml"
        glossary.write_text(glossary.read_text().replace("toton.stake", "toton.gone"))
        expect(page.locator("#preview-faults")).to_contain_text("toton.gone", timeout=60_000)
        expect(in_hand).to_contain_text("A <b>top</b>.")
