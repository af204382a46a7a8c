"""Runs and stops: players lay cards in sequence until one of them has none left."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.table.errors import RulesError
from rules.table.grounds import By
from rules.table.moves import Move
from rules.table.parts import Part
from rules.table.pieces.piece import Card, Cards, Hand
from rules.table.table import Table
from rules.table.wording import you_may_play

Laid = Callable[[Table, int, Card], None]


class RunPlay:
    """How the runs of this deal stand."""

    then: Laid
    finally_: Callable[[Table, int], None]

    def __init__(self) -> None:
        self.cards: list[Card] = []
        """The present run."""
        self.opener = 0
        """The seat that led to it."""
        self.last_player = 0
        self.each: Laid | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Runs(Part):
    """`play` needs two rule functions. A game that uses only `lead` and `lay` needs neither.

    `following(hand, last)` gives the cards of a hand that may go on the last card laid.
    `stop(opener, last_player)` gives the seat that leads when nobody can go on.
    `stopped` is cited for the stop itself, where the book has a rule for that apart.
    """

    following: Callable[[Cards, Card], Sequence[Card]] | None = None
    stop: Callable[[int, int], int] | None = None
    stopped: By | None = None

    def of(self, t: Table) -> RunPlay:
        """How the runs stand at this table."""
        play: RunPlay | None = t.progress.get(RunPlay)
        if play is None:
            play = t.progress[RunPlay] = RunPlay()
        return play

    def play(
        self,
        t: Table,
        leader: int,
        rule: By,
        then: Callable[[Table, int], None],
        *,
        each: Laid | None = None,
    ) -> None:
        """Play until a seat has no cards, and call `then(t, seat)`. `rule` is for the first lead.

        Whoever laid the last card goes on if he can, and otherwise the next player who can.
        `each(t, seat, card)` is called after every card, and asks nothing.
        """
        play = self.of(t)
        play.finally_, play.each = then, each
        self.lead(t, leader, rule, self._go_on)

    def lead(self, t: Table, seat: int, rule: By, then: Laid) -> None:
        """Ask for any card to start a run. `then(t, seat, card)` follows each card of that run."""
        play = t.progress.get(RunPlay) or self.of(t)
        play.cards, play.opener, play.then = [], seat, then
        t.ask(seat, tuple(t.hands[seat]), rule, self.lay)

    def lay(self, t: Table, seat: int, card: Card) -> None:
        """Add a card to the run. Give this as the `then` of a question that asks for one."""
        play: RunPlay = t.progress[RunPlay]
        t.lay(seat, card, "{0:seat} plays {1}." if play.cards else "{0:seat} leads {1}.")
        play.cards.append(card)
        play.last_player = seat
        play.then(t, seat, card)

    def _go_on(self, t: Table, seat: int, card: Card) -> None:
        if not (self.following and self.stop):
            raise RulesError("to play whole runs, give Runs(following=..., stop=...)")
        play = self.of(t)
        if play.each:
            play.each(t, seat, card)
        if t.deal_is_over:
            return
        if not t.hands[seat]:
            play.finally_(t, seat)
            return
        for other in t.around(seat):
            if cards := self.following(t.hands[other], card):
                t.ask(other, cards, self.following, self.lay)
                return
        t.log(self.stopped or self.stop, "Nobody can go on from {0}, so the run stops.", card)
        self.lead(t, self.stop(play.opener, seat), self.stop, self._go_on)

    def refusal(self, t: Table, move: Move) -> tuple[By, str] | None:
        run = self.of(t).cards
        if self.following and run and not move.verb and not t.legal_moves[0].verb:
            return self.following, f"{move} does not go on {run[-1]}. {you_may_play(t.legal_moves)}"
        return None

    def piles(self, t: Table) -> dict[str, Hand]:
        return {"run": tuple(self.of(t).cards)}
