"""Run the book's own examples: values, tables, odds and lines of moves."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from rules.edition import Edition, Reading, Rule, links_of
from rules.edition.book_examples import BookExample
from rules.edition.faults import suggestion
from rules.edition.lookup import functions_named
from rules.edition.rule_modules import place_of
from rules.edition.verdicts import Evidence, Finding, Verdict
from rules.study.book_examples import calls, plays
from rules.study.book_examples.data import BadExample, readings_in
from rules.table.author_faults import cause_of

Runner = Callable[[Mapping[str, str]], Sequence[Finding]]
"""Runs an example with some readings taken otherwise than the edition takes them."""


def run(edition: Edition, example: BookExample) -> Verdict:
    """Under the adopted readings, and then under each other option of those that bear on it."""
    try:
        runner: Runner
        if example.function:
            rule = _function(edition, example)
            runner, name = partial(calls.findings, edition, example, rule), rule.name
            named = [name for case in example.cases for name in readings_in(case.given)]
        else:
            runner, name = partial(plays.findings, edition, example), ""
            named = plays.readings_bearing_on(edition, example)
        findings = tuple(runner({}))
        readings = dict.fromkeys(calls.reading_named(edition, example, one) for one in named)
        evidence = tuple(_evidence(reading, runner) for reading in readings)
    except BadExample as error:
        return Verdict(example, error=str(error))
    except Exception as error:
        place = place_of(error, edition)
        where = f"{place.path.name}, line {place.line}: " * (place.path.suffix == ".py")
        return Verdict(example, error=f"{where}{cause_of(error)}")
    return Verdict(example, findings, evidence, name)


def _function(edition: Edition, example: BookExample) -> Rule:
    section = edition.present_id(example.clause).partition(".")[0]
    found = functions_named(f"{section}.{example.function}", edition)
    found = found or functions_named(example.function, edition)
    if len(found) != 1:
        known = [rule.function.__name__ for rule in links_of(edition).rules]
        how_many = "several rule functions are" if found else "no rule function is"
        hint = "" if found else suggestion(example.function, known)
        raise BadExample(f"{how_many} called {example.function!r}{hint}")
    return found[0]


def _evidence(reading: Reading, runner: Runner) -> Evidence:
    """A case that fails under every option tells against none of them."""
    holds = {
        option.name: [finding.agrees for finding in runner({reading.name: option.name})]
        for option in reading.options
    }
    can_hold = [*map(any, zip(*holds.values(), strict=True))]
    return Evidence(reading, tuple(name for name, own in holds.items() if own != can_hold))
