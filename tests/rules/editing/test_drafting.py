"""Drafting, apart from the corrector: these texts are made up, and given no edits."""

import tomllib
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ocr_fix import Edit
from ocr_fix.formats import Document
from ocr_fix.languages import language_of
from ocr_fix.shape import shape_of
from rules.editing.drafting.clause_kinds import Reader
from rules.editing.drafting.clauses_toml import clauses_toml
from rules.editing.drafting.draft import draft
from rules.editing.drafting.ids import Ids
from rules.editing.drafting.pages import Pages
from rules.edition import spans

OPEN = "Le joueur qui a la main jette les dés sur la table, et"
SHUT = "compte les points qu'il a amenés."


@pytest.fixture(scope="module")
def drafted():
    reader = Reader(["cornet", "petit cornet"], language_of("fr"))

    def run(raw, edits=(), taken=()):
        document = Document(raw, "text")
        shape = shape_of(document, language_of("fr"))
        return draft(
            raw,
            edits,
            shape=shape,
            pages=Pages(raw, "", document, shape),
            name="book",
            reader=reader,
            ids=Ids(taken),
        )

    return run


@pytest.mark.parametrize(
    "marked",
    [
        "On joue à trois. |Chacun met un jeton.",
        "Celui qui amène un as paie un jeton ; |celui qui amène un six en reçoit deux du jeu.",
        "On paie un jeton ; puis on joue.",
        "Celui qui amène un as paie un jeton ; car il a fait le plus petit point du jeu.",
        "Il en est de même ailleurs. |Voy. Piquet.",
        "Il suit M. L. Petit et J.-B. Blanc. |On joue à Ste. Croix, dit M. de Brie.",
        "Le coup passe au joueur B. |Il paie alors.",
        "On compte sept, huit, &c. jusqu'au roi.",
        "On joue à trois\n\n|Chacun met un jeton.",
        "Chacun met un jeton dans la\ncorbeille, avant que le\nPremier ne joue.",
        "Chacun met un jeton dans\n\nla corbeille.",
        "HOC, s. m. (jeu du) |ce jeu se joue à trois.",
        "1. On joue à trois. |2. Chacun met un jeton.\n|III. On coupe.",
        "Il dit : « Je passe. » |Le suivant parle.",
    ],
)
def test_where_clauses_begin(drafted, marked):
    clauses = drafted(marked.replace("|", "")).clauses
    assert [c.text for c in clauses] == [" ".join(part.split()) for part in marked.split("|")]


LAW = "4. Celui qui amène un as paie un jeton au jeu"
OTHER = "qui amène un six en reçoit deux de chaque joueur."


@pytest.mark.parametrize(
    "marked",
    [
        f"{LAW} ; celui {OTHER}",
        f"{LAW}. Il doit le mettre dans le panier avant de jeter.",
        f"{LAW}. Si le panier est vide, il en paie deux en ce cas.",
        f"{LAW}. Le panier est au milieu de la table ronde.",
        f"{LAW}. |Celui {OTHER} Il les prend aussitôt.",
        f"{LAW}. |Il est défendu de toucher aux dés avant son tour.",
        f"{LAW} :\n\nsavoir, un jeton blanc.\n\nIl le met au panier.\n\n|5. On joue.",
        f"{LAW}.\n\n|Le panier est au milieu de la table ronde.",
        f"{LAW}.\n\n|Manière de marquer\n\n|5. On joue.",
        f"{LAW}.\n\n|{OTHER}",
    ],
)
def test_a_law_is_one_clause_unless_it_clearly_holds_several_rules(drafted, marked):
    test_where_clauses_begin(drafted, marked)


def test_a_scrap_stays_with_its_law_and_is_warned_of_but_no_law_spans_a_gap(drafted):
    made = drafted("1. On joue pour ga; on perd.\n\ngner;\n\n2. On paie [ocr errors] au jeu.")
    assert [c.text[-6:] for c in made.clauses] == [" gner;", "n paie", "u jeu."]
    assert made.warnings[0] == (1, "« gner; » stands apart, and may be out of place")


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Le perdant doit payer.", "rule"),
        ("Par exemple, un six vaut deux jetons.", "example"),
        ("On paie pour toute face, comme par exemple pour le six.", "rule"),
        ("On appelle rafle trois dés pareils.", "definition"),
        ("Il est prudent de passer.", "advice"),
        ("Voyez Passe-dix.", "cross-reference"),
        ("Ce jeu est fort amusant.", "commentary"),
        ("Ce jeu est amusant, mais on doit y être attentif.", "rule"),
        ("Manière de marquer les points.", "heading"),
    ],
)
def test_proposed_kinds(drafted, text, kind):
    assert [clause.kind for clause in drafted(text).clauses] == [kind]


def test_terms_quantities_and_obligation_are_pointed_out(drafted):
    [clause] = drafted("Le perdant doit mettre douze jetons dans le cornet.").clauses
    assert clause.remarks == ["obligation: doit; quantity: douze jetons; term: cornet"]
    assert clause.id == "book.cornet-perdant"


def test_articles_become_sections_and_ids_never_clash(drafted):
    raw = (
        "Avis au lecteur.\n\nCHAPITRE II.\n\nLE JEU DE LA RAFLE.\n\nRÈGLES DU JEU.\n\n"
        "1. On joue.\n\nTOTON (jeu du). Il tourne.\n\n1. On joue."
    )
    assert [clause.id for clause in drafted(raw, taken=["toton.law-1"]).clauses] == [
        "book.avis-lecteur",
        *("rafle.heading", "rafle.heading-2", "rafle.regles", "rafle.law-1"),
        *("toton.heading", "toton.tourne", "toton.law-1-2"),
    ]


@pytest.mark.parametrize(
    ("numbers", "warnings"),
    [
        ("1 2 3 1 2", []),
        ("I II III IV", []),
        ("i s 3", []),
        ("1 2 4", [(5, "the laws jump from 2 to 4")]),
        ("10 II 12", [(1, "the laws start at 10")]),
    ],
)
def test_jumps_in_law_numbers(drafted, numbers, warnings):
    raw = "\n\n".join(f"{number}. On joue." for number in numbers.split())
    assert drafted(raw).warnings == warnings


def test_a_paragraph_that_starts_in_mid_sentence(drafted):
    [(line, message)] = drafted(f"On joue ainsi :\n\nle premier coupe.\n\n{SHUT}").warnings
    assert (line, "starts in mid-sentence" in message) == (5, True)


def pages(made):
    return [clause.page + "?" * clause.page_inferred for clause in made.clauses]


def test_pages_come_from_running_heads(drafted):
    page = "On joue. {}\n\nRAF {}\n\n{} "
    filling = "Il attend" + " encore" * 60 + ", et"
    made = drafted("".join(page.format(filling, n, SHUT) for n in (51, 52, 54)) + "On paie.")
    assert pages(made) == ["50?", "50-51?", "51", "51-53?", "52-53?", "52-54?", "54"]
    assert made.warnings == [(11, "the page numbers jump from 52 to 54")]


def test_a_number_at_the_foot_belongs_to_the_page_above(drafted):
    made = drafted("On joue.\n\n7\n\fOn coupe.\n\fOn paie.\n\n9\n\fOn part.")
    assert (pages(made), made.warnings) == (["7", "8?", "9", "10?"], [])
    assert [piece.page for piece in made.furniture] == ["", ""]


def test_no_page_is_made_up(drafted):
    assert pages(drafted("On joue.\n\fOn coupe.")) == ["", ""]


def test_a_clause_quotes_the_raw_text_and_holds_the_corrected(drafted):
    raw = "On paie dcux jetons. Puis on joue."
    made = drafted(raw, [Edit(8, 12, "dcux", "deux", 0.9, flags=("number",))])
    assert [raw[c.start : c.end] for c in made.clauses] == ["On paie dcux jetons.", "Puis on joue."]
    first = tomllib.loads(clauses_toml(made))["clause"][0]
    assert (first["starts"], first["text"]) == ("On paie dcux jetons.", "On paie deux jetons.")
    assert "# Check: « deux » was scanned as « dcux »" in clauses_toml(made)


BITS = [OPEN, SHUT, "On joue.", "on joue", ";", ".", "RAF 51", "RAF", "12", "— 7 —", "1.", "I."]
BITS += ["HOC (jeu).", "«", '"""', "\\", "é", "\u0301", "\x1f", "\x07", "\n", "\n\n", "\n\n", "\f"]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(BITS), min_size=1, max_size=25))
def test_whatever_the_text_its_draft_is_found_again_where_it_was_cut(drafted, bits):
    raw = " ".join(bits)
    made = drafted(raw)
    if not made.clauses:
        assert not spans.squeeze(spans.blanked(raw, made.furniture))
        return
    written = tomllib.loads(clauses_toml(made))
    found = [(0, 0)]
    for piece in written.get("furniture", []):
        quoted = (piece["raw"], piece.get("after", ""))
        found.append(spans.find_furniture(spans.strip_accents(raw), *quoted, found[-1][1]))
    for (start, _), piece in zip(found[1:], made.furniture, strict=True):
        assert spans.squeeze(raw[:start]) == spans.squeeze(raw[: piece.start])
    found = [SimpleNamespace(start=start, end=end) for start, end in found[1:]]
    body = spans.Body(raw, found)
    following = [clause["starts"] for clause in written["clause"][1:]] + [None]
    for clause, after, meant in zip(written["clause"], following, made.clauses, strict=True):
        start, end = body.take(clause["starts"], clause["ends"], after)
        assert spans.squeeze(spans.blanked(raw, found)[start:end]) == spans.squeeze(meant.scanned)
    body.finish()
    assert body.unclaimed == []


def test_a_long_s_hides_no_cue_and_stays_in_the_text(drafted):
    law = "Celui qui paſſe eſt obligé de mettre ſix jetons dans le cornet."
    [long_s], [round_s] = (drafted(text).clauses for text in (law, law.replace("ſ", "s")))
    assert (long_s.text, long_s.id, long_s.remarks) == (law, round_s.id, round_s.remarks)
    assert "six jetons" in long_s.remarks[0]
