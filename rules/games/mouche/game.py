"""The turn-taking of Mouche, with the few methods that Pamphile overrides."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from rules.games.mouche import book, bot
from rules.games.mouche.look import MoucheLook
from rules.table import (
    EXCHANGE,
    FOLD,
    KEEP,
    PASS,
    PURSE,
    TOURS,
    Action,
    Agreement,
    By,
    Card,
    Cards,
    Deal,
    GameRules,
    Move,
    Refusal,
    Table,
    Tricks,
    Verb,
    citing,
    pack_of,
)

STAKE = citing(book.ante, "stake")
LAST_PLAYER = citing(book.wins_without_play, "last-player")
FLUSH_TIME = citing(book.is_mouche, "flush-time")
IN_TURN = citing(book.penalties_staked, "penalties-in-turn")
HELD = citing(book.penalties_staked, "penalties-held")
PACKS = {
    "jeux-oublies": citing(book.pack_size),
    "jeux-de-cartes": citing(book.pack_size, "pack-small"),
    "adpoker": citing(book.pack_size, "pack-spare"),
}


class State:
    still_in: list[int]
    to_speak: list[int]
    played_for: int

    def __init__(self) -> None:
        self.waiting: list[int] = []
        """The penalties that have not yet gone into the pot."""


class MoucheRules(GameRules):
    """A reconstruction. Moves: ``keep``, ``exchange 8S 9H``, ``fold``, then a card."""

    name = "mouche"
    players, deal, state = book.table_sizes, book.deal, State
    verbs: ClassVar[Sequence[Verb]] = KEEP, EXCHANGE, FOLD
    pools: ClassVar[Sequence[str]] = "pot", "penalties"
    agreements: ClassVar[Sequence[Agreement]] = (
        TOURS,
        Agreement(
            name="stake",
            ground=STAKE,
            meaning="The counters that the dealer puts up for each player.",
            default=5,
        ),
        PURSE,
    )
    # Observations have always had a place for each of these.
    choices: ClassVar = {"phase": ("trumps", "exchanges", "tricks", "betting", "runs")}
    bot = bot.narrow
    look = MoucheLook
    positions: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "rival mouches": {
            "hands": ["8S 9S 10S JS QS", "8H 9H 10H JH QH", "8D 9D 10D JD QD"],
            "stock": "KC",
        }
    }
    tricks = Tricks(playable=book.playable, winner=book.winning_card, won="")
    top: ClassVar[Card | None] = None
    """A card that is the best trump whatever its suit."""

    def pack_for(
        self, players: int, readings: Mapping[str, str], agreements: Mapping[str, Any]
    ) -> tuple[Cards, By]:
        return pack_of(book.pack_size(players, readings["pack"])), PACKS[readings["pack"]]

    def readings_for(self, players: int, given: set[Card]) -> Mapping[str, str]:
        fitting = [w for w in PACKS if given.issubset(pack_of(book.pack_size(players, w)))]
        return {"pack": fitting[0]} if fitting else {}

    def check_deal(self, deal: Deal) -> Refusal | None:
        if len(set(map(len, deal.hands))) > 1:
            return book.deal, "Every hand must have the same number of cards."
        return None if deal.stock else (book.deal, "The stock needs a card to turn up.")

    def open(self, t: Table) -> None:
        t.log(STAKE, "The stake is {0:#counter} a head.", t.agreements["stake"])

    def start(self, t: Table) -> None:
        state = t.state
        state.still_in = list(t.around(t.eldest))
        state.to_speak = state.still_in.copy()
        self.stake(t)
        state.played_for = t.counters("pot")
        turned = t.turn_up()
        t.log(book.deal, "{0:seat} deals, and turns up {1}.", t.dealer, turned)
        self.name_trumps(t, turned)

    def stake(self, t: Table) -> None:
        due, waiting = book.ante(t.players, t.agreements["stake"]), t.state.waiting
        t.pay(book.ante, "{0:seat} puts {2:#counter} in the pot.", (t.dealer,), ("pot",), due)
        in_turn = t.readings["penalties"] == "one-at-a-time"
        rule = IN_TURN if in_turn else book.penalties_staked
        for penalty in book.penalties_staked(waiting, in_turn):
            waiting.remove(penalty)
            t.pay(rule, "A penalty of {2} goes into the pot.", ("penalties",), ("pot",), penalty)
        if waiting:
            t.log(HELD, "Penalties of {0:#counter} wait their turn.", sum(waiting))

    def name_trumps(self, t: Table, turned: Card) -> None:
        self.tricks.of(t).trump = turned.suit
        self.next_speaker(t)

    def next_speaker(self, t: Table) -> None:
        state = t.state
        last = book.wins_without_play(state.still_in)
        if last is not None:
            template = "Only {1:seat} is left, and takes the pot of {2:#counter}."
            t.take(LAST_PLAYER, template, "pot", last)
            self.close_deal(t, [last])
        elif state.to_speak:
            seat = state.to_speak.pop(0)
            most = book.most_to_exchange(t.hands[seat], t.stock)
            moves = EXCHANGE.any_of(t.hands[seat], most, after=(KEEP, FOLD))
            t.ask(seat, moves, book.most_to_exchange, self.spoke)
        elif holders := [seat for seat in state.still_in if self.is_mouche(t, t.hands[seat])]:
            self.pay_for_mouche(t, holders)
        else:
            self.lead(t, book.first_leader(state.still_in, t.dealer, t.players), book.first_leader)

    def spoke(self, t: Table, seat: int, move: Action) -> None:
        if number := len(move.cards):
            t.discard(seat, move.cards)
            t.draw(seat, number)
            t.log(book.most_to_exchange, "{0:seat} exchanges {1:#card}.", seat, number)
        elif move == FOLD:
            t.state.still_in.remove(seat)
            t.log(book.wins_without_play, "{0:seat} drops out.", seat)
        else:
            t.log(book.most_to_exchange, "{0:seat} keeps the hand.", seat)
        self.next_speaker(t)

    def is_mouche(self, t: Table, hand: Cards) -> bool:
        return book.is_mouche(hand)

    def mouche_rule(self, t: Table, hand: Cards) -> By:
        return book.is_mouche

    def pay_for_mouche(self, t: Table, holders: list[int]) -> None:
        state, mouches = t.state, {seat: tuple(t.hands[seat]) for seat in holders}
        t.log(FLUSH_TIME, "The exchanges are over, and a mouche is shown.")
        for seat, hand in mouches.items():
            t.show(seat, hand)
            t.log(self.mouche_rule(t, hand), "{0:seat} has the mouche: {1}.", seat, hand)
        winner = book.best_mouche(mouches, self.tricks.of(t).trump)
        if len(holders) > 1:
            t.log(book.best_mouche, "{0:seat}’s mouche is the best.", winner)
        t.take(book.is_mouche, "{1:seat} takes the pot of {2:#counter}.", "pot", winner)
        if state.waiting:
            state.waiting = []
            template = "{1:seat} takes the waiting penalties, {2:#counter}."
            t.take(book.caught_by_mouche, template, "penalties", winner)
        for seat in book.caught_by_mouche(state.still_in, holders):
            why = "is caught by the mouche"
            self.penalize(t, book.caught_by_mouche, seat, state.played_for, why)
        self.close_deal(t, [winner])

    def penalize(self, t: Table, rule: By, seat: int, due: int, why: str) -> None:
        before = t.counters("penalties")
        t.pay(
            rule, "{0:seat} {3}, and pays a penalty of {2:#counter}.", seat, "penalties", due, why
        )
        if paid := t.counters("penalties") - before:  # less than is due, if a purse ran out
            t.state.waiting.append(paid)

    def lead(self, t: Table, seat: int, rule: By) -> None:
        trump = self.tricks.of(t).trump
        self.tricks.trick(t, seat, trump, self.won, seats=t.state.still_in, rule=rule)

    def won(self, t: Table, winner: int) -> None:
        state, play = t.state, self.tricks.of(t)
        rule = self.tricks.winner if play.best is self.top else book.winning_card
        t.log(rule, "{0:seat} wins the trick with {1}.", winner, play.best)
        template = "{1:seat} takes {2:#counter} from the pot."
        t.pay(book.trick_share, template, ("pot",), (winner,), book.trick_share(state.played_for))
        if t.hands[winner]:
            self.lead(t, winner, book.playable)
            return
        for seat in state.still_in:
            if due := book.penalty(play.won[seat], state.played_for):
                self.penalize(t, book.penalty, seat, due, "has taken no trick")
        most = max(play.won)
        self.close_deal(t, [seat for seat in state.still_in if play.won[seat] == most])

    def close_deal(self, t: Table, winners: list[int]) -> None:
        t.end_deal(*winners)

    def shared_actions(self, agreements: Mapping[str, Any]) -> Mapping[str, Sequence[Action]]:
        return {"done": (EXCHANGE,)}

    def meanings(self, t: Table, move: Move) -> Sequence[Move]:
        return (KEEP, FOLD) if move == PASS and KEEP in t.legal_moves else ()

    def refusal(self, t: Table, seat: int, move: Move) -> Refusal | None:
        play = self.tricks.of(t)
        if isinstance(move, Card) and play.cards:
            allowed = self.tricks.playable(t.hands[seat], play.cards, play.trump)
            _, reason = book.RANKS.broken_duty(move, allowed, play.cards, play.trump, self.top)
            return book.playable, reason
        if move.verb == "exchange" and KEEP in t.legal_moves:
            return book.most_to_exchange, f"The talon is down to {len(t.stock)}."
        return None

    def facts(self, t: Table) -> dict[str, Any]:
        play, still_in = self.tricks.of(t), t.state.still_in
        return {
            "phase": "tricks" if play.order else "exchanges" if play.trump else "trumps",
            **self.tricks.facts(t),
            "played for": t.state.played_for,
            "still in": tuple([seat in still_in for seat in range(t.players)]),
        }
