"""A later build does less than the first, and gives the same site."""

import re
import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest
from PIL import Image

from rules.cli import building
from rules.edition import EditionError, bundled_edition
from rules.edition.remembering import remembered
from rules.site.book import downloads
from rules.site.builder import build_cache
from rules.site.content import page_parts
from rules.site.content.wording import layout_of
from rules.site.html import search
from tests.rules.site.test_building import differences

CLAUSES = "corpus/Le scan/clauses.toml"


@pytest.fixture(autouse=True)
def builds(tmp_path, monkeypatch):
    monkeypatch.delenv("RULEBOOK_CACHE", raising=False)
    monkeypatch.setattr(build_cache, "user_cache", lambda: tmp_path / "cache")
    return tmp_path / "cache/builds"


def test_a_retyped_clause_rewrites_only_its_pages(toton, rulebook, builds, tmp_path, monkeypatch):
    monkeypatch.setattr(page_parts, "MOST_IN_ONE_PAGE", 0)
    monkeypatch.setattr(page_parts, "PART", 300)

    def rewritten():
        before = {path: path.stat().st_mtime_ns for path in builds.rglob("*.html")}
        assert rulebook("build").status == 0
        (html,) = builds.glob("*/rulebook-build/html")
        paths = (x for x in html.rglob("*.html") if before.get(x) != x.stat().st_mtime_ns)
        return {path.relative_to(html).as_posix() for path in paths}

    toton.write("docs/notes.md", "# Notes\n\n{rulebook:quote}`toton.spin`\n")
    others = {"sections/index-1.html", "sources/le-scan/2.html"}
    assert others < rewritten()
    toton.change(CLAUSES, 'fait tourner le toton."', 'fait virer le toton."\nnotes = ["Or not."]')
    pages = rewritten()
    assert {"sections/toton/2.html", "sources/le-scan/3.html", "notes.html"} < pages
    assert pages.isdisjoint(others)
    assert differences(toton.root / "site", toton.build(tmp_path / "clean")) == []


def test_the_layout_takes_in_all_but_a_clauses_wording():
    edition = bundled_edition()
    source = next(iter(edition.sources.values()))

    def layout(**changes):
        clauses = (replace(source.clauses[0], **changes), *source.clauses[1:])
        return layout_of(
            replace(edition, sources={source.id: replace(source, clauses=clauses)}, printings={})
        )

    assert layout() == layout(text="Autre.", translation="Other.", notes=("A note.",))
    others = [{}, {"id": "a.b"}, {"kind": "figure"}, {"end": 0}, {"formerly": ("a.b",)}]
    assert len({layout(**changes) for changes in others}) == len(others)


def test_an_image_that_no_page_shows_any_more_leaves_the_site(toton, tmp_path):
    toton.write("docs/notes.md", "# Notes\n\n![A top](top.png)\n")
    Image.new("1", (1, 1)).save(toton.root / "docs/top.png")
    site = toton.build(tmp_path / "site", cache=tmp_path / "kept")
    assert (site / "_images/top.png").exists()
    toton.write("docs/notes.md", "# Notes\n")
    toton.build(site, cache=tmp_path / "kept")
    assert not (site / "_images/top.png").exists()


def test_one_build_at_a_time_uses_a_cache_and_old_ones_go(builds, tmp_path):
    def cache_of(name, out=tmp_path / "site"):
        return build_cache.usual_cache(SimpleNamespace(root=name), out)

    with cache_of("first") as first, cache_of("first") as again:
        assert (first.is_dir(), again) == (True, None)
    with cache_of("first", out=tmp_path) as published:
        assert published is None
    for number in range(build_cache.MOST_EDITIONS + 2):
        with cache_of(str(number)):
            pass
    assert sum(path.is_dir() for path in builds.iterdir()) == build_cache.MOST_EDITIONS


def test_a_short_edition_offers_its_books_and_a_preview_has_no_downloads(
    toton, rulebook, monkeypatch
):
    def offered(*options):
        assert rulebook("build", *options).status == 0
        page = (toton.root / "site/edition/downloads.html").read_text("utf-8")
        files = {x.name: x.read_bytes() for x in toton.root.glob("site/_static/*/downloads/*")}
        assert set(re.findall(r'downloads/([^"]+)" download', page)) == files.keys()
        return files

    assert "Add --books" in rulebook("build").out
    assert "edition.pdf" not in offered()
    assert "edition.pdf" in offered("--books")
    monkeypatch.setattr(building, "MOST_CLAUSES_FOR_BOOKS", 1000)
    assert "edition.pdf" not in offered("--no-books")
    files = offered()
    assert files["edition.pdf"][:4] == files["booklet-toton.pdf"][:4] == b"%PDF"
    assert files["edition.epub"][:2] == b"PK"
    assert offered("--preview") == {}
    assert rulebook("build", "--books", "--preview").status == 2


def test_a_book_that_cannot_be_set_stops_only_a_build_that_asked_for_it(
    toton, rulebook, monkeypatch
):
    def book(*_, **__):
        raise EditionError("the book could not be set")

    monkeypatch.setattr(building, "MOST_CLAUSES_FOR_BOOKS", 1000)
    monkeypatch.setattr(downloads, "book", book)
    status, _, told = rulebook("build")
    assert (status, "offers no PDF or EPUB, since the book could not be set" in told) == (0, True)
    assert rulebook("build", "--books").status == 2


def test_a_build_remembers_what_the_last_one_used_unless_that_is_damaged(tmp_path):
    worked_out = []
    doubled = remembered(lambda word: worked_out.append(word) or word * 2)

    def build(*words):
        worked_out.clear()
        with build_cache.remembering_in(tmp_path):
            assert [doubled(word) for word in words] == [word * 2 for word in words]
        return worked_out

    assert build("a", "b", "a") == ["a", "b"]
    assert build("a", "c") == ["c"]
    assert build("a", "b") == ["b"]
    (kept,) = tmp_path.glob("*.pickle")
    kept.write_bytes(kept.read_bytes().replace(b"aa", b"ab"))
    assert build("a") == ["a"]


def test_an_index_in_parts_is_searched_whole_and_made_again_by_parts(
    toton, tmp_path, monkeypatch, serve, visit
):
    indexed, index = [], search._index
    monkeypatch.setattr(search, "_PART", 8)
    monkeypatch.setattr(search, "_index", lambda *part: indexed.append(index(*part)))
    toton.write("docs/zeal.md", "# Zeal\n\nOn le fait virer.\n")
    site = toton.build(tmp_path / "site", cache=tmp_path / "kept")
    assert len(indexed) > 2
    indexed.clear()
    toton.change(CLAUSES, "fait tourner le toton.", "fait virer le toton.")
    toton.build(site, cache=tmp_path / "kept")
    assert len(indexed) == 1
    with serve(site) as root:
        page = visit(f"{root}search.html?q=virer")
        page.get_by_text("2 results").wait_for()
        assert page.locator("#results a").all_inner_texts() == ["toton.spin", "Zeal"]
        page.locator("#results a").first.click()
        page.wait_for_url("**/sections/toton.html#toton.spin")
        page.close()


def test_a_book_is_made_again_only_if_it_has_changed(toton, tmp_path, monkeypatch):
    def made():
        names = []

        def book(edition, format, *, game, warn):
            names.append(game or format)
            return b"a book"

        monkeypatch.setattr(downloads, "book", book)
        assert len(downloads.books_of(toton.site_data(), tmp_path, pytest.fail)) == 4
        return names

    assert made() == ["pdf", "epub", "index", "toton"]
    assert made() == []
    toton.change(CLAUSES, "fait tourner le toton.", "fait virer le toton.")
    assert made() == ["pdf", "epub", "toton"]
    toton.write("docs/sections/toton.md", "# Toton\n\n{rulebook:quote}`index.heading`\n")
    assert made() == ["pdf", "epub", "toton"]
    toton.change(CLAUSES, 'text = "LE TOTON."', 'text = "LE TOTON"')
    assert made() == ["pdf", "epub", "index", "toton"]
    for path in (tmp_path / "rulebook-books").iterdir():
        path.write_bytes(b"damaged")
    assert len(made()) == 4


def test_serve_builds_again_and_the_page_reloads(toton, visit):
    command = [sys.executable, "-m", "rules", "serve", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, text=True, **pipes) as server:

        def line_with(words):
            return next(line for line in server.stdout if words in line)

        try:
            root = re.search(r"http://\S+", line_with("Serving"))[0]
            page = visit(f"{root}sections/toton.html")
            toton.change(CLAUSES, 'kind = "advice"', 'kind = "advise"')
            line_with("the site was not written")
            toton.change(CLAUSES, 'kind = "advise"', 'kind = "advice"\ntranslation = "He spins."')
            page.get_by_text("He spins.").wait_for()
            page.close()
        finally:
            server.terminate()
