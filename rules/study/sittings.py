"""Seat some bots at a game, and have them play a few deals in a row, or a whole game."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from operator import sub
from pathlib import Path
from typing import Any, NamedTuple

from rules.edition.load import BUNDLED_ROOT, edition_at
from rules.study.bots import Bot, SensibleBot, make_bot
from rules.table import Event, Game, GameKind, Hand, SetupError
from rules.table.catalog import EditionLike, game_named
from rules.table.narration import deal_word, has_dealer

WITHOUT = "without:"
"""Before the id of some advice, this names the sensible bot that leaves that advice out."""
_LONGEST = 100  # a pot that multiplies from deal to deal would outgrow a float
_MOST_DEALS, _MOST_MOVES = 1000, 100_000  # beyond these, a game is taken never to end


class PlayedDeal(NamedTuple):
    dealer: int
    hands: tuple[Hand, ...]
    moves: int
    events: Sequence[Event]
    advice: Sequence[str]
    """The advice that decided a move, once for each such move."""
    balances: tuple[int, ...]
    """What this deal alone brought each seat."""
    winners: tuple[int, ...] = ()

    @property
    def has_payments(self) -> bool:
        """Whether anything was paid or scored. If not, only `winners` tells how it came out."""
        return any(event.transfers for event in self.events)

    @property
    def scaled_gains(self) -> list[int]:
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
    root: Path = BUNDLED_ROOT
    """The folder of the game's edition."""

    @property
    def kind(self) -> GameKind:
        return self._first.kind

    @property
    def units(self) -> str:
        """What the game's balances count."""
        return f"{self.kind.rules.unit}s"

    @property
    def deal_word(self) -> str:
        """What the game calls a deal."""
        return deal_word(self.kind.rules)

    @property
    def has_dealer(self) -> bool:
        return has_dealer(self._first.view(0))

    def start(self, seed: int) -> Game:
        """Seat 0 is eldest in the first deal, and the last seat deals it."""
        return self._first.again(seed)

    def play(self, seed: int) -> list[PlayedDeal]:
        """The deals that this seed gives. They are fewer than `length` if the game ends first."""
        game = self.start(seed)
        bots = [_bot(name, self.root) for name in self.bots]
        choices: dict[int, list[str | None]] = {}
        while not game.is_over:
            number = game.deal
            _reseed(bots, seed, number)
            advice = choices[number] = []
            while (seat := game.current_player) is not None and game.deal == number:
                bot = bots[seat]
                game.play(bot.move_in(game))
                advice.append(bot.advice)
        return _deals_of(game, choices)

    def play_game(self, seed: int) -> Game:
        """The game that this seed gives, played to its own end. The last seat deals first."""
        game, moves = self._first_whole.again(seed), 0
        bots, number = [_bot(name, self.root) for name in self.bots], 0
        while (seat := game.current_player) is not None:
            if game.deal != number:
                _reseed(bots, seed, number := game.deal)
            if number > _MOST_DEALS or moves >= _MOST_MOVES:
                played = f"{moves:,} moves" if moves >= _MOST_MOVES else f"{_MOST_DEALS:,} deals"
                raise SetupError(
                    f"A game of {game.title} had not ended after {played} (seed {seed}), so whole"
                    " games cannot be counted. Agree on a shorter game, try other bots, or"
                    " simulate deals."
                )
            game.play(bots[seat].move_in(game))
            moves += 1
        return game

    @cached_property
    def _first(self) -> Game:
        """Settings are slow to check, so every game is started again from this one."""
        return self._new_game(self.length)

    @cached_property
    def _first_whole(self) -> Game:
        return self._new_game(None)

    def _new_game(self, deals: int | None) -> Game:
        return game_named(self.game, self.root)(
            self.players,
            seed=0,
            deals=deals,
            dealer=self.players - 1,
            readings=self.readings,
            agreements=self.agreements,
        )

    def __getstate__(self) -> dict[str, Any]:
        """Another process loads the edition for itself."""
        return asdict(self)

    def under(self, reading: str, option: str) -> "Sitting":
        """With one reading taken another way."""
        return replace(self, readings={**self.readings, reading: option})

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
    edition: EditionLike = None,
) -> Sitting:
    """Check the settings and fill in the defaults. The last bot named takes the seats left."""
    check_count("length", length, _LONGEST)
    kind = game_named(game, edition)
    trial = kind(players, seed=0, deals=length, readings=readings, agreements=agreements)
    names = [bots] if isinstance(bots, str) else list(bots)
    if not 1 <= len(names) <= trial.players:
        raise SetupError(f"Name 1 to {trial.players} bots for this table, not {len(names)}.")
    for name in names:
        _bot(name, kind.root)
    return Sitting(
        game=trial.name,
        players=trial.players,
        readings=dict(trial.readings),
        agreements=dict(trial.agreements),
        bots=(*names, *names[-1:] * (trial.players - len(names))),
        length=length,
        root=kind.root,
    )


def check_count(name: str, value: object, most: int) -> None:
    if type(value) is not int or not 1 <= value <= most:
        raise SetupError(f"{name} must be a whole number from 1 to {most:,}, not {value!r}.")


def _bot(name: str, root: Path) -> Bot:
    if name.startswith(WITHOUT):
        ignores = [name.removeprefix(WITHOUT)]
        return SensibleBot(ignores=ignores, edition=edition_at(root))
    return make_bot(name)


def _reseed(bots: Sequence[Bot], seed: int, deal: int) -> None:
    """Without this, one different move would change their luck in every later deal."""
    for place, bot in enumerate(bots):
        bot.reseed(f"{seed} {deal} {place}")


def _deals_of(game: Game, choices: Mapping[int, list[str | None]]) -> list[PlayedDeal]:
    """Each deal takes in what follows it, up to the next; and the first, what came before."""
    accounts, events, dealt = game.accounts, game.events, game.dealt
    played, start, left = [], 0, game.balances
    for account in accounts:
        number, gains = account.number, account.gains
        if number == len(accounts):
            end, gains = len(events), tuple(left)
        else:
            end, left = accounts[number].start, list(map(sub, left, gains))
        hands, made = (
            dealt[number - 1].hands if dealt[number - 1 :] else (),
            choices.get(number, ()),
        )
        own, advice = events[start:end], [*filter(None, made)]
        played.append(
            PlayedDeal(account.dealer, hands, len(made), own, advice, gains, account.winners)
        )
        start = end
    return played
