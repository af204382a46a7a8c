"""Rebuild the corrector's model: ``python -m ocr_fix.training DATA``."""

import argparse
import importlib.util
import io
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from ocr_fix.corrector import own_folder
from ocr_fix.corrector.model.alphabet import Array
from ocr_fix.corrector.model.confusions import Rates
from ocr_fix.corrector.model.trained import FORMAT, NETWORK, assemble, read_part
from ocr_fix.files import write_atomically
from ocr_fix.languages import DEFAULT, Language, language_of, packs
from ocr_fix.training.confusions import build_confusions, count_rates
from ocr_fix.training.data import (
    Book,
    DataError,
    Documents,
    exit_status,
    is_left_out,
    read_books,
    read_pairs,
)
from ocr_fix.training.examples import Examples, examples_of
from ocr_fix.training.language import build_language, token_stream
from ocr_fix.training.lexicon import Lexicon, read_dictionary
from ocr_fix.training.network import PASSES, tokens_as_read, train_network
from ocr_fix.training.recipe import recipe_of
from ocr_fix.training.samples import made_samples, real_samples
from ocr_fix.training.trees import fit_doubts, fit_gate

FOLDS = 4


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def write_part(path: Path, arrays: Mapping[str, Array]) -> None:
    packed = io.BytesIO()
    np.savez_compressed(packed, **{**arrays, "format": np.array(FORMAT)})  # type: ignore[arg-type]
    write_atomically(path, packed.getvalue())


def _examples(
    words: Mapping[str, Array],
    language: Language,
    pairs: Mapping[str, Documents],
    books: Sequence[Book],
    learnt: Mapping[str, Rates],
    dictionary: Mapping[str, str],
) -> Iterator[Examples]:
    """Each document is read with confusions learnt from the others, as a user's will be."""
    groups = [*map(sorted, pairs.values()), [book.name for book in books]]
    fold_of = {name: number % FOLDS for names in groups for number, name in enumerate(names)}
    samples = [
        *real_samples(pairs),
        *made_samples(books, list(learnt.values()), language, dictionary),
    ]
    for fold in range(FOLDS):
        _say(f"Reading the training texts, part {fold + 1} of {FOLDS}")
        others = {
            source: count_rates(
                {name: one for name, one in found.items() if fold_of[name] != fold},
                dictionary,
                language,
            )
            for source, found in pairs.items()
        }
        model = assemble({**words, **build_confusions(others, language)})
        for sample in samples:
            if fold_of[sample.document] == fold:
                yield from examples_of(model, sample)


def _language_parts(
    books: Sequence[Book], lexicon: Lexicon, confusions: Mapping[str, Array], passes: int
) -> dict[str, dict[str, Array]]:
    words = build_language(lexicon, token_stream(books, lexicon))
    _say("Training the network")
    model = assemble({**words, **confusions})
    stream = tokens_as_read(model, [book.text for book in books if book.is_proofread])
    return {"language": words, NETWORK: train_network(model, stream, passes, _say)}


def train(
    data: Path,
    out: Path | None = None,
    *,
    language: str = DEFAULT,
    dictionary: Path | None = None,
    keep_language: bool = False,
    keep_trees: bool = False,
    leave_out: int = 0,
    passes: int = PASSES,
) -> None:
    """Write a model into the folder `out`. Nothing is written until all of it is ready."""
    chosen = language_of(language)
    recipe, own = recipe_of(chosen), own_folder(chosen)
    pairs, books = read_pairs(data / recipe.pairs), list(read_books(data / recipe.books))
    listed = read_dictionary(chosen, dictionary)
    _say("Counting confusions")
    learnt = {source: count_rates(documents, listed, chosen) for source, documents in pairs.items()}
    confusions = build_confusions(learnt, chosen)
    if keep_language or keep_trees:
        paths = [own / "language.npz", *own.glob(f"{NETWORK}.npz")]
        parts = {path.stem: read_part(path) for path in paths}
    else:
        _say("Counting words")
        known = [book for book in books if not (book.is_held_out or is_left_out(book, leave_out))]
        if not any(book.is_proofread and book.text.strip() for book in known):
            raise DataError(f"{data / recipe.books} needs more proofread books")
        parts = _language_parts(known, Lexicon(known, listed, chosen), confusions, passes)
    words = {name: array for part in parts.values() for name, array in part.items()}
    if keep_trees:
        parts["errors"] = read_part(own / "errors.npz") | confusions
    else:
        held_out = [book for book in books if book.is_held_out]
        examples = list(_examples(words, chosen, pairs, held_out, learnt, listed))
        if not examples:
            raise DataError(f"{data / recipe.pairs} shows no error to learn from")
        _say("Fitting the gate")
        gate = fit_gate(examples)
        parts["errors"] = confusions | gate | fit_doubts(examples, gate)
    for name, arrays in parts.items():
        write_part((out or own) / f"{name}.npz", arrays)
    _say(f"Wrote the model to {out or own}")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("python -m ocr_fix.training", description=__doc__)
    parser.add_argument("data", type=Path, help="a folder of clean books and pairs: see the manual")
    parser.add_argument("--language", default=DEFAULT, choices=[pack.code for pack in packs()])
    parser.add_argument("--out", type=Path, help="default: the language's own model")
    parser.add_argument("--dictionary", type=Path, help="DELA for French, SCOWL for English")
    parser.add_argument(
        "--keep-language", action="store_true", help="learn only the confusions and the trees"
    )
    parser.add_argument("--keep-trees", action="store_true", help="learn only the confusions")
    parser.add_argument(
        "--leave-out", type=int, default=0, metavar="N", help="keep one book in N to measure on"
    )
    parser.add_argument(
        "--passes",
        type=int,
        default=PASSES,
        help=f"of the network over the books; default: {PASSES}",
    )
    asked = parser.parse_args(arguments)
    if not importlib.util.find_spec("lightgbm"):
        _say("Training needs LightGBM: pip install 'historical-rulebook[train]'")
        return 1
    return exit_status(lambda: train(**vars(asked)))


if __name__ == "__main__":
    sys.exit(main())
