import json

import pytest

from ocr_fix import Edit, Result
from ocr_fix.formats import InputError
from ocr_fix.review.decisions import Anchor, Decision, decide, digest, parse_decisions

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
    assert "no longer fits" in decided(SECOND, text=text).warnings[0]
    assert decided(SECOND, text=text, name="other/jeu.txt").warnings == ()


def test_an_accepted_edit_stands_when_the_corrector_changes_its_mind():
    own = SECOND._replace(verdict="accept", after="carres")
    assert decided(own).text == "les cartes du jeu, les carres des dents"


def saved(*decisions, version=1):
    return json.dumps({"format": "ocr-fix decisions", "version": version, "decisions": decisions})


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
