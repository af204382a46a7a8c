"""What the corrector's benchmarks share: reading pairs, counting errors, and the baseline."""

import re
import time
import tomllib
import unicodedata
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from ocr_fix.training.data import is_left_out, read_books, read_documents

CORPUS = Path(__file__).parents[2] / "corpus"
LETTERS = re.compile(r"[^\W\d_]+")
_SPELT_OUT = str.maketrans({"œ": "oe", "æ": "ae", "ſ": "s"})


def words(text):
    """Case, punctuation and hyphens do not count; accents do."""
    folded = unicodedata.normalize("NFC", text).lower().translate(_SPELT_OUT)
    return re.findall(r"[^\W_]+", re.sub(r"(?<=\w)[-¬‑\xad]\s*(?=\w)", "", folded))


def word_errors(truth, text):
    return Levenshtein.distance(words(truth), words(text), score_hint=64)


def documents(path):
    """Each document's OCR and truth, with a blank line between passages."""
    for passages in read_documents(path).values():
        yield tuple("\n\n".join(side) for side in zip(*passages, strict=True))


def academie():
    """The scan, less the lines that its web site added, and the established text."""
    for folder in sorted(CORPUS.glob("academie-*")):
        lines = (folder / "raw.txt").read_text(encoding="utf-8").strip().split("\n")
        clauses = tomllib.loads((folder / "clauses.toml").read_text(encoding="utf-8"))["clause"]
        yield "\n".join(lines[1:-1]), "\n\n".join(clause["text"] for clause in clauses)


@dataclass
class Score:
    words: int = 0
    errors_before: int = 0
    errors_after: int = 0
    harmed: int = 0
    seconds: float = 0

    def add(self, correct, ocr, truth):
        started = time.process_time()
        corrected = correct(ocr)
        self.seconds += time.process_time() - started
        self.words += len(words(truth))
        self.errors_before += word_errors(truth, ocr)
        self.errors_after += word_errors(truth, corrected)
        self.harmed += word_errors(truth, correct(truth))

    @property
    def removed(self):
        return 100 * (1 - self.errors_after / self.errors_before)

    @property
    def harm(self):
        return 1000 * self.harmed / self.words

    @property
    def speed(self):
        return self.words / self.seconds


def symspell(folder, leave_out=0):
    """The usual corrector: each unknown small word of three letters or more to its nearest."""
    from symspellpy import SymSpell, Verbosity

    counts = Counter()
    for book in read_books(folder):
        if book.is_proofread and not is_left_out(book, leave_out):
            counts.update(LETTERS.findall(book.text.lower()))
    speller = SymSpell(max_dictionary_edit_distance=2)
    for entry in counts.items():
        speller.create_dictionary_entry(*entry)

    def nearest(found):
        word = found[0]
        if word in counts or not word.islower() or len(word) < 3:
            return word
        return speller.lookup(word, Verbosity.TOP, include_unknown=True)[0].term

    return lambda text: LETTERS.sub(nearest, text)
