"""The betting at Poque, from the first to speak to the showdown."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.games.poque import book
from rules.table import FOLD, HOLD, PASS, RAISE, Action, By, Table, Verb, citing

POQUE = Verb("poque", "number", label="Poque for")

MAY_PASS = citing(book.must_open, "may-pass")
NO_POQUE = citing(book.may_bet, reading="bluffing")
CANNOT_OPEN = citing(book.must_open, reading="bluffing")
BY_VALUE = citing(book.highest, reading="retour")
BLUFF = citing(book.may_bet, "bluff")
FOLDED_BETS = citing(book.due_to_stay, "folded-bets")
EQUAL_POQUES = citing(book.highest, "equal-poques")
LAST_BETTOR = citing(book.wins_unseen, "last-bettor")
BELOW_THREE = citing(book.strength, "retour-below-three")


class State:
    is_betting: bool
    price: int
    bets: list[int]
    still_in: list[int]


@dataclass(slots=True)
class Betting:
    """`then(t)` is called when the poque box has been won, or left."""

    then: Callable[[Table], None]

    def start(self, t: Table) -> None:
        state = t.state
        state.is_betting, state.price, state.bets = True, 0, [0] * t.players
        state.still_in = list(t.around(book.has_the_hand(t.dealer, t.players)))
        self.seek_opener(t)

    def seek_opener(self, t: Table) -> None:
        may_bluff, may_pass = (
            t.readings["bluffing"] == "allowed",
            t.readings["opening"] == "optional",
        )
        for seat in t.state.still_in.copy():
            hand = t.hands[seat]
            if book.may_bet(hand, may_bluff):
                bets = POQUE.each(range(1, book.room_to_raise(0, t.agreements["limit"]) + 1))
                moves = bets if book.must_open(hand, may_pass) else (*bets, PASS)
                t.ask(seat, moves, book.must_open, self.spoke)
                return
            if not t.passes_unasked:
                t.ask(seat, (PASS,), NO_POQUE, self.spoke)
                return
            t.tell(seat, NO_POQUE, "You hold no poque, so you cannot bet.")
            self.passes(t, seat)
        t.log(book.left_in, "Nobody has opened, so the poque box is not taken.")
        self.then(t)

    def seek_answer(self, t: Table, last: int) -> None:
        state = t.state
        for seat in t.around(last):
            if state.bets[seat] < state.price and seat in state.still_in:
                if book.may_bet(t.hands[seat], t.readings["bluffing"] == "allowed"):
                    room = book.room_to_raise(state.price, t.agreements["limit"])
                    moves = HOLD, FOLD, *RAISE.each(range(1, room + 1))
                    t.ask(seat, moves, book.may_bet, self.spoke)
                    return
                if not t.passes_unasked:
                    t.ask(seat, (FOLD,), NO_POQUE, self.spoke)
                    return
                t.tell(seat, NO_POQUE, "You hold no poque, so you cannot answer the bet.")
                self.gives_up(t, seat)
        self.award(t)
        self.then(t)

    def spoke(self, t: Table, seat: int, move: Action) -> None:
        if move.verb == "pass":
            self.passes(t, seat)
            self.seek_opener(t)
            return
        if move.verb == "fold":
            self.gives_up(t, seat)
        else:
            self.stays(t, seat, move)
        self.seek_answer(t, seat)

    def passes(self, t: Table, seat: int) -> None:
        # One wording and one ground, or they would tell whether the seat had a choice.
        t.state.still_in.remove(seat)
        rule = MAY_PASS if t.readings["opening"] == "optional" else CANNOT_OPEN
        t.log(rule, "{0:seat} passes.", seat)

    def gives_up(self, t: Table, seat: int) -> None:
        t.state.still_in.remove(seat)
        if lost := t.state.bets[seat]:
            t.log(FOLDED_BETS, "{0:seat} drops out, and loses {1:#counter}.", seat, lost)
        else:
            t.log(book.may_bet, "{0:seat} drops out.", seat)

    def stays(self, t: Table, seat: int, move: Action) -> None:
        state = t.state
        state.price += move.number or 0
        due = book.due_to_stay(state.price, state.bets[seat])
        state.bets[seat] = state.price
        rule: By
        if move.verb == "poque":
            rule, template = book.must_open, "{0:seat} poques for {2:#counter}."
        elif move.verb == "hold":
            rule, template = book.due_to_stay, "{0:seat} holds at {3}, and pays {2}."
        else:
            rule, template = book.due_to_stay, "{0:seat} raises to {3}, and pays {2}."
        t.pay(rule, template, (seat,), ("renvis",), due, state.price)

    def award(self, t: Table) -> None:
        winner = book.wins_unseen(t.state.still_in)
        rule: By
        if winner is None:
            winner, rule = self.show_down(t)
        else:
            was_answered = t.state.bets.count(0) < t.players - 1
            rule = LAST_BETTOR if was_answered else book.wins_unseen
            t.log(rule, "{0:seat} is not answered, and need not show.", winner)
        t.take(rule, "{1:seat} takes {2:#counter} from the poque box.", book.poque_box(), winner)
        t.take(rule, "{1:seat} takes the bets, {2:#counter}.", "renvis", winner)

    def show_down(self, t: Table) -> tuple[int, By]:
        below, (turned,) = t.readings["retour"] == "below-three", t.turned
        strengths: dict[int, tuple[int, ...]] = {}
        threes = set()  # of each three cards shown, whether the turn-up is one
        for seat in t.state.still_in:
            poque = book.best_poque(t.hands[seat], turned, below)
            if poque is None:
                t.log(BLUFF, "{0:seat} has no poque to show.", seat)
            elif poque.retour:
                template = "{0:seat} shows {1}, a poque de retour with {2}."
                t.log(book.is_retour, template, seat, poque.cards, turned)
            else:
                t.log(book.highest, "{0:seat} shows {1}.", seat, poque.cards)
            t.show(seat, poque.cards if poque else ())
            if poque and len(poque.cards) + poque.retour == 3:
                threes.add(poque.retour)
            strengths[seat] = book.strength(poque, below) if poque else ()
        winner = book.highest(strengths)
        best, second, *_ = sorted(strengths.values(), reverse=True)
        if best == second:
            template = "The best are equal, and {0:seat} is nearest the dealer's right."
            t.log(EQUAL_POQUES, template, winner)
        elif second and best[0] > second[0]:
            t.log(book.strength, "{0:seat}’s poque has more cards.", winner)
        elif second and best[1] > second[1]:
            t.log(BELOW_THREE, "{0:seat}’s three in hand beat a poque de retour.", winner)
        return winner, BY_VALUE if len(threes) > 1 and best[0] == second[0] else book.highest
