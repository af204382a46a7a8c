"""A game that is played by numbered actions. Both adapters are thin coats over this."""

from typing import Any

from rules.study.adapters import observations
from rules.study.adapters.actions import Spelling, next_actions, spell
from rules.table import ForbiddenMove, Game, SetupError, View
from rules.table.pack import written

PAYOFFS = ("balances", "gains")


def check_payoff(payoff: str) -> str:
    if payoff not in PAYOFFS:
        raise SetupError(f"The payoff is balances or gains, not {payoff!r}.")
    return payoff


class Episode:
    """A game, and the part of a move that the player on turn has spelled so far."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._so_far: Spelling = ()
        self._dealt = [written(game.view(seat).hand) for seat in range(game.players)]

    def legal_actions(self) -> list[int]:
        return next_actions(self.game.legal_moves(), self._so_far)

    def act(self, action: int) -> None:
        """Raises `IllegalMove`, and changes nothing, unless the action is legal."""
        if action not in (legal := self.legal_actions()):
            reason = f"Action {action} is not among the legal actions, {legal}."
            raise ForbiddenMove(reason, self.game.turn_citation.id)
        self._so_far += (int(action),)
        for move in self.game.legal_moves():
            if spell(move) == self._so_far:
                self._so_far = ()
                self.game.play(move)
                return

    def payoffs(self, payoff: str) -> list[float]:
        """Nothing until the end. Then the engine's balances, or those less their average."""
        if not self.game.is_over:
            return [0.0] * self.game.players
        balances = self.game.balances
        average = sum(balances) / len(balances) if payoff == "gains" else 0.0
        return [balance - average for balance in balances]

    def features(self, seat: int) -> dict[str, list[float]]:
        return observations.features(*self._known_to(seat))

    def present_text(self, seat: int) -> str:
        return observations.present_text(*self._known_to(seat))

    def recalled_text(self, seat: int) -> str:
        """All that a seat has known in the first deal, as algorithms of perfect recall need."""
        return f"dealt: {self._dealt[seat]}\n{observations.recalled_text(*self._known_to(seat))}"

    def _known_to(self, seat: int) -> tuple[View, Spelling]:
        return self.game.view(seat), self._so_far if seat == self.game.current_player else ()

    def __deepcopy__(self, memo: dict[int, Any]) -> "Episode":
        twin = object.__new__(Episode)
        vars(twin).update(vars(self), game=self.game.copy())
        return twin
