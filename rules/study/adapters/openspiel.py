"""Each game as an OpenSpiel game, of one deal. Needs the `openspiel` extra.

Importing this registers them, as `rulebook_papillon`, `rulebook_nain_jaune` and so on.
"""

from collections.abc import Mapping
from itertools import accumulate, chain
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias

import numpy as np

from rules.games import game_class, game_names, new_game
from rules.study.adapters.actions import action_names
from rules.study.adapters.episode import Episode, check_payoff
from rules.study.extras import require
from rules.table import Game, SetupError
from rules.table.pack import PACK, written

pyspiel = require("pyspiel", "openspiel")
if TYPE_CHECKING:
    SpielGame: TypeAlias = Any
    SpielState: TypeAlias = Any
else:
    SpielGame, SpielState = pyspiel.Game, pyspiel.State

_UNSET = 0
"""Stands for an agreement's default where that is none, or depends on the size of the table."""


def short_name(game: str) -> str:
    """The name to give `pyspiel.load_game`."""
    return "rulebook_" + _key(game_class(game).name)


def _key(name: str) -> str:
    return name.replace("-", "_")


def _parameters(game: str) -> dict[str, Any]:
    kind = game_class(game)
    sizes = kind.table_sizes()
    found: dict[str, Any] = {"players": sizes[0], "payoff": "balances"}
    found |= {_key(reading.name): reading.default.name for reading in kind.offered_readings()}
    for few, many in zip(*map(kind.offered_agreements, (sizes[0], sizes[-1])), strict=True):
        if few.name != "tours":
            found[_key(few.name)] = (few.default == many.default and few.default) or _UNSET
    return found


def _game_type(game: str, zero_sum: bool = False) -> Any:
    kind, types = game_class(game), pyspiel.GameType
    return types(
        short_name=short_name(game),
        long_name=kind.title,
        dynamics=types.Dynamics.SEQUENTIAL,
        chance_mode=types.ChanceMode.EXPLICIT_STOCHASTIC,
        information=types.Information.IMPERFECT_INFORMATION,
        utility=types.Utility.ZERO_SUM if zero_sum else types.Utility.GENERAL_SUM,
        reward_model=types.RewardModel.TERMINAL,
        max_num_players=kind.table_sizes()[-1],
        min_num_players=kind.table_sizes()[0],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_parameters(game),
    )


def _most_at_stake(game: Game) -> float:
    """A loose bound: from every player, the stakes twice, every pip and every agreed amount."""
    agreed = sum(v for name, v in game.agreements.items() if type(v) is int and name != "purse")
    staked = sum(held for held in game.pools.values() if held > 0)
    return float(game.players * (2 * staked + 11 * len(PACK) + 2 * agreed))


class RulebookGame(SpielGame):  # type: ignore[misc]
    """Its parameters are `players`, `payoff`, and the game's readings and agreements."""

    game_name: ClassVar[str]

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        given = _parameters(self.game_name) | dict(params or {})
        chosen = {key: value for key, value in given.items() if value != _UNSET}
        self.payoff = check_payoff(chosen.pop("payoff"))
        chosen.pop("players", None)
        readings = [_key(r.name) for r in game_class(self.game_name).offered_readings()]
        self.settings = {
            "players": given["players"],
            "deals": 1,
            "readings": {key: chosen.pop(key) for key in readings},
            "agreements": chosen,
        }
        self.sample = sample = new_game(self.game_name, seed=0, **self.settings)
        self.action_names = action_names(sample.view(0))
        bets = sample.players * (sample.agreements.get("limit", 0) + 2)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.action_names),
            max_chance_outcomes=len(PACK),
            num_players=sample.players,
            min_utility=-_most_at_stake(sample),
            max_utility=_most_at_stake(sample),
            utility_sum=0.0 if self.payoff == "gains" else None,
            # A card is named at most twice, and brings at most one more action from each seat.
            max_game_length=len(sample.pack) * (2 + sample.players) + bets,
        )
        super().__init__(_game_type(self.game_name, self.payoff == "gains"), info, given)

    def new_initial_state(self) -> "RulebookState":
        return RulebookState(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.get_parameters(),)  # OpenSpiel's own would skip __init__

    def max_chance_nodes_in_history(self) -> int:
        return len(self.sample.pack)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "Observer":
        if isinstance(iig_obs_type, dict):  # OpenSpiel leaves the type out when it has none
            iig_obs_type, params = None, iig_obs_type
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        one_seat = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if params or not kind.public_info or not one_seat:
            raise SetupError("The only observation is one seat's view, which has no parameters.")
        return Observer(self.sample, kind.perfect_recall)


class RulebookState(SpielState):  # type: ignore[misc]
    """Chance names the cards one by one: seat 0's hand, each other hand, and then the stock."""

    def __init__(self, game: RulebookGame) -> None:
        super().__init__(game)
        self._drawn: list[int] = []
        self.episode: Episode | None = None
        """None until the cards are dealt. `episode.game` is the engine's game."""

    def current_player(self) -> Any:
        if self.episode is None:
            return pyspiel.PlayerId.CHANCE
        seat = self.episode.game.current_player
        return pyspiel.PlayerId.TERMINAL if seat is None else seat

    def is_terminal(self) -> bool:
        return self.episode is not None and self.episode.game.is_over

    def chance_outcomes(self) -> list[tuple[int, float]]:
        left = [card.index for card in self.get_game().sample.pack if card.index not in self._drawn]
        return [(index, 1 / len(left)) for index in left]

    def returns(self) -> list[float]:
        if self.episode is None:
            return [0.0] * int(self.num_players())
        return self.episode.payoffs(self.get_game().payoff)

    def _legal_actions(self, player: int) -> list[int]:
        return self.episode.legal_actions() if self.episode else []

    def _action_to_string(self, player: int, action: int) -> str:
        return str(self.get_game().action_names[action])

    def _apply_action(self, action: int) -> None:
        if self.episode:
            self.episode.act(action)
            return
        if action not in dict(self.chance_outcomes()):
            raise SetupError(f"Chance outcome {action} is not a card that is left to deal.")
        self._drawn.append(action)
        game = self.get_game()
        if len(self._drawn) == len(game.sample.pack):
            cards, size = [PACK[index] for index in self._drawn], len(game.sample.hands[0])
            dealt = size * game.sample.players
            hands = [cards[at : at + size] for at in range(0, dealt, size)]
            self.episode = Episode(
                new_game(game.game_name, seed=0, hands=hands, stock=cards[dealt:], **game.settings)
            )

    def __str__(self) -> str:
        names = self.get_game().action_names
        played = ", ".join(names[action] for action in self.history()[len(self._drawn) :])
        return f"pack: {written(PACK[index] for index in self._drawn)}\nactions: {played}"


class Observer:
    """OpenSpiel's observer. With perfect recall there is a string, and no tensor."""

    def __init__(self, sample: Game, perfect_recall: bool) -> None:
        self._perfect_recall = perfect_recall
        parts = {} if perfect_recall else Episode(sample).features(0)
        bounds = [0, *accumulate(map(len, parts.values()))]
        self.tensor = np.zeros(bounds[-1], np.float32)
        self.dict = {name: self.tensor[bounds[n] : bounds[n + 1]] for n, name in enumerate(parts)}

    def set_from(self, state: RulebookState, player: int) -> None:
        if state.episode is None or self._perfect_recall:
            self.tensor.fill(0)
        else:
            self.tensor[:] = [*chain.from_iterable(state.episode.features(player).values())]

    def string_from(self, state: RulebookState, player: int) -> str:
        if state.episode is None:
            return f"seat: {player}\nThe cards are being dealt."
        if self._perfect_recall:
            return state.episode.recalled_text(player)
        return state.episode.present_text(player)


def _register(game: str) -> None:
    # A class that this module names, so that a game can be pickled.
    name = f"{game_class(game).__name__}Game"
    members = {"game_name": game, "__module__": __name__}
    globals()[name] = type(name, (RulebookGame,), members)
    pyspiel.register_game(_game_type(game), globals()[name])


for _game in game_names():
    _register(_game)
