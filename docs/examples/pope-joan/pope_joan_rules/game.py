"""The turn-taking of Pope Joan."""

from pope_joan_rules import book, bot
from pope_joan_rules.look import PopeJoanLook
from rules import Agreement, GameRules, Runs, Table, citing
from rules.table import TOURS, By, Card

LET_OFF = citing(book.let_off, reading="let-off")
DRESSING = Agreement(
    name="dressing",
    ground=book.contribution,
    meaning="Who bears the cost of the board.",
    default="dealer",
    allowed=("dealer", "shared"),
)


class PopeJoan(GameRules):
    name, players, pack, deal = "pope-joan", book.players, book.pack, book.deal
    pools, agreements, direction = tuple(book.dressing()), (TOURS, DRESSING), "left"
    runs = Runs(following=book.following, stop=book.after_stop, stopped=book.is_stop)
    bot, advice, look = bot.narrow, (bot.ADVICE,), PopeJoanLook

    def start(self, t: Table) -> None:
        if share := book.contribution(t.agreements["dressing"]):
            says = "{0:seat} each hand {1:seat} {2:#counter}."
            t.pay(book.contribution, says, t.others(t.dealer), t.dealer, share)
        for pool, stake in book.dressing().items():
            t.pay(book.dressing, "{0:seat} puts {2:#counter} in {1:name}.", t.dealer, pool, stake)
        shown = t.turn_up()
        t.state.trump, t.state.laid = book.trump(shown), [[] for _ in range(t.players)]
        t.log(book.trump, "{0:seat} shows {1}: {2:suit} are trumps.", t.dealer, shown, shown.suit)
        if book.is_pope(shown):
            self.pope_turned(t)
            return
        self.earn(t, book.for_turn_up, t.dealer, book.for_turn_up(shown))
        for seat in range(t.players):
            if book.may_look(seat, t.dealer):
                t.peek(seat, t.stock)
                t.tell(seat, book.may_look, "The spare hand is {0}.", t.stock)
        leader = book.opener(t.dealer, t.players)
        self.runs.play(t, leader, book.opener, then=self.out, each=self.laid)

    def earn(self, t: Table, rule: By, seat: int, pools: list[str]) -> None:
        for pool in pools:
            t.take(rule, "{1:seat} takes {2:#counter} from {0:name}.", pool, seat)

    def pope_turned(self, t: Table) -> None:
        self.earn(t, book.for_pope_turned, t.dealer, ["Pope", "Game"])
        for seat in t.others(t.dealer):
            due = book.for_pope_turned(t.hands[seat])
            t.pay(book.for_pope_turned, "{0:seat} pays {1:seat} {2:#counter}.", seat, t.dealer, due)
        self.close(t, t.dealer)

    def laid(self, t: Table, seat: int, card: Card) -> None:
        self.earn(t, book.for_card, seat, book.for_card(card, t.state.trump))
        self.earn(t, book.for_pairs, seat, book.for_pairs(card, t.state.laid[seat], t.state.trump))
        t.state.laid[seat].append(card)

    def out(self, t: Table, winner: int) -> None:
        self.earn(t, book.for_cards_left, winner, ["Game"])
        for seat in t.others(winner):
            if excused := book.let_off(t.hands[seat], t.readings["let-off"]):
                t.show(seat, [book.POPE])
                t.log(LET_OFF, "{0:seat} holds Pope, and is let off {1:#card}.", seat, excused)
            if due := book.for_cards_left(t.hands[seat]) - excused:
                says = "{0:seat} pays {1:seat} for {2:#card}."
                t.pay(book.for_cards_left, says, seat, winner, due)
        self.close(t, winner)

    def close(self, t: Table, winner: int) -> None:
        t.log(book.waiting, "The board keeps {0:#counter}.", book.waiting(t.pools))
        t.end_deal(winner)
