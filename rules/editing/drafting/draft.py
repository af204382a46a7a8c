"""Cut a source into drafted clauses, and say where the text looks broken."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from spacy.tokens import Span

from ocr_fix.edits import Doubt, Edit, Offsets, apply_edits, blanked
from ocr_fix.formats.document import GAP
from rules.editing.drafting import laws
from rules.editing.drafting.clause_kinds import Reader
from rules.editing.drafting.corrected_text import Corrected
from rules.editing.drafting.ids import Ids, section_name
from rules.editing.drafting.pages import LOST, Pages
from rules.editing.drafting.paragraphs import Layout, is_in_capitals, law_numbers
from rules.edition.model import Furniture
from rules.edition.spans import squeeze

LEAST_DOUBT = 0.15
"""A word that is less likely to be wrong gets no comment."""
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


class DraftGap(NamedTuple):
    """Text that the source marks as lost, on one side of a clause."""

    id: str
    note: str
    clause: str
    side: str


@dataclass
class Draft:
    """`warnings` pairs lines of the raw text with what is amiss there."""

    raw: str
    furniture: list[Furniture]
    clauses: list[DraftClause] = field(default_factory=list)
    warnings: list[tuple[int, str]] = field(default_factory=list)
    gaps: list[DraftGap] = field(default_factory=list)


class _Cut(NamedTuple):
    """A clause as spaCy has it, and where it starts in the corrected text and in the raw."""

    words: Span
    at: int
    raw_at: int
    scraps: tuple[str, ...] = ()
    """Later paragraphs of a law that start in mid-sentence."""


def draft(
    raw: str,
    edits: Sequence[Edit],
    *,
    pages: Pages,
    name: str,
    reader: Reader,
    ids: Ids,
    doubts: Sequence[Doubt] = (),
) -> Draft:
    """Draft a source. Clauses before its first heading go in a section called `name`.

    `doubts` are on the text that the edits make.
    """
    doubted = _doubted(raw, edits, doubts)
    corrected = Corrected(raw, edits, pages.furniture)
    body = blanked(raw, pages.furniture)
    lost = [piece for piece in pages.furniture if piece.label == LOST]
    gaps = [corrected.offset(piece.end) for piece in lost]
    cuts = _whole_laws(list(_cuts(corrected, body, reader, gaps)), reader, gaps)
    outline = _Outline(name, cuts, reader.layout)
    result = Draft(raw, pages.furniture)
    warnings = list(pages.warnings)
    ends = [(cut.at, cut.raw_at) for cut in cuts[1:]] + [(len(corrected.text), len(raw))]
    for index, (cut, (end, raw_end)) in enumerate(zip(cuts, ends, strict=False)):
        scanned = body[cut.raw_at : raw_end].rstrip()
        start = cut.raw_at + len(scanned) - len(scanned.lstrip())
        raw_end = cut.raw_at + len(scanned)
        signs = reader.signs(cut.words)
        kind, label, amiss = outline.place(index)
        amiss += [f"{GAP} stands for something that could not be read"] * (GAP in scanned)
        amiss += [f"« {scrap} » stands apart, and may be out of place" for scrap in cut.scraps]
        warnings += [(start, message) for message in amiss]
        page, inferred = pages.of(start, raw_end)
        remarks = [f"Warning: {message}" for message in amiss]
        first, last = (bisect_left(doubted, (at,)) for at in (cut.raw_at, raw_end))
        remarks += [remark for *_, remark in sorted(doubted[first:last], key=lambda x: -x[1])]
        remarks += [
            f"Check: « {edit.after} » was scanned as « {edit.before} »"
            for edit in corrected.edits_in(cut.at, end)
            if edit.flags and edit.kind == "word"
        ]
        seen = [f"{s}: {', '.join(signs.found[s])}" for s in _SHOWN_SIGNS if s in signs.found]
        clause = DraftClause(
            id=ids.propose(outline.section, [label] if label else signs.keywords),
            kind=kind or signs.kind,
            start=start,
            end=raw_end,
            scanned=scanned.lstrip(),
            text=" ".join(corrected.text[cut.at : end].split()),
            page=page,
            page_inferred=inferred,
            remarks=remarks + ["; ".join(seen)] * bool(seen and kind != "heading"),
        )
        result.clauses.append(clause)
    result.gaps = [_gap(piece, result.clauses, ids) for piece in lost if result.clauses]
    line_ends = [found.start() for found in re.finditer("\n", raw)]
    result.warnings = [(bisect_left(line_ends, at) + 1, text) for at, text in sorted(warnings)]
    return result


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


def _gap(mark: Furniture, clauses: list[DraftClause], ids: Ids) -> DraftGap:
    before = bisect_right(clauses, mark.start, key=lambda clause: clause.start)
    clause = clauses[max(before - 1, 0)].id
    note = f"The library could not read a passage here, and put {mark.raw} in its place."
    name = ids.propose(clause.partition(".")[0], ["gap"])
    return DraftGap(name, note, clause, "after" if before else "before")


def _cuts(corrected: Corrected, body: str, reader: Reader, gaps: list[int]) -> Iterator[_Cut]:
    """The clauses, less those that could not be told apart in the raw text. None spans a gap."""
    spans = [
        span
        for start, end in reader.layout.paragraphs(corrected.text)
        for span in pairwise(
            [start, *gaps[bisect_right(gaps, start) : bisect_left(gaps, end)], end]
        )
        if corrected.text[slice(*span)].strip()
    ]
    # One space between words, so that a line's end is not a word to spaCy.
    words = [list(re.compile(r"\S+").finditer(corrected.text, *span)) for span in spans]
    docs = reader.read(" ".join(word[0] for word in paragraph) for paragraph in words)
    last = None
    for paragraph, doc in zip(words, docs, strict=True):
        offsets, length = {}, 0
        for word in paragraph:
            offsets[length] = word.start()
            length += len(word[0]) + 1
        for clause in doc.sents:
            at = offsets.get(clause.start_char)
            raw_at = 0 if last is None else None if at is None else corrected.raw_offset(at)
            if at is None or raw_at is None:
                continue
            if _has_more(body, raw_at) and (last is None or squeeze(body[last:raw_at])):
                yield _Cut(clause, at, last := raw_at)


def _whole_laws(cuts: list[_Cut], reader: Reader, gaps: list[int]) -> list[_Cut]:
    after_gaps = {bisect_left(cuts, gap, key=lambda cut: cut.at) for gap in gaps}
    joined = laws.continuations([cut.words for cut in cuts], reader, after_gaps)
    kept: list[_Cut] = []
    for n, cut in enumerate(cuts):
        words = cut.words
        if n not in joined:
            kept.append(cut)
        elif words.doc is kept[-1].words.doc:
            kept[-1] = kept[-1]._replace(words=words.doc[kept[-1].words.start : words.end])
        elif words.start == 0 and words.text[0].islower() and cuts[n - 1].words.text[-1] == ".":
            kept[-1] = kept[-1]._replace(scraps=(*kept[-1].scraps, words.text))
    return kept


def _has_more(body: str, offset: int) -> bool:
    return bool(re.compile(r"[^\s\u0300-\u036f]").search(body, offset))


class _Outline:
    """Follows the articles and the numbered laws, clause by clause."""

    def __init__(self, section: str, cuts: list[_Cut], layout: Layout) -> None:
        self.section, self._layout = section, layout
        self._clauses = [cut.words for cut in cuts]
        self._texts = [cut.words.text for cut in cuts]
        self._law = 0

    def place(self, index: int) -> tuple[str, str, list[str]]:
        """The kind and the name that a clause has from its place, if any, and what is amiss."""
        text = self._texts[index]
        following = self._texts[index + 1] if index + 1 < len(self._texts) else ""
        if self._is_main_heading(index):
            # "CHAPITRE IV." takes its name from the title under it.
            is_titled = bool(following) and self._is_main_heading(index + 1)
            cues = self._layout.language.cues
            name = (is_titled and section_name(following, cues)) or section_name(text, cues)
            if name and name != self.section:
                self.section, self._law = name, 0
            return "heading", "heading", []
        if number := self._layout.law_number.match(text):
            amiss = self._count_law(number[1])
            return "rule", f"law-{self._law}", amiss
        clause = self._clauses[index]
        first_law = self._layout.law_number.match(following)
        heads_laws = first_law and next(law_numbers(first_law[1])) == 1
        is_alone = len(clause) == len(clause.doc)
        if clause.start == 0 and (
            (is_alone and self._layout.is_title(text))
            or (heads_laws and not is_alone and len(clause) < 13)
        ):
            return "heading", "", []
        before = self._texts[index - 1] if index else ""
        if clause.start == 0 and text[0].islower() and not before.endswith((";", ":", ",")):
            opening = " ".join(text.split()[:4])
            return "", "", [f"« {opening}… » starts in mid-sentence; text may be lost before it"]
        return "", "", []

    def _is_main_heading(self, index: int) -> bool:
        clause, text = self._clauses[index], self._texts[index]
        if clause.start == 0 and self._layout.headword_length(f"{text} ") >= len(text):
            return True
        return is_in_capitals(text) and len(clause.doc) < 30

    def _count_law(self, written: str) -> list[str]:
        before, meant = self._law, list(law_numbers(written))
        self._law = before + 1 if before + 1 in meant else meant[0]
        if self._law in (1, before + 1):
            return []
        if before:
            return [f"the laws jump from {before} to {self._law}"]
        return [f"the laws start at {self._law}"]
