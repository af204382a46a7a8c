"""What a language pack holds. A part that it leaves out does nothing.

Patterns are regular expressions, kept as text so that a pack costs nothing to import.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import eq
from pathlib import Path
from typing import NamedTuple

NOTHING = "(?!)"
"""A pattern that never matches."""
Words = frozenset[str]


def listed(words: str) -> Words:
    return frozenset(words.split())


def valued(units: str, tens: str, **others: int) -> dict[str, int]:
    """The number words from 0 up, those from 20 up by tens, and any others."""
    values = {word: value for value, word in enumerate(units.split())}
    return values | {word: 10 * value for value, word in enumerate(tens.split(), 2)} | others


@dataclass(frozen=True, kw_only=True)
class Signs:
    """The little words by which a language is told from others."""

    own: Words = frozenset()
    """Its commonest words that its neighbours lack."""
    shared: Words = frozenset()
    """Common words that they have too."""
    lookalikes: Words = frozenset()
    """Words that are signs of another language, but ordinary in this one."""
    archaic: Words = frozenset()
    """Words of a stage of the language that is too old to correct."""
    early: str = NOTHING
    """The words that only the earliest books in the pack's range spell so, in small letters."""
    elision: str = NOTHING


@dataclass(frozen=True, kw_only=True)
class Vocabulary:
    """The words on which a rule's sense turns, in small letters and without accents."""

    values: Mapping[str, int] = field(default_factory=dict)
    quantities: Words = frozenset()
    """The other words of quantity and order."""
    ordinal: str = NOTHING
    """The ordinals that are not listed."""
    negations: Words = frozenset()
    ampersand: str = "&"
    endings: str = ""
    """The letters that inflection adds to a word."""
    slips: str = "fs un ec li bh it lt"
    """Two words that differ by one such pair of letters are likelier a misreading than a change."""

    @cached_property
    def numbers(self) -> Words:
        return self.quantities.union(self.values)


@dataclass(frozen=True, kw_only=True)
class Typography:
    """The habits of its printers."""

    division: str = "§"
    """What opens a heading that is no running head, such as a chapter's."""
    volume: str = NOTHING
    """The word before a volume's number, at the foot of a page."""
    conjunctions: Words = frozenset()
    """A hyphen before one of these is meant: "two- and three-handed"."""
    words_of_one_letter: str = ""
    never_opens_a_word: str = ""
    elided_capitals: str = ""
    """A drop capital among these may be followed by an apostrophe."""
    stray_space: str = NOTHING
    """A space that no printer set, other than before a comma or a stop, or inside brackets."""
    after_elision: str = " ?['’]"
    """What shows that the speck before it may be an elided word."""
    elided_letters: str = NOTHING
    """What an apostrophe stands for in verse and in speech."""
    usual_marks: str = '()«»"—'
    rare_marks: str = "'[]*°§%_"
    """Beside stops and commas. Any other mark is far likelier to be a misreading."""
    opening_quotes: str = '«“„"'
    closing_quotes: str = '»”"'


class Phrase(NamedTuple):
    """The group ``old`` of the pattern becomes `modern`; if `is_checked`, only to make a word."""

    pattern: str
    modern: str
    is_checked: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Spelling:
    """How its old spelling becomes today's."""

    changes: Sequence[tuple[str, str, int]] = ()
    """A pattern, what it becomes, and a cost: up to 4 for a general change, more for a rare one."""
    phrases: Sequence[Phrase] = ()
    shortest: int = 2
    """A shorter word is never respelt."""
    least_commonness: int = 0
    """From 0 to 9. No word is respelt as a rarer one."""
    titles: str = NOTHING
    """What stands before a person's name."""
    articles: str = NOTHING
    never_joined: str = NOTHING
    """What shows that a compound is not one word."""
    loose_prefix: str = NOTHING
    """A word that was once hyphenated to the next."""
    may_stand_for: Callable[[str, str], bool] = lambda old, modern: True
    """Of two words that differ only in accents, y and i, or doubled letters."""
    unlisted: Callable[[str], str | None] = lambda old: None
    """Today's spelling of a word that the lexicon lacks, if its form shows it."""
    are_alike: Callable[[str, str], bool] = eq
    """Whether two forms may be spellings of one word, though both are current."""
    dearest: int = 14
    """The most that the changes to one word may cost."""
    false_friends: Words = frozenset()
    """Words of today that are far likelier to be the old spelling of another."""
    old_ending: str = ""
    current_endings: Sequence[str] = ()
    """An ending of verbs that is grammar and so stays, and those that the same stem takes today."""
    habits: Mapping[tuple[str, str], float] = field(default_factory=dict)
    """For today's letters and the printer's, how often it has the one for the other."""


@dataclass(frozen=True, kw_only=True)
class Cues:
    """What shows where a rulebook's clauses begin, and of what kind they are."""

    phrases: Mapping[str, str] = field(default_factory=dict)
    """By what they are a sign of, with a comma between. Nothing inside an ``aside`` is a sign."""
    abbreviations: Words = frozenset()
    titles: Words = frozenset()
    """Abbreviations only if they have a capital."""
    may_end: Words = frozenset()
    """Abbreviations that end a sentence if a common word follows, and not if a name does."""
    dependent: Words = frozenset()
    """After a semicolon, these go on with the rule before them."""
    empty_words: Words = frozenset()
    """Too common in a rulebook to name a clause."""
    no_quantities: Words = frozenset()
    longest_run_in: int = 0
    """A paragraph's first sentence of so few words is a term that the next one explains."""
    law: str = NOTHING
    """The word before a law's number."""
    grammar: str = NOTHING
    """What a dictionary puts after its headword."""
    title_opening: str = NOTHING
    frame: Words = frozenset()
    """The words of a heading that are no part of a game's name."""
    contents: str = NOTHING
    """The heading of a table of contents. The rest match folded headings."""
    part: str = NOTHING
    chapter: str = NOTHING
    ordinal: str = NOTHING
    """The words for a part or a chapter, and those that may number one."""
    title_case: bool = False
    small_words: Words = frozenset()
    """Whether the words of a title have capitals, and those that do not."""
    alias: str = NOTHING
    """What stands before a game's other name."""
    lead_in: str = NOTHING
    lead_out: str = NOTHING
    """What stands before and after a game's name in its heading."""
    matter: str = NOTHING
    back_matter: str = NOTHING
    """What opens the heading of front or back matter, and of that which ends the last game."""
    group: str = NOTHING
    """What is found in a heading over several games."""
    subdivision: str = NOTHING
    """What opens a heading that stays within the same game."""
    topics: Words = frozenset()
    """A heading of only these words does so too."""
    advice: str = NOTHING
    examples: str = NOTHING
    """What is found in the heading of a part that holds no rules."""
    playing: str = NOTHING
    """The words that show prose to be about a game."""
    introduction: str = NOTHING
    """What is said in the first lines on a game."""
    game: str = NOTHING
    """What a dictionary calls a game."""


@dataclass(frozen=True, kw_only=True)
class CardNames:
    """In small letters, without accents."""

    ranks: Mapping[str, int] = field(default_factory=dict)
    """The ace is 1 and the king 13."""
    suits: Mapping[str, str] = field(default_factory=dict)
    """For each of S, H, D and C, its names."""
    of: str = NOTHING


@dataclass(frozen=True, kw_only=True)
class Shorthand:
    """The letters and words of its notation."""

    cards: Words = frozenset()
    pieces: Words = frozenset()
    """The initials of the court cards and the ace, and those of the chessmen."""
    units: Words = frozenset()
    """What follows a figure with no space, in a sum of money or an ordinal."""
    links: Words = frozenset()
    """What stands between the two sides of odds, of a move or of a choice."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Language:
    """A language, with its pack if it has one. Each is made once, so it compares by identity."""

    code: str
    name: str
    tesseract: str
    folder: Path | None = None
    """That of its pack, which has the corrector's ``model`` and the modernizer's lexicon."""
    other_codes: Words = frozenset()
    letters: str = ""
    """Its small letters beyond a to z; sixteen at most."""
    signs: Signs = Signs()
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    typography: Typography = Typography()
    spelling: Spelling = field(default_factory=Spelling)
    early_spelling: Spelling | None = None
    """That of a passage which has the signs of an early stage."""
    cues: Cues = field(default_factory=Cues)
    cards: CardNames = field(default_factory=CardNames)
    notation: Shorthand = Shorthand()

    @property
    def has_pack(self) -> bool:
        return self.folder is not None
