"""What the other printings have: for a clause, at a doubt, and at a gap."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from rules.desk.aligned_words import Word, core
from rules.desk.doubts import MOST_READINGS
from rules.edition import Clause, Edition, Gap, Source
from rules.edition.collation.clause_variants import Collated, collations_of


class OtherPrintings:
    """Those of a source as it now stands. `edition` is as it was last read.

    The whole texts are compared once for each reading. After that, only what the editor has
    changed is compared again, so that a keystroke in a long book stays quick.
    """

    def __init__(self, edition: Edition, source: Source) -> None:
        self._edition, self._source = edition, source
        self._whole = collations_of(edition).of_source(source.id)

    def variants(self, clause: Clause) -> list[dict[str, Any]]:
        found = [v for one in self._collated(clause) for v in one.variants[clause.id]]
        return [
            {"kind": variant.kind, "text": str(variant), "touches": variant.touches}
            for variant in sorted(found, key=lambda variant: variant.start)
        ]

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
        for collated in self._collated(clause) if doubts else ():
            name = f"printing {collated.printing.siglum}"
            for first, doubt in doubts.items():
                last = words[first + doubt["length"] - 1]
                start, end = words[first].at, last.at + len(last.text)
                if theirs := collated.text_of(clause, start, end):
                    _offer(doubt, clause.text[start:end], theirs, name)

    def _collated(self, clause: Clause) -> Iterator[Collated]:
        for whole in self._whole:
            old = _overlapping(whole.source.clauses, clause.start, clause.end)
            if [(one.id, one.text) for one in old] == [(clause.id, clause.text)]:
                yield whole
            elif text := " ".join(
                "".join(x for x, _ in whole.marked(one)[1]) for one in old
            ).strip():
                now = _overlapping(self._source.clauses, old[0].start, old[-1].end)
                part = replace(whole.printing, text=text, raw=text)
                if clause in now:
                    yield Collated(self._edition, replace(self._source, clauses=now), part)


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
