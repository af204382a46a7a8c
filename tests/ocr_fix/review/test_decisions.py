import json

import pytest

from ocr_fix import Edit, Result
from ocr_fix.formats import InputError, read_bytes
from ocr_fix.review.book_steps import Settings, fix
from ocr_fix.review.decisions import Anchor, Decision, decide, digest, parse_decisions
from ocr_fix.review.log import edit_log

TEXT = "les caries du jeu, les caries des dents"
ALL = Decision("reject", "word", "caries", "cartes")
SECOND = ALL._replace(at=Anchor("books/jeu.txt", digest(TEXT), 23, "du jeu, les ", " des dents"))


def proposed(text):
    starts = [text.index("caries"), text.rindex("caries")]
    return tuple(Edit(at, at + 6, "caries", "cartes", 0.9) for at in starts)


def decided(*decisions, text=TEXT, name="books/jeu.txt"):
    return decide(name, text, Result("", proposed(text)), decisions)


def test_a_decision_is_on_one_edit_or_on_all_like_it():
    assert decided(SECOND).text == "les cartes du jeu, les caries des dents"
    assert decided(ALL).text == TEXT


def test_one_edit_beats_its_group_and_a_later_decision_an_earlier():
    accepted = SECOND._replace(verdict="accept")
    assert decided(SECOND, accepted, ALL).text == "les caries du jeu, les cartes des dents"


def test_an_accepted_suggestion_is_applied():
    result = Result(TEXT, (), proposed(TEXT))
    assert decide("jeu", TEXT, result, [ALL._replace(verdict="accept")]).text.count("cartes") == 2


def test_a_decision_follows_its_passage_when_the_text_changes():
    assert decided(SECOND, text="Or " + TEXT).text == "Or les cartes du jeu, les caries des dents"


def test_a_decision_that_no_longer_fits_is_told_but_not_for_another_book():
    text = TEXT.replace("dents", "dames")
    (warning,) = decided(SECOND, text=f"Or\n\n{text}").warnings
    assert warning.startswith("line 3: the decision on 'caries'")
    assert warning.endswith("no longer fits the text")
    assert decided(SECOND, text=text, name="other/jeu.txt").warnings == ()


def test_an_accepted_edit_stands_when_the_corrector_changes_its_mind():
    own = SECOND._replace(verdict="accept", after="carres")
    assert decided(own).text == "les cartes du jeu, les carres des dents"


def saved(*decisions, version=1):
    return json.dumps({"format": "ocr-fix decisions", "version": version, "decisions": decisions})


def test_a_decision_written_by_hand_holds_where_nothing_was_proposed():
    by_hand = {"verdict": "accept", "kind": "word", "before": "es", "after": "est"}
    text = f"es, {TEXT} es"
    (decision,) = parse_decisions(saved(by_hand), "d")
    assert decision.as_json() == by_hand
    assert decided(decision, text=text).text == f"est, {decided().text} est"
    (on_a_group,) = parse_decisions(saved(by_hand | {"at": None}), "d")
    assert decided(on_a_group, text=text).text == f"es, {decided().text} es"


def test_the_file_round_trips():
    assert parse_decisions(saved(ALL.as_json(), SECOND.as_json()), "d") == [ALL, SECOND]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{\n", "d, line 2, column 1: broken JSON"),
        ("[" * 9999, "nested too deeply|broken JSON"),
        ("[]", "not a decisions file"),
        (saved(version=2), "upgrade"),
        (saved(ALL.as_json() | {"verdict": "yes"}), "decision 1: 'yes' is not one of accept"),
        (saved(ALL.as_json() | {"At": {}}), "unknown key 'At'"),
        (saved(ALL.as_json() | {"at": {}}), '"book" must be text'),
        (saved(3), '"verdict" must be text'),
    ],
    ids=range(8),
)
def test_a_bad_file_gets_the_place_and_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        parse_decisions(text, "d")


def test_the_log_has_the_doubts_where_they_stand_after_the_decisions(known_corrector):
    right = " on met les caries et les jetons de tous"
    choice = Decision("accept", "word", "lapis", "grand tapis", Anchor("", "", 0, "Sur le ", right))
    text = f"Sur le lapis{right}\ndu jrii."
    book = fix("a", read_bytes(text.encode(), "a"), Settings(decisions=(choice,)), lambda _: None)
    [logged] = json.loads(edit_log([book]))["books"]
    [doubt] = logged["doubts"]
    assert "grand tapis" in logged["text"]
    assert logged["text"][doubt["start"] : doubt["end"]] == doubt["word"] == "jrii"
    assert (doubt["line"], doubt["readings"]) == (2, ["jeu", "jour"])
