from pathlib import Path

import pytest

SAMPLES = Path(__file__).parent / "formats/samples"


@pytest.fixture(scope="session")
def samples():
    """One made-up page in each format of markup, by the format's name."""
    return {path.stem: path.read_bytes() for path in SAMPLES.iterdir()}


@pytest.fixture(params=["alto", "page", "hocr"])
def kind(request):
    return request.param


@pytest.fixture
def known_corrector(monkeypatch):
    """A corrector with fixed answers, so that tests of what follows it outlive a new model."""
    import re

    from ocr_fix import Doubt, Edit, Result, apply_edits

    answers = {
        "caries": ("cartes", 0.99, ()),
        "prcmier": ("premier", 0.6, ()),
        "leux": ("deux", 0.95, ("number",)),
        "lapis": ("tapis", 0.3, ()),
    }

    def correct(text, *, threshold, words, **_options):
        found = [
            Edit(*word.span(), word[0], after, confidence, "word", flags)
            for word in re.finditer("|".join(answers), text)
            for after, confidence, flags in [answers[word[0]]]
            if word[0] not in words
        ]
        edits = tuple(edit for edit in found if edit.confidence >= threshold)
        doubtful = tuple(edit for edit in found if edit.confidence < threshold)
        made = apply_edits(text, edits)
        doubts = tuple(Doubt(*w.span(), 0.7, ("jeu", "jour")) for w in re.finditer("jrii", made))
        return Result(made, edits, doubtful, (), doubts)

    monkeypatch.setattr("ocr_fix.corrector.correct", correct)
    monkeypatch.setattr("ocr_fix.corrector.DEFAULT_THRESHOLD", 0.5)
