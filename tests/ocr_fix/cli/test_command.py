import json
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from typer.testing import CliRunner

from ocr_fix import Edit, apply_edits, correct
from ocr_fix.cli.command import app

RAW = "Il étoit le prcmier.\n\fIl prend leux caries sur le lapis.\n"
FIXED = "Il étoit le premier.\n\fIl prend deux cartes sur le lapis.\n"
ROOT = Path(__file__).parents[3]


@pytest.fixture
def run(known_corrector, tmp_path, monkeypatch):
    """Run ocr-fix in a folder that holds jeu.txt."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    Path("jeu.txt").write_bytes(RAW.encode())

    def invoke(arguments, status=0, stdin=None):
        result = CliRunner().invoke(app, arguments.split(), stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return invoke


def test_it_prints_the_text_and_nothing_else(run):
    assert run("jeu.txt").output == FIXED


def test_it_reads_standard_input(run):
    assert run("-", stdin=RAW.encode("utf-16")).stdout == FIXED


def test_a_librarys_header_is_passed_through(run):
    header = "Rappel de votre demande:\nTitre : Des caries\n\n"
    assert run("-", stdin=(header + RAW).encode()).stdout == header + FIXED
    log = json.loads(run("- --json", stdin=(header + RAW).encode()).stdout)
    assert log["books"][0]["edits"][0]["line"] == 4


def test_modernizing_is_a_separate_step(run):
    assert run("jeu.txt --modernize").stdout == FIXED.replace("étoit", "était")
    assert run("jeu.txt --modernize --no-correct").stdout == RAW.replace("étoit", "était")


def test_the_threshold_and_word_lists_reach_the_corrector(run):
    Path("words.csv").write_text('# teeth\n"caries";étoit\n', "utf-16")
    assert run("jeu.txt --threshold 0.2 --words words.csv --modernize").stdout == (
        FIXED.replace("lapis", "tapis").replace("cartes", "caries")
    )


def test_the_log_replays_each_step(run):
    log = json.loads(run("jeu.txt --json --modernize").stdout)
    (book,) = log["books"]
    assert (log["version"], book["original"], book["text"]) == (1, RAW, FIXED)
    for step in (book, book["then"]):
        keys = ("start", "end", "before", "after", "confidence")
        edits = [Edit(*map(edit.get, keys)) for edit in step["edits"]]
        assert apply_edits(step["original"], edits) == step["text"] != step["original"]
    wanted = {"before": "leux", "page": 2, "line": 2, "flags": ["number"]}
    assert wanted.items() <= book["edits"][1].items()
    assert [edit["after"] for edit in book["suggestions"]] == ["tapis"]


def test_punctuation_that_may_be_a_speck_is_doubted_in_a_scan(run):
    def doubts(text):
        Path("speck.txt").write_text(text, "utf-8")
        [book] = json.loads(run("speck.txt --json").stdout)["books"]
        return [(doubt["word"], doubt["readings"]) for doubt in book["doubts"]]

    assert doubts("Il donne ‘les caries, et gagne -240.") == [("‘les", ["les"])]
    assert doubts("Il donne ‘les cartes.") == []


@pytest.mark.skipif(not shutil.which("patch"), reason="patch is not installed")
@pytest.mark.parametrize("raw", [RAW, RAW.rstrip(), RAW + "un\n" * 9 + RAW + "fin"])
def test_patch_applies_the_diff(run, raw):
    Path("jeu.txt").write_bytes(raw.encode())
    fixed = run("jeu.txt").stdout
    subprocess.run(["patch", "-sp0"], input=run("jeu.txt --diff").stdout_bytes, check=True)
    assert Path("jeu.txt").read_text("utf-8") == fixed != raw


def test_markup_is_written_back(run, samples, kind):
    Path("page").write_bytes(samples[kind])
    run("page --write-back --out new")
    assert run("new --no-correct").stdout == run("page").stdout != run("page --no-correct").stdout


def test_a_folder_is_written_back_page_by_page(run, samples):
    Path("book").mkdir()
    for name, data in samples.items():
        Path("book", name).write_bytes(data)
    run("book --write-back --out new")
    assert sorted(path.name for path in Path("new").iterdir()) == sorted(samples)
    assert run("new --no-correct").stdout.count("cartes") == 3


def test_plain_text_cannot_be_written_back(run):
    assert "needs ALTO, hOCR or PAGE" in run("jeu.txt --write-back", 1).stderr


def test_one_bad_file_does_not_stop_the_rest(run):
    Path("cut.xml").write_text("<alto><Layout>")
    errors = run("cut.xml lost.txt jeu.txt --out new --log log.json", 1).stderr.splitlines()
    assert errors == [
        "error: cut.xml, line 1, column 15: the file is cut short: it ends inside <Layout>",
        "error: lost.txt: No such file or directory",
    ]
    assert Path("new/jeu.txt").read_text("utf-8") == FIXED
    assert len(json.loads(Path("log.json").read_bytes())["errors"]) == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--out jeu.txt", "add --overwrite"),
        ("--out .", "add --overwrite"),
        ("--out link", "add --overwrite"),
        ("--report jeu.txt --overwrite", "write elsewhere"),
        ("--out a --log a", "would both be written"),
        ("old/jeu.xml --out new", "would both be written"),
        ("--report . --overwrite", "is a folder"),
        ("--json --diff", "choose one"),
        ("--threshold 2", "from 0 to 1"),
        ("--encoding french", "not known"),
        ("--words lost.txt", "lost.txt: No such file"),
        ("--decisions jeu.txt", "line 1, column 1: broken JSON"),
    ],
)
def test_a_bad_request_is_refused_before_anything_is_written(run, options, message):
    Path("link").symlink_to("jeu.txt")
    assert message in run(f"jeu.txt {options}", 2).stderr
    assert {path.read_text("utf-8") for path in Path().iterdir()} == {RAW}


def test_an_empty_name_does_not_mean_the_current_folder(run):
    assert "name is empty" in CliRunner().invoke(app, [""]).stderr
    assert "name is empty" in run("jeu.txt --out=", 2).stderr


def test_the_input_is_replaced_when_asked(run):
    run("jeu.txt --out jeu.txt --overwrite")
    assert Path("jeu.txt").read_text("utf-8") == FIXED


@pytest.mark.parametrize(
    "options", ["--report", "--log", "--json -o", "--diff -o", "--write-back -o"]
)
def test_a_scan_that_a_shell_pattern_put_after_an_option_is_refused(run, options):
    Path("first.txt").write_text("Premier chapitre.")
    assert "but plain text" in run(f"{options} first.txt jeu.txt", 2).stderr
    assert Path("first.txt").read_text() == "Premier chapitre."


@pytest.mark.parametrize("option", ["--report", "--log", "-o"])
def test_a_page_of_markup_is_replaced_only_when_asked(run, samples, kind, option):
    Path("page.html").write_bytes(samples[kind])
    assert "--overwrite" in run(f"{option} page.html jeu.txt", 2).stderr
    run(f"{option} page.html jeu.txt --overwrite")
    assert Path("page.html~").read_bytes() == samples[kind] != Path("page.html").read_bytes()


@pytest.mark.parametrize(
    "options", ["--report", "--log", "-o", "--json -o", "--diff -o", "--write-back -o"]
)
def test_an_earlier_output_is_replaced_and_kept_if_it_differs(run, samples, kind, options):
    Path("page").write_bytes(samples[kind])
    run(f"page {options} out")
    assert "kept" not in run(f"page {options} out").stderr
    first = Path("out").read_bytes()
    assert not Path("out~").exists()
    assert "kept as out~" in run(f"page {options} out --no-correct --quiet").stderr
    assert Path("out~").read_bytes() == first != Path("out").read_bytes()


def test_a_transcription_beside_its_page_is_kept(run, samples):
    Path("b").mkdir()
    for name in ("p1", "p2"):
        Path(f"b/{name}.xml").write_bytes(samples["alto"])
    Path("b/p1.txt").write_text("mine")
    assert "kept as b/p1.txt~" in run("b/p1.xml b/p2.xml -o b").stderr
    assert Path("b/p1.txt~").read_text() == "mine"


@pytest.mark.parametrize(
    "options",
    ["-o pages", "-o pages --overwrite", "-o link/all.txt", "--log pages/a", "--report pages/a"],
)
def test_nothing_is_written_where_the_next_run_would_take_it_for_a_page(run, options):
    Path("pages").mkdir()
    Path("link").symlink_to("pages")
    Path("jeu.txt").rename("pages/1.txt")
    assert "would be read as a page of pages" in run(f"pages {options}", 2).stderr
    assert [path.name for path in Path("pages").iterdir()] == ["1.txt"]


def test_pages_are_written_back_in_place_when_asked_and_read_once(run, samples):
    Path("book").mkdir()
    Path("book/1.xml").write_bytes(samples["alto"])
    fixed = run("book").stdout
    assert "add --overwrite" in run("book --write-back -o book", 2).stderr
    run("book --write-back -o book --overwrite")
    assert Path("book/1.xml~").read_bytes() == samples["alto"]
    assert run("book --no-correct").stdout == fixed


def test_a_place_that_cannot_be_written_is_named(run):
    assert (
        "jeu.txt/new cannot be written: Not a directory"
        in run("jeu.txt --out jeu.txt/new", 1).stderr
    )


def test_long_work_shows_progress_unless_quiet(run, monkeypatch):
    monkeypatch.setattr("ocr_fix.cli.batch.SECONDS_BETWEEN_LINES", 0)
    assert "correcting jeu.txt (2 of 2): 0%" in run("jeu.txt jeu.txt").stderr
    assert run("jeu.txt --quiet").stderr == ""


def real_run(*arguments):
    command = [sys.executable, "-m", "ocr_fix", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")


def test_jobs_keep_the_order_and_survive_a_bad_file(tmp_path):
    (tmp_path / "1").write_text("Il étoit le premier.\n" * 500, "utf-8")
    (tmp_path / "3").write_text("Il avoit le roi.\n")
    result = real_run(*(tmp_path / name for name in "123"), "--modernize", "--no-correct", "-j2")
    assert result.stdout == "Il était le premier.\n" * 500 + "Il avait le roi.\n"
    assert (result.returncode, result.stderr.count("error:")) == (1, 1)


def test_with_the_real_corrector_every_way_of_saving_gives_the_same_words():
    raw = "Celui qui a mêlé donne les caries , et l'on met l'enjeu sur le lapis.\n"
    fixed = correct(raw).text
    assert fixed != raw
    curly = raw.replace("'", "’")
    for saved in (curly.encode("cp1252"), unicodedata.normalize("NFD", raw).encode("utf-16")):
        assert CliRunner().invoke(app, ["-"], saved).stdout.replace("’", "'") == fixed


def test_with_the_real_corrector_another_language_is_left_alone():
    english = "The dealer gives three cards to each of the players , and turns up the last.\n" * 3
    result = CliRunner().invoke(app, ["-", "--modernize", "--language", "fr"], english)
    assert result.stdout == english
    assert "French" in result.stderr
