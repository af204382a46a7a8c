"""Play many deals of each game, under random settings, and check the invariants.

    python -m tests.bench.long_run --deals 100000

The whole record of every game is checked, and its cards and counters at one moment in eight and
at the end. One game in twenty is also saved and replayed.
"""

import argparse
from itertools import count
from random import Random

import rules
from tests.playing import any_setting, check_moment, check_record, moments


def run(name, deals):
    played = 0
    for seed in count():
        settings = any_setting(name, Random(seed))
        try:
            for number, game in enumerate(moments(rules.new_game(**settings, seed=seed), seed)):
                if (number + seed) % 8 == 0 or game.is_over:
                    check_moment(game)
            check_record(game)
            if seed % 20 == 0:
                assert rules.loads(rules.dumps(game)).events == game.events
        except Exception as error:
            error.add_note(f"with seed {seed} and {settings}")
            raise
        played += game.deal
        if played >= deals:
            return f"{name}: {played:,} deals in {seed + 1:,} games, and no invariant broken"
    return None


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=rules.game_names())
    parser.add_argument("--deals", type=int, default=100_000)
    options = parser.parse_args()
    for game_name in options.games:
        print(run(game_name, options.deals), flush=True)
