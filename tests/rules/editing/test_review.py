import pytest

CLAUSES, REVIEWED = "corpus/scan/clauses.toml", "corpus/reviewed.toml"


@pytest.fixture
def emended(toton):
    assert toton.faults() == []
    toton.change(CLAUSES, "deux jetons", "dix jetons")
    return toton


def test_a_changed_clause_marks_its_function_until_confirmed(emended, rulebook):
    for _ in range(2):
        assert emended.faults() == [("needs-review", "toton.py", '@rule("toton.stake")')]
    assert rulebook("confirm", "toton.stake").out == (
        "Confirmed toton.opening_pool against toton.stake.\n"
    )
    assert emended.faults() == []
    assert rulebook("confirm", "--all").out == "Nothing was waiting for review.\n"


@pytest.mark.parametrize("name", ["toton.stake", "opening_pool", "toton.opening_pool"])
def test_confirming_one_leaves_the_other(emended, rulebook, name):
    emended.change(CLAUSES, "il prend tout", "il rend tout")
    assert rulebook("confirm", name).status == 0
    assert "toton.takes_all needs review" in emended.messages()
    assert len(emended.faults()) == 1
    assert rulebook("confirm", "--all").status == 0
    assert emended.faults() == []


def test_renaming_a_function_does_not_escape_review(emended):
    emended.write("toton.py", emended.read("toton.py").replace("opening_pool", "pool"))
    for _ in range(2):
        assert "toton.pool needs review" in emended.messages()


def test_a_broken_module_does_not_wipe_the_record(emended, rulebook):
    code = emended.read("toton.py")
    emended.write("toton.py", "broken(")
    assert rulebook("check").status == 1
    assert rulebook("confirm", "--all").status == 2
    emended.write("toton.py", code)
    assert "needs review" in emended.messages()


def test_a_translation_or_white_space_needs_no_review(toton):
    assert toton.faults() == []
    toton.change(CLAUSES, "Each player", "Everyone")
    toton.change(CLAUSES, "deux jetons", "deux  jetons")
    assert toton.faults() == []


@pytest.mark.parametrize("arguments", [(), ("toton.spin",), ("toton.stake", "nothing")])
def test_confirm_needs_real_names(emended, rulebook, arguments):
    assert rulebook("confirm", *arguments).status == 2
    assert "needs review" in emended.messages()


def test_a_broken_record_is_reported_and_kept(emended):
    emended.write(REVIEWED, "<<<<<<< HEAD\n")
    assert emended.faults() == [("unreadable", "reviewed.toml", "<<<<<<< HEAD")]
