"""Where the work stands, and where to go next."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ocr_fix.folding import folded_phrase
from rules.desk.aligned_words import words_of
from rules.desk.details import taught
from rules.desk.doubts import Adviser, doubts_of
from rules.desk.workspace import Workspace
from rules.edition import Clause
from rules.edition.model import KINDS_NEEDING_A_FUNCTION

_LACKS: dict[str, Callable[[Clause], bool]] = {
    "read": lambda clause: clause.draft,
    "translated": lambda clause: not clause.translation,
    "implemented": lambda clause: clause.pending,
}


def tally(clauses: Sequence[Clause]) -> dict[str, Any]:
    """For each kind of work: how many clauses have had it, out of how many, and the next to do."""
    concerned = {
        "read": clauses,
        "translated": [c for c in clauses if c.needs_translation or c.translation],
        "implemented": [c for c in clauses if c.pending or c.kind in KINDS_NEEDING_A_FUNCTION],
    }
    counts = {}
    for work, lacks in _LACKS.items():
        among = concerned[work]
        left = list(filter(lacks, among))
        done = len(among) - len(left)
        counts[work] = {"done": done, "of": len(among), "next": left[0].id if left else None}
    return counts


def standing(desk: Workspace) -> dict[str, Any]:
    clauses = [clause for source in desk.sources.values() for clause in source.clauses]
    sections: dict[str, list[Clause]] = {}
    for clause in clauses:
        sections.setdefault(clause.section, []).append(clause)
    rows = [{"name": name, "first": own[0].id, **tally(own)} for name, own in sections.items()]
    return {"whole": tally(clauses), "sections": rows}


def first_clause(desk: Workspace, source: str = "") -> str | None:
    """The first that is unread, or else the first."""
    sources = (one for one in desk.sources.values() if source in ("", one.id))
    clauses = [clause for one in sources for clause in one.clauses]
    return next((clause.id for clause in (*filter(_LACKS["read"], clauses), *clauses[:1])), None)


def _round_from(desk: Workspace, name: str, *, backwards: bool = False) -> Iterable[Clause]:
    source, index = desk.locate(name)
    others = (*source.clauses[index + 1 :], *source.clauses[:index])
    return (*(others[::-1] if backwards else others), source.clauses[index])


def next_with_doubt(
    desk: Workspace, name: str, advisers: Sequence[Adviser], least: float, *, backwards: bool
) -> str | None:
    source, known = desk.locate(name)[0], taught(desk)
    for clause in filter(_LACKS["read"], _round_from(desk, name, backwards=backwards)):
        if doubts_of(source, clause, words_of(source, clause), advisers, taught=known, least=least):
            return clause.id
    return None


def next_with_words(desk: Workspace, name: str, words: str) -> str | None:
    """In any source's text, translations, notes or ids.

    Case, accents, ligatures and the shape of apostrophes do not count.
    """
    wanted, here = folded_phrase(words), desk.clause(name)
    clauses = [clause for source in desk.sources.values() for clause in source.clauses]
    after = next(number for number, clause in enumerate(clauses, 1) if clause is here)
    for clause in (*clauses[after:], *clauses[:after]):
        texts = filter(None, (clause.text, clause.translation, *clause.notes))
        if wanted in (clause.id, *clause.formerly) or any(
            wanted in folded_phrase(x) for x in texts
        ):
            return clause.id
    return None
