"""A game that is played by numbered actions. Both adapters are thin coats over this."""

from collections.abc import Sequence
from random import Random
from typing import Any

from rules.study.adapters import observations
from rules.study.adapters.actions import FIRST_OWN, Spelling
from rules.study.adapters.encoding import after, encoding_of
from rules.table import ForbiddenMove, Game, Move, SetupError, View, written
from rules.table.grounds import Cited

PAYOFFS = ("balances", "gains", "wins")


def check_payoff(payoff: str) -> str:
    if payoff not in PAYOFFS:
        raise SetupError(f"The payoff is wins, balances or gains, not {payoff!r}.")
    return payoff


class Episode:
    """A game, and the part of a move that the player on turn has spelled so far."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._so_far: Spelling = ()
        self._recalled: list[tuple[str, ...]] = [
            (f"dealt: {written(game.view(seat).hand)}",) for seat in range(game.players)
        ]
        """For each seat, what it has known that a view may no longer show."""
        self._secrets = ["{}"] * game.players
        self._recall_secrets()

    def legal_actions(self) -> list[int]:
        at = len(self._so_far)
        return sorted({spelling[at] for spelling in self._moves() if spelling[:at] == self._so_far})

    def act(self, action: int, rolls: Sequence[int] | None = None) -> None:
        """Raises `IllegalMove`, and changes nothing, unless the action is legal.

        If `rolls` are given, they are the only dice; and `RollNeeded` too changes nothing.
        """
        if action not in (legal := self.legal_actions()):
            reason = f"Action {action} is not among the legal actions, {legal}."
            raise ForbiddenMove(reason, Cited.at(self.game.root, self.game.turn_citation.id))
        seat, spelling = self.game.current_player or 0, (*self._so_far, int(action))
        if (move := self._moves().get(spelling)) is None:
            self._so_far = spelling
            return
        if rolls is None:
            self.game.play(move)
        else:
            self.game = after(self.game, move, rolls)
        self._so_far = ()
        if spelling[0] >= FIRST_OWN:  # the table may not have heard it
            self._recalled[seat] += (f"said: {move}",)
        self._recall_secrets()

    def imagined(self, seat: int, random: Random) -> "Episode":
        """One that the seat on turn cannot tell from this, with all that is hidden drawn anew."""
        twin = Episode(self.game.view(seat).sample(random))
        twin._so_far, twin._recalled[seat] = self._so_far, self._recalled[seat]
        return twin

    def payoffs(self, payoff: str) -> list[float]:
        """Nothing until the end. Then the balances, those less their average, or the deals won."""
        game = self.game
        if not game.is_over:
            return [0.0] * game.players
        if payoff == "wins":
            winners = [seat for deal in game.accounts for seat in deal.winners]
            return [float(winners.count(seat)) for seat in range(game.players)]
        average = sum(game.balances) / game.players if payoff == "gains" else 0.0
        return [balance - average for balance in game.balances]

    def features(self, seat: int) -> dict[str, list[float]]:
        return observations.features(*self._known_to(seat), encoding_of(self.game))

    def present_text(self, seat: int) -> str:
        return observations.present_text(*self._known_to(seat), encoding_of(self.game))

    def recalled_text(self, seat: int) -> str:
        """All that a seat has known in the first deal, as algorithms of perfect recall need."""
        history = observations.history(self.game.view(seat))
        return "\n".join([*self._recalled[seat], self.present_text(seat), *history])

    def _moves(self) -> dict[Spelling, Move]:
        spell = encoding_of(self.game).actions.spell
        return {spell(move): move for move in self.game.legal_moves()}

    def _recall_secrets(self) -> None:
        for seat in range(self.game.players):
            if (secrets := str(self.game.view(seat).secrets)) != self._secrets[seat]:
                self._secrets[seat] = secrets
                self._recalled[seat] += (f"hid: {secrets}",)

    def _known_to(self, seat: int) -> tuple[View, Spelling]:
        return self.game.view(seat), self._so_far if seat == self.game.current_player else ()

    def __deepcopy__(self, memo: dict[int, Any]) -> "Episode":
        twin = object.__new__(Episode)
        twin.game, twin._so_far = self.game.copy(), self._so_far
        twin._recalled, twin._secrets = self._recalled.copy(), self._secrets.copy()
        return twin
