"""Build what the model knows of French from the clean books."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ocr_fix.corrector.alphabet import Array
from ocr_fix.training.data import Book
from ocr_fix.training.lexicon import Lexicon, tokens_of
from ocr_fix.training.ngrams import letter_ngrams, word_trigrams

MOST_UNKNOWN = 0.04
"""A paragraph that nobody proofread is dropped if more of its words than this are unknown."""


def token_stream(books: Sequence[Book], lexicon: Lexicon) -> Array:
    """The books as tokens, end to end."""

    @cache
    def numbered(chunk: str) -> list[int]:
        return [lexicon.token(token) for token in tokens_of(chunk)]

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


def build_language(lexicon: Lexicon, stream: Array) -> dict[str, Array]:
    ngrams = word_trigrams(stream, len(lexicon.tokens))
    # What the lexicon lacks is more like its rare words than its common ones.
    rare = [word for word, books in lexicon.counts.books.items() if books < 30 and word[0].isalnum()]
    return ngrams | lexicon.pack(ngrams["ngrams.frequency"]) | {"letters": letter_ngrams(rare)}
