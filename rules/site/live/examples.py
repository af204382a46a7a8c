"""Run an example that a reader may have edited."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

from rules.edition import Rule, links_of, load_edition
from rules.edition.examples import Outcome, run_examples, run_transcript
from rules.edition.load import BUNDLED_ROOT
from rules.site.live import OTHER_EDITION

_LONGEST_OUTPUT = 4000


@cache
def _rules() -> dict[str, Rule]:
    links = links_of(load_edition(OTHER_EDITION if OTHER_EDITION.is_dir() else BUNDLED_ROOT))
    if links.faults:
        raise ImportError(f"{links.faults[0].message}. A browser has only the standard library.")
    return {rule.name: rule for rule in links.rules}


def run(function: str, text: str) -> dict[str, Any]:
    """The outcome of each ``>>>`` line, run among the names of a rule function's module."""
    return _report(lambda: run_examples(replace(_rules()[function], doc=text)))


def run_session(earlier: list[str], text: str) -> dict[str, Any]:
    """The same for an example in a page's prose, which goes on from the `earlier` ones."""

    def outcomes() -> list[Outcome]:
        if OTHER_EDITION.is_dir():
            links_of(load_edition(OTHER_EDITION))  # so that its modules can be imported
        names: dict[str, Any] = {"__name__": "__main__"}
        for transcript in earlier:
            run_transcript(transcript, names)
        return run_transcript(text, names)

    return _report(outcomes)


def _report(work: Callable[[], list[Outcome]]) -> dict[str, Any]:
    try:
        outcomes = work()
    except ImportError as error:
        return {"error": f"This example cannot run here: {error}"}
    except ValueError as error:
        return {"error": f"The example is badly laid out: {error}"}
    if not outcomes:
        return {"error": "There is nothing to run. Start each line of Python with >>> and a space."}
    return {"outcomes": [_shown(outcome) for outcome in outcomes]}


def _shown(outcome: Outcome) -> dict[str, Any]:
    want, got = replace(outcome, got=outcome.got[:_LONGEST_OUTPUT]).contrast()
    return {"source": outcome.source, "want": want, "got": got, "passed": outcome.passed}
