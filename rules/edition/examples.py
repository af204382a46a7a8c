"""Run the doctests of rule functions."""

import doctest
import inspect
import re
from dataclasses import dataclass
from types import TracebackType

from rules.edition.faults import Fault, Place
from rules.edition.links import Rule

_ExcInfo = tuple[type[BaseException], BaseException, TracebackType]


@dataclass(frozen=True)
class Outcome:
    """One ``>>>`` line: what it should print and, if it failed, what it printed."""

    source: str
    want: str
    got: str
    passed: bool


def examples_of(rule: Rule) -> list[doctest.Example]:
    """The examples in a function's docstring. Raises ValueError if they are badly laid out."""
    return doctest.DocTestParser().get_examples(rule.doc, rule.name)


def run_examples(rule: Rule) -> list[Outcome]:
    """Run a function's examples among the names of its module."""
    names = dict(inspect.unwrap(rule.function).__globals__)
    runner = _Recorder()
    runner.run(doctest.DocTest(examples_of(rule), names, rule.name, None, None, rule.doc))
    return runner.outcomes


def example_faults(rule: Rule) -> list[Fault]:
    """Why a function's examples do not show that it works, if they do not."""
    try:
        outcomes = run_examples(rule)
    except ValueError as error:
        return [Fault(rule.place, "example-fails", f"{rule.name}: {error}")]
    if not outcomes:
        return [Fault(rule.place, "no-doctest", f"{rule.name} has no doctest")]
    return [
        Fault(
            _place_of(rule, outcome),
            "example-fails",
            f"{outcome.source.strip()} should give {outcome.want.strip() or 'nothing'}, "
            f"but gives {outcome.got.strip() or 'nothing'}",
        )
        for outcome in outcomes
        if not outcome.passed
    ]


def _place_of(rule: Rule, outcome: Outcome) -> Place:
    prompt = f">>> {outcome.source.splitlines()[0]}"
    lines = [line.strip() for line in rule.source.split("\n")]
    return Place(rule.place.path, rule.place.line + (lines.index(prompt) if prompt in lines else 0))


class _Checker(doctest.OutputChecker):
    def check_output(self, want: str, got: str, optionflags: int) -> bool:
        """Spaces at the end of a line do not count, since no one can see them."""
        want, got = (re.sub(r"(?m)[^\S\n]+$", "", text) for text in (want, got))
        return super().check_output(want, got, optionflags)


class _Recorder(doctest.DocTestRunner):
    def __init__(self) -> None:
        super().__init__(_Checker(), verbose=False, optionflags=doctest.ELLIPSIS)
        self.outcomes: list[Outcome] = []

    def report_success(self, out: object, test: object, example: doctest.Example, got: str) -> None:
        self.outcomes.append(Outcome(example.source, example.want, example.want, True))

    def report_failure(self, out: object, test: object, example: doctest.Example, got: str) -> None:
        self.outcomes.append(Outcome(example.source, example.want, got, False))

    def report_unexpected_exception(
        self, out: object, test: object, example: doctest.Example, exc_info: _ExcInfo
    ) -> None:
        got = f"{exc_info[0].__name__}: {exc_info[1]}\n"
        self.outcomes.append(Outcome(example.source, example.want, got, False))
