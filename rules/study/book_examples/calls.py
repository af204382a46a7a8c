"""Call a rule function as an example says, and set its answer beside the book's."""

import inspect
from collections.abc import Mapping
from typing import Any

from rules.edition import Edition, Reading, Rule
from rules.edition.book_examples import BookExample, Case
from rules.edition.faults import suggestion
from rules.edition.verdicts import Finding
from rules.study.book_examples import chances
from rules.study.book_examples.data import BadExample, as_argument, in_words, is_same


def findings(
    edition: Edition, example: BookExample, rule: Rule, options: Mapping[str, str]
) -> list[Finding]:
    def argument(value: Any) -> Any:
        if not (isinstance(value, dict) and "reading" in value):
            return chances.lottery_in(value, edition, rule.section) or as_argument(value)
        reading = reading_named(edition, example, str(value["reading"]))
        names, chosen = [o.name for o in reading.options], options.get(reading.name)
        if value.keys() - {"reading", "is"} or value.get("is", names[0]) not in names:
            raise BadExample(f"{reading.name} is given with 'is' and one of {', '.join(names)}")
        return (chosen or names[0]) == value["is"] if "is" in value else chosen or names[0]

    counts: chances.Counts = {}
    return [
        _finding(rule, case, {name: argument(value) for name, value in case.given.items()}, counts)
        for case in example.cases
    ]


def reading_named(edition: Edition, example: BookExample, name: str) -> Reading:
    """By its id, or by its name; that of the example's own section comes first."""
    own = f"{edition.present_id(example.clause).partition('.')[0]}.{name}"
    by_name = {r.name: r for r in edition.readings} | {r.id: r for r in edition.readings}
    if reading := by_name.get(own) or by_name.get(name):
        return reading
    raise BadExample(f"there is no reading {name!r}{suggestion(name, by_name)}")


def _finding(rule: Rule, case: Case, arguments: dict[str, Any], counts: chances.Counts) -> Finding:
    signature = inspect.signature(rule.function)
    try:
        signature.bind(**arguments)
    except TypeError as error:
        takes = ", ".join(signature.parameters) or "nothing"
        raise BadExample(f"{rule.name} takes {takes}, and 'given' does not fit: {error}") from None
    if case.odds:
        return chances.finding(rule, case, arguments, counts)
    if any(isinstance(value, chances.Lottery) for value in arguments.values()):
        raise BadExample("dice and draws are for 'odds', and not for 'prints'")
    given = rule.function(**arguments)
    printed = in_words(as_argument(case.prints))
    return Finding(case, printed, in_words(given), is_same(case.prints, given))
