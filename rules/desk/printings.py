"""What the other printings have: for a clause, at a doubt, and at a gap."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import itemgetter
from typing import Any

from rules.desk.aligned_words import Word, core
from rules.desk.doubts import MOST_READINGS
from rules.edition import Clause, Edition, Gap, Source
from rules.edition.collation.clause_variants import ClauseVariant, Collated, collations_of
from rules.edition.collation.transcript import cover


class OtherPrintings:
    """Those of a source as it now stands. `edition` is as it was last read.

    The whole texts are compared once for each reading. After that, only what the editor has
    changed is compared again, so that a keystroke in a long book stays quick.
    """

    def __init__(self, edition: Edition, source: Source) -> None:
        self._edition, self._source = edition, source
        self._whole = collations_of(edition).of_source(source.id)

    def variants(self, clause: Clause) -> list[dict[str, Any]]:
        found = [
            {"kind": variant.kind, "text": str(variant), "touches": variant.touches}
            | {"siglum": variant.siglum, "at": variant.start, "end": variant.end}
            | {"place": _place(self._edition.printings[variant.siglum].text, variant, offset)}
            for one, offset in self._collated(clause)
            for variant in one.variants[clause.id]
        ]
        return sorted(found, key=itemgetter("at"))

    def at_gap(self, gap: Gap) -> list[dict[str, str]]:
        clause = next(clause for clause in self._source.clauses if clause.id == gap.clause)
        edge = "start" if gap.side == "before" else "end"
        return [
            {"siglum": whole.printing.siglum, "text": words}
            for whole in self._whole
            for old in whole.source.clauses
            if getattr(old, edge) == getattr(clause, edge)
            and (words := whole.at_gap(replace(gap, clause=old.id)))
        ]

    def weigh(
        self, clause: Clause, words: Sequence[Word], doubts: dict[int, dict[str, Any]]
    ) -> None:
        """Add to each doubt what the printings have there."""
        for collated, _ in self._collated(clause) if doubts else ():
            name = f"printing {collated.printing.siglum}"
            for first, doubt in doubts.items():
                last = words[first + doubt["length"] - 1]
                start, end = words[first].at, last.at + len(last.text)
                if theirs := collated.text_of(clause, start, end):
                    _offer(doubt, clause.text[start:end], theirs, name)

    def _collated(self, clause: Clause) -> Iterator[tuple[Collated, int]]:
        """Each with the offset at which its text starts in the whole printing's."""
        for whole in self._whole:
            old = _overlapping(whole.source.clauses, clause.start, clause.end)
            if [(one.id, one.text) for one in old] == [(clause.id, clause.text)]:
                yield whole, 0
            elif places := [*filter(None, map(whole.place_of, old))]:
                start, end = cover(places)
                text = whole.printing.text[start:end]
                now = _overlapping(self._source.clauses, old[0].start, old[-1].end)
                part = replace(whole.printing, text=text, raw=text)
                if clause in now:
                    yield Collated(self._edition, replace(self._source, clauses=now), part), start


def _place(text: str, variant: ClauseVariant, offset: int) -> dict[str, Any]:
    """The printing's words at a variant, with a few on each side, for the editor to mend."""
    start, end = (offset + at for at in variant.other)
    before = "".join(re.findall(r"\s+|\S+", text[max(start - 200, 0) : start])[-7:]).lstrip()
    after = "".join(re.findall(r"\s+|\S+", text[end : end + 200])[:7]).rstrip()
    ours = variant.ours.replace("\n", " ").replace("|", "")
    if start == end and variant.change == "dropped":
        ours = f"{' ' * before[-1:].isalnum()}{ours}{' ' * after[:1].isalnum()}"
    mended = before + ours + after
    if not ours and (not before or before[-1].isspace()):
        mended = before + after.lstrip(" ") if after[:1].isspace() else before.rstrip() + after
    return {
        "start": start - len(before),
        "words": before + text[start:end] + after,
        "asOurs": None if variant.change == "moved" else mended,
    }


def _overlapping(clauses: Sequence[Clause], start: int, end: int) -> tuple[Clause, ...]:
    first = bisect_right(clauses, start, key=lambda clause: clause.end)
    return tuple(clauses[first : bisect_left(clauses, end, key=lambda clause: clause.start)])


def _offer(doubt: dict[str, Any], ours: str, theirs: str, name: str) -> None:
    """Their word in our punctuation, as the first reading. That they agree is evidence too."""
    form = ours.replace(core(ours), core(theirs), 1)
    if form.replace("’", "'").lower() == ours.replace("’", "'").lower():
        doubt["agreeing"] = [*doubt.get("agreeing", ()), name]
        return
    same = [reading for reading in doubt["readings"] if reading["text"] == form]
    credit = ", ".join([*(reading["from"] for reading in same), name])
    others = [reading for reading in doubt["readings"] if reading["text"] != form]
    doubt["readings"] = [{"text": form, "from": credit, "credited": True}, *others][:MOST_READINGS]
