"""How long collation takes beside CollateX, and how well it sorts variants in real OCR.

    python tests/bench/collation.py speed ../shared/data/clean-french/roman18.txt.xz
    python tests/bench/collation.py sorting ../shared/data/ocr-pairs/*.dev.jsonl

Times are CPU seconds.
"""

import json
import lzma
import os
import random
import re
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from ocr_fix.languages.detection import choose
from rules.editing.importing.corrected_printing import corrected_transcript
from rules.edition.collation import Transcript, compare

SIZES = (500, 1_000, 12_500, 25_000, 50_000, 100_000)
MOST_FOR_COLLATEX = 1_000
PAGES = 40


def reprinted(words, rng):
    """One word in 20 is altered, and in every 2,000 a passage is dropped or moved."""
    words = list(words)
    for at in rng.sample(range(len(words)), len(words) // 20):
        word = words[at]
        words[at] = rng.choice(
            [rng.choice(words), "", word + ",", word.title(), word.replace("e", "c", 1)]
        )
    for at in range(500, len(words) - 400, 2_000):
        passage, words[at : at + 30] = words[at : at + 30], []
        words[at + 300 : at + 300] = passage * rng.randrange(2)
    return words


def timed(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def ours(first, other):
    return compare(Transcript(first), Transcript(other))


def with_correction(first, other):
    return compare(corrected_transcript(first), corrected_transcript(other))


def collatex(first, other):
    from collatex import Collation, collate

    collation = Collation()
    collation.add_plain_witness("A", first)
    collation.add_plain_witness("B", other)
    return collate(collation, output="json")


def speed(path):
    with lzma.open(path, "rt", encoding="utf-8") as file:
        prose = file.read(2_000_000).split()
    for warm_up in (with_correction, collatex):
        warm_up("Il donne les caries.", "Il donne les cartes.")
    ours(*[" ".join(prose[-20_000:])] * 2)  # it unpacks the lexicon as it goes
    print("| Words | Comparing | With correcting both | CollateX |\n|--:|--:|--:|--:|")
    start = 0
    for size in SIZES:  # each on fresh words, so that none gains from the last one's caches
        words, start = prose[start : start + size], start + size
        pair = " ".join(words), " ".join(reprinted(words, random.Random(size)))
        row = [timed(ours, *pair), timed(with_correction, *pair)]
        peer = f"{timed(collatex, *pair):.1f}" if size <= MOST_FOR_COLLATEX else ""
        print(f"| {size:,} | {row[0]:.2f} | {row[1]:.1f} | {peer} |", flush=True)
    for size in (25_000, 100_000):
        repeated = (prose[:50] * size)[:size]
        cases = {
            "one paragraph repeated": (repeated, reprinted(repeated, random.Random(1))),
            "two unrelated texts": (prose[:size], prose[-size:]),
        }
        for name, pair in cases.items():
            print(f"{size:,} words, {name}: {timed(ours, *map(' '.join, pair)):.1f}", flush=True)


def altered(truth, rng):
    """The true text with some numbers changed and some negations dropped, and where each is."""
    vocabulary = choose(truth).vocabulary
    numbers = sorted(word for word, value in vocabulary.values.items() if 1 < value <= 12)
    text, places, done = "", [], 0
    for found in re.finditer(r"(?<= )\w{2,}(?= )", truth):
        if found[0] in numbers:
            new = rng.choice([word for word in numbers if word != found[0]])
        elif found[0].isdecimal():
            new = str(int(found[0]) + rng.randint(1, 9))
        elif found[0] in vocabulary.negations and rng.random() < 0.5:
            new = ""
        else:
            continue
        text += truth[done : found.start()]
        places.append((len(text), len(text) + len(new)))
        text, done = text + new, found.end()
    return text + truth[done:], places


def sorting(*paths):
    """A page's OCR beside its true text differs only by misreadings, until we plant changes."""
    print("| Set | Differences | Called substantive | Changes planted | Found | Marked |")
    for path in map(Path, paths):
        pages = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
        pages = pages[:: max(len(pages) // PAGES, 1)]
        scanned, truth = ("\n\n".join(page[key] for page in pages) for key in ("ocr", "truth"))
        first = corrected_transcript(scanned)
        kinds = Counter(v.kind for v in compare(first, corrected_transcript(truth)).variants)
        changed, places = altered(truth, random.Random(0))
        other = corrected_transcript(changed)
        variants = [v for v in compare(first, other).variants if v.kind == "substantive"]
        spans = [(*other.scanned_span(v.other), v.touches) for v in variants]
        hits = [
            [t for x, y, t in spans if x - 4 <= end and start <= y + 4] for start, end in places
        ]
        marked = sum(map(any, hits))
        counts = kinds.total(), kinds["substantive"], len(places), sum(map(bool, hits)), marked
        print("|", " | ".join([path.stem, *(f"{count:,}" for count in counts)]), "|", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["RULEBOOK_CACHE"]:
        {"speed": speed, "sorting": sorting}[sys.argv[1]](*sys.argv[2:])
