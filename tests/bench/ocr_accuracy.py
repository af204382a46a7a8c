"""Measure the corrector on the dev sets and on the Académie texts.

python tests/bench/ocr_accuracy.py DATA [--baseline]
"""

import argparse
from pathlib import Path

from ocr_measure import CORPUS, Score, academie, documents, symspell

from ocr_fix import correct


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--baseline", action="store_true", help="measure SymSpell as well")
    asked = parser.parse_args()
    systems = {"ocr_fix": lambda text: correct(text).text}
    if asked.baseline:
        systems["SymSpell"] = symspell(asked.data)
    paths = sorted((asked.data / "ocr-pairs").glob("*.dev.jsonl"))
    if not paths:
        parser.error(f"{asked.data / 'ocr-pairs'} holds no file named *.dev.jsonl")
    sets = {path.name.removesuffix(".dev.jsonl"): list(documents(path)) for path in paths}
    sets["Académie"] = list(academie())
    correct("Cbargeons le modèle.")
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
    poque = (CORPUS / "encyclopedie-poque" / "raw.txt").read_text(encoding="utf-8")
    print(f"Edits to the Poque text: {len(correct(poque).edits)}")


if __name__ == "__main__":
    main()
