"""Decisions per CPU second in random play, beside two peers in the same run.

    pip install '.[bench]'
    python -m tests.bench.engine_speed

Every contender lists its legal moves, plays one at random, and deals for itself. The rounds are
interleaved, and each figure is a median, so that a busy machine slows all alike.
"""

import argparse
from functools import partial
from random import Random
from statistics import geometric_mean, median
from time import process_time

import pyspiel
from rlcard.games.uno.game import UnoGame

import rules

UNO, HEARTS = "RLCard Uno", "OpenSpiel Hearts"


def ours(name, deals, random):
    game = rules.new_game(name, seed=random.getrandbits(32), deals=deals)
    decisions = 0
    while not game.is_over:
        game.play(random.choice(game.legal_moves()))
        decisions += 1
    return decisions


def uno(game, random):
    game.init_game()
    decisions = 0
    while not game.is_over():
        game.step(random.choice(game.get_legal_actions()))
        decisions += 1
    return decisions


def hearts(game, random):
    state, decisions = game.new_initial_state(), 0
    while not state.is_terminal():
        decisions += not state.is_chance_node()
        state.apply_action(random.choice(state.legal_actions()))
    return decisions


def rate(play_one_game, random, seconds):
    decisions, start = 0, process_time()
    while (spent := process_time() - start) < seconds:
        decisions += play_one_game(random)
    return decisions / spent


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--seconds", type=float, default=0.3, help="for each contender in a round")
    parser.add_argument("--deals", type=int, help="stop each of our games after so many")
    options = parser.parse_args()
    contenders = {name: partial(ours, name, options.deals) for name in rules.game_names()}
    contenders[UNO] = partial(uno, UnoGame())
    contenders[HEARTS] = partial(hearts, pyspiel.load_game("hearts"))
    random = Random(1)
    rounds = [
        {name: rate(contender, random, options.seconds) for name, contender in contenders.items()}
        for _ in range(options.rounds)
    ]
    ratios = {name: median(r[name] / r[UNO] for r in rounds) for name in contenders}
    print("| Game | Decisions a second | Times RLCard |\n|---|--:|--:|")
    for name, ratio in ratios.items():
        print(f"| {name} | {round(median(r[name] for r in rounds), -3):,.0f} | {ratio:.2f} |")
    mean = geometric_mean(ratios[name] for name in rules.game_names())
    print(f"\nGeometric mean of the six: {mean:.2f} times RLCard.")


if __name__ == "__main__":
    main()
