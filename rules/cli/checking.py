"""`rulebook check`, `confirm` and `examples`."""

import textwrap
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from rules.cli.common import (
    EditionOption,
    JsonOption,
    Refusal,
    opened_edition,
    readable_edition,
    writer_for,
)
from rules.cli.streams import print_json, tell
from rules.editing import confirmation
from rules.editing.repository_files import stale_citation_file
from rules.edition import Citation, Edition, Rule, links_of
from rules.edition.collation.rule_variants import bearings
from rules.edition.description import labelled_lines
from rules.edition.earlier_ids import lost_ids
from rules.edition.examples import Outcome, run_examples
from rules.edition.faults import suggestion
from rules.edition.plurals import counted
from rules.edition.verdicts import Verdict, verdicts_on


def check(
    folder: EditionOption = None,
    as_json: JsonOption = False,
    against: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="An earlier export, whose ids must all still resolve."),
    ] = None,
) -> None:
    """List every fault in the texts, the links, the examples and the games, and report coverage."""
    edition = opened_edition(folder)
    lost = [fault for export in against or () for fault in lost_ids(edition, export)]
    faults = [*confirmation.check_and_record(edition, writer_for(edition.root, "check")), *lost]
    if warning := stale_citation_file(edition):
        tell(f"warning: {warning}")
    coverage = None
    if edition.games and not faults:
        from rules.table.referee import game_faults, measure

        if not (faults := game_faults(edition)):
            coverage = measure(edition)
            faults = coverage.faults
    variants = [bearing for clause in edition.clauses for bearing in bearings(edition, clause)]
    counts = {
        "clauses": len(edition.clauses),
        "pending": sum(clause.pending for clause in edition.clauses),
        "functions": len(links_of(edition).rules),
    }
    if as_json:
        listed = [
            {"file": str(f.place.path), "line": f.place.line, "kind": f.kind, "message": f.message}
            for f in faults
        ]
        played = coverage.as_dict() if coverage else None
        print_json(
            {
                "format": 1,
                **counts,
                "faults": listed,
                "coverage": played,
                "variants": [b.as_dict() for b in variants],
            }
        )
    else:
        if coverage:
            print(coverage.describe(), end="\n\n")
        for bearing in variants:
            print(f"{bearing.clause.place}: note: {bearing}")
        for fault in faults:
            print(fault)
        if not edition.faults and (verdicts := verdicts_on(edition)):
            print(_tally_of(verdicts), end="")
        pending = f" ({counts['pending']} not yet implemented)" if counts["pending"] else ""
        print(
            f"{counted(counts['clauses'], 'clause')}{pending}, "
            f"{counted(counts['functions'], 'rule function')}, {counted(len(faults), 'fault')}."
        )
    raise typer.Exit(1 if faults else 0)


def confirm(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[CLAUSE|FUNCTION]...", show_default=False)
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Confirm every link.")] = False,
    folder: EditionOption = None,
) -> None:
    """Record that functions still agree with their clauses, once a text or helper has changed."""
    if not names and not everything:
        raise Refusal("name the clauses or functions that you have reviewed, or give --all")
    edition = opened_edition(folder)
    writer = writer_for(edition.root, "confirm")
    changed = confirmation.confirm(edition, writer, None if everything else names)
    for function, clause in changed:
        print(f"Confirmed {function} against {clause}.")
    if not changed:
        print("Nothing was waiting for review.")


def examples(
    game: Annotated[
        str | None, typer.Argument(help="A game or other section; all by default.")
    ] = None,
    folder: EditionOption = None,
    as_json: JsonOption = False,
) -> None:
    """Run the rule functions' doctests and the book's own examples, each under its clause."""
    edition = readable_edition(folder)
    links = links_of(edition)
    if links.faults:
        raise Refusal("\n".join(map(str, links.faults)))
    if game is not None and game not in edition.sections:
        known = ", ".join(edition.sections)
        raise Refusal(f"{game!r} is not one of {known}{suggestion(game, edition.sections)}")
    order = list(edition.sections)
    rules = [rule for rule in links.rules if game in (None, rule.section)]
    rules.sort(key=lambda rule: order.index(rule.section) if rule.section in order else len(order))
    results = [(rule, _run(rule)) for rule in rules]
    failed = sum(not outcome.passed for _, outcomes in results for outcome in outcomes)
    total = sum(len(outcomes) for _, outcomes in results)
    clauses = [
        c for c in edition.clauses if game in (None, c.section) and verdicts_on(edition, c.id)
    ]
    verdicts = [verdict for clause in clauses for verdict in verdicts_on(edition, clause.id)]
    wrong = [fault for verdict in verdicts for fault in verdict.faults]
    if as_json:
        functions = [_as_dict(rule, outcomes) for rule, outcomes in results]
        doctests = {"format": 1, "examples": total, "failed": failed, "functions": functions}
        print_json(doctests | {"book_examples": [verdict.as_dict() for verdict in verdicts]})
    else:
        for rule, outcomes in results:
            print(_describe(edition, rule, outcomes), end="\n\n")
        for clause in clauses:
            cited = Citation(edition, clause)
            print(cited.describe(full=False), *labelled_lines(cited.example_rows()), "", sep="\n")
        print(*(f"FAILED: {fault}\n" for fault in wrong), sep="", end="")
        print(_tally_of(verdicts) * bool(verdicts), end="")
        print(f"{counted(total, 'example')} in {counted(len(rules), 'function')}, {failed} failed.")
    raise typer.Exit(1 if failed or wrong else 0)


def _tally_of(verdicts: list[Verdict]) -> str:
    agreeing = sum(verdict.agrees for verdict in verdicts)
    return f"The rules agree with {agreeing} of the book's {counted(len(verdicts), 'example')}.\n"


def _run(rule: Rule) -> list[Outcome]:
    try:
        return run_examples(rule)
    except ValueError as error:
        raise Refusal(f"{rule.place}: {error}") from error


def _as_dict(rule: Rule, outcomes: list[Outcome]) -> dict[str, Any]:
    return {
        "function": rule.path,
        "grounds": list(rule.grounds),
        "examples": [asdict(outcome) for outcome in outcomes],
    }


def _describe(edition: Edition, rule: Rule, outcomes: list[Outcome]) -> str:
    grounds = [edition.grounds[name] for name in rule.grounds if name in edition.grounds]
    lines = [Citation(edition, ground).describe(full=False) for ground in grounds]
    lines.append(f"  {'Function':<12}{rule.path}")
    for outcome in outcomes:
        shown = ">>> " + outcome.source.rstrip().replace("\n", "\n... ") + "\n"
        want, got = outcome.contrast()
        shown += outcome.got if outcome.passed else f"{got}\nFAILED: expected {want}"
        lines.append(textwrap.indent(shown.rstrip(), " " * 4))
    return "\n".join(lines)
