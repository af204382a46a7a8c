"""Count every hand of Cribbage with the example edition's rules, beside the known totals.

    python -m tests.bench.cribbage_hands

Renaming the suits changes no score. So one hand of each shape is counted with every starter, and
stands for all the hands of that shape.
"""

from collections import Counter
from importlib import import_module
from itertools import combinations
from pathlib import Path
from time import process_time

import rules
from rules.table import PACK, SUITS, card_of

EDITION = Path(__file__).parents[2] / "docs" / "examples" / "cribbage"
ALL_HANDS, KNOWN = 12_994_800, {29: 4, 28: 76, 0: 1_009_008}


def shape(hand):
    """The ranks held in each suit, whichever suit it is."""
    return tuple(sorted(tuple(sorted(c.rank for c in hand if c.suit == suit)) for suit in SUITS))


def scores(count):
    found = Counter()
    for ranks, hands in Counter(map(shape, combinations(PACK, 4))).items():
        hand = [card_of(r, suit) for suit, held in zip(SUITS, ranks, strict=True) for r in held]
        for starter in PACK:
            if starter not in hand:
                found[sum(item.points for item in count(hand, starter))] += hands
    return found


def main():
    rules.game_class("cribbage", EDITION)  # This makes the edition's package importable.
    start = process_time()
    found = scores(import_module("cribbage_rules.book").count)
    rows = [("any", found.total(), ALL_HANDS), *((n, found[n], KNOWN[n]) for n in KNOWN)]
    print("| Score | Hands with starter | Known |")
    print("|---|--:|--:|")
    for score, ours, known in rows:
        print(f"| {score} | {ours:,} | {known:,} |")
    print(f"\n{process_time() - start:.0f} CPU seconds.")
    if any(ours != known for _, ours, known in rows):
        raise SystemExit("The figures differ from the known ones.")


if __name__ == "__main__":
    main()
