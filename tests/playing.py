"""Ways to play a game in tests, and what must hold at every moment of one."""

from collections import Counter
from random import Random

import pytest

import rules


def every_setting():
    """Each game at each table size, and under each option of each reading, with its id."""
    for name in rules.game_names():
        kind = rules.game_class(name)
        sizes = kind.table_sizes()
        for players in sizes:
            yield f"{name}-{players}", {"name": name, "players": players}
        others = [
            (r.name, option.name) for r in kind.offered_readings() for option in r.options[1:]
        ]
        for number, (reading, option) in enumerate(others):
            settings = {"players": sizes[number % len(sizes)], "readings": {reading: option}}
            yield f"{name}-{reading}={option}", {"name": name, **settings}


def any_setting(name, random):
    """A table size, readings and agreements, all drawn at random."""
    kind = rules.game_class(name)
    players = random.choice(kind.table_sizes())
    readings = {r.name: random.choice(r.options).name for r in kind.offered_readings()}
    agreements = {
        agreement.name: random.choice(agreement.allowed[: 90 if agreement.name == "purse" else 3])
        for agreement in kind.offered_agreements(players)
        if random.random() < 0.3
    }
    return {"name": name, "players": players, "readings": readings, "agreements": agreements}


def moments(game, seed=0):
    """Play at random, and yield before every move and once at the end."""
    random = Random(seed)
    while not game.is_over:
        assert len(game.moves) < 50_000, "the game does not end"
        yield game
        moves = game.legal_moves()
        game.play(moves[int(random.random() * len(moves))])
    yield game


def played_out(game, seed=0):
    *_, last = moments(game, seed)
    return last


def play(game, moves):
    """Play moves separated by commas, and return the game."""
    for move in moves.split(","):
        game.play(move)
    return game


def position(name, hands, stock="", moves="", *, deals=1, agreements=None, later=(), **readings):
    """A game from hands separated by bars, after some moves. Other keywords are readings."""
    game = rules.new_game(
        name,
        hands=hands.split("|"),
        stock=stock,
        deals=deals,
        readings=readings,
        agreements=agreements,
        later_deals=[(hands.split("|"), stock) for hands, stock in later],
        seed=0,
    )
    return play(game, moves) if moves else game


def legal(game):
    return sorted(str(move) for move in game.legal_moves())


def grounds(game):
    return [event.citation.id for event in game.events]


def paid(game, ground):
    """The transfers that cite this ground."""
    return [tuple(t) for event in game.events if event.ground == ground for t in event.transfers]


def refusal(game, move, kind=rules.ForbiddenMove):
    """The id that a move is refused with."""
    with pytest.raises(kind) as caught:
        game.play(move)
    return caught.value.citation.id


def check_moment(game):
    """Every card is in one place, no counter is made or lost, and someone can move."""
    views = [game.view(seat) for seat in range(game.players)]
    held = [card for view in views for card in (*view.hand, *view.discards)]
    assert sorted([*held, *views[0].seen, *game.stock]) == sorted(game.pack)
    assert all(card in views[0].seen for card in views[0].piles.get("table", ()))
    assert sum(game.balances) + sum(game.pools.values()) == 0
    assert all(held >= 0 for pool, held in game.pools.items() if pool != "bank")
    if purse := game.agreements.get("purse"):
        assert min(game.balances) >= -purse
    if game.name == "imperiale":
        assert all(points >= 0 and points % 4 == 0 for points in game.balances)
    if game.name == "papillon":
        placed = sum(views[0].facts["cards taken"]) + len(views[0].piles["table"])
        assert placed == len(views[0].seen)
    moves = game.legal_moves()
    assert len(set(moves)) == len(moves)
    assert game.is_over == (game.current_player is None) == (not moves)


def check_record(game):
    """Every event is a sentence with a ground, and the transfers add up to the balances."""
    net = Counter()
    for event in game.events:
        sentence = str(event)
        assert sentence[0].isupper() and sentence.endswith(".") and "{" not in sentence
        assert event.citation.quote
        for payer, payee, amount in event.transfers:
            assert amount > 0 and payer != payee
            net[payer] -= amount
            net[payee] += amount
    assert [net[seat] for seat in range(game.players)] == game.balances
    assert {pool: net[pool] for pool in game.pools} == game.pools
    if game.is_over and game.deals is None and game.name != "imperiale":
        assert not any(game.pools.values())
