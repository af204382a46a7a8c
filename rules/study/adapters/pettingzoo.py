"""Any game as a PettingZoo AEC environment. Needs the `pettingzoo` extra."""

from collections.abc import Mapping
from functools import partial
from itertools import chain
from random import Random
from typing import TYPE_CHECKING, Any

import numpy as np

from rules.study.adapters.encoding import encoding_of
from rules.study.adapters.episode import Episode, check_payoff
from rules.study.extras import require
from rules.table import Game, SetupError
from rules.table.catalog import EditionLike, game_named

if TYPE_CHECKING:
    AECEnv = object
else:
    AECEnv = require("pettingzoo", "pettingzoo").AECEnv
spaces = require("gymnasium.spaces", "pettingzoo")

_LARGEST = float(np.finfo(np.float32).max)
_POSITION = "hands", "stock", "rolls", "places", "balances", "pools"


def env(game: str, players: int | None = None, **settings: Any) -> Any:
    """An environment that checks the order of calls. The settings are those of `RulebookEnv`."""
    wrappers = require("pettingzoo.utils.wrappers", "pettingzoo")
    return wrappers.OrderEnforcingWrapper(RulebookEnv(game, players, **settings))


class RulebookEnv(AECEnv):
    """`player_0` is eldest in the first deal. Rewards come at the end of the episode.

    `reset(seed=N)` deals as `rules.new_game(..., seed=N, dealer=players - 1)` does. With
    `deals=None`, an episode is a whole game. One may be over as soon as it is reset.
    """

    def __init__(
        self,
        game: str,
        players: int | None = None,
        *,
        deals: int | None = 1,
        readings: Mapping[str, str] | None = None,
        agreements: Mapping[str, Any] | None = None,
        payoff: str = "balances",
        render_mode: str | None = None,
        edition: EditionLike = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            raise SetupError(f"render_mode is ansi, human or None, not {render_mode!r}.")
        kind = game_named(game, edition)
        start = partial(kind, deals=deals, readings=readings, agreements=agreements)
        sample = start(players, seed=0)
        self._start = partial(start, sample.players, dealer=sample.players - 1)
        self._payoff, self._seeds = check_payoff(payoff), Random()
        self.render_mode = render_mode
        self.metadata = {
            "name": f"{sample.name.replace('-', '_')}_v0",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(sample.players)]
        self.action_names = list(encoding_of(sample).actions.names)
        actions, size = len(self.action_names), sum(map(len, Episode(sample).features(0).values()))
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-_LARGEST, _LARGEST, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def game(self) -> Game:
        """The engine's game, with its events and citations. It knows every hand."""
        return self._episode.game

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """`options` may give a position and `rolls`, as `rules.new_game` takes them."""
        if seed is None:
            seed = self._seeds.getrandbits(48)
        else:
            self._seeds.seed(int(seed))
        given = {key: value for key, value in (options or {}).items() if key in _POSITION}
        self._episode = Episode(self._start(seed=int(seed), **given))
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[0]
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._catch_up()

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        mask = np.zeros(len(self.action_names), np.int8)
        if seat == self.game.current_player:
            mask[self._episode.legal_actions()] = 1
        numbers = chain.from_iterable(self._episode.features(seat).values())
        return {"observation": np.fromiter(numbers, np.float32), "action_mask": mask}

    def step(self, action: Any) -> None:
        """Raises `rules.IllegalMove`, and changes nothing, for an action outside the mask."""
        if self.game.is_over:
            self._was_dead_step(action)  # type: ignore[attr-defined]
            return
        self._episode.act(action)
        self._catch_up()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """What the whole table has seen in this deal."""
        text = "\n".join(f"{event} [{event.ground}]" for event in self.game.view(0).events)
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _catch_up(self) -> None:
        self.rewards = dict(zip(self.agents, self._episode.payoffs(self._payoff), strict=True))
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, self.game.is_over)
        if self.game.current_player is not None:
            self.agent_selection = self.possible_agents[self.game.current_player]
