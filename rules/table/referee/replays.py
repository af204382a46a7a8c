"""A game that is copied, pickled, saved or sampled goes on alike."""

import pickle
from random import Random
from typing import Any

from rules.table import saving
from rules.table.errors import IllegalMove, RulesError, SavedGameError
from rules.table.game import Game
from rules.table.moves import PASS, Move
from rules.table.referee.invariants import Foul
from rules.table.referee.trials import bots_choice

_ADVICE = (
    "keep all that changes in t.state, with no list inside a tuple; give t.ask a method, "
    "and not a closure; and take chance only from t.roll"
)


class Twins:
    """Play each move on a copy first. It must do the same, and leave the game alone."""

    def __init__(self) -> None:
        self._twin: Game | None = None

    def play(self, game: Game, move: Move) -> None:
        if game.deal < 3:
            before, self._twin = _standing(game), game.copy()
            self._twin.play(move)
            if _standing(game) != before:
                raise Foul("replay", f"a move in a copy changed the game itself: {_ADVICE}")
        game.play(move)

    def check(self, game: Game) -> None:
        twin, self._twin = self._twin, None
        if twin and _standing(twin) != _standing(game):
            raise Foul("replay", f"a copy of the game went on differently: {_ADVICE}")


def check_moment(game: Game, random: Random) -> None:
    """What bots, displays and other processes will ask of this position."""
    try:
        pickled = pickle.dumps(game)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise Foul("replay", f"the game cannot be pickled ({error}): {_ADVICE}") from None
    if _standing(pickle.loads(pickled)) != _standing(game):
        raise Foul("replay", f"a pickled game differs: {_ADVICE}")
    if (seat := game.current_player) is None:
        return
    view = game.view(seat)
    if bots_choice(view) not in view.legal_moves:
        raise Foul("bad-move", "the bot has chosen no legal move", culprit=game.rules.bot)
    before, world = _standing(game), view.sample(random)
    tempting: list[Move] = [*view.hand[:3], *game.rules.verbs, PASS]
    for move in tempting:
        if move not in view.legal_moves:
            try:
                game.play(move)
            except IllegalMove:
                continue
    if _standing(game) != before:
        raise Foul("replay", "a refused move changed the game", culprit=game.rules.refusal)
    tried: list[Move] = []
    try:
        while len(tried) < 8 and not world.is_over:
            tried.append(random.choice(world.legal_moves()))
            world.play(tried[-1])
    except Exception as error:
        if isinstance(error, RulesError) and "does not hold" in str(error):
            error.add_note("a bot was trying other hidden cards: keep none of those in t.state")
        else:
            error.add_note(f"on trying {', '.join(map(str, tried))}")
        raise


def check_saved(game: Game) -> None:
    try:
        again = game.kind.replay(saving.from_json(saving.to_json(game.table)))
    except SavedGameError as error:
        raise Foul("replay", f"the saved game does not open ({error}): {_ADVICE}") from None
    for number, (ours, theirs) in enumerate(zip(game.events, again.events, strict=False)):
        if ours != theirs:
            message = f"the saved game replays “{ours}” as “{theirs}”: {_ADVICE}"
            raise Foul("replay", message, event=number)


def _standing(game: Game) -> tuple[Any, ...]:
    events, view = game.table.record.events, game.view(0)
    lying = {name: tuple(pieces) for name, pieces in game.table.position.lying.items() if pieces}
    return events[-12:], len(events), tuple(game.legal_moves()), lying, view.facts, view.piles
