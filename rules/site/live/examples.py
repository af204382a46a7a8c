"""Run an example that a reader may have edited."""

from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from typing import Any

from rules.edition import Rule, links_of, load_edition
from rules.edition.examples import run_examples
from rules.edition.load import BUNDLED_ROOT

OTHER_EDITION = Path("/edition")
"""Where the browser unpacks an edition other than the bundled one."""

_LONGEST_OUTPUT = 4000


@cache
def _rules() -> dict[str, Rule]:
    links = links_of(load_edition(OTHER_EDITION if OTHER_EDITION.is_dir() else BUNDLED_ROOT))
    if links.faults:
        raise ImportError(f"{links.faults[0].message}. A browser has only the standard library.")
    return {rule.name: rule for rule in links.rules}


def run(function: str, text: str) -> dict[str, Any]:
    """The outcome of each ``>>>`` line, run among the names of a rule function's module."""
    try:
        outcomes = run_examples(replace(_rules()[function], doc=text))
    except ImportError as error:
        return {"error": f"This example cannot run here: {error}"}
    except ValueError as error:
        return {"error": f"The example is badly laid out: {error}"}
    if not outcomes:
        return {"error": "There is nothing to run. Start each line of Python with >>> and a space."}
    return {"outcomes": [asdict(replace(o, got=o.got[:_LONGEST_OUTPUT])) for o in outcomes]}
