"""Load the trained model. `ocr_fix.training` writes it."""

import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ocr_fix.corrector.model.alphabet import Alphabet, Array, alphabet_of, mark_costs, starts_of
from ocr_fix.corrector.model.confusions import Confusions
from ocr_fix.corrector.model.network import Network
from ocr_fix.corrector.model.trie import (
    STEPS_PER_NAT,
    CommonWords,
    Trie,
    common_words,
    find_word,
    unpack_trie,
)
from ocr_fix.languages import DEFAULT, Language, language_of

FORMAT = 1
PARTS = ("language", "errors")
"""Two files, since what is known of the language is large and seldom changes."""
NETWORK = "network"
"""A third, which a model may lack."""
LANGUAGE_KEY = "language"
"""The array that has its language's code. A model without it is French."""


class ModelError(ValueError):
    """A file of the model is missing, damaged or in another format."""


class Ngrams(NamedTuple):
    """Each n-gram's own share of the chance, and what each context leaves to the shorter one."""

    frequency: Array
    single: Array
    single_left: Array
    pair_start: Array
    pair_token: Array
    pair: Array
    pair_left: Array
    triple_start: Array
    triple_token: Array
    triple: Array


class Grammar(NamedTuple):
    """Trigrams of classes. A common word is a class; the others go by their inflection."""

    ngrams: Ngrams
    class_of: Array
    in_class: Array
    """For each token, its share of its class."""


class Words(NamedTuple):
    """A column for each fact about the words of the lexicon."""

    token: Array
    in_token: Array
    """The cost of the word among those that share its token."""
    in_old: Array
    """The cost of this spelling of the word in a book of the 18th century."""
    in_new: Array
    family: Array
    """1 if its spelling shows the period, as oi or ai does; 2 if it changed later, as ns did."""
    capital: Array
    """How often in 50 it has a capital inside a sentence."""
    tag: Array
    standing: Array
    """3 in the dictionary, 2 another spelling of such a word, 1 only seen in books."""


@dataclass(frozen=True)
class Model:
    language: Language
    alphabet: Alphabet
    trie: Trie
    words: Words
    word_cost: Array
    letter_cost: Array
    mark_cost: Array
    ngrams: Ngrams
    grammar: Grammar
    confusions: Confusions
    arrays: Mapping[str, Array]
    common_words: CommonWords
    network: Network | None
    apostrophe: int
    """Its number in the lexicon, if it is a token by itself, as in "player's"; or else -1."""
    spellings: tuple[Array, Array] | None = None
    """Words of one document that the trie lacks: the hashes of their letters, and their numbers."""

    @cached_property
    def common_fillers(self) -> Array:
        """The network's vector for each of the common words."""
        assert self.network
        return self.network.fillers(self.words.token[self.common_words.number])

    def section(self, name: str) -> dict[str, Array]:
        return section(self.arrays, name)


def section(arrays: Mapping[str, Array], name: str) -> dict[str, Array]:
    prefix = f"{name}."
    return {key[len(prefix) :]: array for key, array in arrays.items() if key.startswith(prefix)}


def _unpack_ngrams(stored: dict[str, Array]) -> Ngrams:
    for order in ("pair", "triple"):
        stored[f"{order}_start"] = starts_of(stored.pop(f"{order}_count")).astype(np.int32)
        stored[f"{order}_token"] = np.cumsum(stored[f"{order}_token"], dtype=np.uint16)
    return Ngrams(**stored)


def assemble(arrays: Mapping[str, Array]) -> Model:
    ngrams, words = _unpack_ngrams(section(arrays, "ngrams")), Words(**section(arrays, "words"))
    spelling = words.in_token + np.minimum(words.in_old, words.in_new).astype(np.float32)
    trie, network = unpack_trie(section(arrays, "trie")), section(arrays, NETWORK)
    word_cost = ngrams.frequency[words.token] + spelling / STEPS_PER_NAT
    language = language_of(str(arrays.get(LANGUAGE_KEY, DEFAULT)))
    if not language.has_pack:
        raise ModelError(f"the corrector's model is for {language.name}, which has no pack here")
    alphabet = alphabet_of(language)
    return Model(
        language,
        alphabet,
        trie,
        words,
        word_cost,
        arrays["letters"],
        mark_costs(language),
        ngrams,
        Grammar(_unpack_ngrams(section(arrays, "classes")), **section(arrays, "grammar")),
        Confusions(alphabet, **section(arrays, "confusions")),
        arrays,
        common_words(trie, arrays["trie.label"], word_cost, alphabet),
        Network(network) if network else None,
        find_word(trie, "'", alphabet),
    )


def read_part(path: Path) -> dict[str, Array]:
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
            arrays = dict(stored)
        version = int(arrays["format"])
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise ModelError(f"{path}: cannot read the corrector's model ({error})") from error
    if version != FORMAT:
        raise ModelError(f"{path}: the model is in format {version}; this version reads {FORMAT}")
    return arrays


@cache
def load_model(folder: Path) -> Model:
    parts = [*PARTS, NETWORK] if (folder / f"{NETWORK}.npz").exists() else PARTS
    arrays = {k: v for part in parts for k, v in read_part(folder / f"{part}.npz").items()}
    try:
        return assemble(arrays)
    except (KeyError, TypeError) as error:
        raise ModelError(f"{folder}: the corrector's model is incomplete ({error})") from error
