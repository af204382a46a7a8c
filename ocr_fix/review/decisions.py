"""A reviewer's decisions: their file, and their effect on what the corrector proposes."""

import hashlib
import json
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from ocr_fix.edits import Doubt, Edit, EditKind, Offsets, apply_edits
from ocr_fix.formats import InputError
from ocr_fix.result import Result

FORMAT = "ocr-fix decisions"
VERSION = 1
CONTEXT = 40
_LEAST_LIKENESS = 0.6
"""Of the words around a spelling, to those that its decision remembers."""
_KEYS = ("verdict", "kind", "before", "after", "at")

Verdict = Literal["accept", "reject"]


class Anchor(NamedTuple):
    """Where one edit stands: by its offset while the text is unchanged, and then by context."""

    book: str
    digest: str
    start: int
    left: str
    right: str


class Decision(NamedTuple):
    """On one edit, or without an anchor on every edit like it in any book.

    One that is written by hand, with no "at" at all, holds `everywhere`: if it accepts, the edit
    is made even where it was not proposed. The report's "all" is only those that were.
    """

    verdict: Verdict
    kind: EditKind
    before: str
    after: str
    at: Anchor | None = None
    everywhere: bool = False

    def as_json(self) -> dict[str, Any]:
        written = dict(zip(_KEYS[:4], self, strict=False))
        return written if self.everywhere else written | {"at": self.at and self.at._asdict()}


class Proposal(NamedTuple):
    """An edit, whether the corrector would apply it, and the decision on it if there is one."""

    edit: Edit
    is_sure: bool
    decision: Decision | None = None

    @property
    def is_applied(self) -> bool:
        return self.decision.verdict == "accept" if self.decision else self.is_sure


@dataclass(frozen=True)
class Step:
    """One pass over a text, correcting or modernizing, with the decisions taken into account."""

    original: str
    proposals: tuple[Proposal, ...]
    warnings: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    """On `text`. A word that the reviewer has decided on is no longer in doubt."""

    @property
    def edits(self) -> list[Edit]:
        return [proposal.edit for proposal in self.proposals if proposal.is_applied]

    @cached_property
    def text(self) -> str:
        return apply_edits(self.original, self.edits)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def book_name(name: str) -> str:
    """With its folder, since many books are called raw.txt, but no more, since folders move."""
    return "/".join(Path(name).absolute().parts[1:][-2:])


def decide(
    name: str, text: str, result: Result, decisions: Sequence[Decision], header: str = ""
) -> Step:
    """Overrule a result. A decision on one edit beats one on its group, and a later an earlier.

    `header` is what stands before the text in its file, for counting lines.
    """
    on_groups = {(one.kind, one.before, one.after): one for one in decisions if not one.at}
    proposed = {
        (edit.start, edit.end, edit.after): Proposal(
            edit, is_sure, on_groups.get((edit.kind, edit.before, edit.after))
        )
        for edits, is_sure in ((result.edits, True), (result.suggestions, False))
        for edit in edits
    }
    warnings = list(result.warnings)
    settled: list[Proposal] = []
    written = [one for one in on_groups.values() if one.everywhere and one.verdict == "accept"]
    found = [(one, at) for one in written[::-1] for at in _whole_words(one.before, text)]
    for decision, start in [*_located(name, text, decisions[::-1]), *found]:
        if start is None:
            warnings.append(_misfit(decision, text, header))
            continue
        end = start + len(decision.before)
        # A decision stands even if the corrector has since changed its mind.
        own = Proposal(Edit(start, end, decision.before, decision.after, 1.0, decision.kind), False)
        proposal = proposed.get((start, end, decision.after), own)._replace(decision=decision)
        if not _overlaps(proposal.edit, settled):
            settled.insert(bisect_left(settled, (start, end), key=_span), proposal)
    rest = [proposal for proposal in proposed.values() if not _overlaps(proposal.edit, settled)]
    step = Step(text, tuple(sorted(settled + rest, key=_span)), tuple(warnings))
    return replace(step, doubts=tuple(_undecided(result, step)))


def _undecided(result: Result, step: Step) -> Iterator[Doubt]:
    """The result's doubts, moved to where their words stand once the decisions are applied."""
    proposed, decided = Offsets(result.edits), Offsets(step.edits)
    reviewed = [proposal for proposal in step.proposals if proposal.decision]
    for doubt in result.doubts:
        span = proposed.before(doubt.start, doubt.end)
        if not _overlaps(Edit(*span, "", "", 0), reviewed):
            shift = decided.after(*span)[0] - proposed.after(*span)[0]
            yield replace(doubt, start=doubt.start + shift, end=doubt.end + shift)


def _span(proposal: Proposal) -> tuple[int, int]:
    return proposal.edit.start, proposal.edit.end


def _overlaps(edit: Edit, settled: list[Proposal]) -> bool:
    index = bisect_left(settled, (edit.start, edit.end), key=_span)
    return any(
        (start < edit.end and edit.start < end) or (start, end) == (edit.start, edit.end)
        for start, end in map(_span, settled[max(index - 1, 0) : index + 1])
    )


def _located(
    name: str, text: str, decisions: Sequence[Decision]
) -> Iterator[tuple[Decision, int | None]]:
    """The decisions on single edits of this book, each with its offset if it can be found."""
    own_digest, own_name = digest(text), book_name(name)
    for decision in decisions:
        if not (at := decision.at):
            continue
        passage = at.left + decision.before + at.right
        is_this_book = at.book == own_name
        if at.digest == own_digest:
            yield decision, at.start if text.startswith(decision.before, at.start) else None
        elif is_this_book or len(at.left + at.right) >= CONTEXT:
            found = text.find(passage)
            if found >= 0 and text.find(passage, found + 1) < 0:
                yield decision, found + len(at.left)
            elif is_this_book:
                yield decision, _likest(decision, at, text) if decision.kind == "spelling" else None


def _whole_words(words: str, text: str) -> list[int]:
    """Where they stand, not as part of a longer word."""
    before, after = (
        r"(?<!\w)" * words[:1].isalnum(),
        r"(?![\w\u0300-\u036f])" * words[-1:].isalnum(),
    )
    pattern = before + re.escape(words) + after
    return [found.start() for found in re.finditer(pattern, text)] if words else []


def _likest(decision: Decision, at: Anchor, text: str) -> int | None:
    """A spelling is anchored in the corrected text, which a decision on a word near it changes."""
    from rapidfuzz.distance import Indel

    def likeness(start: int) -> float:
        end = start + len(decision.before)
        around = text[max(start - CONTEXT, 0) : start], text[end : end + CONTEXT]
        return sum(map(Indel.normalized_similarity, around, (at.left, at.right))) / 2

    starts = _whole_words(decision.before, text)
    best = max(starts, key=lambda start: (likeness(start), -abs(start - at.start)), default=None)
    return best if best is not None and likeness(best) >= _LEAST_LIKENESS else None


def _misfit(decision: Decision, text: str, header: str) -> str:
    """The line is that of whichever side of its context is left, or else of its old offset."""
    assert decision.at
    _, _, start, left, right = decision.at
    if left and text.count(left) == 1:
        start = text.index(left) + len(left)
    elif right and text.count(right) == 1:
        start = text.index(right)
    line = header.count("\n") + text.count("\n", 0, start) + 1
    passage = " ".join(f"{left[-20:]}{decision.before}{right[:20]}".split())
    return (
        f"line {line}: the decision on {decision.before!r} in {passage!r} no longer fits the text"
    )


def parse_decisions(text: str, name: str) -> list[Decision]:
    """Read a decisions file, as the report saves it or as someone has edited it."""
    try:
        saved = json.loads(text)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{name}, {where}: broken JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{name}: JSON nested too deeply, or with too long a number") from None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise InputError(f'{name}: not a decisions file: it lacks "format": "{FORMAT}"')
    version = _field(saved, "version", int, name)
    if version > VERSION:
        raise InputError(
            f"{name}: saved in version {version} of the format, but this ocr-fix reads only "
            f"version {VERSION}; upgrade historical-rulebook"
        )
    entries = enumerate(_field(saved, "decisions", list, name), 1)
    return [_decision(entry, f"{name}, decision {number}") for number, entry in entries]


def _decision(entry: object, where: str) -> Decision:
    verdict, kind, before, after = (_field(entry, key, str, where) for key in _KEYS[:4])
    for value, allowed in ((verdict, get_args(Verdict)), (kind, get_args(EditKind))):
        if value not in allowed:
            raise InputError(f"{where}: {value!r} is not one of {', '.join(allowed)}")
    assert isinstance(entry, dict)
    if unknown := entry.keys() - set(_KEYS):  # a mistyped "at" would mean everywhere
        raise InputError(f"{where}: unknown key {min(unknown)!r}")
    if entry.get("at") is None:
        return Decision(verdict, kind, before, after, everywhere="at" not in entry)
    values = (_field(entry["at"], key, cls, where) for key, cls in Anchor.__annotations__.items())
    return Decision(verdict, kind, before, after, Anchor(*values))


def _field(record: object, key: str, cls: type, where: str) -> Any:
    value = record.get(key) if isinstance(record, dict) else None
    is_bad_text = isinstance(value, str) and any("\ud800" <= letter <= "\udfff" for letter in value)
    if type(value) is not cls or is_bad_text or (isinstance(value, int) and value < 0):
        wanted = {int: "a whole number", str: "text", list: "a list"}[cls]
        raise InputError(f'{where}: "{key}" must be {wanted}')
    return value
