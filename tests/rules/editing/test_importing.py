"""`rulebook new` and `rulebook import`."""

import json
import re
import unicodedata

import pytest

from ocr_fix import apply_edits
from rules.apparatus.corrections import corrections
from rules.apparatus.segments import apparatus
from rules.edition import bundled_edition, load_edition
from rules.edition.check import check

TEXT = "LA RAFLE.\n\nOn y joue à trois dés.\n\n1. Celui qui amène trois as gagne.\n"
CLAUSES = "corpus/rafle/clauses.toml"


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_new_edition_is_sound_and_its_rule_is_not_about_cards(tmp_path, rulebook):
    assert rulebook("new", tmp_path / "dés", "--title", 'Les "dés"').status == 0
    edition = load_edition(tmp_path / "dés")
    assert (edition.title, check(edition)) == ('Les "dés"', [])
    assert "4 examples in 3 functions" in rulebook("examples", "--edition", edition.root).out


def test_a_new_edition_builds_and_markup_in_a_source_stays_text(tmp_path, monkeypatch, rulebook):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rafle.txt").write_text("On joue <blink>ainsi</blink> et {{ 7 * 7 }} fois.")
    for command in (("new", "."), ("import", "rafle.txt"), ("build", "--out", "site")):
        status, _, err = rulebook(*command)
        assert status == 0, err
    pages = "".join(path.read_text(encoding="utf-8") for path in tmp_path.glob("site/**/*.html"))
    assert "winnings" in pages
    assert ("&lt;blink" in pages, "<blink" in pages) == (True, False)


def test_new_overwrites_nothing(toton, rulebook):
    before = files(toton.root)
    assert "already exists" in rulebook("new", ".").err
    assert "is a file" in rulebook("new", "toton.py").err
    assert files(toton.root) == before


def test_new_starts_among_other_files_when_asked(toton, rulebook):
    settings = toton.read("corpus/edition.toml")
    assert "kept as corpus/edition.toml~" in rulebook("new", ".", "--overwrite").err
    assert toton.read("corpus/edition.toml~") == settings


def test_import_needs_an_edition_and_never_takes_ours(tmp_path, monkeypatch, rulebook):
    monkeypatch.chdir(tmp_path)
    status, _, err = rulebook("import", "rafle.txt")
    assert (status, "rulebook new" in err) == (2, True)


@pytest.fixture
def imported(fresh, rulebook):
    fresh.write("rafle.txt", TEXT)
    assert rulebook("import", "rafle.txt").out.startswith("Drafted 3 clauses in 1 section")
    return fresh


def test_an_import_passes_the_check_as_a_draft(imported):
    assert imported.faults() == []
    assert imported.read("corpus/rafle/raw.txt") == TEXT
    clauses = imported.load().clauses
    assert [(c.kind, c.draft, c.pending) for c in clauses] == [
        ("heading", True, False),
        *[("rule", True, True)] * 2,
    ]


def import_of(fresh, rulebook, path):
    assert rulebook("import", path, "--name", "book").status == 0
    assert fresh.faults() == []
    return fresh.load().sources["book"]


def test_typed_zones_are_furniture_and_set_the_page(fresh, rulebook, cases):
    source = import_of(fresh, rulebook, cases / "28-zones.alto.xml")
    assert [(piece.label, piece.raw) for piece in source.furniture] == [
        ("running head", "Loix du Quadrille."),
        ("page number", "45"),
        ("signature", "C iij"),
    ]
    assert {(c.kind, c.page, c.page_inferred) for c in source.clauses} == {("rule", "45", False)}


def test_a_word_is_joined_across_furniture_that_only_the_file_can_tell(fresh, rulebook):
    turn = '<fw type="sig">Réclame</fw><pb/><fw>Loix du jeu</fw>'
    text = f"Celui qui a le roi prend la mise, et les au-{turn}tres lui payent une fiche."
    fresh.write("jeu.xml", f"<TEI><text><p>{text}</p></text></TEI>")
    source = import_of(fresh, rulebook, "jeu.xml")
    assert "et les autres lui payent" in source.clauses[0].text
    assert "et les autres lui" in apply_edits(source.raw, corrections(fresh.load(), source))


def test_tei_gives_its_pages_whatever_their_numbers(fresh, rulebook):
    pages = '<pb n="xii"/>On joue à trois. On <pb n="1"/>paie un jeton. On donne.'
    fresh.write("jeu.xml", f"<TEI><text><p>{pages}</p></text></TEI>")
    assert [c.page for c in import_of(fresh, rulebook, "jeu.xml").clauses] == ["xii", "xii-1", "1"]


def test_an_initial_or_a_title_ends_no_clause(fresh, rulebook, cases):
    clauses = import_of(fresh, rulebook, cases / "18-initials.txt").clauses
    assert [clause.text.split()[-1] for clause in clauses] == ["Blanc.", "Germain."]


def test_a_librarys_mark_for_unread_text_is_a_gap(fresh, rulebook):
    mark = "[ocr errors]"
    fresh.write("jeu.txt", f"{mark} On joue à trois.\n\n{mark}\n\nOn paie {mark} au jeu.\n")
    source = import_of(fresh, rulebook, "jeu.txt")
    texts = {clause.id: clause.text for clause in source.clauses}
    assert list(texts.values()) == ["On joue à trois.", "On paie", "au jeu."]
    assert [(gap.side, texts[gap.clause]) for gap in source.gaps] == [
        ("before", "On joue à trois."),
        ("after", "On joue à trois."),
        ("after", "On paie"),
    ]


def test_importing_again_changes_nothing(imported, rulebook):
    imported.write("copy.txt", TEXT)
    before = files(imported.root)
    assert rulebook("import", "rafle.txt", "copy.txt").out.count("rafle is already imported") == 2
    assert files(imported.root) == before


def test_importing_again_keeps_the_editors_work(imported, rulebook):
    first = imported.read(CLAUSES)
    imported.change(CLAUSES, "rafle.law-1", "rafle.three-aces")
    imported.change("corpus/rafle/source.toml", 'title = "rafle"', 'title = "La rafle"')
    for name in ("corpus/rafle/redraft.toml", "corpus/rafle/redraft-2.toml"):
        before = files(imported.root)
        assert f"A new draft is in {name}" in rulebook("import", "rafle.txt").out
        assert files(imported.root) == before | {imported.root / name: first.encode()}
        imported.write(name, "# the editor's notes")


def test_another_text_of_the_same_name_is_refused_until_named(imported, rulebook):
    imported.write("rafle.txt", TEXT.replace("trois as", "trois six"))
    before = files(imported.root)
    assert "--name" in rulebook("import", "rafle.txt").err
    assert files(imported.root) == before
    assert rulebook("import", "rafle.txt", "--name", "second", "--work", "rafle").status == 0
    assert (imported.faults(), list(imported.load().works)) == ([], ["rafle"])


@pytest.mark.parametrize("lost", ["clauses.toml", "source.toml", "raw.txt"])
def test_an_import_that_was_cut_short_is_finished(imported, rulebook, lost):
    before = files(imported.root)
    (imported.root / "corpus/rafle" / lost).unlink()
    assert rulebook("import", "rafle.txt").status == 0
    assert files(imported.root) == before


@pytest.mark.parametrize("name", ["../out", "Rafle", "sections"])
def test_a_bad_name(imported, rulebook, name):
    status, _, err = rulebook("import", "rafle.txt", "--name", name)
    assert (status, "cannot be a name" in err) == (2, True)


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode("cp1252"),
        unicodedata.normalize("NFD", TEXT).encode("utf-8-sig"),
    ],
    ids=["utf-16", "windows", "decomposed"],
)
def test_a_file_saved_another_way_gives_the_same_text_and_is_credited(fresh, rulebook, saved):
    fresh.write("rafle.txt", saved)
    assert rulebook("import", "rafle.txt").status == 0
    source = fresh.load().sources["rafle"]
    assert source.raw == TEXT
    assert source.credit.startswith("The text of rafle.txt (sha256 ")


def test_a_folder_of_pages_is_one_source(fresh, rulebook):
    fresh.write("Les Dés/p10.txt", "main joue le premier.\n\n10\n")
    fresh.write("Les Dés/p9.txt", "Celui qui a la\n\n9\n")
    assert rulebook("import", "Les Dés").status == 0
    [clause] = fresh.load().sources["les-des"].clauses
    assert (clause.text, clause.page) == ("Celui qui a la main joue le premier.", "9-10")


@pytest.mark.parametrize("content", [b"", b"\x00\x01\x02", b"<?xml version='1.0'?><alto><L", None])
def test_a_bad_file_leaves_nothing_and_does_not_stop_the_rest(fresh, rulebook, content):
    if content is not None:
        fresh.write("bad.txt", content)
    fresh.write("rafle.txt", TEXT)
    status, out, _ = rulebook("import", "bad.txt", "rafle.txt", "--json")
    [error] = json.loads(out)["errors"]
    assert (status, error.startswith("bad.txt")) == (2, True)
    edition = fresh.load()
    assert (list(edition.sources), list(edition.works), edition.faults) == (
        ["rafle"],
        ["rafle"],
        (),
    )


def test_our_own_sources_import_with_their_breaks_warned_of(fresh, rulebook):
    ours = bundled_edition().sources
    for name, source in ours.items():
        fresh.write(f"{name}.txt", source.raw)
    status, _, err = rulebook("import", *(f"{name}.txt" for name in ours))
    assert (status, fresh.faults()) == (0, [])
    assert "academie-ch73/raw.txt:41: the page numbers jump from 203 to 205" in err
    assert "academie-ch60/raw.txt:5: the laws start at 49" in err
    assert any("ch60/raw.txt:7:" in line and "mid-sentence" in line for line in err.splitlines())
    edition = fresh.load()
    assert {"pamphile", "papillon", "poque"} <= edition.sections.keys()
    for name in ("academie-ch60", "academie-ch73"):
        assert edition.sources[name].sha256 == ours[name].sha256
        assert edition.sources[name].furniture == ours[name].furniture


def test_a_draft_learns_from_read_clauses_but_the_apparatus_credits_the_editor(fresh, rulebook):
    fresh.write("a.txt", "Celui qui a le xq;zk gagne la partie.\n")
    fresh.write("b.txt", "On paie un jeton au joueur qui a le xq;zk, et deux pour le wkqzj.\n")
    assert rulebook("import", "a.txt").status == 0
    drafted = fresh.read("corpus/a/clauses.toml")
    assert re.search(r"# Doubt \(\d+%\): « xq;zk »", drafted)
    read = re.sub(r"(?m)^text = .*", 'text = "Celui qui a le quinola gagne la partie."', drafted)
    fresh.write("corpus/a/clauses.toml", read.replace("\ndraft = true", ""))
    assert rulebook("import", "b.txt").status == 0
    edition = fresh.load()
    [segments] = apparatus(edition, edition.sources["b"]).values()
    assert {s.by for s in segments if "quinola" in s.established} == {"editor"}
