"""The turn-taking of Bézique. Declared cards are shown, and so stay in the hand to be played."""

from bezique_rules import book
from bezique_rules.bot import narrow
from bezique_rules.look import BeziqueLook
from rules import GameRules, Item, Mistake, Place, Table, Tricks, Verb
from rules.table import (
    FORCED_PASSES,
    HAND,
    MISTAKES,
    PASS,
    STOCK,
    Action,
    Card,
    Cards,
    Deal,
    Refusal,
)

TURN_UP = Place("turn-up")
MELD = Verb("meld", "word", words=book.NAMES)
REVOKE = Mistake("revoke", book.for_revoke, hidden=True, lapses=False)


class Bezique(GameRules):
    name, players, pack, deal, unit = "bezique", (2,), book.pack, book.deal, "point"
    places, verbs, agreements = (TURN_UP,), (MELD, PASS, REVOKE), (FORCED_PASSES, MISTAKES)
    bot, look = narrow, BeziqueLook
    free = Tricks(playable=book.any_card, winner=book.winning_card)
    strict = Tricks(playable=book.strict_answers, winner=book.winning_card, revoke=REVOKE)

    def first_dealer(self, t: Table, cut: Cards) -> int | None:
        if (dealer := book.dealer_by_cut(cut)) is not None:
            t.log(book.dealer_by_cut, "{0:seat} cuts the better card.", dealer)
        return dealer

    def check_deal(self, deal: Deal) -> Refusal | None:
        if not deal.stock or len(deal.stock) % 2:
            return book.order_of_drawing, "Give a stock that the two can draw equally."
        return None

    def start(self, t: Table) -> None:
        (turned,) = t.move(STOCK, TURN_UP)
        t.state.trump, t.state.declared = turned.suit, [[], []]
        t.log(book.for_turn_up, "{0:seat} deals, and turns up {1}.", t.dealer, turned)
        t.score_items(t.dealer, [Item(book.for_turn_up, book.for_turn_up(turned), "the seven")])
        self.free.trick(t, t.eldest, t.state.trump, self.won, laid=self.laid)

    def laid(self, t: Table, seat: int, card: Card) -> None:
        t.state.declared[seat] = book.after_play(t.state.declared[seat], card)

    def won(self, t: Table, seat: int) -> None:
        t.score_items(seat, book.brisques(self.free.of(t).last))
        names = book.declarable(t.hands[seat], t.state.declared[seat], t.state.trump)
        if names or not t.passes_unasked:
            t.ask(seat, (*MELD.each(names), PASS), book.declarable, self.declared)
        else:
            self.draw(t, seat)

    def declared(self, t: Table, seat: int, move: Action) -> None:
        if move != PASS:
            self.meld(t, seat, move.word)
        self.draw(t, seat)

    def meld(self, t: Table, seat: int, name: str) -> None:
        melds, before = book.all_melds(t.state.trump), t.state.declared[seat]
        meld, (turned,) = melds[name], t.at(TURN_UP)
        used = book.cards_for(meld, t.hands[seat], before, melds)
        cards, after = tuple(card for card, _ in used), book.after_meld(before, name, used)
        t.show(seat, [card for card, _ in after])  # All of them, lest a second copy stay hidden.
        t.score_items(seat, [Item(meld.rule, meld.points, name.replace("-", " "), cards)])
        if book.is_exchanged(cards, turned):
            t.move(TURN_UP, HAND.of(seat), face="up")
            t.move(HAND.of(seat), TURN_UP, cards)
            t.log(book.is_exchanged, "{0:seat} takes {1} for the seven.", seat, turned)
        else:
            t.state.declared[seat] = after

    def draw(self, t: Table, winner: int) -> None:
        for seat in book.order_of_drawing(winner):
            t.move(STOCK if t.stock else TURN_UP, HAND.of(seat))
        if t.at(TURN_UP):
            self.free.trick(t, winner, t.state.trump, self.won, laid=self.laid)
        else:
            t.log(book.order_of_drawing, "{0:seat} has the turn-up. The stock is out.", 1 - winner)
            self.strict.play(t, winner, t.state.trump, self.played_out, each=self.won_late)

    def won_late(self, t: Table, seat: int) -> None:
        t.score_items(seat, book.brisques(self.strict.of(t).last))
        if not t.hands[seat]:
            last = Item(book.for_last_trick, book.for_last_trick(), "the last trick")
            t.score_items(seat, [last])

    def played_out(self, t: Table) -> None:
        t.hear_calls(self.close)

    def close(self, t: Table) -> None:
        t.end_deal()
        if (winner := book.winner(t.balances)) is not None:
            t.finish(book.winner, "{0:seat} wins the game.", winner, winners=[winner])

    def punish(self, t: Table, irregularity: object, caller: int) -> None:
        t.score_items(caller, [Item(book.for_revoke, book.for_revoke(True), "the revoke")])

    def false_call(self, t: Table, mistake: Mistake, caller: int) -> None:
        t.score_items(1 - caller, [Item(book.for_revoke, book.for_revoke(False), "the false call")])
