"""Tricks: each player lays a card in turn, and a rule says who wins them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from rules.table.errors import RulesError
from rules.table.grounds import By
from rules.table.moves import PASS, Action, Mistake, Move
from rules.table.parts import Part
from rules.table.pieces.piece import Card, Cards, Hand, position_of, written
from rules.table.table import Table
from rules.table.wording import you_may_play


class TrickPlay:
    """How the tricks of this deal stand."""

    # Python reads an attribute more slowly if the class has a default for it.
    then: Callable[[Table, Any], None]
    rule: By
    playable: Callable[..., Any]
    """That of the part which is playing, since a game may have two."""
    finally_: Callable[[Table], None]

    def __init__(self, players: int) -> None:
        self.trump = ""
        self.order: tuple[int, ...] = ()
        """The seats that play to the present trick, from its leader."""
        self.cards: list[Card] = []
        """The present trick."""
        self.last: Hand = ()
        """The cards of the last whole trick, as played by the seats of `last_order`."""
        self.last_order: tuple[int, ...] = ()
        self.best: Card | None = None
        """The card that won it; None after a tie."""
        self.won = [0] * players
        """How many tricks each seat has won."""
        self.taken: list[Hand] = [()] * players
        """The cards of those tricks."""
        self.also: tuple[Action, ...] = ()
        self.laid: Callable[[Table, int, Card], None] | None = None
        self.said: Callable[[Table, int, Any], None] | None = None
        self.each: Callable[[Table, Any], None] | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Tricks(Part):
    """`playable(hand, trick, trump)` gives the cards that may answer what has been played.

    `winner(trick, trump)` gives the card that wins, or None for a tie. Both are rule functions.
    `won` is the sentence for the winner and that card, or empty if the game logs its own.
    `rules` are cited for the second card of a trick, the third and so on, if `playable` is not.
    `revoke` and `early_lead` are the game's mistakes of those kinds, if it has laws on them.
    """

    playable: Callable[[Cards, Cards, str], Sequence[Card]]
    winner: Callable[[Cards, str], Card | None]
    won: str = "{0:seat} wins the trick with {1}."
    rules: Sequence[By] = ()
    revoke: Mistake | None = None
    early_lead: Mistake | None = None

    def of(self, t: Table) -> TrickPlay:
        """How the tricks stand at this table."""
        play: TrickPlay | None = t.progress.get(TrickPlay)
        if play is None:
            play = t.progress[TrickPlay] = TrickPlay(t.players)
        return play

    def play(
        self,
        t: Table,
        leader: int,
        trump: str,
        then: Callable[[Table], None],
        *,
        seats: Sequence[int] = (),
        each: Callable[[Table, Any], None] | None = None,
    ) -> None:
        """Play until the leader has no cards, and call `then(t)`. `trump` is a suit, or empty.

        The winner of a trick leads to the next, and after a tie the same player leads again.
        `each(t, winner)` is called after every trick, and asks nothing.
        """
        play = self.of(t)
        play.finally_, play.each = then, each
        self.trick(t, leader, trump, self._go_on, seats=seats)

    def trick(
        self,
        t: Table,
        leader: int,
        trump: str,
        then: Callable[[Table, Any], None],
        *,
        seats: Sequence[int] = (),
        rule: By | None = None,
        leads: Cards = (),
        laid: Callable[[Table, int, Card], None] | None = None,
        also: tuple[Action, ...] = (),
        said: Callable[[Table, int, Any], None] | None = None,
    ) -> None:
        """Play one trick, and call `then(t, winner)`, with None for a tie.

        `seats` are those who play, if not all do. `rule` is cited for the lead, and `leads` are
        the cards that may be led, if not all may. `laid(t, seat, card)` is called after each card.
        A player may say one of `also` in place of a card: then `said(t, seat, move)` is called.
        """
        play = t.progress.get(TrickPlay) or self.of(t)
        play.trump, play.then, play.laid, play.also, play.said = trump, then, laid, also, said
        order = t.setup.rounds[leader]
        play.order = order if not seats or len(seats) == t.players else _among(order, tuple(seats))
        play.rule = rule = rule or self.playable
        play.playable = self.playable
        if self.early_lead and t.allows_mistakes:
            self._tempt(t, play.order[1:], tuple(leads))
        else:
            t.ask(leader, tuple(leads or t.hands[leader]) + also, rule, self._played)

    def _tempt(self, t: Table, seats: tuple[int, ...], leads: Hand) -> None:
        """Only one seat moves at a time, so each is given its chance to lead out of turn."""
        if seats and self.early_lead:
            wrong, then = {self.early_lead: t.hands[seats[0]]}, partial(self._tempted, seats, leads)
            t.ask(seats[0], (PASS,), self.early_lead.rule, then, wrong)
        else:
            self.resume(t, self.of(t).also, leads)

    def _tempted(self, seats: tuple[int, ...], leads: Hand, t: Table, seat: int, move: Any) -> None:
        if move == PASS:
            self._tempt(t, seats[1:], leads)
        else:
            play = self.of(t)
            play.order = _among(t.around(seat), play.order)
            self._played(t, seat, move)

    def resume(self, t: Table, also: tuple[Action, ...] = (), leads: Cards = ()) -> None:
        """Go on with a trick in which something was said. `also` is what may still be said."""
        play = self.of(t)
        play.also = also
        seat = play.order[len(play.cards)]
        hand = t.hands[seat]
        allowed = self.playable(hand, play.cards, play.trump) if play.cards else leads or hand
        revokes = {self.revoke: hand} if self.revoke and play.cards else None
        t.ask(seat, (*allowed, *also), play.rule, self._played, revokes)

    def _played(self, t: Table, seat: int, card: Card) -> None:
        play: TrickPlay = t.progress[TrickPlay]
        if play.said and card.verb:
            play.said(t, seat, card)
            return
        trick, order = play.cards, play.order
        t.lay(seat, card, "{0:seat} plays {1}.")
        if play.laid:
            play.laid(t, seat, card)
        trick.append(card)
        place = len(trick)
        if place < len(order):
            seat, rules, playable = order[place], self.rules, self.playable
            play.rule = rules[place - 1 if place < len(rules) else -1] if rules else playable
            turn, setup = t.turn, t.setup
            if setup.is_plain and not play.also and turn.winners is None:
                allowed = playable(t.hands[seat], trick, play.trump)
                if allowed:  # what `t.ask` would do. Most moves pass through here
                    turn.seat, turn.then = seat, self._played
                    turn.legal = allowed if type(allowed) is tuple else tuple(allowed)
                    turn.ground = setup.cite(play.rule)
                    return
            self.resume(t, play.also)
            return
        play.cards, play.last, play.last_order = [], tuple(trick), order
        play.best = best = self.winner(trick, play.trump)
        if best is None:
            t.log(self.winner, "The trick is tied.")
            play.then(t, None)
            return
        if (its_place := position_of(best, trick)) is None:
            raise RulesError(f"the winner of {trick} must be one of its cards, not {best!r}")
        winner = order[its_place]
        play.won[winner] += 1
        play.taken[winner] += play.last
        if self.won:
            t.log(self.winner, self.won, winner, best)
        play.then(t, winner)

    def _go_on(self, t: Table, winner: int | None) -> None:
        play = self.of(t)
        if play.each:
            play.each(t, winner)
        if t.deal_is_over:
            return
        leader = play.order[0] if winner is None else winner
        if t.hands[leader]:
            self.trick(t, leader, play.trump, self._go_on, seats=play.order)
        else:
            play.finally_(t)

    def refusal(self, t: Table, move: Move) -> tuple[By, str] | None:
        play = self.of(t)
        trick = play.cards if play.cards and play.playable == self.playable else ()
        if trick and not move.verb and not t.legal_moves[0].verb:
            reason = f"With this hand, {move} may not answer {written(trick)}."
            return self.playable, f"{reason} {you_may_play(t.legal_moves)}"
        return None

    def piles(self, t: Table) -> dict[str, Hand]:
        return {"trick": tuple(self.of(t).cards)}

    def facts(self, t: Table) -> dict[str, Any]:
        play = self.of(t)
        leader = play.order[0] if play.order else None
        return {"trumps": play.trump, "leader": leader, "tricks": tuple(play.won)}


@lru_cache(maxsize=4096)
def _among(order: tuple[int, ...], seats: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(seat for seat in order if seat in seats)
