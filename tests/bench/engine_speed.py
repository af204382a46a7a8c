"""Decisions per CPU second in random play and in `simulate`, beside two peers in the same run.

    pip install '.[bench]'
    python -m tests.bench.engine_speed

In random play, a contender lists its legal moves, plays one at random, and deals for itself.
`simulate` has its default settings: sensible bots, a new game for each deal, and all its counting.
The rounds are interleaved, and each figure is a median, so that a busy machine slows all alike.
"""

import argparse
from functools import partial
from random import Random
from statistics import geometric_mean, median
from time import process_time

import pyspiel
from rlcard.games.uno.game import UnoGame

import rules
from rules.study.simulation import simulate
from rules.study.sittings import sitting

UNO, HEARTS = "RLCard Uno", "OpenSpiel Hearts"


def ours(name, deals, random):
    game = rules.new_game(name, seed=random.getrandbits(32), deals=deals)
    decisions = 0
    while not game.is_over:
        game.play(random.choice(game.legal_moves()))
        decisions += 1
    return decisions


def simulated(name, random):
    result = simulate(sitting(name), deals=200, seed=random.getrandbits(32))
    return round(result.of("moves")["deal"].value * result.deals)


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
    games, contenders = rules.game_names(), {}
    for name in games:
        contenders[name, "random"] = partial(ours, name, options.deals)
        contenders[name, "simulate"] = partial(simulated, name)
    contenders[UNO] = partial(uno, UnoGame())
    contenders[HEARTS] = partial(hearts, pyspiel.load_game("hearts"))
    random = Random(1)
    rounds = [
        {name: rate(contender, random, options.seconds) for name, contender in contenders.items()}
        for _ in range(options.rounds)
    ]
    ratios = {name: median(r[name] / r[UNO] for r in rounds) for name in contenders}

    def cells(key):
        return f"{round(median(r[key] for r in rounds), -3):,.0f} | {ratios[key]:.2f}"

    print("| Game | Random play | Times RLCard | `simulate` | Times RLCard |")
    print("|---|--:|--:|--:|--:|")
    for name in games:
        print(f"| {name} | {cells((name, 'random'))} | {cells((name, 'simulate'))} |")
    means = [geometric_mean(ratios[name, way] for name in games) for way in ("random", "simulate")]
    print("| Geometric mean of the six | | {:.2f} | | {:.2f} |".format(*means))
    for peer in UNO, HEARTS:
        print(f"| {peer} | {cells(peer)} | | |")


if __name__ == "__main__":
    main()
