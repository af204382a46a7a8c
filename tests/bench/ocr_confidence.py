"""How often an edit is right, by its confidence, on the dev sets whose truth is sound.

    python tests/bench/ocr_confidence.py DATA [--language en] [--plot FILE.svg]

An edit is right if the text is nearer the truth with it than without it, all other edits being
made. One that changes only case, marks or hyphens is not counted, nor is a deletion that the guard
held back.
"""

import argparse
from bisect import bisect_right
from itertools import pairwise
from pathlib import Path

from ocr_measure import word_errors, words

from ocr_fix import apply_edits, correct
from ocr_fix.corrector.output.guard import ONLY_SUGGESTED
from ocr_fix.languages import language_of
from ocr_fix.training.data import read_documents
from ocr_fix.training.recipe import recipe_of

SETS = {"fr": ("kraken-novels", "tesseract-novels", "long-s"), "en": ("birds", "press")}
BOUNDS = (0.1, 0.3, 0.5, 0.7, 0.9, 0.97, 1.0)


def judged(passages, language):
    """Each edit's confidence, and whether it is right."""
    text = "\n\n".join(passage.ocr for passage in passages)
    result = correct(text, language=language)
    edits = sorted(result.edits + result.suggestions, key=lambda edit: edit.start)
    made_edits, start = set(result.edits), 0
    for ocr, truth in passages:
        end = start + len(ocr)
        inside = [edit for edit in edits if start <= edit.start and edit.end <= end]
        applied = made_edits.intersection(inside)

        def errors(chosen, inside=inside, truth=truth, start=start, end=end):
            made = apply_edits(text[:end], [edit for edit in inside if edit in chosen])
            return word_errors(truth, made[start:])

        for edit in inside:
            is_held = "deletion" in edit.flags and edit.confidence == ONLY_SUGGESTED
            if edit.kind == "word" and words(edit.before) != words(edit.after) and not is_held:
                yield edit.confidence, errors(applied | {edit}) < errors(applied - {edit})
        start = end + 2


def curve(outcomes):
    """For each band: its edits, their mean confidence, and the share that is right."""
    bands = {band: [] for band in pairwise(BOUNDS)}
    for confidence, is_right in outcomes:
        band = bisect_right(BOUNDS, confidence)
        bands[BOUNDS[band - 1], BOUNDS[band]].append((confidence, is_right))
    return {
        band: (len(found), *(sum(column) / len(found) for column in zip(*found, strict=True)))
        for band, found in bands.items()
        if found
    }


def plot(curves, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(5, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], ":", color="grey")
    for (name, points), marker in zip(curves.items(), "os^", strict=False):
        _, confidence, right = zip(*points.values(), strict=True)
        axes.plot(confidence, right, marker=marker, label=name)
    axes.set(xlabel="Confidence", ylabel="Share of edits that are right")
    axes.legend()
    figure.savefig(path, dpi=130)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--language", default="fr", choices=SETS)
    parser.add_argument("--plot", type=Path)
    asked = parser.parse_args()
    curves, folder = {}, asked.data / recipe_of(language_of(asked.language)).pairs
    for name in SETS[asked.language]:
        documents = read_documents(folder / f"{name}.dev.jsonl").values()
        outcomes = [each for passages in documents for each in judged(passages, asked.language)]
        sure = [is_right for confidence, is_right in outcomes if confidence >= 0.9]
        print(f"{name}: of {len(sure)} edits at 0.9 or more, {sum(sure) / len(sure):.1%} are right")
        curves[name] = curve(outcomes)
        for (low, high), (count, mean, right) in curves[name].items():
            print(f"  {low:.2f} to {high:.2f}{count:7} edits, mean {mean:.1%}, right {right:.1%}")
    if asked.plot:
        plot(curves, asked.plot)


if __name__ == "__main__":
    main()
