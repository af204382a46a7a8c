"""An edition, with what the pages work out from it. Each part is computed once, when asked for."""

import inspect
import re
from bisect import bisect
from collections.abc import Iterator, Mapping, Sized
from dataclasses import replace
from functools import cached_property
from heapq import merge
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ocr_fix.corrector import fingerprint as corrector_fingerprint
from ocr_fix.folding import fold
from ocr_fix.languages import packs
from rules.apparatus.segments import Segment, apparatus
from rules.edition import (
    Choice,
    Clause,
    Edition,
    Fault,
    Furniture,
    Gap,
    Ground,
    Reading,
    Rule,
    Section,
    Source,
    Term,
    links_of,
)
from rules.edition.collation.clause_variants import collations_of
from rules.edition.collation.rule_variants import Bearing, bearings
from rules.edition.facsimile.all_pages import Plate
from rules.edition.facsimile.store import FOLDER
from rules.edition.helpers import Helper, helpers_of
from rules.edition.inline_marks import hosts_of_notes
from rules.edition.load import PACKAGE
from rules.edition.model import NOTE_MARK
from rules.edition.publication import published
from rules.edition.remembering import recalled
from rules.site.content import page_parts
from rules.site.content.digests import digest, files_under, modernizing_files
from rules.site.content.imported_modules import imported_files
from rules.site.content.page_images import Book, illustrated
from rules.site.content.page_parts import Part
from rules.site.content.paragraphs import paragraphs_of_section
from rules.site.content.wording import layout_of

if TYPE_CHECKING:
    from rules.table import GameKind
    from rules.table.referee import Coverage

_CLAUSES = "clauses.toml"

Row = Ground | Gap | Reading | Furniture | Plate
"""What stands on a section's page. Furniture there is a page break between two clauses."""
_Block = list[Clause] | Furniture


def _start(block: _Block | Plate) -> int:
    return block[0].start if isinstance(block, list) else block.start


class BookFile(NamedTuple):
    """The whole edition as "pdf" or "epub"; or, for a `game`, its booklet."""

    format: str
    game: str | None
    content: bytes

    @property
    def path(self) -> str:
        return f"downloads/{f'booklet-{self.game}' if self.game else 'edition'}.{self.format}"


class SiteData:
    """What pages are made from."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition = published(edition)
        self.links = links_of(edition)
        self._apparatus: dict[str, dict[str, list[Segment]]] = {}
        self.books: list[BookFile] = []
        """Those that the site offers for download."""
        self.is_preview = False
        """A preview has no downloads, which take longer to make than a changed page does."""
        self.collations = collations_of(edition)
        self.printings = {printing.id: printing for printing in edition.printings.values()}
        self.rules: dict[str, list[Rule]] = {}
        """The rule functions of each section."""
        for rule in self.links.rules:
            self.rules.setdefault(rule.section, []).append(rule)

    def segments(self, clause: Clause) -> list[Segment]:
        if clause.source not in self._apparatus:
            source = self.edition.sources[clause.source]
            self._apparatus[source.id] = apparatus(self.edition, source)
        return self._apparatus[clause.source][clause.id]

    def corrections(self, clause: Clause) -> list[Segment]:
        """The changes to a clause's words and stops, as opposed to its spacing."""
        return [s for s in self.segments(clause) if s.by and not s.is_spacing]

    @cached_property
    def illustrated(self) -> dict[str, Book]:
        return illustrated(self.edition)

    def functions(self, ground: Ground) -> list[Rule]:
        return self.links.by_ground.get(ground.id, [])

    def bearings(self, clause: Clause) -> list[Bearing]:
        return list(bearings(self.edition, clause))

    def home(self, rule: Rule) -> str:
        """The ground beside which a function is shown open: its first clause, if it has one."""
        grounds = self.edition.grounds
        clauses = (name for name in rule.grounds if isinstance(grounds.get(name), Clause))
        return next(clauses, rule.grounds[0])

    def helpers(self, section_id: str, part: Part | None = None) -> list[Helper]:
        """Those that a section's functions are the first to use. They go with its last part."""
        is_last = not part or part == self.parts("section", section_id)[-1]
        return self._helpers[section_id] if is_last else []

    @cached_property
    def _helpers(self) -> dict[str, list[Helper]]:
        by_section: dict[str, list[Helper]] = {name: [] for name in self.edition.sections}
        for helper, rules in helpers_of(self.edition).users.items():
            by_section.setdefault(rules[0].section, []).append(helper)
        return by_section

    def used_by(self, user: Rule | Helper) -> list[Helper]:
        helpers = helpers_of(self.edition)
        if isinstance(user, Helper):
            return [helpers.by_path[path] for path in user.uses]
        return helpers.named_by(user)

    def users_of(self, helper: Helper) -> list[Rule]:
        """The rule functions that it decides, at first hand or through another helper."""
        return helpers_of(self.edition).users[helper]

    def parts(self, kind: str, name: str) -> list[Part]:
        """Those of a "section", a "text" or a "source". Most have only one."""
        cuts: Mapping[str, Sized]
        match kind:
            case "section":
                cuts = self._section_parts
            case "text":
                cuts = self._text_parts
            case _:
                cuts = self._source_parts
        return [Part(kind, name, number + 1) for number in range(len(cuts[name]))]

    @cached_property
    def _section_parts(self) -> dict[str, list[list[Row]]]:
        def size_of(row: Row) -> int:
            text = page_parts.size_of_text(row) if isinstance(row, Clause) else 0
            functions = self.functions(row) if isinstance(row, Ground) else ()
            return page_parts.ROW + text + page_parts.FUNCTION * len(functions)

        return {x: page_parts.cut(self._all_rows(x), size_of) for x in self.edition.sections}

    @cached_property
    def _source_parts(self) -> dict[str, list[list[Clause]]]:
        sources = self.edition.sources.values()
        return {x.id: page_parts.cut(x.clauses, page_parts.size_of_sentence) for x in sources}

    @cached_property
    def _text_parts(self) -> dict[str, list[list[list[Clause]]]]:
        def size_of(paragraph: list[Clause]) -> int:
            return sum(map(page_parts.size_of_sentence, paragraph))

        names = self.edition.sections
        return {x: page_parts.cut(paragraphs_of_section(self, x), size_of) for x in names}

    def text(self, section_id: str, part: Part | None = None) -> list[list[Clause]]:
        """The paragraphs of a section's reading text, or of one part of it."""
        parts = self._text_parts[section_id]
        return parts[part.number - 1] if part else [x for one in parts for x in one]

    def source(self, name: str, part: Part | None = None) -> Source:
        """The whole, or one part. The furniture at its end goes with its last part."""
        source, parts = self.edition.sources[name], self._source_parts[name]
        if not part:
            return source
        furniture = source.furniture if part.number == len(parts) else ()
        return replace(source, clauses=tuple(parts[part.number - 1]), furniture=furniture)

    def rows(self, section_id: str, part: Part | None = None) -> list[Row]:
        """A section in the book's order, with each supplement and reading after its place."""
        if part:
            return self._section_parts[section_id][part.number - 1]
        return self._all_rows(section_id)

    def _all_rows(self, section_id: str) -> list[Row]:
        section = self.edition.sections[section_id]
        near: dict[str, list[Ground]] = {}
        for ground in section.supplements:
            near.setdefault(ground.near, []).append(ground)
        rows: list[Row] = []
        placed: set[str] = set()

        def place(item: Ground | Gap) -> None:
            if item.id not in placed:
                placed.add(item.id)
                rows.append(item)
                for supplement in near.get(item.id, ()):
                    place(supplement)
                rows.extend(self.readings.get(item.id, ()))

        called: dict[str, list[Clause]] = {}
        for clause in section.clauses:
            called.setdefault((self.host_nearby(clause) or clause).id, []).append(clause)
        for clause in (clause for clauses in called.values() for clause in clauses):
            breaks = [x for x in self.furniture_before[clause.id] if x.page and clause.id in called]
            rows += sorted([*breaks, *self._plates.get((clause.id, "before"), ())], key=_start)
            for gap in self.gaps(clause, "before"):
                place(gap)
            place(clause)
            for gap in self.gaps(clause, "after"):
                place(gap)
            rows += self._plates.get((clause.id, "after"), ())
        for ground in section.supplements:
            place(ground)
        return rows

    @cached_property
    def _plates(self) -> dict[tuple[str, str], list[Plate]]:
        """By clause and side. One between two sections may be either's, so both show it."""
        plates: dict[tuple[str, str], list[Plate]] = {}
        for plate in (plate for book in self.illustrated.values() for plate in book.plates):
            previous, following = plate.previous, plate.following
            if following:
                plates.setdefault((following.id, "before"), []).append(plate)
            if previous and not (following and following.section == previous.section):
                plates.setdefault((previous.id, "after"), []).append(plate)
        return plates

    def with_plates(self, source: Source, blocks: list[_Block]) -> list[_Block | Plate]:
        """The paragraphs and furniture of a source, or of a part, with its plates among them."""
        book, own = self.illustrated.get(source.id), {clause.id for clause in source.clauses}
        plates = [
            plate
            for plate in (book.plates if book else ())
            if (near := plate.following or plate.previous) and near.id in own
        ]
        starts = [plate.start for plate in plates]
        parted: list[_Block] = []
        for block in blocks:  # a paragraph may run on past a plate
            if isinstance(block, list):
                parted += (
                    list(run) for _, run in groupby(block, lambda x: bisect(starts, x.start))
                )
            else:
                parted.append(block)
        return list(merge(parted, plates, key=_start))

    def host_nearby(self, note: Clause) -> Clause | None:
        """The clause that calls a note, if that is in the running text of the same section."""
        host = self.hosts_of_notes.get(note.id)
        is_near = host and host.section == note.section and host.id not in self.hosts_of_notes
        return host if is_near else None

    @cached_property
    def hosts_of_notes(self) -> dict[str, Clause]:
        sources = self.edition.sources.values()
        return {note: host for one in sources for note, host in hosts_of_notes(one).items()}

    @cached_property
    def shelf(self) -> list[Section]:
        """The sections that are games: first those that an editor has worked on."""
        games = (section for section in self.edition.sections.values() if section.is_game)
        return sorted(games, key=lambda one: one.is_draft and one.id not in self.rules)

    def choices_behind(self, statement: str) -> list[Choice]:
        """The readings that a `why` role rests on: those after its id, or else its ground's."""
        ground, *named = statement.split()
        if named:
            return [Choice(r, r.default) for r in self.edition.readings if r.id in named]
        return list(self.edition.choices_for(self.edition.grounds[ground])[:1])

    def gaps(self, clause: Clause, side: str) -> list[Gap]:
        return self._gaps.get((clause.id, side), [])

    @cached_property
    def _gaps(self) -> dict[tuple[str, str], list[Gap]]:
        gaps: dict[tuple[str, str], list[Gap]] = {}
        for source in self.edition.sources.values():
            for gap in source.gaps:
                gaps.setdefault((gap.clause, gap.side), []).append(gap)
        return gaps

    @cached_property
    def readings(self) -> dict[str, list[Reading]]:
        """The readings that hang on each ground."""
        readings: dict[str, list[Reading]] = {}
        for section in self.edition.sections.values():
            for reading in section.readings:
                readings.setdefault(reading.near, []).append(reading)
        return readings

    @cached_property
    def furniture_before(self) -> dict[str, list[Furniture]]:
        """The furniture between each clause and the one before it."""
        before: dict[str, list[Furniture]] = {}
        for source in self.edition.sources.values():
            waiting, done = list(reversed(source.furniture)), 0
            for clause in source.clauses:
                before[clause.id] = []
                while waiting and waiting[-1].start < clause.start:
                    if (piece := waiting.pop()).start >= done and piece.label != NOTE_MARK:
                        before[clause.id].append(piece)
                done = max(done, clause.end)
        return before

    def terms_in(self, text: str) -> Iterator[tuple[int, int, Term]]:
        """Where each term of the glossary first stands in a text."""
        seen = set()
        for found in self._term_pattern.finditer(text):
            term = self._terms.get(found[0].lower())
            if term and term.id not in seen:
                seen.add(term.id)
                yield found.start(), found.end(), term

    def term_called(self, word: str) -> Term | None:
        return self._terms.get(word.lower()) or next(
            (term for term in self.edition.glossary if term.id == word), None
        )

    @cached_property
    def _terms(self) -> dict[str, Term]:
        glossary = self.edition.glossary
        return {form.lower(): term for term in glossary for form in (*term.forms, term.term)}

    @cached_property
    def _term_pattern(self) -> re.Pattern[str]:
        forms = sorted(filter(None, self._terms), key=len, reverse=True)
        return re.compile(rf"(?<![\w-])(?:{'|'.join(map(re.escape, forms))})(?![\w-])", re.I)

    @cached_property
    def glossary(self) -> list[Term]:
        return sorted(self.edition.glossary, key=lambda term: fold(term.term))

    @cached_property
    def games(self) -> "dict[str, GameKind]":
        """The games that can be played at a table, in the order of their sections."""
        if not self.edition.games or self.links.faults:
            return {}
        from rules.table.catalog import games_of

        games = games_of(self.edition)
        withheld = (
            self.edition.whole or self.edition
        ).sections.keys() - self.edition.sections.keys()
        return {
            x: games[x] for x in [*self.edition.sections, *games] if x in games.keys() - withheld
        }

    def title_of(self, game: str) -> str:
        section = self.edition.sections.get(game)
        return section.title if section else self.games[game].title

    @cached_property
    def style_files(self) -> dict[str, list[Path]]:
        """The style sheets that lie beside each game's look and its bases."""
        from rules.table import Look

        found = {}
        for name, game in self.games.items():
            looks = [kind for kind in reversed(game.rules.look.__mro__) if issubclass(kind, Look)]
            files = dict.fromkeys(Path(inspect.getfile(k)).with_suffix(".css") for k in looks)
            found[name] = [file for file in files if file.is_file()]
        return found

    @cached_property
    def style_sheets(self) -> dict[str, str]:
        """Each game's, confined to that game's tables."""
        sheets = {}
        for name, files in self.style_files.items():
            if texts := [file.read_text("utf-8-sig", "replace") for file in files]:
                sheets[name] = "\n".join([f".rb-felt.rb-game-{name} {{", *texts, "}\n"])
        return sheets

    @cached_property
    def coverage(self) -> "Coverage | None":
        if not self.edition.games:
            return None
        from rules.table.referee.coverage import coverage_in, play_every_game

        play = recalled(("play", self.frame), lambda: play_every_game(self.edition))
        return coverage_in(self.edition, play)

    def faults_in_play(self) -> list[Fault]:
        """A game that fails, or a function that none calls. `rulebook check` looks for more."""
        from rules.table.referee import game_faults

        try:
            return self.coverage.faults if self.coverage else []
        except Exception:
            if faults := game_faults(self.edition):
                return faults
            raise

    def figure(self, reading: Reading) -> str | None:
        """What a reading changes in play, where that has been measured."""
        if reading.section not in self.games:
            return None
        from rules.study.findings import reading_figure

        return reading_figure(reading.section, reading.name, edition=self.edition)

    @cached_property
    def fingerprint(self) -> str:
        """A digest of everything, other than the pages' own text, that a page can show."""
        return self.frame + digest(x for x in self.edition.files if x.name == _CLAUSES)

    @cached_property
    def frame(self) -> str:
        """The same, less the wording of the clauses. If it changes, any page may."""
        files = [
            *(path for path in self.edition.files if path.name != _CLAUSES),
            *(p for s in self.edition.sources.values() for p in files_under(s.folder / FOLDER)),
            *self.edition.data,
            *(x.file for clause in self.edition.clauses for x in clause.figures if x.file),
            *imported_files(self.edition),
            *(file for files in self.style_files.values() for file in files),
            *files_under(PACKAGE, skip="bundled"),
            *modernizing_files(),
            self.edition.root / "docs" / "findings" / "figures.json",
        ]
        correctors = "".join(corrector_fingerprint(pack.code) for pack in packs())
        return digest(files) + layout_of(self.edition) + correctors
