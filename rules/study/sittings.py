"""Seat some bots at a game, and have them play a few deals in a row."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from rules.games import new_game
from rules.study.bots import Bot, SensibleBot, make_bot
from rules.table import Event, Game, Hand, SetupError
from rules.table.catalog import games_of
from rules.table.events import listed

WITHOUT = "without:"
"""Before the id of some advice, this names the sensible bot that leaves that advice out."""
_LONGEST = 100  # Mouche's pot multiplies from deal to deal, and would outgrow a float


class PlayedDeal(NamedTuple):
    dealer: int
    hands: tuple[Hand, ...]
    moves: int
    events: Sequence[Event]
    advice: Sequence[str]
    """The advice that decided a move, once for each such move."""
    balances: tuple[int, ...]
    """What this deal alone brought each seat."""

    @property
    def leads(self) -> list[int]:
        """Each seat's gain, times the number of players so that it stays a whole number.

        A gain is a balance less the table's average. So stakes left in a pool count as shared
        equally, and gains add up to nothing in every game.
        """
        players, total = len(self.balances), sum(self.balances)
        return [players * balance - total for balance in self.balances]


@dataclass(frozen=True, kw_only=True)
class Sitting:
    """A game with all its settings, a bot for each seat, and how many deals they play in a row."""

    game: str
    players: int
    readings: Mapping[str, str]
    agreements: Mapping[str, Any]
    bots: tuple[str, ...]
    length: int

    def start(self, seed: int) -> Game:
        """Seat 0 is eldest in the first deal, and the last seat deals it."""
        return new_game(
            self.game,
            self.players,
            seed=seed,
            deals=self.length,
            dealer=self.players - 1,
            readings=self.readings,
            agreements=self.agreements,
        )

    def play(self, seed: int) -> list[PlayedDeal]:
        """The deals that this seed gives. They are fewer than `length` if the game ends first."""
        game = self.start(seed)
        played: list[PlayedDeal] = []
        start, before = 0, [0] * self.players
        while len(played) < game.deal:
            number, dealer, hands = game.deal, game.dealer, tuple(map(tuple, game.hands))
            # Seeded afresh, or one different move would change their luck in every later deal.
            bots = [_bot(name, f"{seed} {number} {seat}") for seat, name in enumerate(self.bots)]
            moves, advice = 0, []
            while game.deal == number and game.current_player is not None:
                bot = bots[game.current_player]
                game.play(bot.move_in(game))
                moves += 1
                if bot.advice:
                    advice.append(bot.advice)
            # The last move of a deal also brings on the next one's stakes and turn-up.
            early = game.view(0).events if game.deal > number else ()
            events, after = game.events, _without(early, game.balances)
            end = len(events) - len(early)
            balances = tuple(now - then for now, then in zip(after, before, strict=True))
            played.append(PlayedDeal(dealer, hands, moves, events[start:end], advice, balances))
            start, before = end, after
        return played

    def turned(self, seats: int) -> "Sitting":
        """With every bot moved on by so many seats."""
        at = -seats % self.players
        return replace(self, bots=self.bots[at:] + self.bots[:at])


def sitting(
    game: str,
    players: int | None = None,
    *,
    bots: str | Sequence[str] = "sensible",
    length: int = 1,
    readings: Mapping[str, str] | None = None,
    agreements: Mapping[str, Any] | None = None,
) -> Sitting:
    """Check the settings and fill in the defaults. The last bot named takes the seats left.

    >>> sitting("Nain jaune", 4, bots=["sensible", "random"]).bots
    ('sensible', 'random', 'random', 'random')
    """
    check_count("length", length, _LONGEST)
    trial = new_game(game, players, seed=0, deals=length, readings=readings, agreements=agreements)
    names = [bots] if isinstance(bots, str) else list(bots)
    if not 1 <= len(names) <= trial.players:
        raise SetupError(f"Name 1 to {trial.players} bots for this table, not {len(names)}.")
    advice = [name for kind in games_of(trial.root).values() for name in kind.rules.advice]
    for name in names:
        _bot(name, "")
        if name.startswith(WITHOUT) and (ignored := name.removeprefix(WITHOUT)) not in advice:
            raise SetupError(f"{ignored!r} is not advice. There is {listed(advice, 'and')}.")
    return Sitting(
        game=trial.name,
        players=trial.players,
        readings=dict(trial.readings),
        agreements=dict(trial.agreements),
        bots=(*names, *names[-1:] * (trial.players - len(names))),
        length=length,
    )


def check_count(name: str, value: object, most: int) -> None:
    if type(value) is not int or not 1 <= value <= most:
        raise SetupError(f"{name} must be a whole number from 1 to {most:,}, not {value!r}.")


def _bot(name: str, seed: str) -> Bot:
    if name.startswith(WITHOUT):
        return SensibleBot(seed, ignores=[name.removeprefix(WITHOUT)])
    return make_bot(name, seed)


def _without(events: Sequence[Event], balances: list[int]) -> list[int]:
    """The balances as they stood before these last events."""
    for event in events:
        for payer, payee, amount in event.transfers:
            if isinstance(payer, int):
                balances[payer] += amount
            if isinstance(payee, int):
                balances[payee] -= amount
    return balances
