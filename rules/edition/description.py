"""What is said of a clause and its basis. Terminal, site, book and table render it."""

import textwrap
from collections.abc import Iterable

from rules.edition.model import Basis, Choice, Clause, Ground

MEANINGS: dict[Basis, str] = {
    "text": "the book says so",
    "witness": "another source says so; the words are ours",
    "conjecture": "no source that we have read says so; the reason is ours",
}
LEGEND: dict[Basis, str] = {
    "text": "The book says so. Only these are its own words.",
    "witness": "Another source says so, and we give the fact in our words.",
    "conjecture": "No source that we have read says so. The reason is ours.",
}
CREDITS: dict[Basis, str] = {"witness": "In our words, from ", "conjecture": LEGEND["conjecture"]}
"""Whose words they are, if not the book's. A witness's works follow."""


def facts(ground: Ground, printing: str) -> dict[str, str]:
    """What a clause's label says, in order. The siglum `printing` follows the fact of that name."""
    if not isinstance(ground, Clause):
        return {}
    page = (f"[{ground.page}]" if ground.page_inferred else ground.page).replace("-", "–")
    said = {
        "kind": ground.kind,
        "page": ground.page and f"{'pp.' if '–' in page else 'p.'}\N{NO-BREAK SPACE}{page}",
        "printing": printing and "in the printing ",
        "draft": "unedited draft" * ground.draft,
    }
    return {name: words for name, words in said.items() if words}


def standing(is_left_out: bool) -> tuple[str, str]:
    """A warning, if there is need of one, and the words that lead to the readings in force."""
    if is_left_out:
        return (
            "Not in force.",
            " The adopted reading leaves this out. It is played only under the reading ",
        )
    return "", "In force under the adopted reading, "


def whose(choice: Choice) -> str:
    return "our reading" if choice.is_adopted else "another reading"


def quoted(choice: Choice) -> str:
    """An option in its own words, to stand in a sentence."""
    return f"“{choice.option.meaning.removesuffix('.')}”"


def explained(choice: Choice) -> tuple[str, str]:
    """An option and whether it is ours, and then what it means."""
    whose = "the one adopted" if choice.is_adopted else "not the one adopted"
    return f"{choice}, {whose}. ", f"{choice.reading.question} {choice.option.meaning}"


def labelled_lines(rows: Iterable[tuple[str, str]], width: int = 88) -> list[str]:
    """For a terminal: each text that is not empty, wrapped beside its label."""
    return [
        textwrap.fill(
            text,
            width,
            initial_indent=f"  {name:<12}",
            subsequent_indent=" " * 14,
            break_long_words=False,
            break_on_hyphens=False,
        )
        for name, text in rows
        if text
    ]
