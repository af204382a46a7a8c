"""The desk, and other writers at the same moment."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from rules.cli.app import run
from rules.editing import confirmation
from rules.editing.images.album import Album
from rules.editing.importing import drafter, importer, replacement
from rules.editing.transaction import Transaction
from rules.editing.writer import Writer
from rules.edition import EditionError, load_edition
from tests import scanning

CUTS = "corpus/scan/clauses.toml"


@pytest.fixture
def rulebook(root, capsys):
    def command(*arguments):
        with pytest.raises(SystemExit) as end:
            run([*map(str, arguments), "--edition", str(root)])
        return end.value.code, capsys.readouterr().err

    return command


@pytest.fixture
def meanwhile(monkeypatch):
    """Do some work once, just before a function is first called."""

    def arrange(owner, name, work):
        real = getattr(owner, name)

        def late(*arguments, **options):
            monkeypatch.setattr(owner, name, real)
            work()
            return real(*arguments, **options)

        monkeypatch.setattr(owner, name, late)

    return arrange


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("rules.editing.lock.MOST_SECONDS", 0.05)


@pytest.fixture
def replace(root, rulebook):
    better = root.parent / "better.txt"
    better.write_text((root / "corpus/scan/raw.txt").read_text().replace("jelons", "jetons"))
    return lambda: rulebook("import", better, "--name", "scan", "--replace")


def annotate(desk, clause, field, value, was=""):
    return desk.send("annotate", clause, field=field, was=was, value=value)


def editors_work(edition):
    return [(c.id, c.text, c.translation, c.notes) for c in edition.clauses]


@pytest.mark.parametrize("slow_step", ["read", "draft"])
def test_what_is_saved_while_a_better_scan_is_read_is_kept(desk, meanwhile, replace, slow_step):
    saved = []

    def edit():
        desk.do("id", "toton.stake", value="ante", confirmed=True)
        desk.do("split", "toton.take-all", word=13)
        desk.do("annotate", "toton.ante", field="translation", was="", value="Two each.")
        desk.do("annotate", "toton.spin", field="notes", was="", value="An odd tense.")
        desk.do("furniture", "toton.spin", word=9, end=11, value="binder's mark")
        saved.extend(editors_work(desk.stored()))

    meanwhile(importer if slow_step == "read" else drafter, slow_step, edit)
    assert replace()[0] == 0
    source = desk.stored().sources["scan"]
    assert (editors_work(desk.stored()), len(saved)) == (saved, 5)
    assert ("jelons" in source.raw, source.furniture[-1].label) == (False, "binder's mark")
    assert desk.get("check")["faults"] == []


def test_while_an_import_writes_the_desk_says_so_and_can_then_save(
    desk, meanwhile, replace, impatient
):
    answers = []

    def translate():
        answers.append(annotate(desk, "toton.stake", "translation", "Two each."))

    meanwhile(replacement, "swap_in", translate)
    assert replace()[0] == 0
    translate()
    assert [answer.status_code for answer in answers] == [422, 200]
    assert "being changed by `rulebook import` (process" in answers[0].json["error"]
    assert desk.stored("toton.stake").translation == "Two each."


def test_a_text_editors_save_at_the_last_moment_stops_the_import(root, meanwhile, replace):
    edited = (root / CUTS).read_text() + "# A thought.\n"
    meanwhile(Transaction, "commit", lambda: (root / CUTS).write_text(edited))
    status, err = replace()
    assert (status, f"{CUTS} was changed meanwhile" in err) == (2, True)
    assert ((root / CUTS).read_text(), (root / "replaced").exists()) == (edited, False)


def test_an_import_takes_no_id_and_drops_no_detail_that_came_meanwhile(
    desk, root, meanwhile, rulebook
):
    def edit():
        desk.do("id", "toton.spin", value="volant.law-1")
        desk.do("field", table="work", key="livre", field="city", was="", value="Lyon")

    (root / "volant.txt").write_text("1. Chacun met un jeton.\n\n2. Le perdant paie une fiche.\n")
    meanwhile(drafter, "draft", edit)
    assert rulebook("import", root / "volant.txt")[0] == 0
    assert desk.stored().works["livre"].city == "Lyon"
    assert desk.stored().sources["volant"].clauses[0].id == "volant.law-1-2"


def test_images_are_not_put_under_a_text_that_was_replaced_meanwhile(
    root, meanwhile, replace, rulebook
):
    pages = scanning.write_scan(
        root.parent / "pages", ["Chacun met deux jetons au jeu ; celui qui"]
    )
    meanwhile(Album, "fitted_to_other", replace)
    status, err = rulebook("add-images", "scan", pages)
    assert (status, "the text of scan was changed" in err) == (2, True)
    assert not (root / "corpus/scan/facsimile").exists()


def test_a_second_desk_waits_for_the_first_and_keeps_its_save(desk, open_desk, root, meanwhile):
    other, has_asked, answers = open_desk(root), threading.Event(), []
    with ThreadPoolExecutor() as pool:

        def save_at_the_other():
            meanwhile(Writer, "locked", has_asked.set)
            answers.append(pool.submit(annotate, other, "toton.spin", "translation", "Spin."))
            assert has_asked.wait(60)

        meanwhile(Transaction, "commit", save_at_the_other)
        assert annotate(desk, "toton.stake", "translation", "Two each.").status_code == 200
    assert answers[0].result().status_code == 200
    assert [clause.translation for clause in desk.stored().clauses] == [
        "",
        "Two each.",
        "Spin.",
        "",
    ]
    desk.do("undo")
    assert [clause.translation for clause in desk.stored().clauses] == ["", "", "Spin.", ""]


def test_a_check_of_the_edition_as_it_was_records_and_confirms_nothing(desk, root):
    writer, earlier = Writer(root, "a test"), load_edition(root)
    desk.do("retype", "toton.stake", value="Chacun met dix jetons au jeu ;")
    confirmation.check_and_record(earlier, writer)
    with pytest.raises(EditionError, match="changed meanwhile"):
        confirmation.confirm(earlier, writer)
    assert not (root / "corpus/reviewed.toml").exists()


def test_while_the_lock_is_held_a_writer_names_its_holder_and_readers_go_on(
    root, rulebook, impatient
):
    with Writer(root, "the other").locked():
        status, err = rulebook("confirm", "--all")
        assert (status, "being changed by the other (process" in err) == (2, True)
        assert rulebook("check") == rulebook("cite", "toton.stake") == (0, "")
    assert not (root / "corpus/reviewed.toml").exists()
