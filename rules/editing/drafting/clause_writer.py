"""Make each clause of a draft, with its text, its kind and its remarks."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field

from ocr_fix.blocks import GAP, Block, Picture
from ocr_fix.edits import Doubt, Edit, Offsets, apply_edits
from ocr_fix.shape.headings import HEADWORD
from ocr_fix.shape.openings import Openings, law_numbers
from ocr_fix.stretches import Bounds, blanked, trimmed
from rules.editing.drafting.clause_kinds import Reader
from rules.editing.drafting.corrected_text import Corrected
from rules.editing.drafting.cuts import PROSE, Cut, find_cuts
from rules.editing.drafting.laid_out import laid_out
from rules.editing.drafting.outline import Part, Place
from rules.editing.drafting.pages import LOST, Pages

LEAST_DOUBT = 0.15
"""A word that is less likely to be wrong gets no comment."""
_LONGEST_GLOSS = 9
"""So few words after a headword only say what it is."""
_SHOWN_SIGNS = ("obligation", "quantity", "term")


@dataclass(kw_only=True)
class DraftClause:
    """`scanned` is its raw text less furniture. `remarks` are what the editor should look at."""

    id: str
    kind: str
    start: int
    end: int
    scanned: str
    text: str
    page: str
    page_inferred: bool
    remarks: list[str]
    inset: bool = False
    level: int = 0
    opens: Part | None = None
    pictures: list[tuple[int, Picture]] = field(default_factory=list)
    """Each with its place in the raw text."""
    figures: list[str] = field(default_factory=list)
    """As they are stored."""


@dataclass
class Made:
    """A clause that is yet to have its id. A note has the `key` of its marks."""

    clause: DraftClause
    part: Part
    keywords: list[str]
    key: str = ""


class ClauseWriter:
    def __init__(
        self, raw: str, edits: Sequence[Edit], pages: Pages, reader: Reader, doubts: Sequence[Doubt]
    ) -> None:
        self._pages, self._reader, self._doubted = pages, reader, _doubted(raw, edits, doubts)
        self.corrected = Corrected(raw, edits, pages.furniture)
        self._body = blanked(raw, pages.furniture)
        self.warnings: list[tuple[int, str]] = []

    def _within(self, block: Block) -> Bounds:
        return Bounds(self.corrected.offset(block.start), self.corrected.offset(block.end))

    def text_of(self, block: Block) -> str:
        return self.corrected.text[slice(*self._within(block))]

    def running(self, blocks: list[Block], places: list[Place], insets: list[Block]) -> list[Made]:
        text = blanked(self.corrected.text, map(self._within, insets))
        body, corrected = blanked(self._body, insets), self.corrected
        gaps = [corrected.offset(x.end) for x in self._pages.furniture if x.label == LOST]
        cuts = find_cuts(corrected, text, body, blocks, gaps, self._reader)
        laws, made = _Laws(cuts, blocks, self._reader.openings), []
        ends = [(cut.at, cut.raw_at) for cut in cuts[1:]] + [(len(text), len(body))]
        for index, (cut, (end, raw_end)) in enumerate(zip(cuts, ends, strict=False)):
            block, place = blocks[cut.block], places[cut.block]
            bounds, words = trimmed(body, cut.raw_at, raw_end), Bounds(cut.at, end)
            if block.kind not in PROSE:
                made.append(self._whole(block, place, body, bounds, text, words))
                continue
            signs = self._reader.signs(cut.words)
            kind, label, amiss = laws.place(index, place.part)
            amiss += [f"« {scrap} » stands apart, and may be out of place" for scrap in cut.scraps]
            if not place.part.is_game:
                kind, amiss = "commentary", []
            elif kind != "heading" and signs.kind in ("rule", "definition"):
                kind = place.kind or kind
            clause = self._clause(kind or signs.kind, body, bounds, words, amiss)
            clause.text = " ".join(text[slice(*words)].split())
            seen = [f"{s}: {', '.join(signs.found[s])}" for s in _SHOWN_SIGNS if s in signs.found]
            is_shown = seen and kind != "heading" and place.part.is_game
            clause.remarks += ["; ".join(seen)] * bool(is_shown)
            made.append(Made(clause, place.part, [label] if label else signs.keywords))
        for one, cut in zip(made, cuts, strict=True):
            if one.clause.level > 1:
                one.keywords = self._reader.signs(cut.words).keywords or one.keywords
        return made

    def inset(self, block: Block, part: Part) -> Made:
        bounds, words = trimmed(self._body, block.start, block.end), self._within(block)
        made = self._whole(block, Place(part), self._body, bounds, self.corrected.text, words)
        made.clause.inset = True
        return made

    def _whole(
        self, block: Block, place: Place, body: str, bounds: Bounds, text: str, words: Bounds
    ) -> Made:
        """A block that is one clause."""
        kind = "table" if block.kind == "contents" else block.kind
        clause = self._clause(kind, body, bounds, words, [])
        clause.text = laid_out(block, text, words, self.corrected.offset)
        clause.level = place.level
        return Made(clause, place.part, [block.kind], block.key)

    def _clause(
        self, kind: str, body: str, bounds: Bounds, words: Bounds, amiss: list[str]
    ) -> DraftClause:
        (start, end), scanned = bounds, body[slice(*bounds)]
        amiss += [f"{GAP} stands for something that could not be read"] * (GAP in scanned)
        self.warnings += [(start, message) for message in amiss]
        first, last = (bisect_left(self._doubted, (at,)) for at in bounds)
        remarks = [f"Warning: {message}" for message in amiss]
        remarks += [said for *_, said in sorted(self._doubted[first:last], key=lambda x: -x[1])]
        remarks += [
            f"Check: « {edit.after} » was scanned as « {edit.before} »"
            for edit in self.corrected.edits_in(*words)
            if edit.flags and edit.kind == "word"
        ]
        page, inferred = self._pages.of(start, end)
        return DraftClause(
            id="",
            kind=kind,
            start=start,
            end=end,
            scanned=scanned,
            text="",
            page=page,
            page_inferred=inferred,
            remarks=remarks,
        )


def _doubted(
    raw: str, edits: Sequence[Edit], doubts: Sequence[Doubt]
) -> list[tuple[int, float, str]]:
    """For each doubt worth a comment: its place in the raw text, its chance, and the comment."""
    text, offsets, found = apply_edits(raw, edits), Offsets(edits), []
    for doubt in doubts:
        if doubt.chance >= LEAST_DOUBT:
            word = " ".join(text[doubt.start : doubt.end].split())
            others = " or ".join(f"« {reading} »" for reading in doubt.readings)
            remark = f"Doubt ({doubt.chance:.0%}): « {word} »" + f" may be {others}" * bool(others)
            found.append((offsets.before(doubt.start, doubt.end)[0], doubt.chance, remark))
    return sorted(found)


class _Laws:
    """Follows the numbered laws, clause by clause."""

    def __init__(self, cuts: list[Cut], blocks: list[Block], openings: Openings) -> None:
        self._cuts, self._blocks, self._number = cuts, blocks, openings.law_number.match
        self._texts = [cut.words.text for cut in cuts]
        self._law = 0
        self._part: Part | None = None

    def place(self, index: int, part: Part) -> tuple[str, str, list[str]]:
        """The kind and the name that a clause has from its place, if any, and what is amiss."""
        if part is not self._part:
            self._part, self._law = part, 0
        text, clause = self._texts[index], self._cuts[index].words
        if number := self._number(text):
            amiss = self._count_law(number[1])
            return "rule", f"law-{self._law}", amiss
        first_law = self._number("".join(self._texts[index + 1 : index + 2]))
        heads_laws = first_law and next(law_numbers(first_law[1])) == 1
        if clause.start == 0 and heads_laws and len(clause) < min(13, len(clause.doc)):
            return "heading", "", []
        before = self._texts[index - 1] if index else ""
        above = self._blocks[self._cuts[index - 1].block] if index else None
        if above and above.key == HEADWORD and len(clause) < _LONGEST_GLOSS:
            return "commentary", "", []
        is_led_to = above and (above.kind in ("table", "figure") or above.key)
        if (
            clause.start == 0
            and text[0].islower()
            and not (is_led_to or before.endswith((*";:,—",)))
        ):
            opening = " ".join(text.split()[:4])
            return "", "", [f"« {opening}… » starts in mid-sentence; text may be lost before it"]
        return "", "", []

    def _count_law(self, written: str) -> list[str]:
        before, meant = self._law, list(law_numbers(written))
        self._law = before + 1 if before + 1 in meant else meant[0]
        if self._law in (1, before + 1):
            return []
        if before:
            return [f"the laws jump from {before} to {self._law}"]
        return [f"the laws start at {self._law}"]
