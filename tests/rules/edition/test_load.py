"""Reading a corpus, however it was saved, and saying where and why when that fails."""

import tomllib
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.editing import new_edition
from rules.editing.toml_writer import pairs
from rules.edition import bundled_edition, toml_reader
from rules.edition.load import find_root
from rules.edition.spans import Body, NotFound
from rules.edition.unread_files import unread_files

CLAUSES, RAW = "corpus/scan/clauses.toml", "corpus/scan/raw.txt"


def spans(edition):
    return [edition.sources["scan"].raw[c.start : c.end] for c in edition.clauses]


def test_clauses_are_found_by_their_words_across_furniture(toton):
    assert spans(toton.load())[1:3] == [
        "Chacun met deux jelons au jeu ;",
        "celui qui avoit la main fait tour-\n\nTOT 41\n\nner le toton.",
    ]


def test_the_edition_is_the_one_around_the_current_folder(toton, monkeypatch):
    monkeypatch.chdir(toton.root / "corpus" / "scan")
    assert find_root(Path.cwd()) == toton.root
    monkeypatch.chdir(toton.root.parent)
    assert find_root(Path.cwd()) is None


def test_the_bundled_corpus_has_no_fault():
    assert bundled_edition().faults == ()


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: unicodedata.normalize("NFD", text).encode(),
        lambda text: text.replace("starts = \"S'il", 'starts = "S’il').encode(),
    ],
    ids=["mark", "crlf", "decomposed", "curly"],
)
def test_ways_of_saving_toml_read_alike(toton, save):
    toton.write(CLAUSES, toton.read(CLAUSES).replace("amene", "amène"))
    toton.set_raw(toton.read(RAW).replace("amene", "amène"))
    before = toton.load()
    toton.write(CLAUSES, save(toton.read(CLAUSES)))
    after = toton.load()
    assert (after.faults, after.clauses) == ((), before.clauses)


def test_a_raw_text_with_decomposed_accents_keeps_them_in_its_spans(toton):
    toton.set_raw(toton.read(RAW).replace("fini.", "joue\u0301"))
    toton.change(CLAUSES, 'ends = "est fini."', 'ends = "est joué"')
    assert toton.faults() == []
    assert spans(toton.load())[-1].endswith("joue\u0301")


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ('format = 1\n\ntitle = "é"'.encode("cp1252"), 3, "byte 0xE9 is not UTF-8"),
        ("format = 1".encode("utf-16"), 1, "UTF-16"),
        ("format = 1".encode("utf-16-le"), 1, "UTF-16"),
        (b"", 1, "the file is empty"),
        (b'format = 1\ntitle = "open\n', 2, "broken TOML"),
        (b'format = 1\ntitle = """open\n', 3, "broken TOML: Unterminated string"),
        ("format = 1\ntitle = “Toton”".encode(), 2, "straight quotes"),
        ("format\xa0= 1".encode(), 1, "no-break space"),
        (b"format = 1\rtitle = 2\r", 1, "bare CR"),
        (b"a = " + b"[" * 5000, 1, "nested too deeply"),
        (b"format = 2", 1, "format 2 is newer"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.parametrize("file", [CLAUSES, "corpus/edition.toml"])
def test_an_unreadable_file_is_named_with_its_cause(toton, rulebook, file, content, line, cause):
    toton.write(file, content)
    status, out, err = rulebook("check")
    messages = [text for text in (out + err).splitlines() if ".toml" in text or ".py" in text]
    assert status == (1 if file == CLAUSES else 2)
    assert len(messages) == 1
    assert f"{file}:{line}: " in messages[0]
    assert cause in messages[0]


@pytest.mark.parametrize("command", [("cite", "toton.faces"), ("examples",), ("export",)])
def test_no_command_works_on_half_an_edition(toton, rulebook, command):
    (toton.root / RAW).unlink()
    status, out, err = rulebook(*command)
    assert (status, out) == (2, "")
    assert f"{RAW}:1: cannot read the file" in err


def test_a_file_past_the_limit_is_refused_unread(toton):
    with (toton.root / RAW).open("wb") as file:
        file.truncate(toml_reader.MAX_FILE_BYTES + 1)
    assert "larger than the limit of 64 MB" in toton.load().faults[0].message


@pytest.mark.parametrize("command", ["check", "cite toton", "export", "build", "import toton.py"])
def test_an_edition_that_lacks_its_settings_is_not_taken_for_ours(toton, rulebook, command):
    (toton.root / "corpus/edition.toml").unlink()
    status, out, err = rulebook(*command.split())
    assert (status, out, "no corpus/edition.toml. Restore" in err) == (2, "", True)


def test_any_other_folder_called_corpus_is_no_edition(tmp_path):
    (tmp_path / "corpus/letters").mkdir(parents=True)
    (tmp_path / "corpus/letters/raw.txt").touch()
    assert find_root(tmp_path / "corpus") is None


@pytest.mark.parametrize("written", range(1, 8))
def test_a_start_that_was_cut_short_is_noticed_and_finished(
    tmp_path, monkeypatch, rulebook, written
):
    monkeypatch.chdir(tmp_path)
    for path in new_edition.create(tmp_path)[written:]:
        path.unlink()
    assert "cut short" in rulebook("check").err
    assert rulebook("new", ".").status == 0
    status, out, err = rulebook("check")
    assert (status, out.splitlines()[-1], err) == (0, "2 clauses, 3 rule functions, 0 faults.", "")


def test_a_sections_suffix_may_be_in_capitals(toton):
    toton.write("corpus/sections/dice.TOML", 'format = 1\ntitle = "Les dés"')
    edition = toton.load()
    assert (edition.sections["dice"].title, unread_files(edition)) == ("Les dés", [])


@pytest.mark.parametrize(
    "name",
    [
        "corpus/sections/dice.toml.txt",
        "corpus/sections/dice.tml",
        "corpus/sections/more/dice.toml",
        "corpus/section/dice.toml",
        "corpus/dice.toml",
        "corpus/glossaire.toml",
        "functions/dice.PY",
        "functions/dice.py.txt",
        "functions/dice.v2.py",
        "functions/more/dice.py",
    ],
)
def test_a_file_that_is_passed_over_is_named(fresh, rulebook, name):
    for spare in (name, "corpus/sections/.dice.toml", "corpus/works.toml~", "corpus/notes.txt"):
        fresh.write(spare, "format = 1")
    for command in ("check", "export"):
        [warning] = rulebook(command).err.splitlines()
        assert f"{name} is not read" in warning


def test_every_file_of_the_bundled_edition_is_read():
    assert unread_files(bundled_edition()) == []


@pytest.mark.parametrize(
    ("encoding", "cause"), [("utf-16", "UTF-16"), ("utf-16-be", "UTF-16"), ("cp1252", "0xE9")]
)
@pytest.mark.parametrize("name", ["functions/__init__.py", "functions/dice.py", "helper.py"])
def test_a_module_in_another_encoding_is_named(fresh, name, encoding, cause):
    fresh.write("helper.py", "")
    fresh.write("functions/other.py", "import helper")
    fresh.write(name, 'NAME = "dé"\n'.encode(encoding))
    [fault] = fresh.messages().splitlines()
    assert fault.startswith(f"{name}:1: ") and cause in fault and "save it as UTF-8" in fault


def test_spaces_at_the_ends_of_lines_do_not_fail_an_example(toton):
    toton.write("toton.py", toton.read("toton.py").replace("\n", " \t\n"))
    assert toton.faults() == []


def test_a_folder_that_is_no_edition(tmp_path, rulebook):
    status, _, err = rulebook("check", "--edition", tmp_path)
    assert (status, "is not an edition" in err) == (2, True)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("notes =", "note =", "unknown key 'note'; did you mean 'notes'?"),
        ('"advice"', '"law"', "kind 'law' is not one of"),
        ("page_inferred = true", 'page_inferred = "yes"', "must be true or false"),
        ('["The tense is odd."]', "[1]", "must be a list of texts"),
        ('"toton.heading"', '"Heading"', "must read section.name"),
        ('text = "LE TOTON."', 'text = " "', "needs a 'text'"),
        ('starts = "Chacun met"', 'starts = "Chacun mit"', "the nearest is 'Chacun met'"),
        ('ends = "le toton."', 'ends = "la toupie."', "has no 'la toupie.'"),
        ('raw = "TOT 41"', 'raw = "TOT 42"', "has no 'TOT 42' as a whole line"),
    ],
)
def test_a_bad_value_is_reported_at_its_own_line(toton, old, new, message):
    toton.change(CLAUSES, "format = 1", "format = 1  # ''' opens no string here")
    toton.change(CLAUSES, old, new)
    [(_, file, line)] = toton.faults()
    assert (file, new in line) == ("clauses.toml", True)
    assert message in toton.messages()


def test_a_language_must_be_given_by_its_code(toton):
    toton.change("corpus/edition.toml", "modules", 'language = "French"\nmodules')
    assert toton.faults() == [("bad-value", "edition.toml", 'language = "French"')]


def test_words_that_recur_are_settled_by_what_follows_or_refused():
    raw = "un jeton, un jeton. Puis un autre."
    assert Body(raw, []).take("un", "jeton.", "Puis") == (0, 19)
    assert Body("a b a b c", []).take("a", "b", "c") == (0, 7)
    with pytest.raises(NotFound, match="more than once"):
        Body(raw, []).take("un", "jeton", "Puis")


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.text("a \"\\\n\x00\x7f\u2028'é", min_size=1), st.integers(1, 60))
def test_any_text_survives_being_written_as_toml(text, times):
    assert tomllib.loads(pairs(text=text * times)) == {"text": text * times}
