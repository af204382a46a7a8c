"""Any game as an OpenSpiel game, of one deal. Needs the `openspiel` extra.

Importing this registers the bundled edition's games, and `register` adds another edition's.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from itertools import accumulate, chain, islice
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias

import numpy as np

from rules.study.adapters.actions import FIRST_OWN
from rules.study.adapters.encoding import encoding_of
from rules.study.adapters.episode import Episode, check_payoff
from rules.study.extras import require
from rules.table import PACK, Agreement, Game, GameKind, SetupError, remembered, written
from rules.table.catalog import EditionLike, game_named, games_of
from rules.table.state.chance import RollNeeded

pyspiel = require("pyspiel", "openspiel")
if TYPE_CHECKING:
    SpielGame: TypeAlias = Any
    SpielState: TypeAlias = Any
else:
    SpielGame, SpielState = pyspiel.Game, pyspiel.State

_MARGIN = 5
"""No bound can be known for every game, so the largest seen in random play is multiplied by it."""


def register(edition: EditionLike = None) -> list[str]:
    """Register an edition's games, in place of any of the same names, and return those names."""
    for kind in games_of(edition).values():
        pyspiel.register_game(_game_type(kind), _class_for(kind))
    return [short_name(name, edition) for name in games_of(edition)]


def short_name(game: str, edition: EditionLike = None) -> str:
    """The name to give `pyspiel.load_game`: `rulebook_`, and the game's with `_` for `-`."""
    return "rulebook_" + _key(game_named(game, edition).name)


def _key(name: str) -> str:
    return name.replace("-", "_")


def _agreements(kind: GameKind) -> dict[str, list[Agreement]]:
    """Each agreement, as it is at each size of table. An episode of one deal has no tours."""
    found: dict[str, list[Agreement]] = {}
    for players in kind.table_sizes():
        for agreement in kind.offered_agreements(players):
            found.setdefault(_key(agreement.name), []).append(agreement)
    return {key: sizes for key, sizes in found.items() if key != "tours"}


def _unset(agreement: Agreement) -> int | str:
    """What stands for the default, where that is none or depends on the size of the table."""
    if isinstance(agreement.allowed[0], str):
        return ""
    return -1 if 0 in agreement.allowed else 0


def _parameters(kind: GameKind) -> dict[str, Any]:
    sizes = kind.table_sizes()
    found: dict[str, Any] = {"players": sizes[0], "payoff": "balances"}
    found |= {_key(reading.name): reading.default.name for reading in kind.offered_readings()}
    for key, versions in _agreements(kind).items():
        default = versions[0].default
        is_fixed = [a.default for a in versions] == [default] * len(sizes) and default is not None
        found[key] = default if is_fixed else _unset(versions[0])
    return found


def _game_type(kind: GameKind, zero_sum: bool = False) -> Any:
    types = pyspiel.GameType
    return types(
        short_name="rulebook_" + _key(kind.name),
        long_name=kind.title,
        dynamics=types.Dynamics.SEQUENTIAL,
        chance_mode=types.ChanceMode.EXPLICIT_STOCHASTIC,
        information=types.Information.IMPERFECT_INFORMATION,
        utility=types.Utility.ZERO_SUM if zero_sum else types.Utility.GENERAL_SUM,
        reward_model=types.RewardModel.TERMINAL,
        max_num_players=max(kind.table_sizes()),
        min_num_players=min(kind.table_sizes()),
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_parameters(kind),
    )


def _most_at_stake(game: Game) -> float:
    """A loose bound: from every player, the stakes twice, every pip and every agreed amount."""
    agreed = sum(v for name, v in game.agreements.items() if type(v) is int and name != "purse")
    staked = sum(held for held in game.pools.values() if held > 0)
    reckoned = game.players * (2 * staked + 11 * len(PACK) + 2 * agreed)
    return float(max(reckoned, _MARGIN * encoding_of(game).largest_gain))


def _most_actions(game: Game) -> int:
    """A card is named at most twice, and brings at most one more action from each seat."""
    encoding = encoding_of(game)
    words = len(encoding.actions.names) - FIRST_OWN + 2
    reckoned = len(game.pack) * (2 + game.players) + game.players * words
    return max(reckoned, _MARGIN * encoding.most_actions)


class RulebookGame(SpielGame):  # type: ignore[misc]
    """Its parameters are `players`, `payoff`, and the game's readings and agreements."""

    kind: ClassVar[GameKind]

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        given = _parameters(self.kind) | dict(params or {})
        unset = {key: _unset(versions[0]) for key, versions in _agreements(self.kind).items()}
        chosen = {key: value for key, value in given.items() if value != unset.get(key)}
        self.payoff = check_payoff(chosen.pop("payoff"))
        self.settings = {
            "players": chosen.pop("players"),
            "dealer": given["players"] - 1,
            "deals": 1,
            "readings": {r.name: chosen.pop(_key(r.name)) for r in self.kind.offered_readings()},
            "agreements": chosen,
        }
        self.sample = sample = self.kind(seed=0, **self.settings)
        encoding = encoding_of(sample)
        self.action_names, self.faces = encoding.actions.names, encoding.actions.faces
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.action_names),
            max_chance_outcomes=max(
                len(encoding.actions.faces), len(sample.pack), encoding.most_faces
            ),
            num_players=sample.players,
            min_utility=-_most_at_stake(sample),
            max_utility=_most_at_stake(sample),
            utility_sum=0.0 if self.payoff == "gains" else None,
            max_game_length=_most_actions(sample),
        )
        super().__init__(_game_type(self.kind, self.payoff == "gains"), info, given)

    def new_initial_state(self) -> "RulebookState":
        return RulebookState(self)

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own would skip __init__.
        return _restored, (self.kind.root, self.kind.name, self.get_parameters())

    def max_chance_nodes_in_history(self) -> int:
        shuffles = 2 * _MARGIN if self.sample.table.allows_mistakes else 1  # a deal may be void
        return len(self.sample.pack) * shuffles + _MARGIN * encoding_of(self.sample).most_rolls

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "Observer":
        if isinstance(iig_obs_type, dict):  # OpenSpiel leaves the type out when it has none
            iig_obs_type, params = None, iig_obs_type
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        one_seat = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if params or not kind.public_info or not one_seat:
            raise SetupError("The only observation is one seat's view, which has no parameters.")
        return Observer(self.sample, kind.perfect_recall)


class RulebookState(SpielState):  # type: ignore[misc]
    """Chance names the cards one by one: seat 0's hand, each other hand, and then the stock.

    Each die is a chance node too, whose outcome is one less than the number thrown. The action
    that called for it takes effect when the last die has fallen.
    """

    def __init__(self, game: RulebookGame) -> None:
        super().__init__(game)
        self._drawn: list[int] = []
        self._played: list[str] = []
        self._waiting: int | None = None
        self._rolls: list[int] = []
        self._faces = 0
        """Of the die that is to be thrown now, if one is."""
        self.episode: Episode | None = None
        """None until the cards are dealt. `episode.game` is the engine's game."""
        if not game.sample.dealt:
            self._go_on(game)

    def current_player(self) -> Any:
        if self.episode is None or self._faces:
            return pyspiel.PlayerId.CHANCE
        seat = self.episode.game.current_player
        return pyspiel.PlayerId.TERMINAL if seat is None else seat

    def is_terminal(self) -> bool:
        return self.episode is not None and self.episode.game.is_over

    def chance_outcomes(self) -> list[tuple[int, float]]:
        if self._faces:
            return [(outcome, 1 / self._faces) for outcome in range(self._faces)]
        game = self.get_game()
        left = Counter(map(game.faces.index, game.sample.pack)) - Counter(self._drawn)
        return [(outcome, copies / left.total()) for outcome, copies in sorted(left.items())]

    def returns(self) -> list[float]:
        if self.episode is None:
            return [0.0] * int(self.num_players())
        return self.episode.payoffs(self.get_game().payoff)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "RulebookState":
        """A state that the player on turn cannot tell from this one. See `View.sample`.

        Its history is empty, since ours would give away what is hidden.
        """
        if self.episode is None or player != self.current_player():
            raise ValueError(f"Player {player} can resample the state only on its own turn.")
        twin = RulebookState(self.get_game())
        twin.episode = self.episode.imagined(player, Random(sampler()))
        twin._faces = 0
        return twin

    def _legal_actions(self, player: int) -> list[int]:
        return self.episode.legal_actions() if self.episode else []

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE and self._faces:
            return f"roll {action + 1}"
        if player == pyspiel.PlayerId.CHANCE:
            return str(self.get_game().faces[action])
        return str(self.get_game().action_names[action])

    def _apply_action(self, action: int) -> None:
        game, name = self.get_game(), partial(self._action_to_string, self.current_player(), action)
        if self.is_chance_node() and action not in dict(self.chance_outcomes()):
            kind = "a face of the die" if self._faces else "a card that is left to deal"
            raise SetupError(f"Chance outcome {action} is not {kind}.")
        if self._faces:
            self._played.append(name())
            self._rolls.append(action + 1)
            self._go_on(game)
        elif self.episode:
            self._waiting = action
            self._go_on(game)
            self._played.append(name())
        else:
            self._drawn.append(action)
            if len(self._drawn) == len(game.sample.pack):
                self._go_on(game)

    def _go_on(self, game: RulebookGame) -> None:
        """Start the deal, or take the waiting action, if the dice thrown so far are enough."""
        try:
            if self.episode and self._waiting is not None:
                self.episode.act(self._waiting, self._rolls)
            else:
                self.episode = Episode(self._started(game))
        except RollNeeded as needed:
            self._faces = needed.faces
        else:
            self._waiting, self._rolls, self._faces = None, [], 0

    def _started(self, game: RulebookGame) -> Game:
        given: dict[str, Any] = {}
        if self._drawn:
            cards = map(game.faces.__getitem__, self._drawn)
            hands = [[*islice(cards, len(hand))] for hand in game.sample.dealt[0].hands]
            given = {"hands": hands, "stock": [*cards]}
        return game.kind(seed=0, rolls=self._rolls, throws=False, **given, **game.settings)

    def __str__(self) -> str:
        pack = written(self.get_game().faces[index] for index in self._drawn)
        return f"pack: {pack}\nactions: {', '.join(self._played)}"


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


@remembered
def _class_for(kind: GameKind) -> type[RulebookGame]:
    members = {"kind": kind, "__module__": __name__}
    return type(f"{kind.rules.__name__}Game", (RulebookGame,), members)


def _restored(root: Path, name: str, parameters: Mapping[str, Any]) -> RulebookGame:
    return _class_for(game_named(name, root))(parameters)


register()
