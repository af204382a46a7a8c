import random
import shutil
from dataclasses import replace

import pytest

from rules.edition.load import BUNDLED_ROOT


def test_a_split_gives_each_half_its_own_words_and_page(desk):
    second = desk.do("split", "toton.spin", word=7)["clause"]
    first, second = desk.stored("toton.spin"), desk.stored(second)
    assert (first.text, first.page) == ("celui qui avoit la main fait tourner", "40-41")
    assert (second.text, second.page, second.draft) == ("le toton. A ij", "41", True)


def test_words_that_recur_are_quoted_at_enough_length(desk):
    second = desk.do("split", "toton.take-all", word=22)["clause"]
    raw, clause = desk.stored().sources["scan"].raw, desk.stored(second)
    assert raw[clause.start : clause.end] == "sinon il remet deux jelons au jeu."


def test_a_join_keeps_both_annotations_and_the_comments(desk, root):
    desk.do("annotate", "toton.spin", field="notes", was="", value="See [](#toton.spin), *here*.")
    desk.do("annotate", "toton.spin", field="translation", was="", value="He spins.")
    desk.do("join", "toton.stake")
    whole = desk.stored("toton.stake")
    assert whole.text.endswith("jeu ; celui qui avoit la main fait tourner le toton. A ij")
    assert (whole.page, whole.translation, whole.pending) == ("40-41", "He spins.", False)
    assert whole.notes == (r"A 2\*3\*4 board, \[sic\](here).", "See [](#toton.stake), *here*.")
    assert "# Unsure of this one." in (root / "corpus/scan/clauses.toml").read_text()


def test_a_bound_moves_either_way(desk):
    desk.do("start-here", "toton.spin", word=2)
    assert desk.stored("toton.stake").text.endswith("jeu ; celui qui")
    desk.do("end-here", "toton.stake", word=3)
    assert desk.stored("toton.spin").text.startswith("au jeu ; celui qui avoit")


def test_furniture_is_marked_and_unmarked(desk):
    desk.do("furniture", "toton.spin", word=9, end=11, value="signature")
    piece = desk.stored().sources["scan"].furniture[-1]
    assert (piece.label, piece.raw) == ("signature", "A ij")
    assert desk.stored("toton.spin").text.endswith("le toton.")
    assert desk.stored(desk.do("unmark", "toton.spin", start=piece.start)["clause"]).text == "A ij"


def test_a_clause_that_is_annotated_or_cited_cannot_become_furniture(desk):
    refusal = desk.send("furniture", "toton.stake", word=0, end=7, value="noise")
    assert "Nothing would be left" in refusal.json["error"]
    desk.do("furniture", "toton.heading", word=0, end=2, value="running head")
    assert "toton.heading" not in desk.stored().grounds


def test_a_gap_stays_after_its_words_and_bars_a_join(desk):
    desk.do("gap", "toton.spin", value="A leaf is torn out.")
    second = desk.do("split", "toton.spin", word=2)["clause"]
    (gap,) = desk.stored().sources["scan"].gaps
    assert (gap.clause, gap.side) == (second, "after")
    assert "Take out the gap" in desk.send("join", second).json["error"]
    desk.do("remove-gap", second, gap=gap.id, was=gap.note)
    desk.do("join", second)


def test_text_that_belongs_to_no_clause_can_be_claimed(desk, root):
    path = root / "corpus/scan/clauses.toml"
    path.write_text(path.read_text().replace('ends = "toton. A ij"', 'ends = "le toton."'))
    marks = desk.get("page", clause="toton.take-all")["page"]["marks"]
    (mark,) = (mark for mark in marks if mark["kind"] == "unclaimed")
    claimed = desk.do("claim", "toton.take-all", start=mark["start"])["clause"]
    assert desk.stored(claimed).text == "A ij"


def test_changing_a_cited_id_asks_first_and_then_changes_every_mention(desk, root):
    desk.get("check")
    before = desk.files()
    asked = desk.send("id", "toton.stake", value="ante").json
    assert asked["question"]
    assert "stake cites toton.stake" in asked["error"]
    assert desk.files() == before
    desk.do("id", "toton.stake", value="ante", confirmed=True)
    assert desk.stored().glossary[0].grounds == ("toton.ante",)
    assert desk.get("check")["faults"] == []
    assert "toton.ante" in (root / "corpus/reviewed.toml").read_text()
    desk.do("undo")
    assert desk.files() == before


def test_every_id_that_a_clause_has_had_still_leads_to_it(desk):
    desk.do("id", "toton.spin", value="twirl")
    desk.do("section", "toton.twirl", value="coup")
    assert desk.send("id", "toton.heading", value="spin").status_code == 422
    desk.do("id", "coup.twirl", value="toton.spin")
    desk.do("join", "toton.stake")
    stored = desk.stored()
    assert stored.faults == ()
    assert stored.renamed == {
        **dict.fromkeys(["toton.twirl", "coup.twirl", "toton.spin"], "toton.stake"),
        "toton.take-all": "coup.take-all",
    }


@pytest.mark.parametrize("name", ["toton.stake", "Toton.X", 'a"b', "../x", ""])
def test_an_id_that_is_taken_or_malformed_is_refused(desk, name):
    assert desk.send("id", "toton.spin", value=name).status_code == 422


def test_a_section_takes_the_clauses_from_here_on(desk):
    desk.do("section", "toton.spin", value="coup")
    ids = [clause.id for clause in desk.stored().clauses]
    assert ids == ["toton.heading", "toton.stake", "coup.spin", "coup.take-all"]


@pytest.mark.parametrize("book", ["made up", "academie-ch60"])
def test_after_any_cuts_the_files_read_as_the_desk_shows_them_and_undo_restores_them(
    book, root, open_desk
):
    shutil.rmtree(root / "functions")
    if book != "made up":
        shutil.rmtree(root / "corpus/scan")
        (root / "corpus/glossary.toml").unlink()
        shutil.copytree(BUNDLED_ROOT / "corpus" / book, root / "corpus/scan")
        shutil.copy(BUNDLED_ROOT / "corpus/works.toml", root / "corpus")
    desk, chance = open_desk(root), random.Random(1)
    before, made = desk.files(), set()

    def placeless(source):
        clauses = [replace(clause, place=None) for clause in source.clauses]
        return clauses, source.furniture, {(g.id, g.clause, g.side) for g in source.gaps}

    for _ in range(80):
        source = desk.desk.workspace.sources["scan"]
        clause = chance.choice(source.clauses)
        word = chance.randrange(len(clause.text.split()))
        start = chance.choice([0, *(piece.start for piece in source.furniture)])
        action = chance.choice(
            [
                "split",
                "split",
                "join",
                "start-here",
                "end-here",
                "furniture",
                "unmark",
                "retype",
                "id",
            ]
        )
        value = "noise" if action == "furniture" else clause.text.replace("e", 'é "\\', 1)
        value = f"name-{word}" if action == "id" else value
        answer = desk.send(action, clause.id, word=word, end=word + 1, start=start, value=value)
        assert answer.status_code in (200, 409, 422)
        made |= {action} if answer.status_code == 200 else set()
        shown = desk.desk.workspace.sources["scan"]
        assert placeless(desk.stored().sources["scan"]) == placeless(shown)
    assert len(made) == 8
    while desk.send("undo").status_code == 200:
        pass
    assert desk.files() == before


def test_a_split_where_two_were_joined_gives_each_its_own_again(desk, root, open_desk):
    for name, english in ("toton.stake", "Two each;"), ("toton.spin", "whoever leads spins."):
        desk.do("annotate", name, field="translation", was="", value=english)
    desk.do("annotate", "toton.spin", field="notes", was="", value="A *top*.")
    desk.do("id", "toton.spin", value="turn")
    before = desk.stored("toton.turn")
    desk.do("join", "toton.stake")
    answer = open_desk(root).do("split", "toton.stake", word=7)
    after = desk.stored().grounds[desk.stored().present_id("toton.spin")]
    assert replace(after, place=before.place) == before
    first = desk.stored("toton.stake")
    assert (first.translation, first.formerly, len(first.notes)) == ("Two each;", (), 1)
    assert not answer["warning"]
    assert "seam" not in (root / "corpus/scan/clauses.toml").read_text()


def test_a_split_elsewhere_sends_an_id_after_its_words_and_warns_of_the_translation(desk):
    desk.do("annotate", "toton.stake", field="translation", was="", value="Two each.")
    desk.do("join", "toton.spin")
    desk.do("join", "toton.stake")
    answer = desk.do("split", "toton.stake", word=2)
    assert answer["warning"] == "The first half, toton.stake, has kept the whole translation."
    assert desk.stored().present_id("toton.spin") == answer["clause"]
    assert desk.do("split", answer["clause"], word=5)["clause"] == "toton.spin"
    assert desk.stored().present_id("toton.take-all") == "toton.spin"


def test_a_split_warns_that_a_function_stays_with_the_clause_that_took_it_over(desk):
    desk.do("join", "toton.heading", confirmed=True)
    assert "that named toton.stake" in desk.do("split", "toton.heading", word=2)["warning"]


def test_a_translation_is_found_again_after_a_later_join_has_lengthened_it(desk):
    for name, english in ("toton.spin", "He spins."), ("toton.take-all", "T takes all."):
        desk.do("annotate", name, field="translation", was="", value=english)
    desk.do("join", "toton.stake")
    desk.do("join", "toton.stake")
    desk.do("split", "toton.stake", word=7)
    assert desk.stored("toton.spin").translation == "He spins. T takes all."
