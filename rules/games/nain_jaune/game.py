"""The turn-taking of Nain jaune."""

from typing import Any

from rules.games.nain_jaune import book
from rules.table import customs
from rules.table.game import Refusal
from rules.table.moves import PASS, Move
from rules.table.pack import PACK, RANK_NAMES, Card, Cards, Hand
from rules.table.runs import RunsGame
from rules.table.settings import PURSE, TOURS, Agreement

_UNIT = Agreement(
    name="unit",
    ground="nain-jaune.stakes",
    meaning="The stake on the ten of diamonds. The other four are multiples of it.",
    default=1,
)
_COMPARTMENTS = {card: str(card) for card in book.BOARD}


class NainJaune(RunsGame):
    """Moves: a card, and ``pass`` where holding back is allowed."""

    name = "nain-jaune"
    title = "Nain jaune"
    _sections = ("nain-jaune",)
    _pools = tuple(_COMPARTMENTS.values())
    _players_ground = "nain-jaune.players"
    _deal_ground = "nain-jaune.hands"

    @classmethod
    def table_sizes(cls) -> range:
        return book.table_sizes()

    @classmethod
    def offered_agreements(cls, players: int) -> tuple[Agreement, ...]:
        return TOURS, _UNIT, PURSE

    def _pack_size(self) -> int:
        return len(PACK)

    def _pack_ground(self) -> str:
        return "nain-jaune.players"

    def _deal_hands(self, pack: Cards) -> list[Hand]:
        return book.deal(pack, self.players)

    def _open(self) -> None:
        self._may_hold_back = self.readings["holding-back"] == "allowed"

    def _dealer_by(self, cut: Cards) -> int:
        dealer = customs.dealer_by_lot(cut)
        self._tell("nain-jaune.first-dealer", "{0:seat} is drawn by lot to deal.", dealer)
        return dealer

    def _pass_the_deal(self) -> None:
        self.dealer = book.next_dealer(self.dealer, self.players)
        self._tell("nain-jaune.deal-passes", "The deal passes to {0:seat}.", self.dealer)

    def _start_deal(self) -> None:
        if self.deal > 1:
            self._tell("nain-jaune.dress-again", "The board is dressed again.")
            if left := sum(self._board().values()):
                self._tell("nain-jaune.stakes-stay", "It still holds {0:#counter}.", left)
        template, everyone = "Each player puts {2:#counter} on {1:seat}.", self._from(0)
        for card, stake in book.dressing(self.agreements["unit"]).items():
            self._pay("nain-jaune.stakes", template, everyone, (_COMPARTMENTS[card],), stake)
        self._tell("nain-jaune.hands", "{0:seat} deals.", self.dealer)
        self._turns: list[book.Turn] = []
        self._lead(book.first_leader(self.dealer, self.players), "nain-jaune.first-lead")

    def _board(self) -> dict[Card, int]:
        return {card: self._accounts[pool] for card, pool in _COMPARTMENTS.items()}

    def _apply(self, seat: int, move: Move) -> None:
        if isinstance(move, Card):
            self._lay(seat, move)
        else:
            order = self._from(self._last_player)
            self._pass(seat, self._called())
            self._offer(order[order.index(seat) + 1 :], self._called())

    def _called(self) -> int:
        return (book.rank_called(self._run[-1]) or 0) if self._run else 0

    def _after_laying(self, seat: int, card: Card) -> None:
        self._turns.append((seat, card))
        if card in _COMPARTMENTS and (won := book.won_by_playing(card, self._board())):
            template = "{1:seat} takes {2:#counter} from {0:seat}."
            pool = (_COMPARTMENTS[card],)
            self._pay("nain-jaune.board-card-played", template, pool, (seat,), won)
        if book.is_out(self.hands[seat]):
            self._settle(seat)
        elif rank := book.rank_called(card):
            self._offer(self._from(seat), rank)
        else:
            self._take_trick()

    def _offer(self, seats: tuple[int, ...], rank: int) -> None:
        """Go round these seats until one of them has the rank."""
        for seat in seats:
            moves: list[Move] = [*book.covering(self.hands[seat], rank)]
            if moves:
                if book.may_pass(True, self._may_hold_back):
                    moves.append(PASS)
                self._ask(seat, tuple(moves), "nain-jaune.continue-run")
                return
            self._pass(seat, rank)
        self._take_trick()

    def _pass(self, seat: int, rank: int) -> None:
        self._turns.append((seat, None))
        if self._may_hold_back:  # one wording, or it would tell who is holding back
            self._tell("nain-jaune.holding-back", "{0:seat} plays no {1:rank}.", seat, rank)
        elif seat == self._last_player:
            self._tell("nain-jaune.call-missing", "{0:seat} calls “without {1:rank}”.", seat, rank)
        else:
            self._tell("nain-jaune.passing", "{0:seat} has no {1:rank}, and passes.", seat, rank)

    def _take_trick(self) -> None:
        seat = book.trick_winner(self._turns)
        self._tell("nain-jaune.trick", "The trick is {0:seat}’s.", seat)
        self._lead(seat, "nain-jaune.new-lead")

    def _settle(self, winner: int) -> None:
        self._tell("nain-jaune.going-out", "{0:seat} has no cards left, and wins the deal.", winner)
        when, one_run = self.readings["opera"], self.readings["de-suite"] == "one-run"
        opera = book.is_opera(winner, self._turns, when, one_run)
        if opera:
            by_our_text = book.is_opera(winner, self._turns, "first-turn", one_run)
            ground = "nain-jaune.opera" if by_our_text else "nain-jaune.opera-uninterrupted"
            self._tell(ground, "{0:seat} has made an opéra.", winner)
        self._tell("nain-jaune.points", "Cards left count their pips, and court cards ten.")
        template = "{0:seat} spreads {3}, and pays {2:#counter} to {1:seat}."
        for seat in self._others(winner):
            left = tuple(self.hands[seat])
            self._shown += left
            due = book.due_for_points(left)
            self._pay("nain-jaune.pay-points", template, (seat,), (winner,), due, left)
        board = self._board()
        if opera:
            template = "{1:seat} takes {2:#counter} from {0:seat}, for the opéra."
            for card, won in book.won_by_opera(board).items():
                pool = (_COMPARTMENTS[card],)
                self._pay("nain-jaune.opera-payment", template, pool, (winner,), won)
        if book.betes_are_due(opera, self.readings["betes-after-opera"] == "not-due"):
            self._pay_betes(winner, board)
        else:
            self._tell("nain-jaune.opera-cancels-betes", "No bête is due after an opéra.")
        self._end_deal()

    def _pay_betes(self, winner: int, board: dict[Card, int]) -> None:
        template = "{0:seat} is left with {1:seat}, and makes a bête of {2:#counter}."
        for seat in self._others(winner):
            for card, due in book.betes(self.hands[seat], board).items():
                self._pay("nain-jaune.bete", template, (seat,), (_COMPARTMENTS[card],), due)
                self._tell("nain-jaune.bete-place", "The bête goes on the {0}.", card)

    def _refusal(self, seat: int, move: Move) -> Refusal | None:
        if not self._run:
            return (self._turn_ground, "You must lead a card.") if move == PASS else None
        wanted = RANK_NAMES[self._called()]
        if move == PASS:
            return "nain-jaune.continue-run", f"You hold the {wanted}, so you must play it."
        if isinstance(move, Card):
            return "nain-jaune.continue-run", f"The run calls for the {wanted}, of any suit."
        return None

    def _piles(self) -> dict[str, Hand]:
        return {"run": tuple(self._run)}

    def _facts(self) -> dict[str, Any]:
        return {"rank called": self._called() or None}
