"""The turn-taking of Vingt-un. `t.state.stakes` has the punters who have yet to settle."""

from typing import Any

from rules import Agreement, GameRules, Table, Verb
from rules.table import HAND, PACK, SPENT, STOCK, Action, By, Hand
from vingt_un_rules import book, bot, look
from vingt_un_rules.book import DRAWN

STAKE, DRAW, STAND = Verb("stake", "number", numbers=book.stakes()), Verb("draw"), Verb("stand")
ROUNDS = Agreement(name="rounds", ground=book.is_last, meaning="The fewest deals.", default=15)


class VingtUn(GameRules):
    name, players, pack, agreements = "vingt-un", book.players, PACK, (ROUNDS,)
    places, lasting, verbs = (DRAWN,), (STOCK,), (STAKE, DRAW, STAND)
    bot, look = bot.narrow, look.VingtUnLook

    def start(self, t: Table) -> None:
        t.state.stakes = {}
        if book.goes_on(t.deal):
            t.log(book.goes_on, "The stock has {0:#card} left.", len(t.stock))
        self.deal_round(t)
        t.ask(t.eldest, STAKE.each(book.stakes()), book.stakes, self.staked)

    def deal_card(self, t: Table, place: str) -> Hand:
        if book.must_shuffle(t.stock):
            t.move(SPENT, STOCK, len(t.at(SPENT)))
            t.shuffle(STOCK)
            t.log(book.must_shuffle, "The used cards are shuffled to make a new stock.")
        return t.move(STOCK, place)

    def deal_round(self, t: Table) -> None:
        for seat in book.order(t.dealer, t.players):
            self.deal_card(t, HAND.of(seat))
        t.log(book.order, "{0:seat} deals a card to each player.", t.dealer)

    def staked(self, t: Table, seat: int, move: Action) -> None:
        t.state.stakes[seat] = move.number
        t.log(book.stakes, "{0:seat} stakes {1:#counter}.", seat, move.number)
        if (following := t.others(seat)[0]) != t.dealer:
            t.ask(following, STAKE.each(book.stakes()), book.stakes, self.staked)
        else:
            self.deal_round(t)
            self.pay_naturals(t)
            self.turn_after(t, t.dealer)

    def pay_naturals(self, t: Table) -> None:
        if dealers := book.is_natural(t.hands[t.dealer]):
            self.show(t, book.for_dealers_natural, t.dealer)
        for seat, stake in list(t.state.stakes.items()):
            if natural := book.is_natural(t.hands[seat]):
                self.show(t, book.for_natural, seat)
            if dealers:
                gain = book.for_dealers_natural(stake, t.hands[seat])
                self.settle(t, book.for_dealers_natural, seat, gain)
            elif natural:
                self.settle(t, book.for_natural, seat, book.for_natural(stake))

    def turn_after(self, t: Table, seat: int) -> None:
        if t.state.stakes:
            seat = next(one for one in t.others(seat) if one in (*t.state.stakes, t.dealer))
            t.ask(seat, (DRAW, STAND), book.may_draw, self.chose)
        else:
            t.end_deal()

    def chose(self, t: Table, seat: int, move: Action) -> None:
        if move == STAND:
            t.log(book.may_draw, "{0:seat} stands.", seat)
            if seat == t.dealer:
                self.compare(t)
        else:
            t.log(book.may_draw, "{0:seat} draws {1}.", seat, self.deal_card(t, DRAWN.of(seat)))
            if book.may_draw(self.held(t, seat)):
                t.ask(seat, (DRAW, STAND), book.may_draw, self.chose)
                return
            self.went_over(t, seat)
        self.turn_after(t, seat)

    def went_over(self, t: Table, seat: int) -> None:
        self.show(t, book.for_going_over, seat)
        for punter in list(t.state.stakes) if seat == t.dealer else [seat]:
            gain = book.for_going_over(t.state.stakes[punter], by_dealer=seat == t.dealer)
            self.settle(t, book.for_going_over, punter, gain)

    def compare(self, t: Table) -> None:
        self.show(t, book.for_showing, t.dealer)
        for seat, stake in list(t.state.stakes.items()):
            self.show(t, book.for_showing, seat)
            gain = book.for_showing(stake, self.held(t, seat), self.held(t, t.dealer))
            self.settle(t, book.for_showing, seat, gain)

    def held(self, t: Table, seat: int) -> Hand:
        return (*t.hands[seat], *t.at(DRAWN.of(seat)))

    def show(self, t: Table, rule: By, seat: int) -> None:
        t.show(seat, t.hands[seat])
        held = self.held(t, seat)
        t.log(rule, "{0:seat} shows {1}, which count {2}.", seat, held, book.count(held))

    def settle(self, t: Table, rule: By, punter: int, gain: int) -> None:
        del t.state.stakes[punter]
        payer, payee = (t.dealer, punter) if gain > 0 else (punter, t.dealer)
        says = "{0:seat} pays {1:seat} {2:#counter}." if gain else "{0:seat} pays nothing."
        t.pay(rule, says, payer, payee, abs(gain))

    def next_dealer(self, t: Table) -> int:
        dealer = book.next_dealer(t.dealer, t.players)
        t.log(book.next_dealer, "The deal passes to {0:seat}.", dealer)
        return dealer

    def end_if_due(self, t: Table) -> None:
        if book.is_last(t.deal, t.players, t.agreements["rounds"]):
            t.finish(book.is_last, "The game ends, after {0:#deal}.", t.deal)

    def facts(self, t: Table) -> dict[str, Any]:
        return {"stake": tuple(t.state.stakes.get(seat) for seat in range(t.players))}
