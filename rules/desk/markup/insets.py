"""Move words between the running text and a note that is printed in the midst of it."""

from dataclasses import replace

from rules.desk.aligned_words import furniture_in, words_of
from rules.desk.clauses import amend
from rules.desk.cutting import fresh, trimmed
from rules.desk.errors import Refused
from rules.desk.inspection import Inspector
from rules.desk.markup.note_calls import untied
from rules.desk.markup.rewriting import rewritten, with_clauses
from rules.desk.markup.selection import cut_out, selected
from rules.desk.renaming import free_id, redirect
from rules.desk.workspace import Change, Workspace
from rules.edition import Clause, Source


def set_apart(desk: Workspace, clause: Clause, words: range) -> Change:
    """Make a note of these words. The text goes on around it."""
    source = desk.sources[clause.source]
    part, rest = _parted(source, clause, words)
    if rest:
        pages = (x.page for x in furniture_in(source, clause.start, part.start)[::-1] if x.page)
        page = next(pages, clause.page.partition("-")[0])
        name = free_id(desk, f"{clause.section}.note")
        part = replace(fresh(part, name), page=page, level=0)
    kind = "figure" if clause.kind == "figure" else "note"
    note = replace(part, inset=True, kind=kind, pending=False)
    change = Change(f"set {note.id} apart", clause=note.id, warning=_warning(rest))
    return rewritten(desk, change, with_clauses(source, note, *filter(None, [rest])))


def add_to_note(
    desk: Workspace, code: Inspector, clause: Clause, words: range, *, confirmed: bool
) -> Change:
    source = desk.sources[clause.source]
    part, _ = _parted(source, clause, words)
    for note in (x for x in source.clauses if x.inset and x is not clause):
        start, end = min(note.end, part.end), max(note.start, part.start)
        if start <= end and not source.body(start, end).strip() and not _insets(source, start, end):
            return _moved(desk, code, source, clause, words, note, confirmed=confirmed)
    raise Refused("These words do not stand next to a note that is set apart.")


def give_back(
    desk: Workspace, code: Inspector, note: Clause, words: range, *, confirmed: bool
) -> Change:
    """Return a note's first words, its last, or all of it to the running text."""
    source = desk.sources[note.source]
    if not note.inset:
        raise Refused(f"{note.id} is in the running text already.")
    _, rest = _parted(source, note, words)
    before = [clause for clause in source.running if clause.start < note.start][-1:]
    after = [clause for clause in source.running if clause.end > note.end][:1]
    if before != after and not rest:
        change = Change(f"put {note.id} in the running text", clause=note.id)
        return rewritten(desk, change, with_clauses(source, replace(note, inset=False)))
    if not (takers := after if words.start else before):
        raise Refused("There is no clause on that side to take these words.")
    if not rest:
        source = untied(source, note.id)
        note, *takers = (x for one in (note, *takers) for x in source.clauses if x.id == one.id)
        words = range(len(note.text.split()))
    return _moved(desk, code, source, note, words, takers[0], confirmed=confirmed)


def _moved(
    desk: Workspace,
    code: Inspector,
    source: Source,
    giver: Clause,
    words: range,
    taker: Clause,
    *,
    confirmed: bool,
) -> Change:
    """If the giver has no words left, its id leads to the taker."""
    part, rest = _parted(source, giver, words)
    later = (x.at for x in words_of(source, taker) if part.start <= x.start < x.end)
    at, draft = next(later, len(taker.text)), giver.draft or taker.draft
    taker = replace(
        taker,
        text=" ".join(filter(None, [taker.text[:at].strip(), part.text, taker.text[at:]])),
        start=min(taker.start, part.start),
        end=max(taker.end, part.end),
        draft=draft,
        settled=taker.settled + part.settled if draft else (),
    )
    warning = _warning(rest) or _warning(taker)
    change = Change(f"moved words from {giver.id} to {taker.id}", clause=taker.id, warning=warning)
    if rest:
        return rewritten(desk, change, with_clauses(source, rest, taker))
    if giver.translation or giver.notes or giver.figures or giver.title:
        raise Refused(f"Nothing would be left of {giver.id}, but it is annotated.")
    others = tuple(clause for clause in source.clauses if clause.id != giver.id)
    rewritten(desk, change, with_clauses(replace(source, clauses=others), taker))
    redirect(desk, code, change, {giver.id: taker.id}, confirmed=confirmed)
    return amend(desk, change, taker.id, formerly=[*taker.formerly, *giver.formerly, giver.id])


def _parted(source: Source, clause: Clause, numbers: range) -> tuple[Clause, Clause | None]:
    """The clause with only these words, and with only the others if there are any."""
    words = selected(source, clause, numbers)
    is_first, is_last = not numbers.start, numbers.stop == len(clause.text.split())
    start, end = (
        clause.start if is_first else words[0].start,
        clause.end if is_last else words[-1].end,
    )
    if not clause.inset and _insets(source, start, end):
        raise Refused("A note stands among these words, and one note cannot hold another.")
    if clause.inset and not (is_first or is_last):
        raise Refused("Select words at the start of the note, or at its end.")
    if is_first and is_last:
        return clause, None
    inside = trimmed(source, start, end)
    outside = trimmed(source, end if is_first else clause.start, start if is_last else clause.end)
    if not inside or not outside:
        raise Refused("Each clause needs some words of the scan, and one would have none.")
    first, last = words[0].at, words[-1].at + len(words[-1].text)
    moved = {word.key for word in words}
    part, rest = (
        replace(
            clause,
            start=bounds[0],
            end=bounds[1],
            text=text,
            settled=tuple(key for key in clause.settled if (key in moved) == is_moved),
        )
        for bounds, text, is_moved in (
            (inside, clause.text[first:last], True),
            (outside, cut_out(clause.text, first, last), False),
        )
    )
    return part, rest


def _insets(source: Source, start: int, end: int) -> bool:
    return any(start <= inset.start < end for inset in source.insets)


def _warning(clause: Clause | None) -> str:
    if clause and clause.translation:
        return f"The words of {clause.id} have changed. Check its translation."
    return ""
