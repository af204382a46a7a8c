"""The turn-taking of Put."""

from put_rules import book
from rules import GameRules, Table, Tricks, Verb, citing
from rules.table import Action, By, Cards, Move

PUT, SEE, THROW_UP = Verb("put"), Verb("see"), Verb("throw-up")
GIVE, LAY_ASIDE = Verb("give", "cards"), Verb("lay-aside", "cards")
WHO_PLAYS = citing(book.best_cards, "who-plays")
LEVEL = citing(book.winner, reading="level")
FIRST_TRICK = citing(book.winner, "first-trick-decides")


class Put(GameRules):
    name, players, pack, deal = "put", book.table_sizes, book.PACK, book.deal
    verbs, unit, agreements = (PUT, SEE, THROW_UP, GIVE, LAY_ASIDE), "point", ()
    direction = "left"
    tricks = Tricks(playable=book.playable, winner=book.winning_card)

    def sides(self, t: Table) -> list[tuple[int, ...]]:
        return book.sides(t.players)

    def first_dealer(self, t: Table, cut: Cards) -> int | None:
        dealer = book.dealer_by_cut(cut)
        if dealer is not None:
            t.log(book.dealer_by_cut, "{0:seat} cuts the best card, and deals.", dealer)
        return dealer

    def start(self, t: Table) -> None:
        t.state.seen, t.state.tricks = False, []
        t.log(book.deal, "{0:seat} deals.", t.dealer)
        if t.players == 2:
            self.lead(t, t.eldest)
        else:
            t.log(WHO_PLAYS, "{0:seat} play for their sides.", (t.eldest, t.dealer))
            self.ask_for_a_card(t, t.around(t.eldest)[2])

    def ask_for_a_card(self, t: Table, seat: int) -> None:
        t.ask(seat, GIVE.each(book.best_cards(t.hands[seat])), book.best_cards, self.gave)

    def gave(self, t: Table, seat: int, move: Action) -> None:
        partner = t.around(seat)[2]
        t.give(seat, partner, move.cards)
        t.log(book.best_cards, "{0:seat} gives a card to {1:seat}.", seat, partner)
        t.tell(partner, book.best_cards, "You are given {0}.", move.cards)
        t.ask(partner, LAY_ASIDE.each(t.hands[partner]), book.best_cards, self.laid_aside)

    def laid_aside(self, t: Table, seat: int, move: Action) -> None:
        t.discard(seat, move.cards)
        t.log(book.best_cards, "{0:seat} lays a card aside.", seat)
        if seat == t.eldest:
            self.ask_for_a_card(t, t.around(t.dealer)[2])
        else:
            self.lead(t, t.eldest)

    def lead(self, t: Table, seat: int) -> None:
        also = () if t.state.seen else (PUT, THROW_UP)
        seats = t.eldest, t.dealer
        self.tricks.trick(t, seat, "", self.won, seats=seats, also=also, said=self.said)

    def said(self, t: Table, seat: int, move: Move) -> None:
        other = t.dealer if seat == t.eldest else t.eldest
        if move == THROW_UP:
            t.log(book.for_throwing_up, "{0:seat} throws up.", seat)
            self.award(t, book.for_throwing_up, other, book.for_throwing_up())
        elif move == PUT:
            t.log(book.stake, "{0:seat} puts.", seat)
            t.ask(other, (SEE, THROW_UP), book.stake, self.said)
        else:
            t.state.seen = True
            t.log(book.stake, "{0:seat} sees.", seat)
            self.tricks.resume(t)

    def won(self, t: Table, winner: int | None) -> None:
        t.state.tricks.append(winner)
        leader = self.tricks.of(t).last_order[0] if winner is None else winner
        if t.hands[leader]:
            self.lead(t, leader)
            return
        plainly = book.winner(t.state.tricks)
        best = book.winner(t.state.tricks, t.readings["level"] == "first-trick")
        if best is None:
            t.log(LEVEL, "Neither side scores.")
            t.end_deal()
        else:
            rule = FIRST_TRICK if plainly is None else book.winner
            self.award(t, rule, best, book.stake(t.state.seen))

    def award(self, t: Table, rule: By, seat: int, points: int) -> None:
        t.score(rule, "{2:#point} to {1:seat}.", t.side(seat), points)
        t.end_deal(*t.side(seat))
        if book.has_won(t.counters(seat)):
            t.finish(book.has_won, "The game goes to {0:seat}.", t.side(seat))
