"""English, of 1670 to 1920."""

from pathlib import Path

from ocr_fix.languages.en.cues import CUES
from ocr_fix.languages.en.spelling import SPELLING
from ocr_fix.languages.en.words import CARDS, SIGNS, TYPOGRAPHY, VOCABULARY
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
    cues=CUES,
    cards=CARDS,
)
