"""Each fault that `check` promises to catch, planted."""

import json

import pytest

CLAUSES, SECTION = "corpus/scan/clauses.toml", "corpus/sections/toton.toml"
RAW, WORKS = "corpus/scan/raw.txt", "corpus/works.toml"
STAKE_EXAMPLE = "    >>> opening_pool(3)\n    6\n"


def test_a_sound_edition_has_no_fault(toton, rulebook):
    assert rulebook("check") == (0, "4 clauses, 2 rule functions, 0 faults.\n", "")


def test_a_changed_raw_file(toton):
    toton.change(RAW, "jelons", "jetons")
    assert toton.faults() == [("raw-changed", "raw.txt", "LE TOTON.")]


def test_a_raw_file_whose_line_ends_git_has_changed(toton):
    toton.write(RAW, toton.read(RAW).replace("\n", "\r\n"))
    assert "line ends have changed to CRLF" in toton.messages()


@pytest.mark.parametrize("before", ["LE TOTON", "Chacun", "S'il", None])
def test_raw_text_that_belongs_to_nothing(toton, before):
    raw, stray = toton.read(RAW), "Un mot de trop.\n"
    toton.set_raw(raw.replace(before, stray + before) if before else raw + stray)
    assert toton.faults() == [("unclaimed", "raw.txt", "Un mot de trop.")]


@pytest.mark.parametrize(
    ("file", "old", "new", "line"),
    [
        ("toton.py", '"toton.faces"', '"toton.face"', '@rule("toton.take-all", "toton.face")'),
        (CLAUSES, 'after = "toton.take-all"', 'after = "toton.x"', 'id = "toton.lost"'),
        (SECTION, '["autre"]', '["autres"]', 'id = "toton.faces"'),
        (SECTION, 'near = "toton.lost"', 'near = "toton.x"', 'id = "toton.fall"'),
        (SECTION, 'ground = "toton.faces"', 'ground = "toton.x"', 'name = "all"'),
        ("corpus/glossary.toml", "toton.spin", "toton.x", 'term = "toton"'),
        ("corpus/scan/source.toml", '"livre"', '"x"', "format = 1"),
        ("corpus/edition.toml", "modules", 'sources = ["x"]\nmodules', 'sources = ["x"]'),
    ],
)
def test_an_unknown_id(toton, file, old, new, line):
    toton.change(file, old, new)
    assert toton.faults() == [("unknown-id", file.split("/")[-1], line)]


def test_a_mistyped_id_gets_a_suggestion(toton):
    toton.change("toton.py", "toton.stake", "toton.steak")
    assert "'toton.steak'; did you mean 'toton.stake'?" in toton.messages()


@pytest.mark.parametrize(
    ("file", "old", "new", "line"),
    [
        (CLAUSES, "toton.heading", "toton.spin", 'id = "toton.spin"'),
        (SECTION, "toton.fall", "toton.stake", 'id = "toton.stake"'),
        (WORKS, "1750\n", '1750\n[[work]]\nid = "livre"\ntitle = "Bis"\n', 'id = "livre"'),
    ],
)
def test_a_duplicate_id(toton, file, old, new, line):
    toton.change(file, old, new)
    assert toton.faults() == [("duplicate-id", file.split("/")[-1], line)]


def test_two_functions_of_one_name(toton):
    toton.write("again.py", toton.read("toton.py"))
    toton.change("corpus/edition.toml", '["toton"]', '["toton", "again"]')
    assert [fault[:2] for fault in toton.faults()] == [("duplicate-id", "again.py")] * 2


@pytest.mark.parametrize("example", ["", "    >>> opening_pool(3)  # doctest: +SKIP\n    6\n"])
def test_a_function_with_no_doctest(toton, example):
    toton.change("toton.py", STAKE_EXAMPLE, example)
    assert toton.faults() == [("no-doctest", "toton.py", '@rule("toton.stake")')]


def test_a_quotation_is_never_taken_for_a_doctest(toton):
    toton.change("toton.py", STAKE_EXAMPLE, "")
    toton.change(CLAUSES, "Each player stakes two counters;", ">>> None")
    assert [kind for kind, *_ in toton.faults()] == ["no-doctest"]


@pytest.mark.parametrize(("body", "got"), [("3 * players", "9"), ("1 / 0", "ZeroDivisionError")])
def test_a_failing_example(toton, body, got):
    toton.change("toton.py", "2 * players", body)
    assert toton.faults() == [("example-fails", "toton.py", ">>> opening_pool(3)")]
    assert f"should give 6, but gives {got}" in toton.messages()


@pytest.mark.parametrize(
    "example",
    ["opening_pool(3) \n    6  ", "opening_pool(3)\n    6\t\xa0", "print(6, '')\n    6"],
)
def test_spaces_at_the_end_of_an_examples_lines_do_not_count(toton, rulebook, example):
    toton.change("toton.py", "opening_pool(3)\n    6", example)
    assert (rulebook("check").status, rulebook("examples").status) == (0, 0)


@pytest.mark.parametrize(("want", "told"), [(" 6", "' 6'"), ("6\u200b", r"'6\u200b'")])
def test_a_difference_that_cannot_be_seen_is_spelt_out(toton, rulebook, want, told):
    toton.change("toton.py", "opening_pool(3)\n    6", f"opening_pool(3) \n    {want}")
    assert toton.faults() == [("example-fails", "toton.py", ">>> opening_pool(3)")]
    assert f"should give {told}, but gives '6'" in toton.messages()
    assert f"'6'\n    FAILED: expected {told}" in rulebook("examples").out


@pytest.mark.parametrize("kind", ["rule", "definition", "example"])
def test_a_clause_with_no_function(toton, rulebook, kind):
    toton.change(CLAUSES, '"advice"', f'"{kind}"')
    assert toton.faults() == [("no-function", "clauses.toml", 'id = "toton.spin"')]
    toton.change(CLAUSES, 'page = "40-41"', "pending = true")
    assert rulebook("check")[:2] == (
        0,
        "4 clauses (1 not yet implemented), 2 rule functions, 0 faults.\n",
    )


def test_a_pending_clause_that_has_its_function(toton):
    toton.change(CLAUSES, "page_inferred = true", "pending = true")
    assert toton.faults() == [("not-pending", "clauses.toml", 'id = "toton.stake"')]


def test_every_fault_is_listed_in_one_run_with_file_and_line(toton, rulebook):
    toton.change(RAW, "jelons", "jetons")
    toton.change("toton.py", STAKE_EXAMPLE, "")
    toton.change("toton.py", '"toton.take-all"', '"toton.take"')
    status, out, _ = rulebook("check")
    assert status == 1
    places = [line.partition(": ")[0] for line in out.splitlines()[:-1]]
    assert places == [f"{CLAUSES}:41", f"{RAW}:1", "toton.py:4", "toton.py:12"]
    kinds = [fault["kind"] for fault in json.loads(rulebook("check", "--json").out)["faults"]]
    assert kinds == ["no-function", "raw-changed", "no-doctest", "unknown-id"]


@pytest.mark.parametrize("line", ["def broken(:", "import no_such_thing", "raise SystemExit"])
def test_a_module_that_cannot_be_imported_is_the_only_fault(toton, line):
    toton.write("toton.py", f"{toton.read('toton.py')}{line}\n")
    assert toton.faults() == [("unreadable", "toton.py", line)]


@pytest.mark.parametrize("file", ["json.py", "json/__init__.py"])
def test_a_module_that_pythons_own_would_hide(toton, file):
    toton.write(file, toton.read("toton.py"))
    toton.change("corpus/edition.toml", '["toton"]', '["json"]')
    assert "Python already has a module called 'json'" in toton.messages()


def test_examples_stand_under_their_clause(toton, rulebook):
    status, out, _ = rulebook("examples", "toton")
    assert status == 0
    assert out.index("« Chacun met deux jetons au jeu ; »") < out.index(
        ">>> opening_pool(3)\n    6"
    )
    assert out.endswith("2 examples in 2 functions, 0 failed.\n")


def test_examples_that_fail(toton, rulebook):
    toton.change("toton.py", "2 * players", "players")
    status, out, _ = rulebook("examples")
    assert (status, "    3\n    FAILED: expected 6" in out) == (1, True)
    assert json.loads(rulebook("examples", "--json").out)["failed"] == 1


def test_examples_of_an_unknown_game(toton, rulebook):
    status, _, err = rulebook("examples", "totom")
    assert (status, "did you mean 'toton'?" in err) == (2, True)
