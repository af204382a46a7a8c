"""Pamphile, as overrides of Mouche."""

from typing import ClassVar

from rules.games.mouche import book as mouche
from rules.games.mouche.game import MoucheRules
from rules.games.pamphile import book, bot
from rules.games.pamphile.book import PAMPHILE
from rules.games.pamphile.look import PamphileLook
from rules.table import (
    TRUMPS,
    Action,
    Agreement,
    By,
    Card,
    Cards,
    Move,
    Refusal,
    Table,
    Tricks,
    citing,
)

WHEN_PAID = citing(book.earns_the_payment, "when-paid")
LONGEST_SUIT = citing(book.trumps_to_choose, reading="turned-up")
FREE_CHOICE = citing(book.trumps_to_choose, "free-choice")
STILL_A_CLUB = citing(book.completes_mouche, "still-a-club")

PAYMENT = Agreement(
    name="pamphile",
    ground=book.earns_the_payment,
    meaning="What the holder of Pamphile has from each player.",
    default=1,
)
WILD = Agreement(
    name="wild",
    ground=book.completes_mouche,
    meaning="Whether Pamphile may complete a mouche: no, in trumps only, or in any suit.",
    default="no",
    allowed=("no", "trumps", "any-suit"),
)


class PamphileRules(MoucheRules):
    """Moves: those of Mouche, and ``trumps hearts`` when Pamphile is turned up."""

    name = "pamphile"
    sections = "mouche", "pamphile"
    verbs = *MoucheRules.verbs, TRUMPS
    pools = *MoucheRules.pools, "pamphile"
    agreements = *MoucheRules.agreements, PAYMENT, WILD
    bot = bot.narrow  # type: ignore[assignment]
    look = PamphileLook
    positions: ClassVar = {
        "Pamphile turned up": {"hands": ["8S", "9S", "10H"], "stock": "JC 8D"},
        "four clubs and Pamphile": {
            "hands": ["8C 9C 10C JC QC", "8H 9H 10H JH QS", "8D 9D 10D JD KS"],
            "stock": "KH",
        },
    }
    tricks = Tricks(
        playable=book.playable, winner=book.winning_card, won="", rules=[mouche.playable]
    )
    top = PAMPHILE

    def stake(self, t: Table) -> None:
        super().stake(t)
        due = book.dealers_advance(t.players, t.agreements["pamphile"])
        template = "{0:seat} puts up {2:#counter} for Pamphile."
        t.pay(book.dealers_advance, template, (t.dealer,), ("pamphile",), due)

    def name_trumps(self, t: Table, turned: Card) -> None:
        if turned is PAMPHILE:
            suits = book.trumps_to_choose(t.hands[t.dealer], t.readings["turned-up"] == "any-suit")
            t.ask(t.dealer, TRUMPS.each(suits), self.choice_rule(t), self.named)
        else:
            super().name_trumps(t, turned)

    def choice_rule(self, t: Table) -> By:
        return FREE_CHOICE if t.readings["turned-up"] == "any-suit" else LONGEST_SUIT

    def named(self, t: Table, seat: int, move: Action) -> None:
        self.tricks.of(t).trump = move.suit
        t.log(self.choice_rule(t), "{0:seat} makes {1:suit} trumps.", seat, move.suit)
        self.next_speaker(t)

    def is_mouche(self, t: Table, hand: Cards) -> bool:
        if PAMPHILE not in set(hand):
            return super().is_mouche(t, hand)
        four, trump = [card for card in hand if card is not PAMPHILE], self.tricks.of(t).trump
        counts_as_club = t.readings["club-flush"] == "counts"
        return book.completes_mouche(four, trump, t.agreements["wild"], counts_as_club)

    def mouche_rule(self, t: Table, hand: Cards) -> By:
        if PAMPHILE not in hand:
            return super().mouche_rule(t, hand)
        all_clubs = all(card.suit == PAMPHILE.suit for card in hand)
        by_nature = all_clubs and t.readings["club-flush"] == "counts"
        return STILL_A_CLUB if by_nature else book.completes_mouche

    def lead(self, t: Table, seat: int, rule: By) -> None:
        trump, seats = self.tricks.of(t).trump, t.state.still_in
        self.tricks.trick(t, seat, trump, self.won, seats=seats, rule=rule, laid=self.laid)

    def laid(self, t: Table, seat: int, card: Card) -> None:
        if book.earns_the_payment((card,)):
            self.pay_holder(t, seat)

    def pay_holder(self, t: Table, seat: int) -> None:
        due, there = (
            book.dealers_advance(t.players, t.agreements["pamphile"]),
            t.counters("pamphile"),
        )
        template = "{1:seat} takes {2:#counter} for Pamphile."
        t.pay(book.earns_the_payment, template, "pamphile", seat, min(due, there))
        if there > due:
            template = "{1:seat} also takes the {2:#counter} left from earlier deals."
            t.take(WHEN_PAID, template, "pamphile", seat)

    def close_deal(self, t: Table, winners: list[int]) -> None:
        for seat, hand in enumerate(t.hands):
            if book.earns_the_payment(hand):
                t.show(seat, (PAMPHILE,))
                t.log(WHEN_PAID, "{0:seat} still holds Pamphile.", seat)
                self.pay_holder(t, seat)
        if left := t.counters("pamphile"):
            t.log(WHEN_PAID, "Nobody has claimed the {0:#counter} for Pamphile, which stay.", left)
        super().close_deal(t, winners)

    def refusal(self, t: Table, seat: int, move: Move) -> Refusal | None:
        play = self.tricks.of(t)
        if not play.trump and move.verb == "trumps":
            return LONGEST_SUIT, "Name clubs, or a suit in which you hold most cards."
        refusal = super().refusal(t, seat, move)
        if refusal is None or not play.cards or play.trump == PAMPHILE.suit:
            return refusal
        if PAMPHILE in (move, play.cards[0]) or t.legal_moves == (PAMPHILE,):
            return book.playable, f"{refusal[1]} Pamphile counts as a trump."
        return refusal
