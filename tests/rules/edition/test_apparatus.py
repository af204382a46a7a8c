import pytest

from ocr_fix import Edit, corrector
from rules.apparatus.corrections import corrected
from rules.apparatus.segments import apparatus
from rules.edition import bundled_edition


def changes(toton, clause, *edits):
    """What the apparatus lists for a clause, had the corrector made just these edits."""
    edition = toton.load()
    source = edition.sources["scan"]
    made = [
        Edit(at := source.raw.index(before), at + len(before), before, after, 0.8)
        for before, after in edits
    ]
    segments = apparatus(edition, source, made)[clause]
    return [(s.scanned, s.established, s.by, s.confidence, s.proposed) for s in segments if s.by]


@pytest.mark.parametrize(
    ("edits", "credit"),
    [
        ([("jelons", "jetons")], ("pipeline", 0.8, None)),
        ([], ("editor", None, None)),
        ([("jelons", "jalons")], ("editor", None, "jalons")),
    ],
)
def test_a_correction_is_the_pipelines_only_if_it_makes_it(toton, edits, credit):
    assert changes(toton, "toton.stake", *edits) == [("jelons", "jetons", *credit)]


def test_an_edit_that_the_editor_did_not_take_is_no_correction(toton):
    assert changes(toton, "toton.take-all", ("amene", "amende")) == []


def test_a_word_broken_by_a_running_head(toton):
    assert changes(toton, "toton.spin", ("-\n\nTOT 41\n\n", "")) == [
        ("tour- ner", "tourner", "pipeline", 0.8, None)
    ]


@pytest.mark.parametrize(
    ("text", "edits"),
    [
        ("Cha cun deux jelons au jeu ;", [("Chacun", "Cha cun"), ("met ", "")]),
        ("Chacun met deux jelons au jeu", [("; ", "")]),
    ],
)
def test_a_text_as_the_pipeline_left_it_owes_nothing_to_the_editor(toton, text, edits):
    toton.change("corpus/scan/clauses.toml", "Chacun met deux jetons au jeu ;", text)
    assert {by for _, _, by, *_ in changes(toton, "toton.stake", *edits)} == {"pipeline"}


def test_the_bundled_apparatus_gives_back_both_texts():
    edition = bundled_edition()
    credited = set()
    for source in edition.sources.values():
        segments = apparatus(edition, source)
        for clause in source.clauses:
            own = segments[clause.id]
            assert "".join(s.raw for s in own) == source.raw[clause.start : clause.end]
            assert "".join(s.established for s in own) == clause.text
            credited |= {s.by for s in own}
    assert credited == {None, "pipeline", "editor"}


def test_corrections_are_cached_until_the_corrector_changes(monkeypatch):
    raw = "On met un jeton , puis deux."
    first = corrected(raw, "fr", ())
    assert first.edits
    monkeypatch.setattr(corrector, "correct", lambda *_, **__: 1 / 0)
    assert corrected(raw, "fr", ()) == first
    monkeypatch.setattr(corrector, "fingerprint", lambda _: "another")
    with pytest.raises(ZeroDivisionError):
        corrected(raw, "fr", ())
