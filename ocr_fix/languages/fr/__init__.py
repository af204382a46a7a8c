"""French, of the 18th and 19th centuries."""

from pathlib import Path

from ocr_fix.languages.fr.cues import CUES
from ocr_fix.languages.fr.spelling import EARLY_SPELLING, SPELLING
from ocr_fix.languages.fr.words import CARDS, NOTATION, SIGNS, TYPOGRAPHY, VOCABULARY
from ocr_fix.languages.pack import Language, listed

LANGUAGE = Language(
    code="fr",
    name="French",
    tesseract="fra",
    folder=Path(__file__).parent,
    other_codes=listed("fra fre"),
    letters="àâäçéèêëîïôöùûüÿ",
    signs=SIGNS,
    vocabulary=VOCABULARY,
    typography=TYPOGRAPHY,
    spelling=SPELLING,
    early_spelling=EARLY_SPELLING,
    cues=CUES,
    cards=CARDS,
    notation=NOTATION,
)
