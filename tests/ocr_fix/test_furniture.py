import pytest

from ocr_fix import Edit, apply_edits
from ocr_fix.furniture import find_furniture

PAGE = "Une phrase entière, qui tient sa place dans la page. " * 12


def found(text, **options):
    return [(text[f.start : f.end], f.kind, f.page) for f in find_furniture(text, **options)]


CUT = "il prend toutes les\n\n{}\n\ncartes du talon. "
HEADS = [
    ("214 TRAITÉ DES JEUX", "DU PIQUET. 2i5", "running-head", [214, 215]),
    ("DU PIQUET. 2o5", "DU PIQUFT. 2O9", "running-head", [205, 209]),
    ("HISTOIRE", "HISTOIRE", "running-head", [None, None]),
    ("37", "38", "page-number", [37, 38]),
    ("— 37 —", "— 38 —", "page-number", [37, 38]),
]


@pytest.mark.parametrize(("line", "later", "kind", "pages"), HEADS)
def test_a_line_that_cuts_a_sentence_is_furniture_if_it_recurs(line, later, kind, pages):
    assert found(CUT.format(line)) == []
    assert found(CUT.format(line) + PAGE + CUT.format(later)) == [
        (line, kind, pages[0]),
        (later, kind, pages[1]),
    ]


@pytest.mark.parametrize(
    "frame", ["il prend les\n\f{}\n\ncartes", "il prend les car-\n\n{}\n\ntes"]
)
@pytest.mark.parametrize(("line", "later", "kind", "pages"), HEADS)
def test_a_line_that_cuts_a_sentence_is_furniture_at_a_pages_edge(frame, line, later, kind, pages):
    assert found(frame.format(line)) == [(line, kind, pages[0])]


@pytest.mark.parametrize("lines", [("K Q 10", "K Q 9"), ("5 TO 4", "7 TO 5"), ("R D 8", "R D 9")])
@pytest.mark.parametrize("edge", ["", "\f"])
def test_a_hand_or_odds_is_no_head_though_it_recurs_or_opens_a_page(lines, edge):
    assert found(PAGE.join(CUT.format(edge + line) for line in lines), doubtful=True) == []


def test_numbered_examples_are_not_pages():
    assert found("".join(f"{PAGE}\n\n({number})\n\n" for number in range(41, 46)) + PAGE) == []


@pytest.mark.parametrize("line", ["CHAPITRE 12", "DU PIQUET", "3. DU TALON", "ARTICLE IV", "1789"])
def test_a_heading_between_sentences_is_not(line):
    assert found(f"Le coup est fini.\n\n{line}\n\nOn donne les cartes.") == []


def test_a_number_at_the_foot_does_not_hide_the_numbered_head_overleaf():
    text = f"{PAGE}\n\n35\n\f36 VOYAGE\n\n{PAGE}"
    assert found(text) == [("35", "page-number", 35), ("36 VOYAGE", "running-head", 36)]


def test_a_head_that_recurs_is_found_between_sentences():
    text = f"{PAGE}\n\n52 VOYAGE\n\n{PAGE}\n\n54 VOYAGE\n\n{PAGE}"
    assert [page for _, _, page in found(text)] == [52, 54]


@pytest.mark.parametrize(
    ("foot", "head", "kinds"),
    [
        ("A iij tres", "\f6 LE JEU.", ["signature", "running-head"]),
        ("Bb 2   tres", "6 LE JEU.", ["signature", "running-head"]),
        ("Aij\n\ntres", "\fLoix du Quadrille. 45", ["signature", "catchword", "running-head"]),
        ("tres\nTome II. C", "\f", ["catchword", "signature"]),
        ("trcs", "\f( 6 )", ["catchword", "page-number"]),
        ("tres", "", ["catchword"]),
        ("C iij", "", ["signature"]),
        ("D", "\f", ["signature"]),
    ],
)
def test_signatures_and_catchwords_are_furniture(foot, head, kinds):
    text = f"prend la mise, et les au-\n{foot}\n{head}\ntres lui payent une fiche."
    assert [kind for _, kind, _ in found(text)] == kinds


@pytest.mark.parametrize(
    "text",
    [
        "il faut alors que\nnous\nnous levions de table.",
        "Il demande s'il joue.\nNon.\n\fNon. Il passe.",
        "il prend toutes les\ncartes\n\fdu talon.",
        "il prend la mise et\nle\n\fles jetons",
        "il prend la mise et\n\fles\nles jetons",
        "La marque est ainsi :\nA 3\nB 2\net le premier gagne.",
        "on paie au joueur\nB\nqui a gagné.",
    ],
)
def test_a_short_line_of_the_authors_is_not(text):
    assert found(text) == []


def test_a_damaged_page_number_is_known_by_the_others():
    heads = ["(2)", "(3)", "C4) .", "(5)", "(zr-)", "(7)", "(8)", "(Il rit.)"]
    text = PAGE + "".join(f"\n\f{head}\n{PAGE}" for head in heads)
    assert [line for line, _, _ in found(text)] == heads[:-1]


def test_a_number_at_the_foot_of_a_numbered_page_is_a_signature():
    assert found(f"{PAGE}\n\f(15)\n{PAGE}\n4\n\f{PAGE}")[1] == ("4", "signature", None)


def test_a_line_that_nothing_sets_apart_is_only_doubtful():
    text = "il prend toutes les\n\n214 TRAITÉ\ncartes du talon."
    assert found(text) == []
    assert found(text, doubtful=True) == [("214 TRAITÉ", "running-head", 214)]


@pytest.mark.parametrize(
    "edits",
    [[Edit(0, 3, "une", "la", 1)], [Edit(0, 3, "les", "des", 1), Edit(2, 3, "s", "", 1)]],
)
def test_edits_that_do_not_fit_are_refused(edits):
    with pytest.raises(ValueError, match="does not fit"):
        apply_edits("les cartes", edits)


def test_no_break_spaces_do_not_hide_a_running_head():
    text = "il prend toutes les\n\fPIQUET 205\n\ncartes du talon.".replace(" ", "\xa0")
    assert found(text) == [("PIQUET\xa0205", "running-head", 205)]
