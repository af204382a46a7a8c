"""Measure the corrector on a language's dev sets, and in French on the Académie texts.

python tests/bench/ocr_accuracy.py DATA [--language en] [--leave-out N] [--baseline]

With --leave-out, it also counts the words changed in the clean books that training left out.
"""

import argparse
from pathlib import Path

from ocr_measure import CORPUS, Score, academie, documents, symspell, word_errors, words

from ocr_fix import correct
from ocr_fix.languages import language_of
from ocr_fix.training.data import is_left_out, read_books
from ocr_fix.training.recipe import recipe_of

CHARACTERS_A_BOOK = 120_000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--language", default="fr")
    parser.add_argument("--leave-out", type=int, default=0, help="as it was given to training")
    parser.add_argument("--baseline", action="store_true", help="measure SymSpell as well")
    asked = parser.parse_args()
    recipe = recipe_of(language_of(asked.language))
    systems = {"ocr_fix": lambda text: correct(text, language=asked.language).text}
    if asked.baseline:
        systems["SymSpell"] = symspell(asked.data / recipe.books, asked.leave_out)
    paths = sorted((asked.data / recipe.pairs).glob("*.dev.jsonl"))
    if not paths:
        parser.error(f"{asked.data / recipe.pairs} holds no file named *.dev.jsonl")
    sets = {path.name.removesuffix(".dev.jsonl"): list(documents(path)) for path in paths}
    if asked.language == "fr":
        sets["Académie"] = list(academie())
    systems["ocr_fix"]("Cbargeons le rnodel.")
    print(f"{'set':18}{'system':10}{'words':>7}{'wrong':>8}{'removed':>9}{'harm':>7}{'words/s':>9}")
    for name, pairs in sets.items():
        for system, function in systems.items():
            score = Score()
            for ocr, truth in pairs:
                score.add(function, ocr, truth)
            print(
                f"{name:18}{system:10}{score.words:7}{score.errors_before / score.words:8.1%}"
                f"{score.removed:8.1f}%{score.harm:7.2f}{score.speed:9.0f}",
                flush=True,
            )
    if asked.leave_out:
        books = read_books(asked.data / recipe.books)
        texts = [b.text[:CHARACTERS_A_BOOK] for b in books if is_left_out(b, asked.leave_out)]
        size = sum(len(words(text)) for text in texts)
        for system, function in systems.items():
            harm = 1000 * sum(word_errors(text, function(text)) for text in texts) / size
            print(f"{len(texts)} clean books, {size} words: {system} changes {harm:.2f} in 1,000")
    if asked.language == "fr":
        poque = (CORPUS / "encyclopedie-poque" / "raw.txt").read_text(encoding="utf-8")
        print(f"Edits to the Poque text: {len(correct(poque).edits)}")


if __name__ == "__main__":
    main()
