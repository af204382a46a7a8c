"""The turn-taking of Cribbage."""

from cribbage_rules import book
from cribbage_rules.bot import narrow
from cribbage_rules.look import CribbageLook
from cribbage_rules.places import CRIB, LAID, STARTER
from rules import GameRules, Item, Mistake, Table, Verb
from rules.table import (
    HAND,
    MISTAKES,
    PACK,
    STOCK,
    Action,
    Card,
    Cards,
    Deal,
    Hand,
    Irregularity,
    Refusal,
    total_pips,
)

DISCARD, COUNT = Verb("discard", "cards"), Verb("count", "number", numbers=book.COUNTS)
OVERCOUNT = Mistake("overcount", book.excess)


class Cribbage(GameRules):
    name, players, pack, deal, unit = "cribbage", (2,), PACK, book.deal, "point"
    places, verbs, agreements = (STARTER, CRIB, LAID), (DISCARD, COUNT, OVERCOUNT), (MISTAKES,)
    bot, look = narrow, CribbageLook

    def first_dealer(self, t: Table, cut: Cards) -> int | None:
        if (dealer := book.dealer_by_cut(cut)) is not None:
            t.log(book.dealer_by_cut, "{0:seat} cuts the lower card.", dealer)
        return dealer

    def check_deal(self, deal: Deal) -> Refusal | None:
        is_whole = deal.stock and all(len(hand) == 6 for hand in deal.hands)
        return None if is_whole else (book.deal, "Give six cards to each, and a starter.")

    def start(self, t: Table) -> None:
        t.state.series, t.state.go, t.state.stating = (), False, False
        t.state.to_count = book.order_of_counting(t.dealer)
        t.log(book.deal, "{0:seat} deals.", t.dealer)
        self.ask_for_crib(t, t.eldest)

    def ask_for_crib(self, t: Table, seat: int) -> None:
        moves = DISCARD.each(book.for_the_crib(t.hands[seat]))
        t.ask(seat, moves, book.for_the_crib, self.discarded)

    def discarded(self, t: Table, seat: int, move: Action) -> None:
        t.move(HAND.of(seat), CRIB, move.cards)
        t.log(book.for_the_crib, "{0:seat} puts two cards in the crib.", seat)
        if seat == t.eldest:
            self.ask_for_crib(t, t.dealer)
            return
        (starter,) = t.move(STOCK, STARTER)
        t.log(book.for_heels, "The starter is {0}.", starter)
        t.score_items(seat, [Item(book.for_heels, book.for_heels(starter), "his heels")])
        self.play_after(t, seat)

    def play_after(self, t: Table, last: int) -> None:
        for seat in 1 - last, last:
            if playable := book.playable(t.hands[seat], t.state.series):
                t.ask(seat, playable, book.playable, self.laid)
                return
            if seat != last and t.hands[seat] and book.for_go(t.state.series) and not t.state.go:
                t.state.go = True
                t.log(book.for_go, "{0:seat} says go.", seat)
        t.score_items(last, [Item(book.for_go, book.for_go(t.state.series), "the last card")])
        t.state.series, t.state.go = (), False
        if any(t.hands):
            self.play_after(t, last)
        else:
            self.count_next(t)

    def laid(self, t: Table, seat: int, card: Card) -> None:
        t.state.series = series = t.state.series + t.move(HAND.of(seat), LAID.of(seat), card)
        t.log(book.playable, "{0:seat} lays {1}, for {2}.", seat, card, total_pips(series))
        t.score_items(seat, book.pegged(series))
        self.play_after(t, seat)

    def count_next(self, t: Table) -> None:
        t.state.stating = False
        for seat in t.around(t.eldest):  # A stated count, or its penalty, may have won.
            self.after_score(t, seat)
        if not t.state.to_count:
            t.end_deal()
            return
        seat, is_crib = t.state.to_count.pop(0)
        hand = t.turn_over(CRIB) if is_crib else t.at(LAID.of(seat))
        template = "{0:seat} shows the crib, {1}." if is_crib else "{0:seat} shows {1}."
        t.log(book.count, template, seat, tuple(sorted(hand)))
        items = book.count(hand, t.at(STARTER)[0], is_crib)
        if t.allows_mistakes:
            t.state.true, t.state.stating = book.total(items), True
            over = COUNT.each(n for n in book.COUNTS if book.excess(n, t.state.true))
            fair = [move for move in COUNT.each(book.COUNTS) if move not in over]
            t.ask(seat, fair, book.excess, self.stated, mistakes={OVERCOUNT: over})
        else:
            t.score_items(seat, items)
            self.count_next(t)

    def stated(self, t: Table, seat: int, move: Action) -> None:
        t.score(book.excess, "{1:seat} counts {2}.", seat, move.number or 0)
        t.hear_calls(self.count_next)

    def punish(self, t: Table, irregularity: Irregularity, caller: int) -> None:
        excess = book.excess(irregularity.move.number, t.state.true)
        template = "{0:seat} takes back {2:#point}, which {1:seat} scores."
        t.pay(book.excess, template, irregularity.seat, caller, excess)

    def after_score(self, t: Table, seat: int) -> None:
        if book.has_won(t.counters(seat)) and not t.state.stating:
            t.finish(book.has_won, "{0:seat} wins the game.", seat, winners=[seat])

    def piles(self, t: Table) -> dict[str, Hand]:
        return {"count": t.state.series}
