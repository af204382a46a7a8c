"""`rulebook import --replace`, `--decisions` and `--words`."""

import json
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ocr_fix.review.decisions import digest
from rules.editing.drafting.relocation import left_over, place_clauses
from rules.edition.facsimile import open_facsimile
from rules.edition.spans import squeeze
from tests import scanning

CLAUSES = "corpus/scan/clauses.toml"
HEADING = "LE TOTON.\n\n"
STAKE = "Chacun met deux jetons au jeu ; "
SPIN = "celui qui avoit la main fait tourner le toton.\n\n"
TAKE = "S'il amene le T, il prend tout & le coup est fini.\n"
BETTER = HEADING + STAKE + SPIN + TAKE


def files(folder):
    found = (p for p in folder.rglob("*") if p.is_file() and p.parent.name != ".rulebook")
    return {p.relative_to(folder): p.read_bytes() for p in found}


def editors_work(edition):
    keys = ("id", "text", "kind", "translation", "notes", "page", "draft")
    return sorted(tuple(getattr(clause, key) for key in keys) for clause in edition.clauses)


@pytest.fixture
def replace(toton, rulebook):
    def run(text):
        assert toton.faults() == []
        toton.write("better.txt", text)
        status, out, err = rulebook("import", "better.txt", "--name", "scan", "--replace", "--json")
        assert (status, toton.faults()) == (0, []), err
        source = toton.load().sources["scan"]
        scanned = {c.id: " ".join(source.raw[c.start : c.end].split()) for c in source.clauses}
        return json.loads(out)["imported"][0], scanned

    return run


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_clauses_keep_all_but_their_quotations(toton, replace, line_end):
    toton.change(CLAUSES, 'kind = "advice"', '# Or a rule?\nkind   = "advice"')
    toton.write(CLAUSES, toton.read(CLAUSES).replace("\n", line_end))
    before, work = files(toton.root / "corpus/scan"), editors_work(toton.load())
    said, scanned = replace(BETTER)
    assert (said["placed"], said["differing"], said["added"], said["unplaced"]) == (4, [], [], [])
    assert list(scanned.values()) == [x.strip() for x in (HEADING, STAKE, SPIN, TAKE)]
    assert editors_work(toton.load()) == work
    assert f"# Or a rule?{line_end}kind   =".encode() in (toton.root / CLAUSES).read_bytes()
    assert files(toton.root / "replaced/scan") == before
    assert toton.load().sources["scan"].credit == "The file better.txt, byte for byte."


def test_misreadings_and_specks_at_a_bound_go_with_their_clause(replace):
    text = "| LF TOTON\n\nGhacun met deux jetons au jcu : celui qui avoit la main\n"
    said, scanned = replace(
        text + "fait tourner le totom . ,\n\n- Sil amene le T, il prend tout & le coup est fiui !"
    )
    assert said["added"] == []
    assert scanned["toton.stake"] == "Ghacun met deux jetons au jcu :"
    assert scanned["toton.spin"].endswith("totom . ,")
    assert scanned["toton.take-all"].startswith("- Sil")


def test_what_differs_is_listed_and_what_is_new_is_drafted(toton, replace):
    toton.change(CLAUSES, "toton.heading", "toton.law-1")
    new = "1. Le perdant paie une fiche au gagnant."
    said, scanned = replace(f"{BETTER.replace('deux', 'douze')}\n{new}\n")
    assert (said["differing"], said["added"]) == (["toton.stake"], ["toton.law-1-2"])
    assert scanned["toton.law-1-2"] == new
    grounds = toton.load().grounds
    assert (grounds["toton.law-1-2"].draft, "deux" in grounds["toton.stake"].text) == (True, True)


def test_a_clause_that_is_not_found_keeps_its_passage_its_gap_and_its_function(toton, replace):
    work = editors_work(toton.load())
    said, scanned = replace(HEADING + STAKE + SPIN + "On recommence ensuite une autre partie.")
    assert (said["unplaced"], said["unplaced_in"]) == (["toton.take-all"], "scan-unplaced")
    assert scanned[said["added"][0]] == "On recommence ensuite une autre partie."
    rest = toton.load().sources["scan-unplaced"]
    assert (rest.raw.strip(), [gap.id for gap in rest.gaps]) == (TAKE.strip(), ["toton.lost"])
    assert set(work) < set(editors_work(toton.load()))


def test_the_editors_furniture_is_carried_over(toton, replace):
    note = "Note du relieur, en marge"
    toton.set_raw(toton.read("corpus/scan/raw.txt").replace("TOT 41", note))
    toton.change(CLAUSES, '"running head"\nraw = "TOT 41"', f'"margin"\nraw = "{note}"')
    said, _ = replace(BETTER.replace("tourner", f"tour-\n\n{note.replace('ie', 'ic')}\n\nner"))
    [piece] = toton.load().sources["scan"].furniture
    assert (piece.label, piece.raw, piece.page) == ("margin", "Note du relicur, en marge", "41")
    assert said["added"] == []


def test_images_come_with_a_scan_and_outlive_a_text_that_has_none(toton, rulebook, replace):
    pages = [HEADING + STAKE, SPIN + TAKE]
    scanning.write_scan(toton.root / "scan", pages, misread={"prend": "prcnd"})
    out = rulebook("import", "scan", "--replace").out
    assert ("Placed 4 clauses" in out, "Kept 2 page images" in out) == (True, True)
    assert replace(f"Avis au lecteur.\n\n{BETTER}")[0]["backup"].endswith("scan-2")
    source = toton.load().sources["scan"]
    at = source.raw.index("prend")
    [page] = open_facsimile(source).pages_of(at, at + 5)
    assert page.boxes(at, at + 5) == [dict([*scanning.lines_of(pages[1])][2])["prend"]]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["other.txt", "--name", "scan"], "no clause of scan was found"),
        (["other.txt"], "give --name one of: scan"),
        (["corpus/scan/raw.txt", "--name", "scan"], "has this very text"),
        (["other.txt", "other.txt"], "is for one source"),
        (["other.txt", "--name", "scan", "--words", "none.txt"], "none.txt: No such file"),
    ],
)
def test_a_refusal_changes_nothing(toton, rulebook, arguments, said):
    toton.write("other.txt", "Le volant se joue en plein air, entre deux personnes.")
    before = files(toton.root)
    status, _, err = rulebook("import", "--replace", *arguments)
    assert (status, said in err, files(toton.root)) == (2, True, before)


def test_a_source_with_faults_is_not_replaced(toton, rulebook):
    toton.change(CLAUSES, '"celui qui"', '"nulle part"')
    toton.write("scan.txt", BETTER)
    assert "mend these before replacing" in rulebook("import", "scan.txt", "--replace").err


MISREAD = "Celui qui a le plus de cartcs gagne la partie, et les autres joueurs paient."


def drafted_text(fresh, rulebook, *options):
    fresh.write("jeu.txt", MISREAD)
    assert rulebook("import", "jeu.txt", *options).status == 0
    return fresh.load().clauses[0].text


def test_without_help_the_word_is_mended(fresh, rulebook):
    assert "cartes" in drafted_text(fresh, rulebook)


def test_a_listed_word_is_left(fresh, rulebook):
    fresh.write("words.txt", "# ours\r\ncartcs\r\n".encode("utf-16"))
    assert "cartcs" in drafted_text(fresh, rulebook, "--words", "words.txt")


def test_decisions_overrule_the_corrector(fresh, rulebook):
    at = {"book": "", "digest": digest(MISREAD), "left": "", "right": ""}
    rows = [
        ("reject", "word", "cartcs", "cartes", None),
        ("accept", "word", "partie", "poule", at | {"start": MISREAD.index("partie")}),
        ("accept", "spelling", "paient", "payent", at | {"start": MISREAD.index("paient")}),
    ]
    keys = ("verdict", "kind", "before", "after", "at")
    decisions = [dict(zip(keys, row, strict=True)) for row in rows]
    fresh.write(
        "d.json", json.dumps({"format": "ocr-fix decisions", "version": 1, "decisions": decisions})
    )
    text = drafted_text(fresh, rulebook, "--decisions", "d.json")
    assert text == MISREAD.replace("partie", "poule")


PIECES = [
    HEADING,
    STAKE,
    SPIN,
    TAKE,
    "Chacun met",
    "le toton.",
    "TOT 41",
    "x",
    ";",
    " ",
    "\n",
    "\f",
]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1), st.lists(st.sampled_from(PIECES)))
def test_whatever_the_texts_each_letter_of_the_new_has_one_place(old, new):
    clauses = [SimpleNamespace(id=n, text=x.strip()) for n, x in enumerate(old) if x.strip()]
    body = "".join(new)
    placed = list(place_clauses(clauses, body).values())
    spans = sorted([*placed, *left_over(placed, body)])
    assert placed == sorted(placed)
    assert all(body[start:end].strip() for start, end in spans)
    assert squeeze("".join(body[start:end] for start, end in spans)) == squeeze(body)
