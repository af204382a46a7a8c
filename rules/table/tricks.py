"""Tricks: each player lays a card in turn, and a rule says who wins them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from rules.table.admitting import you_may_play
from rules.table.errors import RulesError
from rules.table.grounds import By
from rules.table.moves import Action, Move
from rules.table.pack import Card, Cards, Hand, place_of, written
from rules.table.parts import Part
from rules.table.table import Table


class TrickPlay:
    """How the tricks of this deal stand."""

    # Python reads an attribute more slowly if the class has a default for it.
    then: Callable[[Table, Any], None]
    rule: By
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
    """

    playable: Callable[[Cards, Cards, str], Sequence[Card]]
    winner: Callable[[Cards, str], Card | None]
    won: str = "{0:seat} wins the trick with {1}."
    rules: Sequence[By] = ()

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
        order = t._rounds[leader]
        play.order = order if not seats or len(seats) == t.players else _among(order, tuple(seats))
        play.rule = rule = rule or self.playable
        t.ask(leader, tuple(leads or t.hands[leader]) + also, rule, self._played)

    def resume(self, t: Table, also: tuple[Action, ...] = (), leads: Cards = ()) -> None:
        """Go on with a trick in which something was said. `also` is what may still be said."""
        play = self.of(t)
        play.also = also
        seat = play.order[len(play.cards)]
        hand = t.hands[seat]
        allowed = self.playable(hand, play.cards, play.trump) if play.cards else leads or hand
        t.ask(seat, (*allowed, *also), play.rule, self._played)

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
            allowed = playable(t.hands[seat], trick, play.trump)
            play.rule = rules[place - 1 if place < len(rules) else -1] if rules else playable
            if type(allowed) is tuple and allowed and not play.also and t._winners is None:
                # What `t.ask` would do. Most moves pass through here.
                t.current_player, t._legal, t._turn = seat, allowed, t._cite(play.rule)
                t._then = self._played
            else:
                t.ask(seat, (*allowed, *play.also), play.rule, self._played)
            return
        play.cards, play.last, play.last_order = [], tuple(trick), order
        play.best = best = self.winner(trick, play.trump)
        if best is None:
            t.log(self.winner, "The trick is tied.")
            play.then(t, None)
            return
        if (its_place := place_of(best, trick)) is None:
            raise RulesError(f"the winner of {trick} must be one of its cards, not {best!r}")
        winner = order[its_place]
        play.won[winner] += 1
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
        trick = self.of(t).cards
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
