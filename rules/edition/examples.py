"""Run the doctests of rule functions."""

import doctest
import inspect
import unicodedata
from dataclasses import dataclass
from types import TracebackType
from typing import Any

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

    def contrast(self) -> tuple[str, str]:
        """`want` and `got` for a message, spelt out if the eye could not tell them apart.

        >>> Outcome("2 + 2", " 4", "4", passed=False).contrast()
        ("' 4'", "'4'")
        """
        want, got = self.want.removesuffix("\n"), self.got.removesuffix("\n")
        if not self.passed and _visible(want) == _visible(got):
            return (ascii(want), ascii(got)) if want != got else (ascii(self.want), ascii(self.got))
        return want.strip() or "nothing", got.strip() or "nothing"


def _visible(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFC", text) if c.isprintable() and c != " ")


def examples_of(rule: Rule) -> list[doctest.Example]:
    """The examples in a function's docstring. Raises ValueError if they are badly laid out."""
    return doctest.DocTestParser().get_examples(rule.doc, rule.name)


def run_examples(rule: Rule) -> list[Outcome]:
    """Run a function's examples among the names of its module."""
    return run_transcript(rule.doc, dict(inspect.unwrap(rule.function).__globals__), rule.name)


def run_transcript(text: str, names: dict[str, Any], title: str = "the example") -> list[Outcome]:
    """Run ``>>>`` lines among `names`, which keeps whatever they bind."""
    test = doctest.DocTestParser().get_doctest(text, {}, title, None, None)
    test.globs = names
    runner = _Recorder()
    runner.run(test, clear_globs=False)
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
            "{} should give {}, but gives {}".format(outcome.source.strip(), *outcome.contrast()),
        )
        for outcome in outcomes
        if not outcome.passed
    ]


def _place_of(rule: Rule, outcome: Outcome) -> Place:
    prompt = f">>> {outcome.source.splitlines()[0]}".rstrip()
    lines = [line.strip() for line in rule.source.split("\n")]
    return Place(rule.place.path, rule.place.line + (lines.index(prompt) if prompt in lines else 0))


class _Checker(doctest.OutputChecker):
    """Spaces at the end of a line cannot be seen, and editors add or strip them unasked."""

    def check_output(self, want: str, got: str, optionflags: int) -> bool:
        want, got = ("\n".join(map(str.rstrip, text.split("\n"))) for text in (want, got))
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
