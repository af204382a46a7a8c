"""`rulebook build` and `serve`, on a small edition that has no docs/ and no games."""

import json
import re
import subprocess
import sys
import zipfile
from urllib.request import ProxyHandler, build_opener

import pytest
from lxml import html

from ocr_fix.saving import Saver
from rules.site.browser import assets
from rules.site.builder import site_folder
from rules.site.builder.sphinx_run import BuildFailed, fingerprint


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def differences(one, other):
    one, other = contents(one), contents(other)
    return sorted(name for name in one | other if one.get(name) != other.get(name))


def test_another_edition_gets_a_site_in_which_its_text_stays_text(toton, rulebook):
    assert rulebook("build").status == 0
    site = toton.root / "site"
    pages = {p.relative_to(site).as_posix(): html.parse(p).getroot() for p in site.rglob("*.html")}
    assert {"sections/toton.html", "sources/le-scan.html", "api/toton.html"} < set(pages)
    assert [name for name, page in pages.items() if page.xpath("//*[@id='planted']")] == []
    assert not any("papillon" in page.text_content().lower() for page in pages.values())

    page = pages["sections/toton.html"]
    assert page.findtext(".//h1") == f"Toton {toton.markup}"
    assert page.findtext(".//title").startswith(f"Toton {toton.markup} · Teetotum {toton.markup}")
    pending = page.get_element_by_id("toton.take-all")
    assert pending.find_class("rb-established")[0].text_content().count(toton.markup) == 1
    assert "Not yet implemented" in pending.text_content()
    assert "toton.take-all" in pages["edition/coverage.html"].text_content()
    spin = page.get_element_by_id("toton.spin")
    assert "avoit la main fait tournerp.\xa041 le toton" in spin.text_content()
    assert "avait la main fait tournerp.\xa041 le toton" in spin.text_content()
    assert "LE TOTON." in pages["sections/index-1.html"].text_content()

    with zipfile.ZipFile(site / assets.STATIC / "python.zip") as archive:
        code = {name for name in archive.namelist() if re.match(r"edition/.*\.py", name)}
    assert code == {"edition/toton.py", "edition/stakes.py"}


def test_an_empty_edition_builds(rulebook, tmp_path):
    assert rulebook("new", tmp_path / "empty", "--empty").status == 0
    assert rulebook("build", "--edition", tmp_path / "empty").status == 0
    assert (tmp_path / "empty/site/edition/policy.html").is_file()


def test_parallel_and_incremental_builds_equal_a_clean_one(toton, tmp_path):
    kept, cache = tmp_path / "kept", tmp_path / "cache"

    def check(name):
        toton.build(kept, cache=cache)
        assert differences(kept, toton.build(tmp_path / name)) == []
        return (kept / "sections/toton.html").read_text("utf-8")

    toton.write("docs/notes.md", "# Notes\n\n{rulebook:quote}`toton.spin`\n")
    toton.write("docs/spare.md", "# Spare\n")
    command = [sys.executable, "-m", "rules", "build", "-j", "2", "--out", kept, "--cache", cache]
    command.append("--no-books")
    subprocess.run(command, check=True, capture_output=True)
    assert differences(kept, toton.build(tmp_path / "first")) == []

    toton.change("corpus/Le scan/clauses.toml", "fait tourner le", "fait pirouetter le")
    assert "pirouetter" in check("clause")
    assert "pirouetter" in (kept / "notes.html").read_text("utf-8")
    toton.change("toton.py", "EACH * players", "players * EACH")
    assert "players * EACH" in check("function")
    toton.change("docs/notes.md", "# Notes", "# Remarks")
    assert "Remarks" in check("title")
    (toton.root / "docs/spare.md").unlink()
    assert "Spare" not in check("removed")


def test_a_damaged_cache_mends_itself_and_a_sound_one_is_used(toton, tmp_path):
    cache = tmp_path / "cache"
    clean = toton.build(tmp_path / "clean", cache=cache)
    doctree = cache / "rulebook-build/doctrees/index.doctree"
    written = doctree.stat().st_mtime_ns
    toton.build(clean, cache=cache)
    assert doctree.stat().st_mtime_ns == written
    for number, name in enumerate(["doctrees/environment.pickle", "html/sections/toton.html"]):
        (cache / "rulebook-build" / name).write_bytes(b"")
        assert differences(clean, toton.build(tmp_path / str(number), cache=cache)) == []


def test_a_fault_or_a_warning_stops_the_build_and_spares_the_last_site(toton, rulebook, tmp_path):
    before = contents(toton.build(toton.root / "site"))
    toton.write("docs/notes.md", "# Notes\n\n```{rulebook:clause} toton.stak\n```\n")
    for _ in range(2):  # a cache must not hide the warning the second time
        result = rulebook("build", "--cache", tmp_path / "cache")
        assert result.status == 1
        assert "docs/notes.md:3" in result.err
        assert "did you mean 'toton.stake'" in result.err
    toton.change("toton.py", "EACH * players", "players")
    result = rulebook("build")
    assert (result.status, "should give (6," in result.err) == (1, True)
    assert contents(toton.root / "site") == before


def test_a_mistake_in_the_editions_own_settings_is_told(toton, tmp_path):
    toton.write("docs/conf.py", "\ufeffhtml_theme = 'none such'\n")
    with pytest.raises(BuildFailed, match="none such"):
        toton.build(tmp_path / "site")


@pytest.mark.parametrize("out", [".", "corpus", "docs/site", "toton.py", "mine"])
def test_a_folder_that_is_not_our_site_is_refused_and_left_alone(toton, rulebook, out):
    toton.write("mine/index.html", "my own site")
    before = contents(toton.root)
    result = rulebook("build", "--out", out)
    assert (result.status, out in result.err) == (2, True)
    assert contents(toton.root) == before


@pytest.mark.parametrize(
    "record", ["", "[1]", '{"format": 2, "files": []}', '{"format": 1, "files": ["../toton.py"]}']
)
def test_a_record_that_cannot_be_trusted_is_no_licence_to_delete(toton, rulebook, record):
    toton.write(f"site/{site_folder.RECORD}", record)
    assert rulebook("build").status == 2
    assert (toton.root / "toton.py").exists()


def test_a_rebuild_removes_only_its_own_files(toton):
    toton.write("built/old/page.html", "1")
    site_folder.publish(toton.root / "built", toton.root / "site", "first", Saver(pytest.fail))
    toton.write("site/CNAME", "mine")
    toton.write("rebuilt/new.html", "2")
    site_folder.publish(toton.root / "rebuilt", toton.root / "site", "second", Saver(pytest.fail))
    left = {path.name for path in (toton.root / "site").iterdir()}
    assert left == {"CNAME", "new.html", site_folder.RECORD}
    assert site_folder.fingerprint_of(toton.root / "site") == "second"
    (toton.root / "site/new.html").unlink()
    assert site_folder.fingerprint_of(toton.root / "site") == ""


def test_what_was_edited_or_added_in_a_site_is_kept(toton):
    site, told = toton.root / "site", []
    for name in ("edited", "dropped", "untouched"):
        toton.write(f"built/{name}", "first")
    site_folder.publish(toton.root / "built", site, "", Saver(told.append))
    for name in ("edited", "dropped", "added"):
        toton.write(f"site/{name}", "mine")
    for name in ("edited", "added", "untouched"):
        toton.write(f"rebuilt/{name}", "second")
    site_folder.publish(toton.root / "rebuilt", site, "", Saver(told.append))
    kept = {name: data for name, data in contents(site).items() if name.endswith("~")}
    assert kept == dict.fromkeys(["edited~", "dropped~", "added~"], b"mine")
    assert len(told) == 3


def test_a_site_whose_record_has_no_checksums_is_replaced(toton):
    toton.write(
        f"site/{site_folder.RECORD}", '{"format": 1, "fingerprint": "", "files": ["a", "b"]}'
    )
    for name in ("site/a", "site/b", "built/a"):
        toton.write(name, name)
    site_folder.publish(toton.root / "built", toton.root / "site", "", Saver(pytest.fail))
    assert set(contents(toton.root / "site")) == {"a", site_folder.RECORD}


def test_a_site_is_built_among_other_files_when_asked(toton, rulebook):
    toton.write("mine/index.html", "my own site")
    assert "kept as mine/index.html~" in rulebook("build", "--out", "mine", "--overwrite").err
    assert (toton.root / "mine/index.html~").read_text() == "my own site"


def test_without_npm_the_site_points_to_the_pinned_copy_and_says_so(toton, rulebook, monkeypatch):
    monkeypatch.setattr(assets, "_local_pyodide", assets._local_pyodide.__wrapped__)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("XDG_CACHE_HOME", str(toton.root / "cache"))
    result = rulebook("build")
    assert "npm is not installed" in result.out
    settings = json.loads((toton.root / "site" / assets.STATIC / "python.json").read_bytes())
    assert settings["pyodide"] == assets.PUBLIC_PYODIDE
    assert assets.PUBLIC_PYODIDE in result.out


def test_any_change_to_what_is_shown_makes_the_site_stale(toton):
    seen = [fingerprint(toton.site_data())]
    assert fingerprint(toton.site_data()) == seen[0]
    for name in ("docs/notes.md", "stakes.py", "corpus/glossary.toml"):
        toton.write(name, "EACH = 3\n" if name.endswith("py") else "format = 1\n")
        seen.append(fingerprint(toton.site_data()))
    assert len(set(seen)) == 4


def test_serve_builds_only_if_stale_and_answers_on_loopback(toton, rulebook):
    for builds in (True, False):
        command = [sys.executable, "-m", "rules", "serve", "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                said = ""
                while "Serving" not in said:
                    said += server.stdout.readline() or pytest.fail(f"it stopped after: {said}")
                address, port = re.search(r"(http://127\.0\.0\.1:(\d+)/)", said).groups()
                assert ("Wrote" in said) == builds
                with build_opener(ProxyHandler({})).open(address) as answer:
                    assert b"Teetotum" in answer.read()
                assert "Give another with --port" in rulebook("serve", "--port", port).err
            finally:
                server.terminate()
