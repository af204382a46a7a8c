"""Choose the words of the lexicon, and tie each old spelling to the word that it spells."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np

from ocr_fix.corrector.chunks import canonical_form
from ocr_fix.corrector.model.alphabet import FIXED_TOKENS, MARK_TOKENS, Array, alphabet_of
from ocr_fix.corrector.model.trie import LONGEST_WORD, pack_trie, to_bytes
from ocr_fix.languages import Language
from ocr_fix.training.data import Book
from ocr_fix.training.recipe import DATING, LINGERING, OTHER, recipe_of

MOST_TOKENS, LEAST_COUNT, MOST_TAGS = 50_000, 8, 200
PER_DIGIT = 1.8
"""A dictionary may list the shapes of numbers, as ``00th``. Which digits they have costs this."""

_TOKEN = re.compile(r"\d[^\W_]*|[^\W\d_][^\W_]*'?|[.…,!?;:&'-]")
_PSEUDO_COUNTS = {OTHER: (0.1, 0.005), DATING: (5, 0.003), LINGERING: (3, 0.02)}
"""For an old spelling in old and in later books, against 1 for today's spelling."""


def _spellable(language: Language) -> re.Pattern[str]:
    return re.compile(rf"[{alphabet_of(language).small}0]{{1,{LONGEST_WORD - 1}}}'?|'")


def read_dictionary(language: Language, path: Path | None = None) -> dict[str, str]:
    """The words that the corrector can spell, each with its tag."""
    recipe, spellable = recipe_of(language), _spellable(language)
    entries = recipe.read_dictionary(path or recipe.dictionary)
    return {word: tag for word, tag in entries.items() if spellable.fullmatch(word)}


def _tokenizer(language: Language, dictionary: Container[str]) -> Callable[[str], list[str]]:
    recipe, fixed = recipe_of(language), _fixed_tokens(language)

    @cache
    def tokens_of(chunk: str) -> list[str]:
        """The words and marks of a run between spaces, with their case."""
        tokens = []
        for token in _TOKEN.findall(canonical_form(chunk)):
            small = token.lower()
            if (shape := re.sub(r"\d", "0", token)) != token:
                tokens.append(shape if shape in dictionary else token)
            elif token in MARK_TOKENS:
                tokens.append(fixed[MARK_TOKENS[token]])
            elif token[-1] != "'" or small in dictionary or re.fullmatch(recipe.elided, small):
                tokens.append(token)
            else:
                tokens += filter(None, [token[:-1], "'" * ("'" in dictionary)])
        return [recipe.accented.get(token, token) for token in tokens]

    return tokens_of


def _fixed_tokens(language: Language) -> list[str]:
    return [language.vocabulary.ampersand if token == "&" else token for token in FIXED_TOKENS]


@dataclass
class Counts:
    old: Counter[str] = field(default_factory=Counter)
    new: Counter[str] = field(default_factory=Counter)
    books: Counter[str] = field(default_factory=Counter)
    inside: Counter[str] = field(default_factory=Counter)
    """Words inside a sentence, with their case."""

    def add(self, tokens: list[str], *, is_old: bool) -> None:
        words = Counter(map(str.lower, tokens))
        (self.old if is_old else self.new).update(words)
        self.books.update(words.keys())
        pairs = zip(tokens, tokens[1:], strict=False)  # noqa: RUF007
        self.inside.update(word for last, word in pairs if last not in ".!;")

    def of(self, word: str) -> int:
        return self.old[word] + self.new[word]


def _find_variants(
    counts: Counts, dictionary: dict[str, str], language: Language
) -> dict[str, tuple[str, int]]:
    """For each old or careless spelling, today's spelling and the family."""
    recipe, spellable = recipe_of(language), _spellable(language)

    def is_dated(word: str) -> bool:
        return word not in dictionary or counts.old[word] > 8 * counts.new[word] + 10

    variants = {
        old: (word, family)
        for word, tag in dictionary.items()
        for old, family in recipe.old_forms(word, tag)
        if is_dated(old)
    }
    by_shape = defaultdict(list)
    for word in filter(counts.new.__getitem__, dictionary):
        by_shape[recipe.shape(word)].append(word)
    for word in counts.books:
        if word in variants or counts.of(word) < 2 or len(word) < 3 or not is_dated(word):
            continue
        shapes = [word]
        for old, new in recipe.respellings:
            shapes += [re.sub(old, new, shape) for shape in shapes if re.search(old, shape)]
        found = [modern for shape in shapes for modern in by_shape.get(recipe.shape(shape), ())]
        modern = max(found, key=counts.new.__getitem__, default=word)
        if counts.new[modern] > counts.new[word] and spellable.fullmatch(word):
            variants[word] = modern, recipe.family(word, modern)
    return {word: link for word, link in variants.items() if link[0] not in variants}


class Lexicon:
    """Every word with its token in the language model. Rare words share the token of their tag."""

    def __init__(
        self, books: Iterable[Book], dictionary: dict[str, str], language: Language
    ) -> None:
        self.language, spellable = language, _spellable(language)
        self.tokens_of = _tokenizer(language, dictionary)
        self.counts = counts = Counts()
        for book in books:
            if book.is_proofread:
                tokens = [token for chunk in book.text.split() for token in self.tokens_of(chunk)]
                counts.add(tokens, is_old=recipe_of(language).is_old(book.text))
        self.dictionary = dictionary
        self.variants = _find_variants(counts, dictionary, language)
        attested = {
            word
            for word, spread in counts.books.items()
            if spread >= (2 if len(word) > 4 else 5)
            and "0" not in word
            and spellable.fullmatch(word)
        }
        ampersand = set(filter(spellable.fullmatch, [language.vocabulary.ampersand]))
        self.words = sorted(attested | dictionary.keys() | self.variants.keys() | ampersand)
        self.totals: Counter[str] = Counter()
        for word in self.words:
            self.totals[self.modern(word)] += counts.of(word)
        common = [w for w, n in self.totals.most_common(MOST_TOKENS) if n >= LEAST_COUNT]
        tags = Counter(self._full_tag(word) for word, total in self.totals.items() if total)
        self.tags = {tag: i for i, (tag, _) in enumerate(tags.most_common(MOST_TAGS), 1)}
        classes = [f"<{tag}>" for tag in range(MOST_TAGS + 1)]
        names = dict.fromkeys([*_fixed_tokens(language), *classes, *common])
        self.tokens = {name: number for number, name in enumerate(names)}

    def modern(self, word: str) -> str:
        return self.variants[word][0] if word in self.variants else word

    def _capital_share(self, word: str) -> float:
        capital, small = self.counts.inside[word.capitalize()], self.counts.inside[word]
        return (capital + (0.02 if word in self.dictionary else 0.5)) / (capital + small + 1)

    def _full_tag(self, word: str) -> str:
        return "name" if self._capital_share(word) > 0.7 else self.dictionary.get(word, "")

    def tag(self, word: str) -> int:
        return self.tags.get(self._full_tag(self.modern(word)), 0)

    def token(self, written: str) -> int:
        word = self.modern(written.lower())
        if word in self.tokens:
            return self.tokens[word]
        if word in self.totals:
            return self.tokens[f"<{self.tag(word)}>"]
        kind = "<number>" if word[0].isdigit() else "<name>" if written[0].isupper() else "<word>"
        return self.tokens[kind]

    def _shares(self) -> Array:
        """Of all the spellings of a word, the share of each, in old books and in later ones."""
        counts = np.array([(self.counts.old[w], self.counts.new[w]) for w in self.words], float)
        counts += [
            _PSEUDO_COUNTS[self.variants[w][1]] if w in self.variants else (1, 1)
            for w in self.words
        ]
        _, group = np.unique([self.modern(word) for word in self.words], return_inverse=True)
        totals = np.stack([np.bincount(group, column) for column in counts.T], axis=1)
        shares: Array = counts / totals[group]
        return shares

    def pack(self, token_cost: Array) -> dict[str, Array]:
        words, shares = self.words, self._shares()
        token = np.array([self.token(word) for word in words])
        weight = np.array([self.totals[self.modern(word)] + 0.08 for word in words])
        is_modern = np.array([word not in self.variants for word in words])
        in_token = -np.log(weight / np.bincount(token, weight * is_modern)[token])
        in_token += PER_DIGIT * np.array([word.count("0") for word in words])
        families = {modern: family for modern, family in self.variants.values() if family}
        capital = np.array([self._capital_share(word) for word in words])
        columns = {
            "token": token.astype(np.uint16),
            "in_token": to_bytes(in_token),
            "in_old": to_bytes(-np.log(shares[:, 0])),
            "in_new": to_bytes(-np.log(shares[:, 1])),
            "family": np.array(
                [self.variants[w][1] if w in self.variants else families.get(w, 0) for w in words],
                np.uint8,
            ),
            "capital": np.rint(capital * 50).astype(np.uint8),
            "tag": np.array([self.tag(word) for word in words], np.uint8),
            "standing": np.array(
                [3 if w in self.dictionary else 2 if w in self.variants else 1 for w in words],
                np.uint8,
            ),
        }
        costs = token_cost[token] + in_token - np.log(shares.max(axis=1))
        trie, order = pack_trie(words, costs, alphabet_of(self.language))
        return {f"trie.{name}": array for name, array in trie.items()} | {
            f"words.{name}": column[order] for name, column in columns.items()
        }
