"""Another printing in an edition: imported, checked, cited and exported."""

import json
import os
import subprocess
import sys

import pytest
from lxml import etree

from rules.edition import cite
from rules.edition.collation.clause_variants import collations_of
from rules.edition.load import PACKAGE

TEI = {"t": "http://www.tei-c.org/ns/1.0"}
LATER = """\
LE TOTON.

Chacun met trois jetons au jeu ; celui qui avait la main fait tourner le dé.

S'il amène le T, il ne prend pas tout et le coup est fini. S'il amène le R, il n'a rien, et passe \
la main à son voisin de droite.
"""
RESTING = """
[[witness]]
id = "toton.three"
near = "toton.stake"
printing = "B"
reads = "trois jetons"
fact = "The stake is three counters."

[[reading]]
name = "stake"
near = "toton.stake"
question = "How much is staked?"
option = [
  { name = "two", meaning = "Two.", argument = "So the text." },
  { name = "three", meaning = "Three.", argument = "So B.", ground = "toton.three" },
]
"""


@pytest.fixture
def later(tmp_path):
    (tmp_path / "later.txt").write_text(LATER, "utf-8")
    return tmp_path / "later.txt"


@pytest.fixture
def collated(toton, later, rulebook):
    assert rulebook("import", later, "--printing-of", "scan").status == 0
    return toton


def rest_a_reading(toton):
    toton.write("corpus/sections/toton.toml", toton.read("corpus/sections/toton.toml") + RESTING)


def variants(folder, clause, kind="substantive"):
    return [str(v) for v in cite(clause, edition=folder.load()).variants if v.kind == kind]


def test_a_printing_needs_no_clauses_and_gives_each_clause_its_variants(collated):
    assert not (collated.root / "corpus/later/clauses.toml").exists()
    assert collated.faults() == [] and list(collated.load().sources) == ["scan"]
    assert variants(collated, "toton.stake") == ["deux ] trois B"]
    assert variants(collated, "toton.spin", "accidental") == ["avoit ] avait B"]
    assert variants(collated, "toton.take-all") == [
        "after T, il ] ne added in B",
        "after il prend ] pas added in B",
    ]


def test_import_notices_a_text_that_it_nearly_has_and_its_advice_works(toton, later, rulebook):
    later.write_text(LATER.replace("trois", "deux").replace("ne prend pas", "prend"), "utf-8")
    advice = rulebook("import", later).out.splitlines()[-1].split()
    assert advice == ["rulebook", "import", str(later), "--printing-of", "scan"]
    draft = toton.read("corpus/later/clauses.toml")
    assert rulebook(*advice[1:]).status == 0
    assert toton.read("corpus/later/redraft.toml") == draft
    assert toton.faults() == [] and variants(toton, "toton.spin") == ["toton ] dé B"]


def test_import_says_nothing_of_another_text(toton, later, rulebook):
    later.write_text("Celui qui a la main donne trois cartes à chacun, et met le reste au jeu.")
    assert "printing" not in rulebook("import", later).out


def test_the_editor_s_text_of_a_printing_is_collated_and_never_overwritten(
    collated, later, rulebook
):
    collated.change("corpus/later/text.txt", "trois", "quatre")
    for again in ((), ("--printing-of", "scan")):
        assert rulebook("import", later, *again).out == "later is the printing B.\n"
    assert "deux ] quatre B (scanned as trois)" in rulebook("cite", "toton.stake").out


def test_a_difference_that_only_the_corrector_made_is_no_variant_of_the_printing(collated):
    collated.change("corpus/later/text.txt", "la main", "la mine")
    assert variants(collated, "toton.spin", "misreading") == ["main ] mine B"]
    collated.change("corpus/later/source.toml", "siglum", "proofread = true\nsiglum")
    assert "main ] mine B" in variants(collated, "toton.spin")


def test_clauses_that_were_edited_stay_and_are_marked_as_the_printing_s(toton, later, rulebook):
    rulebook("import", later)
    toton.change("corpus/later/clauses.toml", "draft = true\n", "")
    rulebook("import", later, "--printing-of", "scan", "--siglum", "1806")
    own = toton.load().sources["later"].clauses[0].id
    assert variants(toton, "toton.stake") == ["deux ] trois 1806"]
    assert "(the printing 1806)" in rulebook("cite", own).out
    toton.change("corpus/sections/toton.toml", 'ground = "toton.faces"', f'ground = "{own}"')
    assert "would pass for the base text's word" in toton.messages()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--printing-of", "scam"], "did you mean 'scan'"),
        (["--printing-of", "later"], "is itself another printing"),
        (["--printing-of", "scan", "--siglum", "B"], "already that of later"),
        (["--printing-of", "scan", "--siglum", "<b>"], "letters or digits"),
        (["--siglum", "C"], "--printing-of"),
    ],
)
def test_a_bad_declaration_writes_nothing(collated, tmp_path, rulebook, options, cause):
    (tmp_path / "third.txt").write_text(LATER + "Fin.", "utf-8")
    status, _, said = rulebook("import", tmp_path / "third.txt", *options)
    assert status == 2 and cause in said
    assert not (collated.root / "corpus/third").exists()


@pytest.mark.parametrize(
    ("file", "old", "new", "kind"),
    [
        ("later/source.toml", '["scan"]', '"scam"', "unknown-id"),
        ("later/source.toml", 'siglum = "B"', 'siglum = "C"', "unknown-id"),
        ("later/raw.txt", "trois", "quatre", "raw-changed"),
        ("sections/toton.toml", "trois jetons", "cinq jetons", "not-found"),
    ],
)
def test_check_finds_what_is_wrong_with_a_printing(collated, file, old, new, kind):
    rest_a_reading(collated)
    assert collated.faults() == []
    collated.change(f"corpus/{file}", old, new)
    assert [fault[0] for fault in collated.faults()] == [kind]


def test_check_points_out_what_may_change_the_game_and_still_passes(collated, rulebook):
    def noted():
        status, out, _ = rulebook("check", "--json")
        assert status == 0
        return [(v["clause"], *v["touches"], *v["readings"]) for v in json.loads(out)["variants"]]

    negation = ("toton.take-all", "negation")
    assert noted() == [("toton.stake", "number"), negation, negation]
    assert "note: toton.stake: deux ] trois B changes a number" in rulebook("check").out
    rest_a_reading(collated)
    collated.change("toton.py", '@rule("toton.stake")', '@rule("toton.stake", "toton.spin")')
    assert noted()[:2] == [("toton.stake", "number", "stake=three"), ("toton.spin", "term")]


def test_what_rests_on_a_printing_is_a_witness_and_names_it(collated):
    rest_a_reading(collated)
    cited = cite("toton.three", edition=collated.load())
    assert (cited.basis, [work.id for work in cited.works]) == ("witness", ["later"])
    assert "B reads « trois jetons »" in str(cited) and "(the printing B)" in cited.reference


def test_cite_hides_accidentals_until_asked(collated, rulebook):
    assert "avoit ] avait" not in rulebook("cite", "toton.spin").out
    assert "avoit ] avait B" in rulebook("cite", "toton.spin", "--accidentals").out


def test_variants_are_cited_with_the_standard_library_alone(collated):
    code = "import rules.edition as e; print(e.cite('toton.stake', edition=e.load_edition('.')))"
    alone = {**os.environ, "PYTHONPATH": str(PACKAGE.parent), "PYTHONUTF8": "1"}
    out = subprocess.check_output([sys.executable, "-S", "-c", code], env=alone, cwd=collated.root)
    assert b"deux ] trois B" in out


def test_a_printing_shows_what_it_has_at_a_gap(collated):
    edition = collated.load()
    ((printing, words),) = collations_of(edition).at_gap(edition.sources["scan"].gaps[0])
    assert printing.siglum == "B"
    assert words.startswith("S'il amène le R") and words.endswith("de droite")


def test_a_dropped_passage_is_shared_among_its_clauses(collated):
    collated.write("corpus/later/text.txt", "LE TOTON. S'il amene le T, il prend tout.")
    assert variants(collated, "toton.stake") == ["Chacun met deux jetons au jeu ; ] not in B"]
    assert variants(collated, "toton.spin")[0].startswith("celui qui avoit")


def test_sources_are_collated_by_name_siglum_or_folder(collated, rulebook):
    ways = (("scan", "later"), ("scan", "B"), ("corpus/scan", "corpus/later"))
    found = [json.loads(rulebook("collate", *names, "--json").out)["variants"] for names in ways]
    assert found[0] == found[1] == found[2] and found[0][0]["readings"] == ["deux", "trois"]


@pytest.mark.xdist_group("tei")
def test_the_exports_have_the_witnesses_and_their_readings(collated, rulebook, tei_schema):
    collated.change("corpus/later/text.txt", "trois", "quatre")
    document = etree.fromstring(rulebook("export").out.encode())
    if tei_schema:
        tei_schema.assertValid(document)

    def found(path):
        return document.xpath(path, namespaces=TEI)

    assert {f"#{name}" for name in found("//t:listWit/t:witness/@xml:id")} == set(found("//@wit"))
    assert found("//t:app[@loc='toton.stake']//text()") == ["deux", "trois", "quatre"]
    assert found("//t:app[t:lem='avoit']/t:rdg/@type") == ["accidental"]
    assert "voisin" in found("string(//t:app[@type='gap'])")
    assert "quatre" not in found("string(//t:body)")
    data = json.loads(rulebook("export", "--format", "json").out)
    assert (data["printings"][0]["raw"], data["variants"][0]["reading"]) == (LATER, "quatre")
