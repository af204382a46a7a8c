"""What an edition is made of. Offsets count characters of a source's raw text."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from ocr_fix.languages import DEFAULT, language_of
from rules.edition.dates import Date
from rules.edition.faults import Fault, Place

Basis = Literal["text", "witness", "conjecture"]
BASES: tuple[Basis, ...] = ("text", "witness", "conjecture")

KINDS = ("rule", "definition", "example", "advice", "commentary", "cross-reference", "heading")
KINDS_NEEDING_A_FUNCTION = ("rule", "definition", "example")


@dataclass(frozen=True, kw_only=True)
class Work:
    """A book or page that the edition cites. `type` is a CSL type; what is unknown is empty."""

    id: str
    title: str
    short: str
    type: str = "book"
    authors: tuple[str, ...] = ()
    container: str = ""
    volume: str = ""
    publisher: str = ""
    city: str = ""
    year: int | None = None
    """The first, if its date is a range."""
    date: Date | None = None
    """Its date as the editor wrote it, if that is more than a year. See `dated`."""
    url: str = ""
    note: str = ""
    language: str = ""
    """That of its title, if it is not the edition's."""
    place: Place

    @property
    def dated(self) -> str:
        """Its date, for showing."""
        return self.date.written if self.date else str(self.year or "")


@dataclass(frozen=True, kw_only=True)
class Ground:
    """Anything that a rule can rest on: a clause, a witness or a conjecture.

    `text` is the book's own only in a clause. For a witness it is the fact in the editor's words,
    and for a conjecture the editor's reason. `near` is the clause or gap that it bears on.
    """

    id: str
    basis: Basis
    text: str
    works: tuple[str, ...] = ()
    near: str = ""
    formerly: tuple[str, ...] = ()
    """The ids that it had in earlier versions, which still lead to it."""
    printing: str = ""
    """The siglum of the other printing that a witness rests on, if it does."""
    reads: str = ""
    """That printing's own words."""
    place: Place

    @property
    def section(self) -> str:
        return self.id.partition(".")[0]


@dataclass(frozen=True, kw_only=True)
class Clause(Ground):
    """A stretch of a source, one rule long. `text` is its established text."""

    kind: str
    source: str
    start: int
    end: int
    translation: str = ""
    page: str = ""
    page_inferred: bool = False
    notes: tuple[str, ...] = ()
    markdown: bool = False
    """Its notes are Markdown, and not plain text."""
    pending: bool = False
    """It is yet to have its function."""
    draft: bool = False
    """It is as `rulebook import` left it: no editor has read it."""
    settled: tuple[str, ...] = ()
    """The words of a draft that the editor has decided on, each as ``word@offset``."""
    language: str = field(default=DEFAULT, repr=False)
    """Its source's."""

    @property
    def is_normalized(self) -> bool:
        """Whether its language has a pack, to give it a modern spelling."""
        return language_of(self.language).has_pack

    @property
    def needs_translation(self) -> bool:
        """An edition's own words are in English."""
        return language_of(self.language).code != "en"


@dataclass(frozen=True, kw_only=True)
class Furniture:
    """Raw text that is not the author's, such as a running head. `page` is the one it opens."""

    label: str
    raw: str
    start: int
    end: int
    page: str = ""


@dataclass(frozen=True, kw_only=True)
class Gap:
    """Lost text, on one side of a clause."""

    id: str
    note: str
    clause: str
    side: Literal["before", "after"]
    place: Place


@dataclass(frozen=True, kw_only=True)
class Source:
    """One raw file, with everything in it accounted for, in order."""

    id: str
    title: str
    work: str
    credit: str
    sha256: str
    folder: Path
    raw: str = field(repr=False)
    clauses: tuple[Clause, ...] = field(repr=False)
    furniture: tuple[Furniture, ...] = field(repr=False)
    gaps: tuple[Gap, ...] = field(repr=False)
    language: str = DEFAULT
    """Its own, or else the edition's."""


@dataclass(frozen=True, kw_only=True)
class Printing:
    """Another printing of the sources in `bases`. It is among the sources only if it has clauses.

    `text` is its clauses' text, or else its text.txt, or else its raw text.
    """

    id: str
    siglum: str
    bases: tuple[str, ...]
    title: str
    work: str
    credit: str
    sha256: str
    folder: Path
    raw: str = field(repr=False)
    text: str = field(repr=False)
    is_proofread: bool
    place: Place


@dataclass(frozen=True, kw_only=True)
class Option:
    """One way to take a reading, and the id of what it rests on."""

    name: str
    meaning: str
    argument: str
    ground: str
    brings: tuple[str, ...] | None = None
    """The grounds that are in force only under it, if they are not just its own."""


@dataclass(frozen=True, kw_only=True)
class Reading:
    """A choice that the text leaves open. It hangs on the ground `near`."""

    name: str
    section: str
    question: str
    near: str
    options: tuple[Option, ...]
    place: Place

    @property
    def id(self) -> str:
        return f"{self.section}.{self.name}"

    @property
    def default(self) -> Option:
        return self.options[0]


class Choice(NamedTuple):
    """A reading, taken one way. `str` gives ``taking=optional``."""

    reading: Reading
    option: Option

    @property
    def is_adopted(self) -> bool:
        """Whether it is the edition's default."""
        return self.option == self.reading.default

    def __str__(self) -> str:
        return f"{self.reading.name}={self.option.name}"


@dataclass(frozen=True, kw_only=True)
class Section:
    """Everything whose id starts with one name: a game, as a rule."""

    id: str
    title: str
    summary: str = ""
    clauses: tuple[Clause, ...] = field(default=(), repr=False)
    supplements: tuple[Ground, ...] = field(default=(), repr=False)
    """Its witnesses and conjectures."""
    readings: tuple[Reading, ...] = field(default=(), repr=False)


@dataclass(frozen=True, kw_only=True)
class Term:
    """A glossary entry. `forms` are its other spellings in the text, such as the plural."""

    id: str
    term: str
    meaning: str
    forms: tuple[str, ...] = ()
    grounds: tuple[str, ...] = ()
    place: Place


@dataclass(frozen=True, kw_only=True, eq=False)
class Edition:
    """An edition as read from `root / "corpus"`. What could not be read is in `faults`."""

    root: Path
    title: str
    version: str
    editor: str
    provenance: str = field(repr=False)
    language: str = field(repr=False)
    url: str = field(repr=False)
    modules: tuple[str, ...] = field(repr=False)
    watch: tuple[str, ...] = field(repr=False)
    sources: Mapping[str, Source] = field(repr=False)
    sections: Mapping[str, Section] = field(repr=False)
    grounds: Mapping[str, Ground] = field(repr=False)
    works: Mapping[str, Work] = field(repr=False)
    glossary: tuple[Term, ...] = field(repr=False)
    files: tuple[Path, ...] = field(repr=False)
    faults: tuple[Fault, ...] = field(repr=False)
    games: tuple[str, ...] = field(default=(), repr=False)
    """Where each game's class is, as ``functions.put:Put``."""
    words: tuple[str, ...] = field(default=(), repr=False)
    """Words that the editor has taught as right."""
    year: int | None = field(default=None, repr=False)
    """That of this version's publication."""
    printings: Mapping[str, Printing] = field(default_factory=dict, repr=False)
    """By siglum."""
    data: tuple[Path, ...] = field(default=(), repr=False)
    """The data files that edition.toml lists, for the site to publish."""
    stamps: Mapping[str, tuple[int, ...]] = field(default_factory=dict, repr=False)
    """Those of its files when it was read, by which to tell that they have changed."""

    @cached_property
    def renamed(self) -> Mapping[str, str]:
        """The present id for each former one."""
        return {old: ground.id for ground in self.grounds.values() for old in ground.formerly}

    def present_id(self, name: str) -> str:
        """What a ground is called now, given any id that it has had."""
        return name if name in self.grounds else self.renamed.get(name, name)

    @property
    def corpus(self) -> Path:
        return self.root / "corpus"

    @property
    def clauses(self) -> list[Clause]:
        """Every clause, in the order of the sources."""
        return [clause for source in self.sources.values() for clause in source.clauses]

    @property
    def readings(self) -> list[Reading]:
        return [reading for section in self.sections.values() for reading in section.readings]

    def choices_for(self, ground: Ground) -> tuple[Choice, ...]:
        """The options under which a ground is in force; none if it always is.

        Unless an option lists what it brings, that is its own ground, if a witness or a conjecture.
        """
        own = () if ground.basis == "text" else (ground.id,)
        return tuple(
            Choice(reading, option)
            for reading in self.readings
            for option in reading.options
            if (option.ground in own if option.brings is None else ground.id in option.brings)
        )
