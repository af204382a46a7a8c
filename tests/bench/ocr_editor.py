"""What the corrector spares an editor, on the dev sets and on the Académie texts.

python tests/bench/ocr_editor.py DATA [--language en]

met      of the wrong words left, the share among the 5% of words that are most doubted
offered  of those, the share for which one of the readings is in the truth at that place
taught   the fall in errors left, in the rest of a document whose first 1,000 words are known
"""

import argparse
import re
from collections import Counter
from pathlib import Path

from ocr_measure import academie, word_errors, words
from rapidfuzz.distance import Levenshtein

from ocr_fix import correct
from ocr_fix.languages import language_of
from ocr_fix.training.data import read_documents
from ocr_fix.training.recipe import recipe_of

LOOKED_AT, PROOFREAD = 0.05, 1000
WORD = re.compile(r"[^\W_]+(?:[-¬‑\xad]\s*[^\W_]+)*")


def looked_at(result):
    """The doubt at each offset, for as many doubts as the editor reads."""
    left, doubts = LOOKED_AT * len(WORD.findall(result.text)), {}
    for doubt in result.doubts:
        left -= len(WORD.findall(result.text, doubt.start, doubt.end)) or 1
        if left >= 0:
            doubts |= dict.fromkeys(range(doubt.start, doubt.end), doubt)
    return doubts


def count_doubts(ocr, truth, language):
    result, meant, counts = correct(ocr, language=language), words(truth), Counter()
    made, doubts = list(WORD.finditer(result.text)), looked_at(result)
    spelt = ["".join(words(word[0])) for word in made]
    for tag, start, end, first, last in Levenshtein.opcodes(spelt, meant, score_hint=64):
        there = " ".join(["", *meant[max(first - 1, 0) : last + 1], ""])
        for word in made[start:end] if tag != "equal" else ():
            doubt = doubts.get(word.start()) or doubts.get(word.end() - 1)
            readings = (
                [" ".join(["", *words(form), ""]) for form in doubt.readings] if doubt else []
            )
            counts.update(left=1, met=bool(doubt), offered=any(form in there for form in readings))
    return counts


def joined(passages):
    return ["\n\n".join(side) for side in zip(*passages, strict=True)]


def count_lessons(passages, language):
    size = first = 0
    while first < len(passages) and size < PROOFREAD:
        size, first = size + len(words(passages[first][1])), first + 1
    if first == len(passages):
        return Counter()
    ocr, truth = joined(passages[first:])
    return Counter(
        untaught=word_errors(truth, correct(ocr, language=language).text),
        taught=word_errors(truth, correct(ocr, language=language, known=passages[:first]).text),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--language", default="fr")
    asked = parser.parse_args()
    language, folder = asked.language, asked.data / recipe_of(language_of(asked.language)).pairs
    paths = sorted(folder.glob("*.dev.jsonl"))
    if not paths:
        parser.error(f"{folder} holds no file named *.dev.jsonl")
    sets = {path.name.removesuffix(".dev.jsonl"): read_documents(path).values() for path in paths}
    if language == "fr":
        sets["Académie"] = [[pair] for pair in academie()]
    print(f"{'set':18}{'met':>8}{'offered':>9}{'untaught':>10}{'taught':>8}{'fall':>8}")
    for name, documents in sets.items():
        total = Counter()
        for passages in documents:
            total.update(count_doubts(*joined(passages), language))
            total.update(count_lessons(passages, language))
        row = f"{name:18}{total['met'] / total['left']:8.1%}{total['offered'] / total['met']:9.1%}"
        if untaught := total["untaught"]:
            row += f"{untaught:10}{total['taught']:8}{1 - total['taught'] / untaught:8.1%}"
        print(row, flush=True)


if __name__ == "__main__":
    main()
