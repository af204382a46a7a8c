"""Alter each rule function's answer, in both directions, and require play to change.

    python -m tests.bench.altered_answers [SECTION...]

A yes or no becomes always yes, and always no. A number goes up by one, and down. A list gains an
item, and loses one. Play has changed if, in seeded random games under every reading, somebody is
offered other moves or other counters are paid. The doctests play no part.
"""

import sys
from collections import Counter

from rules.edition import bundled_edition, links_of
from tests.altering import LESS, MORE, Bench, altering, resizing

DIRECTIONS = {"more": MORE, "less": LESS}
WHICH_CLAUSE = "words", "Three clauses pay the same for an honour. It says which to cite."
EXCEPTIONS = {
    "imperiale.is_overtaken": WHICH_CLAUSE,
    "imperiale.is_lost_to_a_plain_trump": WHICH_CLAUSE,
    "imperiale.erase_each_other more": ("words", "One who holds no impériale is erased anyway."),
    "poque.enjeu": ("words", "The book makes the enjeu a convenience, and no limit."),
    "poque.left_in": ("words", "It counts what stays. Nothing has to be done for it to stay."),
    "poque.keeps_the_lead less": ("words", "Under either reading of a stop, he leads again."),
    "poque.poque_box": ("stops", "It is a name, and there is no box by another."),
    "poque.boxes more": ("words", "There is no seventh box, and their order changes nothing."),
    "table.able_to_pay more": ("stops", "The ledger lets no one pay more than his purse holds."),
}
"""For a function, or one direction of it: the effect that it has instead, and why."""


def main(sections):
    bench, tally, failed = Bench(seeds=24), Counter(), False
    for rule in links_of(bundled_edition()).rules:
        if rule.unreachable or (sections and rule.section not in sections):
            continue
        for direction, step in DIRECTIONS.items():
            ways = altering(step, always=True), altering(step, always=False), resizing(step)
            found = bench.effect(rule, ways) or "none"
            name = f"{rule.name} {direction}"
            wanted, reason = EXCEPTIONS.get(name) or EXCEPTIONS.get(rule.name) or ("play", "")
            tally[found] += 1
            failed |= found != wanted
            if found != wanted or reason:
                print(
                    f"{name}: {found}.",
                    reason if found == wanted else f"FAILED: not {wanted}",
                    flush=True,
                )
    print(
        f"\nOf {tally.total()} alterations:", ", ".join(f"{k} {n}" for k, n in tally.most_common())
    )
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
