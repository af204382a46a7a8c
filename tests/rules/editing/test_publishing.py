"""An edition in Git, and from one version to the next."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from rules.edition import cite

CLAUSES = "corpus/scan/clauses.toml"
WORKFLOW = ".github/workflows/publish.yml"


def git(*arguments):
    settings = ["-c", "user.name=An editor", "-c", "user.email=editor@example.org"]
    done = subprocess.run(["git", *settings, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def merge(*changes):
    """Make each change on a branch of its own, and merge them."""
    git("init", "--initial-branch=main")
    git("add", "corpus", "toton.py")
    git("commit", "--message=Start")
    for number, change in enumerate(changes):
        git("switch", "--create", f"editor-{number}", "main")
        change()
        git("add", "corpus", "*.py")
        git("commit", "--message=Edit")
    git("merge", "--no-edit", "editor-0")


@pytest.mark.parametrize("is_dense", [False, True])
def test_two_editors_confirm_neighbouring_laws(toton, rulebook, is_dense):
    toton.change("toton.py", '@rule("toton.stake")', '@rule("toton.stake", "toton.spin")')
    assert rulebook("check").status == 0
    if is_dense:  # as the first release wrote it
        lines = toton.read("corpus/reviewed.toml").splitlines(keepends=True)
        toton.write("corpus/reviewed.toml", "".join(x for x in lines if x.strip()[:1] not in "#"))
        assert rulebook("check").status == 0

    def emend(old, new, clause):
        toton.change(CLAUSES, old, new)
        assert "Confirmed" in rulebook("confirm", clause).out

    merge(
        lambda: emend("deux jetons", "dix jetons", "toton.stake"),
        lambda: emend("la main fait", "la mise fait", "toton.spin"),
    )
    assert toton.faults() == []
    assert git("status", "--porcelain", "corpus") == ""


def test_two_editors_link_neighbouring_laws(toton, rulebook):
    toton.change("toton.py", '"toton.stake"', '"toton.fall"')
    toton.change(CLAUSES, 'kind = "rule"', 'kind = "advice"')
    assert rulebook("check").status == 0

    def link(beside, clause):
        toton.change("toton.py", f'"{beside}"', f'"{beside}", "{clause}"')
        assert rulebook("check").status == 0

    merge(lambda: link("toton.fall", "toton.stake"), lambda: link("toton.faces", "toton.spin"))
    assert toton.read("corpus/reviewed.toml").count("clause = ") == 3


def rename(toton, keep=True):
    formerly = '\nformerly = ["toton.stake"]' * keep
    toton.change(CLAUSES, 'id = "toton.stake"', f'id = "toton.ante"{formerly}')
    toton.change("toton.py", "toton.stake", "toton.ante")


def test_a_former_id_is_still_cited(toton, rulebook):
    rename(toton)
    assert toton.faults() == []
    assert cite("toton.stake", edition=toton.load()).id == "toton.ante"
    said = rulebook("cite", "toton.stake").out
    assert said.startswith("toton.ante [text")
    assert "Formerly    toton.stake" in said


def test_renaming_a_clause_does_not_escape_review(toton, rulebook):
    assert toton.faults() == []
    rename(toton)
    toton.change(CLAUSES, "deux jetons", "dix jetons")
    assert "the text of toton.ante has changed" in toton.messages()
    assert rulebook("confirm", "toton.stake").status == 0
    assert toton.faults() == []


def test_the_editions_own_files_are_told_the_new_id(toton):
    rename(toton)
    toton.change("toton.py", "toton.ante", "toton.stake")
    assert "'toton.stake'; it is now called 'toton.ante'" in toton.messages()


@pytest.mark.parametrize(
    ("former", "kind"),
    [("toton.spin", "duplicate-id"), ("toton.stake", "duplicate-id"), ("Law 2", "bad-value")],
)
def test_a_former_id_leads_to_one_thing(toton, former, kind):
    rename(toton)
    toton.change(
        CLAUSES, 'id = "toton.take-all"', f'id = "toton.take-all"\nformerly = ["{former}"]'
    )
    assert [fault[0] for fault in toton.faults()] == [kind]


@pytest.mark.parametrize("form", ["json", "tei"])
def test_check_finds_the_ids_that_have_gone(toton, rulebook, form):
    assert rulebook("export", "--format", form, "--out", "first").status == 0
    assert rulebook("check", "--against", "first").status == 0
    rename(toton, keep=False)
    toton.change("corpus/sections/toton.toml", "toton.fall", "toton.again")
    status, out, _ = rulebook("check", "--against", "first", "--json")
    faults = json.loads(out)["faults"]
    assert (status, [fault["kind"] for fault in faults]) == (1, ["id-gone"] * 2)
    assert 'add formerly = ["toton.stake"] to toton.ante' in faults[0]["message"]

    toton.change(CLAUSES, '"toton.ante"', '"toton.ante"\nformerly = ["toton.stake"]')
    toton.change("corpus/sections/toton.toml", 'again"', 'again"\nformerly = ["toton.fall"]')
    assert rulebook("check", "--against", "first").status == 0
    assert rulebook("export", "--format", form, "--out", "second").status == 0
    toton.change(CLAUSES, 'formerly = ["toton.stake"]', "")
    assert "toton.stake is in second, and has gone" in rulebook("check", "--against", "second").out


@pytest.mark.parametrize("content", [None, "", "[]", '{"format": 1}', "<TEI/>", "<TEI", "\xff"])
def test_only_an_export_can_be_checked_against(toton, rulebook, content):
    if content is not None:
        toton.write("earlier", content)
    status, _, err = rulebook("check", "--against", "earlier")
    assert status == 2
    assert "earlier" in err


def test_the_workflow_passes_actionlint(fresh, program):
    subprocess.run([program("actionlint"), WORKFLOW], check=True)


def test_the_wheel_is_not_ignored_in_a_python_repository(fresh):
    # The folders for packaging in GitHub's template.
    folders = "build develop-eggs dist downloads eggs lib lib64 parts sdist var wheels"
    fresh.write(".gitignore", "".join(f"{folder}/\n" for folder in folders.split()))
    [wheel] = re.findall(r"pip install (\S+)", fresh.read(WORKFLOW))
    fresh.write(wheel.replace("*", "1"), "x")
    git("init")
    git("add", ".")
    assert git("ls-files", wheel)


def test_the_workflows_check_holds_to_what_was_published(fresh, rulebook):
    steps = yaml.safe_load(fresh.read(WORKFLOW))["jobs"]["build"]["steps"]
    [script] = [step["run"] for step in steps if "rulebook check" in step.get("run", "")]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

    def status():
        return subprocess.run(["bash", "-ec", script], env=os.environ | {"PATH": path}).returncode

    assert status() == 0
    gone = {"format": 1, "clauses": [{"id": "a.b", "text": "Un."}], "supplements": []}
    fresh.write("published/0.1.json", json.dumps(gone))
    assert status() == 1


def test_the_citation_file_follows_the_edition(tmp_path, monkeypatch, rulebook):
    title = 'Jeux: "d\'été" #1 🂡'
    monkeypatch.chdir(tmp_path)
    assert rulebook("new", ".", "--empty", "--title", title).status == 0
    cited = yaml.safe_load(Path("CITATION.cff").read_text("utf-8"))
    assert (cited["title"], cited["version"]) == (title, "0.1")
    assert rulebook("check").err == ""
    settings = Path("corpus/edition.toml")
    settings.write_text(settings.read_text("utf-8").replace('"0.1"', '"0.2"'), "utf-8")
    assert "CITATION.cff gives version 0.1, but the edition is at 0.2" in rulebook("check").err


def test_git_ignores_what_is_built_and_nothing_else(fresh):
    for name in ("site/index.html", "functions/__pycache__/x.pyc", "a.xml~", "corpus/site/raw.txt"):
        fresh.write(name, "x")
    git("init")
    ignored = git("ls-files", "--others", "--ignored", "--exclude-standard").split()
    lock = [".rulebook/.gitignore", ".rulebook/holder", ".rulebook/lock"]
    assert ignored == [*lock, "a.xml~", "functions/__pycache__/x.pyc", "site/index.html"]


def test_a_repositorys_own_files_are_left(tmp_path, rulebook):
    (tmp_path / ".gitignore").write_text("mine\n")
    assert rulebook("new", tmp_path).status == 0
    assert (tmp_path / ".gitignore").read_text() == "mine\n"
