"""Build what the model knows of a language from the clean books."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ocr_fix.corrector.model.alphabet import FIXED_TOKENS, MARK_TOKENS, Array, alphabet_of
from ocr_fix.corrector.model.trained import LANGUAGE_KEY
from ocr_fix.training.data import Book
from ocr_fix.training.lexicon import MOST_TAGS, Lexicon
from ocr_fix.training.ngrams import hyphenated_pairs, letter_ngrams, word_trigrams

OWN_CLASSES = 220
"""The commonest words are each a class of their own."""
MOST_UNKNOWN = 0.04
"""A paragraph that nobody proofread is dropped if more of its words than this are unknown."""


def token_stream(books: Sequence[Book], lexicon: Lexicon) -> Array:
    """The books as tokens, end to end."""

    @cache
    def numbered(chunk: str) -> list[int]:
        return [lexicon.token(token) for token in lexicon.tokens_of(chunk)]

    unknown = lexicon.tokens["<word>"]
    streams = []
    for book in books:
        stream = []
        for paragraph in book.text.split("\n"):
            tokens = [token for chunk in paragraph.split() for token in numbered(chunk)]
            if book.is_proofread or tokens.count(unknown) <= MOST_UNKNOWN * len(tokens):
                stream += tokens
        streams.append(np.array(stream, np.uint16))
    return np.concatenate(streams)


def _grammar(lexicon: Lexicon, stream: Array) -> dict[str, Array]:
    counts = np.bincount(stream, minlength=len(lexicon.tokens)) + 0.5
    first_word = len(FIXED_TOKENS) + MOST_TAGS + 1
    class_of = np.array(
        [
            number if number < first_word + OWN_CLASSES else len(FIXED_TOKENS) + lexicon.tag(token)
            for token, number in lexicon.tokens.items()
        ],
        np.uint16,
    )
    return word_trigrams(class_of[stream], first_word + OWN_CLASSES, "classes", least=3) | {
        "grammar.class_of": class_of,
        "grammar.in_class": (counts / np.bincount(class_of, counts)[class_of]).astype(np.float32),
        "hyphenated": hyphenated_pairs(stream, MARK_TOKENS["-"]),
    }


def build_language(lexicon: Lexicon, stream: Array) -> dict[str, Array]:
    ngrams = word_trigrams(stream, len(lexicon.tokens), "ngrams") | _grammar(lexicon, stream)
    # What the lexicon lacks is more like its rare words than its common ones.
    rare = [
        word for word, books in lexicon.counts.books.items() if books < 30 and word[0].isalnum()
    ]
    letters = letter_ngrams(rare, alphabet_of(lexicon.language))
    about = {"letters": letters, LANGUAGE_KEY: np.array(lexicon.language.code)}
    return ngrams | lexicon.pack(ngrams["ngrams.frequency"]) | about
