"""English, of 1600 to 1920."""

from pathlib import Path

from ocr_fix.languages.en.cues import CUES
from ocr_fix.languages.en.spelling import EARLY_SPELLING, SPELLING
from ocr_fix.languages.en.words import CARDS, NOTATION, SIGNS, TYPOGRAPHY, VOCABULARY
from ocr_fix.languages.pack import Language, listed

LANGUAGE = Language(
    code="en",
    name="English",
    tesseract="eng",
    folder=Path(__file__).parent,
    other_codes=listed("eng"),
    # For "larvæ", and for the French that books of games are full of.
    letters="æàâäçéèêëîïôöùûü",
    signs=SIGNS,
    vocabulary=VOCABULARY,
    typography=TYPOGRAPHY,
    spelling=SPELLING,
    early_spelling=EARLY_SPELLING,
    cues=CUES,
    cards=CARDS,
    notation=NOTATION,
)
