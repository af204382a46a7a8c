"""What an edition is made of. Offsets count characters of a source's raw text."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from ocr_fix.blocks import Span, SpanKind
from ocr_fix.languages import DEFAULT, language_of
from ocr_fix.stretches import Bounds, Stretch, blanked
from ocr_fix.typed_marks import typed_emphasis
from rules.edition.book_examples import BookExample
from rules.edition.dates import Date
from rules.edition.faults import Fault, Place
from rules.edition.figures import Figure
from rules.edition.table_text import cells_in

Basis = Literal["text", "witness", "conjecture"]
BASES: tuple[Basis, ...] = ("text", "witness", "conjecture")

KINDS_NEEDING_A_FUNCTION = ("rule", "definition", "example")
KINDS = (
    *KINDS_NEEDING_A_FUNCTION,
    *("advice", "commentary", "cross-reference", "heading", "table", "note", "figure"),
)
WRAPPER, FIGURE, NOTE_MARK = "wrapper", "figure", "note mark"
"""The labels of a distributor's notice, of ``[Illustration]``, and of what calls a note."""
INSET = "inset"
UNCLEAR: SpanKind = "unclear"
PLAIN: SpanKind = "plain"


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
    inset: bool = False
    """It is printed in the midst of the running text, which goes on around it."""
    sign: str = ""
    """The sign that calls a note, if the scan has misread it or lost it."""
    called_at: int | None = None
    """Where in the raw text that sign belongs, if the scan has lost it."""
    level: int = 0
    """How deep a heading lies in its section, whose own heading is at 1."""
    title: str = ""
    no_game: bool = False
    """The title of the section that it opens, and whether that is anything but a game."""
    figures: tuple[Figure, ...] = ()

    @property
    def cells(self) -> list[list[Bounds]]:
        """Where a table's cells are in its text, which has a line for each row."""
        return cells_in(self.text) if self.kind == "table" else []

    @property
    def rows(self) -> list[list[str]]:
        return [[self.text[start:end] for start, end in row] for row in self.cells]

    @property
    def is_diagram(self) -> bool:
        """Whether it is a figure drawn in type, whose lines and spaces matter."""
        return self.kind == "figure" and "\n" in self.text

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
    note: str = ""
    """If it is the mark of a note, that clause's id."""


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
    emphasis: tuple[Span, ...] = field(default=(), repr=False)
    """Other than what is typed in the raw text. The unclear words are among these."""
    withheld: tuple[Bounds, ...] = field(default=(), repr=False)
    whole: "Source | None" = field(default=None, repr=False)
    """If this is only what is published: the spans that are blank, and the source itself."""

    @cached_property
    def running(self) -> tuple[Clause, ...]:
        """The clauses that are not inset. No two of these overlap."""
        return tuple(clause for clause in self.clauses if not clause.inset)

    @cached_property
    def insets(self) -> list[Furniture]:
        """The others, as the running text meets them."""
        spans = ((one.start, one.end) for one in self.clauses if one.inset)
        return [Furniture(label=INSET, raw=self.raw[a:b], start=a, end=b) for a, b in spans]

    @cached_property
    def signs(self) -> Mapping[str, str]:
        """By the id of its note, each sign that the editor has given."""
        return {clause.id: clause.sign for clause in self.clauses if clause.sign}

    @cached_property
    def lost_marks(self) -> list[Furniture]:
        """The marks of notes that the raw text lacks, in order. They take up none of it."""
        notes = {x.called_at: x.id for x in reversed(self.clauses) if x.called_at is not None}
        return [
            Furniture(label=NOTE_MARK, raw="", start=at, end=at, note=notes[at])
            for at in sorted(notes)
        ]

    def apart_in(self, start: int, end: int) -> tuple[Furniture, ...]:
        """What interrupts a stretch of the raw text: furniture, and any inset with its own."""
        pieces = self.furniture[_starting(self.furniture, start, end)]
        insets = [x for x in self.insets[_starting(self.insets, start, end)] if x.end <= end]
        if not insets or (insets[0].start == start and insets[0].end == end):
            return pieces
        outside = (x for x in pieces if not any(y.start <= x.start < y.end for y in insets))
        return tuple(sorted([*outside, *insets], key=lambda piece: piece.start))

    def body(self, start: int, end: int) -> str:
        """A stretch of the raw text, with spaces in place of what interrupts it."""
        pieces = self.apart_in(start, end)
        inside = (replace(x, start=x.start - start, end=min(x.end, end) - start) for x in pieces)
        return blanked(self.raw[start:end], inside)

    def emphasis_in(self, start: int, end: int) -> list[Span]:
        """The `key` of each is the sign that is typed around it, or else one that no text has."""
        spans, longest = self._all_emphasis
        return [x for x in spans[_starting(spans, start - longest, end)] if x.end > start]

    @cached_property
    def _all_emphasis(self) -> tuple[list[Span], int]:
        raw = (self.whole or self).raw
        typed = (span._replace(key=raw[span.end]) for span in typed_emphasis(raw))
        plain = [span for span in self.emphasis if span.kind == PLAIN]
        spans = [part for span in typed for part in span.less(plain)]
        spans += [span._replace(key="\0") for span in self.emphasis if span.kind != PLAIN]
        spans.sort(key=lambda span: span.start)
        return spans, max((span.end - span.start for span in spans), default=0)


def _starting(pieces: Sequence[Stretch], start: int, end: int) -> slice:
    return slice(*(bisect_left(pieces, at, key=lambda piece: piece.start) for at in (start, end)))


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
    examples: tuple[BookExample, ...] = field(default=(), repr=False)

    @property
    def is_game(self) -> bool:
        """Front matter, an index and prose on other subjects are not."""
        return not any(clause.no_game for clause in self.clauses)

    @property
    def is_draft(self) -> bool:
        """Whether no editor has read any of it."""
        return bool(self.clauses) and all(clause.draft for clause in self.clauses)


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
    publish: tuple[str, ...] | None = field(default=None, repr=False)
    """The sections that go out, if not all do."""
    whole: "Edition | None" = field(default=None, repr=False)
    """If this is only what goes out, the edition itself."""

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

    @property
    def examples(self) -> list[BookExample]:
        """What the book's own examples assert."""
        return [example for section in self.sections.values() for example in section.examples]

    @cached_property
    def examples_by_clause(self) -> Mapping[str, list[BookExample]]:
        found: dict[str, list[BookExample]] = {}
        for example in self.examples:
            found.setdefault(self.present_id(example.clause), []).append(example)
        return found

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
