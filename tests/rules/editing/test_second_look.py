"""What our reader saw is kept with the facsimile, and an import that is stopped resumes."""

import json

import pytest

from ocr_fix.formats import builtin_reader
from rules.apparatus.corrections import corrections
from rules.apparatus.segments import apparatus
from rules.editing.images.kept_readings import kept_readings
from tests import scanning

PAGES = [
    "LA RAFLE.\n\nOn y joue avec trois dés et un cornet.\nChacun met 25 jetons dans le panier,\n"
    "avant de tirer au sort pour savoir\nqui jouera le premier.",
    "Celui qui amène trois as gagne la poule,\net passe la main au joueur suivant.",
    "Le dernier qui joue paie un jeton.",
]
MISREAD = {">25<": ">28<", "cornet": "carnet", "Chacun": "Cbacun", "savoir": "savolr"}


def forbid_reading(monkeypatch):
    monkeypatch.setattr(builtin_reader, "recognize", lambda _: pytest.fail("a network ran"))


def credits(edition):
    source = edition.sources["rafle"]
    segments = (one for found in apparatus(edition, source).values() for one in found)
    return {one.scanned: (one.established, one.by) for one in segments if one.by}


def test_the_raw_text_stays_the_librarys_and_no_later_step_runs_a_network(
    fresh, rulebook, monkeypatch, tmp_path
):
    scanning.write_scan(fresh.root / "rafle", PAGES, misread=MISREAD)
    assert rulebook("import", "rafle").status == 0
    forbid_reading(monkeypatch)
    monkeypatch.setenv("RULEBOOK_CACHE", str(tmp_path / "another machine"))
    found = credits(fresh.load())
    assert (found["28"], found["carnet"]) == (("25", "pipeline"), ("cornet", "pipeline"))
    assert {by for _, by in found.values()} == {"pipeline"}
    assert rulebook("check").status == 0


def test_images_that_come_later_are_evidence_and_credit_no_editor(fresh, rulebook):
    # The page itself has a slip, which only the text's own look can mend.
    pages = [PAGES[0].replace("trois", "troil"), *PAGES[1:]]
    fresh.write("rafle.txt", "\f".join(pages).replace("25", "28").replace("Chacun", "Cbacun"))
    assert rulebook("import", "rafle.txt").status == 0
    before = credits(fresh.load())
    scanning.write_scan(fresh.root / "pages", pages, markup=None)
    assert rulebook("add-images", "rafle", "pages").status == 0
    edition = fresh.load()
    made = {edit.before: edit.after for edit in corrections(edition, edition.sources["rafle"])}
    assert (made["28"], "troil" in made) == ("25", False)
    assert credits(edition) == before
    assert before["troil"] == ("trois", "pipeline")


def test_a_damaged_sight_is_a_fault_of_its_file(fresh, rulebook):
    scanning.write_scan(fresh.root / "rafle", PAGES[:1], markup=None)
    assert rulebook("import", "rafle").status == 0
    file = fresh.root / "corpus/rafle/facsimile/0001.json"
    file.write_text(json.dumps(json.loads(file.read_bytes()) | {"sight": ["", 3]}))
    status, out, err = rulebook("check")
    assert (status, "0001.json" in out + err, "damaged" in out + err) == (1, True, True)


def test_an_import_that_was_stopped_reads_only_what_is_left(fresh, rulebook, monkeypatch):
    folder = scanning.write_scan(fresh.root / "rafle", PAGES, markup=None)
    whole = (folder / "p3.png").read_bytes()
    (folder / "p3.png").write_bytes(whole[:200])
    assert rulebook("import", "rafle").status == 2
    (folder / "p3.png").write_bytes(whole)
    asked, recognize = [], builtin_reader.recognize
    monkeypatch.setattr(builtin_reader, "recognize", lambda x: asked.append(x) or recognize(x))
    assert (rulebook("import", "rafle").status, len(asked)) == (0, 1)
    assert fresh.load().sources["rafle"].raw.split() == " ".join(PAGES).split()
    assert not kept_readings(folder).exists()


def test_tesseract_may_be_named_and_is_credited(fresh, rulebook, tesseract, monkeypatch):
    scanning.picture(PAGES[1]).save(fresh.root / "rafle.png")
    forbid_reading(monkeypatch)
    assert rulebook("import", "rafle.png", "--reader", "tesseract").status == 0
    assert "by Tesseract" in (fresh.root / "corpus/rafle/source.toml").read_text("utf-8")
