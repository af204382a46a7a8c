"""Each change to several files is killed, or meets a full disk, at each of its steps."""

import errno
import os
import shutil
import signal
import sys
from itertools import count
from pathlib import Path

import pytest

from rules.cli.app import run
from rules.desk.app import Desk, create_app
from rules.editing.writer import Writer
from rules.edition import load_edition
from rules.edition.load import BUNDLED_ROOT
from rules.study.findings import page, plan
from tests import scanning

pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")

FIRST = (
    "LE TOTON.\n\nChacun met deux jetons au jeu ; celui qui avoit la main fait tourner le toton."
)
LAST = "S'il amene le T, il prend tout & le coup est fini.\n"
CLAUSES = "corpus/scan/clauses.toml"
FIGURES = "docs/findings/figures.json"


def command(*arguments):
    with pytest.raises(SystemExit) as end:
        run(list(arguments))
    return end.value.code


def rename_at_the_desk():
    asked = {"action": "id", "clause": "toton.stake", "value": "ante", "confirmed": True}
    desk = Desk(Path.cwd())
    desk.corrector.keep_up = lambda source: ""
    client = create_app(desk, "x").test_client()
    answer = client.post("/api/change", json=asked, headers={"X-Desk-Token": "x"})
    print(answer.json.get("error", ""), file=sys.stderr)
    return 0 if answer.status_code == 200 else 2


def an_import(toton):
    scanning.write_scan(toton.root.parent / "volant", ["Le volant se joue en plein air."])
    return lambda: command("import", "../volant")


def a_better_scan(toton):
    toton.write("../better.txt", FIRST)  # which leaves one clause unplaced
    return lambda: command("import", "../better.txt", "--name", "scan", "--replace")


def other_images(toton):
    scanning.write_scan(toton.root.parent / "pages", [FIRST])
    assert command("add-images", "scan", "../pages") == 0
    toton.write("corpus/scan/facsimile/notes.txt", "Mine.")
    return lambda: command("add-images", "scan", "../pages", "--replace")


def a_printing(toton):
    toton.write("../later.txt", f"{FIRST} {LAST}".replace("deux", "trois"))
    assert command("import", "../later.txt") == 0
    return lambda: command("import", "../later.txt", "--printing-of", "scan")


def a_rename(toton):
    return rename_at_the_desk


def new_findings(toton):
    toton.write(FIGURES, (BUNDLED_ROOT / FIGURES).read_bytes())

    def redraw():
        with pytest.MonkeyPatch.context() as patch:  # the real plots are slow to draw
            patch.setattr(page, "compose", lambda *_: ("# Findings", {"a": "AA", "b": "BB"}))
            patch.setattr(page, "draw", lambda path, title, _, write: write(path, title))
            patch.setattr(plan, "plan_for", lambda _: {})
            return command("findings", "--redraw", "--out", "docs", "--edition", str(BUNDLED_ROOT))

    return redraw


def a_new_edition(toton):
    shutil.rmtree(toton.root / "corpus")
    return lambda: command("new", ".", "--empty")


CHANGES = [
    an_import,
    a_better_scan,
    other_images,
    a_printing,
    a_rename,
    new_findings,
    a_new_edition,
]


def contents(root):
    """Every file and folder, but for the lock."""
    lock = {".rulebook", ".rulebook/.gitignore", ".rulebook/holder", ".rulebook/lock"}
    found = {p.relative_to(root).as_posix(): p for p in root.rglob("*")}
    return {name: p.is_file() and p.read_bytes() for name, p in found.items() if name not in lock}


def restore(root, saved):
    for path in root.iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    for name, data in sorted(saved.items()):
        (root / name).mkdir() if data is False else (root / name).write_bytes(data)


def is_killed(work, when):
    """Work in a process that dies at the first rename or removal for which `when` is true."""
    if not (child := os.fork()):

        def watch(event, arguments):
            is_step = event in ("os.rename", "os.remove") and os.path.lexists(arguments[0])
            if is_step and when(str(arguments[0])):
                os.kill(os.getpid(), signal.SIGKILL)

        try:
            sys.addaudithook(watch)
            work()
        finally:
            os._exit(0)
    return os.WIFSIGNALED(os.waitpid(child, 0)[1])


def at_step(number):
    steps = count()
    return lambda path: Path(path).resolve().is_relative_to(Path.cwd()) and next(steps) == number


@pytest.fixture
def prepared(toton):
    def prepare(change):
        assert toton.faults() == []
        work = change(toton)
        if (toton.root / "corpus").exists():
            assert toton.faults() == []
        before = contents(toton.root)
        assert work() == 0
        after = contents(toton.root)
        assert after != before
        restore(toton.root, before)
        return work, before, after

    return prepare


@pytest.mark.parametrize("change", CHANGES)
def test_a_killed_change_is_whole_or_undone_by_the_next_command(toton, prepared, change):
    work, before, after = prepared(change)
    outcomes = []
    while is_killed(work, at_step(len(outcomes))):
        if (toton.root / "corpus/edition.toml").exists() and is_half(toton, before, after):
            assert "unfinished" in [fault.kind for fault in load_edition(toton.root).faults]
        command("cite", "toton.spin", "--edition", ".")
        outcomes.append([before, after].index(contents(toton.root)))
        restore(toton.root, before)
    assert outcomes == sorted(outcomes)
    assert set(outcomes) == {0, 1}


def is_half(toton, before, after):
    now = {name: data for name, data in contents(toton.root).items() if ".rulebook" not in name}
    return now not in (before, after)


@pytest.mark.parametrize("change", CHANGES)
def test_a_full_disk_is_named_and_changes_nothing(toton, prepared, change, monkeypatch, capsys):
    work, before, after = prepared(change)

    def replace(source, target, replace=os.replace):
        if Path(source).resolve().is_relative_to(toton.root) and next(steps) == failing:
            raise OSError(errno.ENOSPC, "No space left on device", str(source), None, str(target))
        replace(source, target)

    monkeypatch.setattr(os, "replace", replace)
    failing = 0
    while True:
        steps = count()
        capsys.readouterr()
        if work() == 0:
            break
        [said] = capsys.readouterr().err.splitlines()
        assert said.endswith(" could not be written: No space left on device.")
        assert ".tmp" not in said
        assert contents(toton.root) == before
        failing += 1
    assert (failing > 3, contents(toton.root)) == (True, after)


def before_the_code(path):
    return path.endswith("change/new/toton.py")


def test_an_undoing_that_is_itself_killed_is_finished(toton, prepared):
    work, before, _ = prepared(a_rename)
    for step in count():
        assert is_killed(work, lambda path: path.endswith("change/new/corpus/reviewed.toml"))
        was_killed = is_killed(Writer(toton.root, "a test").recover, at_step(step))
        assert (command("check"), contents(toton.root)) == (0, before)
        if not was_killed:
            break
    assert step > 2


def test_what_is_typed_after_a_kill_is_kept_and_the_damage_is_named(toton, prepared, rulebook):
    assert is_killed(prepared(a_rename)[0], before_the_code)
    toton.change(CLAUSES, "Each player", "Everyone")
    status, out, err = rulebook("check")
    assert (status, "Everyone" in toton.read(CLAUSES)) == (1, True)
    assert f"{CLAUSES} has been edited since, and is left as it is" in err
    assert "'toton.stake'; it is now called 'toton.ante'" in out


@pytest.mark.parametrize(
    "journal", ["{", '{"format": 1, "folders": [], "renames": [["toton.py", "../x"]]}']
)
def test_a_damaged_journal_is_named_and_not_followed(toton, rulebook, journal):
    toton.write(".rulebook/change/journal.json", journal)
    before = contents(toton.root)
    status, _, err = rulebook("check")
    assert (status, "this record of it is damaged" in err) == (2, True)
    assert contents(toton.root) == before


def test_images_that_have_lost_their_index_are_a_fault(toton):
    other_images(toton)
    (toton.root / "corpus/scan/facsimile/index.json").unlink()
    assert toton.faults() == [("bad-facsimile", "index.json", "")]
