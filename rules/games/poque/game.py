"""The turn-taking of Poque: the turn-up, the betting, the honours, then the runs."""

from functools import cache
from typing import Any

from rules.games.poque import book
from rules.table.dealing import Deal
from rules.table.errors import SetupError
from rules.table.game import Refusal
from rules.table.moves import FOLD, HOLD, PASS, Action, Move
from rules.table.pack import Card, Cards, Hand
from rules.table.runs import RunsGame
from rules.table.settings import PURSE, TOURS, Agreement

_LIMIT = Agreement(
    name="limit",
    ground="poque.limit",
    meaning="The highest price that the betting may reach.",
    default=20,
    allowed=range(1, 201),
)
_RENVIS = ("renvis",)


@cache
def _bets(verb: str, most: int) -> tuple[Move, ...]:
    return tuple(Action(verb, number=number) for number in range(1, most + 1))


class Poque(RunsGame):
    """Moves: ``poque 2``, ``pass``, ``hold``, ``raise 1``, ``fold``, then a card."""

    name = "poque"
    title = "Poque"
    _sections = ("poque",)
    _pools = (*book.boxes(), *_RENVIS)
    _players_ground = "poque.players"
    _deal_ground = "poque.deal"

    @classmethod
    def table_sizes(cls) -> range:
        return book.table_sizes()

    @classmethod
    def offered_agreements(cls, players: int) -> tuple[Agreement, ...]:
        return TOURS, _LIMIT, PURSE

    def _pack_size(self) -> int:
        return book.pack_size(self.players)

    def _pack_ground(self) -> str:
        return "poque.five-players" if self.players == 5 else "poque.pack"

    def _deal_hands(self, pack: Cards) -> list[Hand]:
        return book.deal(pack, self.players)

    def _check_deal(self, deal: Deal) -> None:
        if not deal.stock:
            raise SetupError("The stock needs a card to turn up.", "poque.turn-up")

    def _open(self) -> None:
        self._may_pass = self.readings["opening"] == "optional"
        self._may_bluff = self.readings["bluffing"] == "allowed"
        if self._purse is None:
            self._tell("poque.enjeu", "Each player takes an enjeu of {0:#counter}.", book.enjeu())

    def _start_deal(self) -> None:
        self._tell("poque.deal", "{0:seat} deals, two cards and then three.", self.dealer)
        template = "Each player puts {2:#counter} in each of the six boxes."
        ground = "poque.stake" if self.deal == 1 else "poque.stake-again"
        self._pay(ground, template, self._from(0), book.boxes(), book.stake())
        (self._turned,) = self._turn_up()
        self._tell("poque.turn-up", "{0:seat} turns up {1}.", self.dealer, self._turned)
        if box := book.box_turned(self._turned):
            self._take_box("poque.turn-up", box, self.dealer, self._turned)
        self._run = []
        self._betting = True
        self._price = 0
        self._bet = [0] * self.players
        self._still_in = list(self._from(book.has_the_hand(self.dealer, self.players)))
        self._seek_opener()

    def _take_box(self, ground: str, box: str, seat: int, card: Card) -> None:
        if box in ("jack", "ten"):  # our text names neither
            ground = "poque.six-boxes"
        self._take(
            ground, "{1:seat} takes {2:#counter} from {0:seat} box for {3}.", box, seat, card
        )

    def _apply(self, seat: int, move: Move) -> None:
        if isinstance(move, Card):
            self._lay(seat, move)
        elif move.verb == "pass":
            self._pass(seat)
            self._seek_opener()
        else:
            if move.verb == "fold":
                self._fold(seat)
            else:
                self._stay(seat, move)
            self._seek_answer(seat)

    def _seek_opener(self) -> None:
        for seat in self._still_in.copy():
            hand = self.hands[seat]
            if book.may_bet(hand, self._may_bluff):
                moves = _bets("poque", book.room_to_raise(0, self.agreements["limit"]))
                free = not book.must_open(hand, self._may_pass)
                self._ask(seat, (*moves, PASS) if free else moves, "poque.opening")
                return
            self._pass(seat)
        self._tell("poque.boxes-stay", "Nobody has opened, so the poque box is not taken.")
        self._claim_honours()

    def _pass(self, seat: int) -> None:
        # One wording and one ground, or they would tell whether the seat had a choice.
        self._still_in.remove(seat)
        ground = "poque.may-pass" if self._may_pass else "poque.opening"
        self._tell(ground, "{0:seat} passes.", seat)

    def _fold(self, seat: int) -> None:
        self._still_in.remove(seat)
        if lost := self._bet[seat]:
            self._tell(
                "poque.folded-bets", "{0:seat} gives up, and loses {1:#counter}.", seat, lost
            )
        else:
            self._tell("poque.answering", "{0:seat} gives up.", seat)

    def _stay(self, seat: int, move: Action) -> None:
        self._price += move.number or 0
        due = book.due_to_stay(self._price, self._bet[seat])
        self._bet[seat] = self._price
        if move.verb == "poque":
            ground, template = "poque.opening", "{0:seat} poques for {2:#counter}."
        elif move.verb == "hold":
            ground, template = "poque.answering", "{0:seat} holds at {3}, and pays {2}."
        else:
            ground, template = "poque.answering", "{0:seat} raises to {3}, and pays {2}."
        self._pay(ground, template, (seat,), _RENVIS, due, self._price)

    def _seek_answer(self, last: int) -> None:
        for seat in self._from(last):
            if self._bet[seat] < self._price and seat in self._still_in:
                if book.may_bet(self.hands[seat], self._may_bluff):
                    room = book.room_to_raise(self._price, self.agreements["limit"])
                    self._ask(seat, (HOLD, FOLD, *_bets("raise", room)), "poque.answering")
                    return
                self._fold(seat)
        self._award_poque()
        self._claim_honours()

    def _award_poque(self) -> None:
        winner = book.wins_unseen(self._still_in)
        if winner is None:
            winner, ground = self._show_down(), "poque.showdown"
        else:
            answered = self._bet.count(0) < self.players - 1
            ground = "poque.last-bettor" if answered else "poque.unanswered"
            self._tell(ground, "{0:seat} is not answered, and need not show.", winner)
        template = "{1:seat} takes {2:#counter} from the poque box."
        self._take(ground, template, book.poque_box(), winner)
        self._take(ground, "{1:seat} takes the bets, {2:#counter}.", "renvis", winner)

    def _show_down(self) -> int:
        below = self.readings["retour"] == "below-three"
        poques = {s: book.best_poque(self.hands[s], self._turned, below) for s in self._still_in}
        for seat, poque in poques.items():
            if poque is None:
                self._tell("poque.bluff", "{0:seat} has no poque to show.", seat)
            elif poque.retour:
                template = "{0:seat} shows {1}, a poque de retour with {2}."
                self._tell("poque.retour", template, seat, poque.cards, self._turned)
            else:
                self._tell("poque.showdown", "{0:seat} shows {1}.", seat, poque.cards)
            self._shown += poque.cards if poque else ()
        strengths = {s: book.strength(poque, below) if poque else () for s, poque in poques.items()}
        winner = book.highest(strengths)
        best, second, *_ = sorted(strengths.values(), reverse=True)
        if best == second:
            template = "The best are equal, and {0:seat} is nearest the dealer's right."
            self._tell("poque.equal-poques", template, winner)
        elif second and best[0] > second[0]:
            self._tell("poque.more-cards-win", "{0:seat}’s poque has more cards.", winner)
        elif second and best[1] > second[1]:
            template = "{0:seat}’s three in hand beat a poque de retour."
            self._tell("poque.retour-below-three", template, winner)
        return winner

    def _claim_honours(self) -> None:
        first = book.has_the_hand(self.dealer, self.players)
        only_three = self.readings["boxes"] == "three"
        for seat in self._from(first):
            for card, box in book.honours(self.hands[seat], self._turned, only_three).items():
                self._take_box("poque.honours", box, seat, card)
                if card not in self._shown:
                    self._shown.append(card)
        if left := book.left_in(self.pools):
            self._tell("poque.boxes-stay", "The boxes not taken keep {0:#counter}.", left)
        self._betting = False
        self._lead(first, "poque.first-lead")

    def _after_laying(self, seat: int, card: Card) -> None:
        if book.is_out(self.hands[seat]):
            self._settle(seat)
        elif called := book.card_called(card):
            holder = book.who_continues(called, self.hands)
            if holder != seat:
                template = "{0:seat} calls “without {1:rank}”."
                self._tell("poque.run-example", template, seat, called.rank)
            if holder is None:
                self._stop(seat, "Nobody has {0}, so the run stops.", called)
            else:
                self._ask(holder, (called,), "poque.continue-run")
        elif book.keeps_the_lead(card, seat == self._opener):
            self._lead(seat, "poque.ace-keeps-lead")
        else:
            self._stop(seat, "Nothing goes on {0}, so the run stops.", card)

    def _stop(self, last_player: int, template: str, card: Card) -> None:
        last_card_leads = self.readings["lead-after-stop"] == "last-card"
        ground = "poque.last-card-leads" if last_card_leads else "poque.stop"
        self._tell(ground, template, card)
        self._lead(book.leader_after_stop(self._opener, last_player, last_card_leads), ground)

    def _settle(self, winner: int) -> None:
        self._tell("poque.going-out", "{0:seat} has no cards left.", winner)
        template = "{0:seat} pays {2:#counter} to {1:seat}, one for each card left."
        for seat in self._others(winner):
            due = book.due_for_cards(self.hands[seat])
            self._pay("poque.pay-by-cards", template, (seat,), (winner,), due)
        most = book.left_with_most(self.hands)
        if len(most) > 1:
            self._tell("poque.most-cards-tied", "{0:seat} tie for most cards left.", tuple(most))
        for seat in most:
            left, others = tuple(self.hands[seat]), self._others(seat)
            if self.readings["last-payment"] == "points":
                self._shown += [card for card in left if card not in self._shown]
                template = "{0:seat} is left with {3}, and pays each other player {2:#counter}."
                self._pay("poque.points", template, (seat,), others, book.points(left), left)
            else:
                template = "{0:seat} has most cards left, and pays each other player {2:#counter}."
                self._pay("poque.most-cards", template, (seat,), others, book.due_for_cards(left))
        self._end_deal()

    def _refusal(self, seat: int, move: Move) -> Refusal | None:
        if not self._betting:
            if self._run:
                return "poque.continue-run", f"You hold {self._legal[0]}, so you must play it."
            return None
        if isinstance(move, Card):
            return self._turn_ground, f"The betting comes first. {self._choices(self._legal)}"
        if move == PASS and not self._price:
            return "poque.opening", "You hold a poque, so you must open: poque 1, or more."
        if move.verb == ("raise" if self._price else "poque"):
            if move.number == 0:
                return self._turn_ground, "The least that you can name is one counter."
            return "poque.limit", f"The price may not pass {self.agreements['limit']}."
        return None

    def _piles(self) -> dict[str, Hand]:
        return {"turn-up": (self._turned,), "run": tuple(self._run)}

    def _facts(self) -> dict[str, Any]:
        return {
            "phase": "betting" if self._betting else "runs",
            "price": self._price,
            "bets": tuple(self._bet),
            "in the betting": tuple(seat in self._still_in for seat in range(self.players)),
        }
