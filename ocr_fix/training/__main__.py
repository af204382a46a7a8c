"""Rebuild the corrector's model: ``python -m ocr_fix.training DATA``."""

import argparse
import importlib.util
import io
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from ocr_fix.corrector.alphabet import Array
from ocr_fix.corrector.channel import Rates
from ocr_fix.corrector.model import FOLDER, FORMAT, NETWORK, ModelError, assemble, read_part
from ocr_fix.files import write_atomically
from ocr_fix.training.confusions import build_confusions, count_rates
from ocr_fix.training.data import BOOKS, Book, DataError, Documents, read_books, read_pairs
from ocr_fix.training.examples import Examples, examples_of
from ocr_fix.training.gate import fit_doubts, fit_gate
from ocr_fix.training.language import build_language, token_stream
from ocr_fix.training.lexicon import DELA, Lexicon, read_dela
from ocr_fix.training.network import tokens_as_read, train_network
from ocr_fix.training.samples import made_samples, real_samples

FOLDS = 4


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def write_part(path: Path, arrays: Mapping[str, Array]) -> None:
    packed = io.BytesIO()
    np.savez_compressed(packed, **{**arrays, "format": np.array(FORMAT)})  # type: ignore[arg-type]
    write_atomically(path, packed.getvalue())


def _examples(
    language: Mapping[str, Array],
    pairs: Mapping[str, Documents],
    books: Sequence[Book],
    learnt: Mapping[str, Rates],
    dela: Mapping[str, str],
) -> Iterator[Examples]:
    """Each document is read with confusions learnt from the others, as a user's will be."""
    groups = [*map(sorted, pairs.values()), [book.name for book in books]]
    fold_of = {name: number % FOLDS for names in groups for number, name in enumerate(names)}
    samples = [*real_samples(pairs), *made_samples(books, list(learnt.values()))]
    for fold in range(FOLDS):
        _say(f"Reading the training texts, part {fold + 1} of {FOLDS}")
        others = {
            source: count_rates({n: p for n, p in found.items() if fold_of[n] != fold}, dela)
            for source, found in pairs.items()
        }
        model = assemble({**language, **build_confusions(others)})
        for sample in samples:
            if fold_of[sample.document] == fold:
                yield from examples_of(model, sample)


def _language_parts(
    books: Sequence[Book], dela: dict[str, str], confusions: Mapping[str, Array], data: Path
) -> dict[str, dict[str, Array]]:
    _say("Counting words")
    known = [book for book in books if not book.is_held_out]
    proofread = [book.text for book in known if book.is_proofread and book.text.strip()]
    if not proofread:
        raise DataError(f"{data / BOOKS} needs more proofread books")
    lexicon = Lexicon(known, dela)
    language = build_language(lexicon, token_stream(known, lexicon))
    _say("Training the network")
    model = assemble({**language, **confusions})
    network = train_network(model, tokens_as_read(model, proofread), _say)
    return {"language": language, NETWORK: network}


def train(data: Path, out: Path, *, dictionary: Path = DELA, keep_language: bool = False) -> None:
    """Write a model into the folder `out`. Nothing is written until all of it is ready."""
    pairs, books, dela = read_pairs(data), list(read_books(data)), read_dela(dictionary)
    _say("Counting confusions")
    learnt = {source: count_rates(documents, dela) for source, documents in pairs.items()}
    confusions = build_confusions(learnt)
    if keep_language:
        paths = [FOLDER / "language.npz", *FOLDER.glob(f"{NETWORK}.npz")]
        parts = {path.stem: read_part(path) for path in paths}
    else:
        parts = _language_parts(books, dela, confusions, data)
    language = {name: array for part in parts.values() for name, array in part.items()}
    held_out = [book for book in books if book.is_held_out]
    examples = list(_examples(language, pairs, held_out, learnt, dela))
    if not examples:
        raise DataError(f"{data / 'ocr-pairs'} shows no error to learn from")
    _say("Fitting the gate")
    gate = fit_gate(examples)
    parts["errors"] = confusions | gate | fit_doubts(examples, gate)
    for name, arrays in parts.items():
        write_part(out / f"{name}.npz", arrays)
    _say(f"Wrote the model to {out}")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("python -m ocr_fix.training", description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with clean-french/ and ocr-pairs/")
    parser.add_argument("--out", type=Path, default=FOLDER, help="default: the package's own model")
    parser.add_argument("--dictionary", type=Path, default=DELA, help="a word list in DELA format")
    parser.add_argument(
        "--keep-language", action="store_true", help="learn only the confusions and the trees"
    )
    asked = parser.parse_args(arguments)
    if not importlib.util.find_spec("lightgbm"):
        _say("Training needs LightGBM: pip install 'historical-rulebook[train]'")
        return 1
    try:
        train(asked.data, asked.out, dictionary=asked.dictionary, keep_language=asked.keep_language)
    except (DataError, ModelError, OSError) as error:
        _say(f"error: {error}")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
