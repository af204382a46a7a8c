"""The turn-taking of Triomphe."""

from rules import GameRules, Table, Tricks, Verb
from rules.table import By, Move
from triomphe_rules import book

OFFER, PLAY_ON, ACCEPT, REFUSE = map(Verb, ["offer", "play-on", "accept", "refuse"])


class Triomphe(GameRules):
    name, players, pack, deal = "triomphe", range(2, 3), book.PACK, book.deal
    verbs, unit, agreements = (OFFER, PLAY_ON, ACCEPT, REFUSE), "point", ()
    tricks = Tricks(playable=book.playable, winner=book.winning_card)

    def start(self, t: Table) -> None:
        card = t.turn_up()
        t.state.trump, t.state.refused = card.suit, False
        t.log(book.deal, "{0:seat} deals, and turns up {1}.", t.dealer, card)
        t.ask(t.eldest, (OFFER, PLAY_ON), book.for_offer, then=self.opened)

    def opened(self, t: Table, seat: int, move: Move) -> None:
        if move == OFFER:
            t.log(book.for_offer, "{0:seat} offers a point.", seat)
            t.ask(t.dealer, (ACCEPT, REFUSE), book.for_refusal, then=self.answered)
        else:
            t.log(book.for_offer, "{0:seat} plays on.", seat)
            self.tricks.play(t, t.eldest, t.state.trump, then=self.count)

    def answered(self, t: Table, seat: int, move: Move) -> None:
        if move == ACCEPT:
            self.award(t, book.for_offer, seat, book.for_offer())
        else:
            t.state.refused = True
            t.log(book.for_refusal, "{0:seat} refuses.", seat)
            self.tricks.play(t, t.eldest, t.state.trump, then=self.count)

    def count(self, t: Table) -> None:
        won = self.tricks.of(t).won
        if t.state.refused:
            dealers, elders = book.for_refusal(won[t.dealer])
            self.award(t, book.for_refusal, t.dealer if dealers else t.eldest, dealers or elders)
        else:
            best = won.index(max(won))
            self.award(t, book.for_tricks, best, book.for_tricks(won[best]))

    def award(self, t: Table, rule: By, seat: int, points: int) -> None:
        t.score(rule, "{1:seat} scores {2:#point}.", seat, points)
        t.end_deal(seat)
        if book.has_won(t.counters(seat)):
            t.finish(book.has_won, "{0:seat} wins the game.", seat)
