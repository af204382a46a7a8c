"""Fit the weights by which the image and the language are set against each other.

Each page is met twice: as our reader read it, and as Tesseract did.
"""

import argparse
import json
import random
import sys
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image
from rapidfuzz import fuzz

from ocr_fix.corrector import model_for
from ocr_fix.corrector.chunks import cut
from ocr_fix.corrector.engine import decode, in_running_text
from ocr_fix.corrector.layout.running_text import lay_out
from ocr_fix.corrector.model.alphabet import Array, Columns, owners_of, starts_of
from ocr_fix.corrector.scoring.confidence import rate
from ocr_fix.corrector.scoring.image_gate import WEIGHTS, Seen, facts_of, places_of
from ocr_fix.corrector.scoring.proposals import Proposal, bare_words
from ocr_fix.corrector.second_look import sightings_of
from ocr_fix.files import write_atomically
from ocr_fix.formats.recognition import Recognizer, on_every_core
from ocr_fix.languages import language_of
from ocr_fix.languages.detection import choose
from ocr_fix.sights import Sight
from ocr_fix.training.data import exit_status, read_documents
from ocr_fix.training.examples import WordAlignment
from ocr_fix.training.line_pairs import page_of, pages_of
from ocr_fix.training.pairs import ENGINES, read_with
from ocr_fix.training.reader.real_lines import read_lines

SCANS = {
    "scans/femme-abbe-1801": "ocr-pairs/tesseract-1801.train.jsonl",
    "scans/patience-1914": "ocr-pairs-english/patience.train.jsonl",
}
"""Each folder of pages, and the pairs that hold its truth."""
MOST_PAGES, PAGES_AT_ONCE, WORN_LINES = 50, 10, 75
_STEPS, _RIDGE = 30, 1.0


class Page(NamedTuple):
    book: str
    sight: Sight
    by_tesseract: str
    truth: str


class Examples(NamedTuple):
    of_candidates: Columns
    of_places: Columns
    sizes: Array
    """How many candidates each place has."""
    is_right: Array


def _worn(image: Image.Image, chance: random.Random) -> Image.Image:
    """As a coarse scan in black and white. The reader errs too seldom on a good one."""
    grey, scale = np.asarray(image.convert("L")), chance.uniform(0.5, 0.75)
    small = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    grain = np.random.default_rng(chance.getrandbits(32)).normal(0, 30, small.shape)
    rough = cv2.GaussianBlur(small + grain, (0, 0), 0.6)
    return Image.fromarray(np.uint8(255) * (rough > chance.uniform(115, 175)))


def _images(data: Path) -> Iterator[tuple[str, Image.Image, str]]:
    """Each with its book, and a text that holds its truth."""
    chance = random.Random(0)
    for folder, pairs in SCANS.items():
        [passages] = read_documents(data / pairs).values()
        truth = " ".join(passage.truth for passage in passages)
        for number, path in enumerate(sorted((data / folder).glob("*.png"))[:MOST_PAGES]):
            yield folder, Image.open(path), truth
            if number % 2 == 0 and folder == max(SCANS):
                yield f"{folder}, worn", _worn(Image.open(path), chance), truth
    for book, found in groupby(read_lines(data / "lines"), key=lambda line: line.book):
        lines = list(found)
        for some in pages_of(lines if lines[0].is_held_out else lines[-WORN_LINES:]):
            page, truth = page_of(some), "\n".join(line.text for line in some)
            if choose(truth).has_pack:
                yield book, page if lines[0].is_held_out else _worn(page, chance), truth


def read_pages(data: Path) -> list[Page]:
    def read(one: tuple[str, Image.Image, str]) -> Page | None:
        book, image, truth = one
        sight = Recognizer(reader="builtin").read(image, book).sight
        if not sight or len(sight.text) < 200:
            return None
        words = " ".join(sight.text.split())
        if book.partition(",")[0] in SCANS:
            first, last = (
                fuzz.partial_ratio_alignment(x, truth) for x in (words[:150], words[-150:])
            )
            truth = truth[first.dest_start : last.dest_end] if first and last else ""
            truth = " ".join(truth.split()[1:-1])
        if fuzz.ratio(words, truth) < 90:
            return None
        language = choose(truth).tesseract
        return Page(
            book, sight, read_with(ENGINES["tesseract"], language, image.convert("L")), truth
        )

    return [page for _, page in on_every_core(read, _images(data)) if page]


def examples_of(pages: Sequence[Page], *, is_ours: bool) -> Iterator[Examples]:
    text, sights = "", []
    for page in pages:
        own = page.sight.text if is_ours else page.by_tesseract
        sights.append(page.sight._replace(is_source=is_ours, end=len(own)).moved(len(text)))
        text += f"{own}\n\f"
    truth = "\n".join(page.truth for page in pages)
    model = model_for(language_of(choose(truth).code))
    layout = lay_out(model, text)
    seen = Seen(layout.running_text, in_running_text(sightings_of(text, sights), text, layout))
    for decoder in decode(model, layout, ()):
        evidence, rated, chances = rate(decoder, frozenset())
        judge = WordAlignment(decoder.chunks, cut(truth, model.language), bare_words)
        is_wrong = judge.wrong_chunks()
        # Where much is wrong together, it is the truth that lacks a line.
        is_astray = np.convolve(is_wrong, np.ones(7), "same") > 4
        places = [
            x for x in places_of(evidence, rated, seen) if not is_astray[x.start : x.end].any()
        ]
        is_right = []
        for start, end, candidates, _ in places:
            proposals = (Proposal(start, end, "", one.words, -1, 0) for one in candidates[1:])
            gains = [gain * is_true for gain, is_true in map(judge.verdict, proposals)]
            best = max(gains, default=0)
            is_right += [
                not best and not is_wrong[start:end].any(),
                *(0 < x == best for x in gains),
            ]
        if places:
            sizes = np.array([len(place.candidates) for place in places])
            yield Examples(*facts_of(evidence, places, chances), sizes, np.array(is_right))


def _softmax_weights(facts: Array, sizes: Array, is_right: Array) -> Array:
    """Those that make the right rows likeliest among their groups, by Newton's method.

    >>> facts, is_right = np.array([[1.0], [0]] * 400), np.array([1, 0] * 300 + [0, 1] * 100)
    >>> np.exp(_softmax_weights(facts, np.full(400, 2), is_right)).round(1).tolist()
    [3.0]
    """
    starts = starts_of(sizes)
    owner, starts, weights = owners_of(starts), starts[:-1], np.zeros(facts.shape[1])
    wanted = is_right / np.add.reduceat(is_right * 1.0, starts)[owner]
    for step in range(_STEPS):
        odds = facts @ weights
        shares = np.exp(odds - np.maximum.reduceat(odds, starts)[owner])
        shares /= np.add.reduceat(shares, starts)[owner]
        centred = facts - np.add.reduceat(facts * shares[:, None], starts)[owner]
        curvature = centred.T @ (centred * shares[:, None]) + _RIDGE * np.eye(len(weights))
        slope = facts.T @ (wanted - shares) - _RIDGE * weights
        weights += min(0.3 + step / 10, 1) * np.linalg.solve(curvature, slope)
    return weights


def fit(examples: Sequence[Examples]) -> dict[str, float]:
    of_candidates = np.vstack([np.column_stack([*x.of_candidates.values()]) for x in examples])
    of_places = np.vstack([np.column_stack([*x.of_places.values()]) for x in examples])
    sizes = np.concatenate([one.sizes for one in examples])
    is_right = np.concatenate([one.is_right for one in examples])
    has_right = np.logical_or.reduceat(is_right, starts_of(sizes)[:-1])
    rows = np.repeat(has_right, sizes)
    among = _softmax_weights(of_candidates[rows], sizes[has_right], is_right[rows])
    # Whether none is right is a choice of two rows, of which one has no facts.
    pairs = np.stack([of_places, 0 * of_places], axis=1).reshape(-1, of_places.shape[1])
    none = _softmax_weights(pairs, np.full(len(sizes), 2), np.c_[~has_right, has_right].ravel())
    names = [*examples[0].of_candidates, *examples[0].of_places]
    return dict(zip(names, np.append(among, none).round(3).tolist(), strict=True))


def all_examples(pages: Sequence[Page]) -> Iterator[Examples]:
    for _, found in groupby(sorted(pages, key=lambda x: x.book), key=lambda x: x.book):
        book = list(found)
        for at in range(0, len(book), PAGES_AT_ONCE):
            for is_ours in (True, False):
                yield from examples_of(book[at : at + PAGES_AT_ONCE], is_ours=is_ours)


def train(data: Path, out: Path) -> None:
    weights = fit(list(all_examples(read_pages(data))))
    write_atomically(out, json.dumps({"format": 1, "weights": weights}, indent=2) + "\n")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("python -m ocr_fix.training.image_gate", description=__doc__)
    parser.add_argument("data", type=Path, help="a folder of lines and scans: see the manual")
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="default: the corrector's own")
    asked = parser.parse_args(arguments)
    return exit_status(lambda: train(asked.data, asked.out))


if __name__ == "__main__":
    sys.exit(main())
