"""What came of running one of the book's examples, and how that is said."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from rules.edition.book_examples import BookExample, Case
from rules.edition.description import quoted
from rules.edition.faults import Fault
from rules.edition.model import Choice, Edition, Reading
from rules.edition.rule_modules import links_of


class Finding(NamedTuple):
    """One case. `printed` and `given` are in words, and `method` says how odds were worked out."""

    case: Case
    printed: str
    given: str
    agrees: bool
    method: str = ""
    contrast: str = ""
    """The sentence for a disagreement, where the usual one would not do."""

    @property
    def sentence(self) -> str:
        method = f" ({self.method})" if self.method else ""
        if not self.agrees:
            return (
                self.contrast
                or f"The book prints {self.printed}; its rules give {self.given}{method}."
            )
        return f"The rules agree: they give {self.given}{method}." if method else "The rules agree."


class Evidence(NamedTuple):
    """The options of a reading under which an example fails, though it holds under another."""

    reading: Reading
    ruled_out: tuple[str, ...]

    @property
    def sentence(self) -> str:
        if not self.ruled_out:
            return "It rules out no option."
        named = [
            quoted(Choice(self.reading, option)) + ", the one adopted" * (not number)
            for number, option in enumerate(self.reading.options)
            if option.name in self.ruled_out
        ]
        return f"It rules out {' and '.join(named)}."


@dataclass(frozen=True)
class Verdict:
    """`error` says why the example could not be run, and there are then no findings."""

    example: BookExample
    findings: tuple[Finding, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    function: str = ""
    """The name of the rule function that was called, if one was."""
    error: str = ""

    @property
    def agrees(self) -> bool:
        return not self.error and all(finding.agrees for finding in self.findings)

    @property
    def is_table(self) -> bool:
        return len(self.findings) > 1

    @property
    def sentence(self) -> str:
        if self.error:
            return f"The example could not be run: {self.error}"
        if not self.is_table:
            return self.findings[0].sentence
        right, cases = sum(finding.agrees for finding in self.findings), len(self.findings)
        if right < cases:
            return f"The rules agree with {right} of the {cases} cases."
        return f"The rules agree with {'both' if cases == 2 else f'all {cases}'} cases."

    @property
    def remarks(self) -> Iterator[str]:
        """What follows the sentence where there is no table: each disagreement, and its note."""
        for number, finding in enumerate(self.findings, 1):
            if self.is_table and not finding.agrees:
                which = f"« {finding.case.words} »" if finding.case.words else f"Case {number}"
                yield f"{which}: {finding.sentence}"
            if finding.case.slip and not finding.agrees:
                yield f"The editor takes this for the book’s own slip. {finding.case.slip}"

    @property
    def faults(self) -> Iterator[Fault]:
        clause = self.example.clause
        if self.error:
            yield Fault(self.example.place, "bad-example", f"{clause}: {self.error}")
        for finding in self.findings:
            if not finding.agrees and not finding.case.slip:
                advice = (
                    'Mend the example or the rule; or if the slip is the book\'s, add slip = "..."'
                )
                message = f"{clause}: {finding.sentence} {advice}"
                yield Fault(finding.case.place, "book-disagrees", message)
            elif finding.agrees and finding.case.slip:
                message = f"{clause}: the rules agree with the book, so take out its slip"
                yield Fault(finding.case.place, "no-slip", message)

    def as_dict(self) -> dict[str, Any]:
        example = self.example
        cases = [
            {
                "words": finding.case.words,
                "given": finding.case.given,
                "printed": finding.printed,
                "rules_give": finding.given,
                "method": finding.method,
                "agrees": finding.agrees,
                "slip": finding.case.slip,
            }
            for finding in self.findings
        ]
        moves = [step._asdict() for step in example.steps]
        play = {"game": example.game, "start": example.start, "moves": moves}
        return {
            "clause": example.clause,
            "verdict": self.sentence,
            "agrees": self.agrees,
            **({"function": self.function} if example.function else play),
            "cases": cases,
            "rules_out": {one.reading.id: list(one.ruled_out) for one in self.evidence},
            "note": example.note,
        }


_verdicts: WeakKeyDictionary[Edition, dict[BookExample, Verdict]] = WeakKeyDictionary()


def verdicts_on(edition: Edition, clause: str | None = None) -> list[Verdict]:
    """Those on one clause's examples, or on all. Each example is run once."""
    examples = edition.examples_by_clause.get(clause, []) if clause else edition.examples
    if not examples or links_of(edition).faults:
        return []
    from rules.study.book_examples import run  # late: an example may need the engine

    known = _verdicts.setdefault(edition, {})
    for example in examples:
        known[example] = known.get(example) or run(edition, example)
    return [known[example] for example in examples]


def evidence_on(edition: Edition, reading: Reading) -> list[tuple[str, str]]:
    """For each clause whose examples bear on a reading, its id and what they show."""
    ruled_out: dict[str, set[str]] = {}
    for verdict in verdicts_on(edition):
        for one in verdict.evidence:
            if one.reading == reading:
                clause = edition.present_id(verdict.example.clause)
                ruled_out.setdefault(clause, set()).update(one.ruled_out)
    names = [option.name for option in reading.options]
    return [
        (clause, Evidence(reading, tuple(name for name in names if name in out)).sentence)
        for clause, out in ruled_out.items()
    ]


def quotation_faults(edition: Edition) -> Iterator[Fault]:
    """Words that are given as the book's must be in the section of their example."""
    for example in edition.examples:
        ground = edition.grounds.get(edition.present_id(example.clause))
        clauses = edition.sections[ground.section].clauses if ground else ()
        text = _plain(" ".join(clause.text for clause in clauses))
        for words, place in example.quotations if ground else ():
            if _plain(words) not in text:
                message = f"« {words} » are not the book's words; put your own in 'note'"
                yield Fault(place, "not-quoted", message)


def _plain(text: str) -> str:
    return " ".join(text.replace("’", "'").split())
