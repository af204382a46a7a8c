import pytest

from ocr_fix import Edit, apply_edits
from ocr_fix.furniture import find_furniture

PAGE = "Une phrase entière, qui tient sa place dans la page. " * 12


def found(text, **options):
    return [(text[f.start : f.end], f.kind, f.page) for f in find_furniture(text, **options)]


@pytest.mark.parametrize(
    ("line", "kind", "page"),
    [
        ("214 TRAITÉ DES JEUX", "running-head", 214),
        ("DU PIQUET. 2o5", "running-head", 205),
        ("HISTOIRE", "running-head", None),
        ("37", "page-number", 37),
        ("— 37 —", "page-number", 37),
    ],
)
def test_a_line_that_cuts_a_sentence_is_furniture(line, kind, page):
    assert found(f"il prend toutes les\n\n{line}\n\ncartes du talon.") == [(line, kind, page)]


@pytest.mark.parametrize("line", ["CHAPITRE 12", "DU PIQUET", "3. DU TALON", "ARTICLE IV", "1789"])
def test_a_heading_between_sentences_is_not(line):
    assert found(f"Le coup est fini.\n\n{line}\n\nOn donne les cartes.") == []


def test_a_head_that_recurs_is_found_between_sentences():
    text = f"{PAGE}\n\n52 VOYAGE\n\n{PAGE}\n\n54 VOYAGE\n\n{PAGE}"
    assert [page for _, _, page in found(text)] == [52, 54]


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
    text = "il prend toutes les\n\nPIQUET 205\n\ncartes du talon.".replace(" ", "\xa0")
    assert found(text) == [("PIQUET\xa0205", "running-head", 205)]
