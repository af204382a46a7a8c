"""The turn-taking of Nain jaune."""

from collections.abc import Mapping
from typing import Any, ClassVar

from rules.games.nain_jaune import book, bot
from rules.games.nain_jaune.claims import CLAIMS
from rules.games.nain_jaune.look import NainJauneLook
from rules.table import (
    FORCED_PASSES,
    PACK,
    PASS,
    PURSE,
    RANK_NAMES,
    TOURS,
    Agreement,
    By,
    Card,
    Cards,
    GameRules,
    Hand,
    Move,
    Refusal,
    Runs,
    Table,
    citing,
)

PASSING = citing(book.may_pass, "passing")
HOLDING_BACK = citing(book.may_pass, "holding-back")
NEW_LEAD = citing(book.trick_winner, "new-lead")
POINTS = citing(book.due_for_points, "points")
BETE_PLACE = citing(book.betes, "bete-place")
OPERA = citing(book.is_opera, reading=("opera", "de-suite"))
UNINTERRUPTED = citing(book.is_opera, "opera-uninterrupted", reading=("opera", "de-suite"))
BETE_AFTER_OPERA = citing(book.betes, reading="betes-after-opera")
MUST_PLAY = citing(book.may_pass, reading="holding-back")
STAKES_STAY = citing(book.dressing, "stakes-stay")

UNIT = Agreement(
    name="unit",
    ground=book.stakes,
    meaning="The stake on the ten of diamonds. The other four are multiples of it.",
    default=1,
)
COMPARTMENTS = {card: str(card) for card in book.BOARD}


class State:
    turns: list[book.Turn]


class NainJauneRules(GameRules):
    """Moves: a card, and ``pass`` where holding back is allowed."""

    name = "nain-jaune"
    players, deal, state = book.table_sizes, book.deal, State
    verbs, pools = (PASS,), tuple(COMPARTMENTS.values())
    agreements = TOURS, UNIT, PURSE, FORCED_PASSES
    bot, advice = bot.narrow, (bot.SHED_BOARD_CARDS,)
    look = NainJauneLook
    claims = CLAIMS
    positions: ClassVar = {
        "an opéra": {"hands": ["KS", "2H 7D", "3H"]},
        "an opéra that cancels a bête": {
            "hands": ["KS", "2H 7D", "3H"],
            "readings": {"betes-after-opera": "not-due"},
        },
        "going out after a stop": {"hands": ["2S 5S 9S", "KC QH", "KD JH"]},
        "a purse that runs out": {"agreements": {"purse": 16}, "deals": None},
    }
    runs = Runs()

    def pack_for(
        self, players: int, readings: Mapping[str, str], agreements: Mapping[str, Any]
    ) -> tuple[Cards, By]:
        return PACK, book.table_sizes

    def first_dealer(self, t: Table, cut: Cards) -> int:
        dealer = book.dealer_by_lot(cut)
        t.log(book.dealer_by_lot, "{0:seat} is drawn by lot to deal.", dealer)
        return dealer

    def next_dealer(self, t: Table) -> int:
        dealer = book.next_dealer(t.dealer, t.players)
        t.log(book.next_dealer, "The deal passes to {0:seat}.", dealer)
        return dealer

    def start(self, t: Table) -> None:
        if t.deal > 1:
            t.log(book.dressing, "The board is dressed again.")
            if left := sum(t.pools.values()):
                t.log(STAKES_STAY, "It still holds {0:#counter}.", left)
        template, everyone = "Each player puts {2:#counter} on {1:seat}.", t.around(0)
        for card, stake in book.dressing(t.agreements["unit"]).items():
            t.pay(book.stakes, template, everyone, (COMPARTMENTS[card],), stake)
        t.log(book.deal, "{0:seat} deals.", t.dealer)
        t.state.turns = []
        self.runs.lead(t, book.first_leader(t.dealer, t.players), book.first_leader, self.laid)

    def board(self, t: Table) -> dict[Card, int]:
        return {card: t.counters(pool) for card, pool in COMPARTMENTS.items()}

    def called(self, t: Table) -> int | None:
        run = self.runs.of(t).cards
        return book.rank_called(run[-1]) if run else None

    def laid(self, t: Table, seat: int, card: Card) -> None:
        t.state.turns.append((seat, card))
        if card in COMPARTMENTS and (won := book.won_by_playing(card, self.board(t))):
            template = "{1:seat} takes {2:#counter} from {0:seat}."
            t.pay(book.won_by_playing, template, (COMPARTMENTS[card],), (seat,), won)
        if book.is_out(t.hands[seat]):
            self.settle(t, seat)
        elif rank := book.rank_called(card):
            self.offer(t, t.around(seat), rank, seat)
        else:
            self.take_trick(t)

    def offer(self, t: Table, seats: tuple[int, ...], rank: int, last_player: int) -> None:
        """Go round these seats until one of them has the rank."""
        may_hold_back = t.readings["holding-back"] == "allowed"
        for seat in seats:
            if cards := book.covering(t.hands[seat], rank):
                if book.may_pass(True, may_hold_back):
                    t.ask(seat, (*cards, PASS), book.may_pass, self.answered)
                else:
                    t.ask(seat, tuple(cards), book.may_pass, self.runs.lay)
                return
            if not t.passes_unasked:
                t.ask(seat, (PASS,), PASSING, self.answered)
                return
            self.passes(t, seat, rank, last_player)
        self.take_trick(t)

    def answered(self, t: Table, seat: int, move: Move) -> None:
        if isinstance(move, Card):
            self.runs.lay(t, seat, move)
        else:
            last_player, rank = self.runs.of(t).last_player, self.called(t) or 0
            order = t.around(last_player)
            self.passes(t, seat, rank, last_player)
            self.offer(t, order[order.index(seat) + 1 :], rank, last_player)

    def passes(self, t: Table, seat: int, rank: int, last_player: int) -> None:
        t.state.turns.append((seat, None))
        if t.readings["holding-back"] == "allowed":  # one wording, or it would tell who holds back
            t.log(HOLDING_BACK, "{0:seat} plays no {1:rank}.", seat, rank)
        elif seat == last_player:
            t.log(book.rank_called, "{0:seat} calls “without {1:rank}”.", seat, rank)
        else:
            t.log(PASSING, "{0:seat} has no {1:rank}, and passes.", seat, rank)

    def take_trick(self, t: Table) -> None:
        seat = book.trick_winner(t.state.turns)
        t.log(book.trick_winner, "The trick is {0:seat}’s.", seat)
        self.runs.lead(t, seat, NEW_LEAD, self.laid)

    def settle(self, t: Table, winner: int) -> None:
        t.log(book.is_out, "{0:seat} has no cards left, and wins the deal.", winner)
        opera = self.has_made_an_opera(t, winner, t.readings["opera"])
        if opera:
            by_our_text = self.has_made_an_opera(t, winner, "first-turn")
            t.log(OPERA if by_our_text else UNINTERRUPTED, "{0:seat} has made an opéra.", winner)
        t.log(POINTS, "Cards left count their pips, and court cards ten.")
        template = "{0:seat} spreads {3}, and pays {2:#counter} to {1:seat}."
        for seat in t.others(winner):
            left = tuple(t.hands[seat])
            t.show(seat, left)
            t.pay(book.due_for_points, template, seat, winner, book.due_for_points(left), left)
        board = self.board(t)
        if opera:
            template = "{1:seat} takes {2:#counter} from {0:seat}, for the opéra."
            for card, won in book.won_by_opera(board).items():
                t.pay(book.won_by_opera, template, COMPARTMENTS[card], winner, won)
        if book.betes_are_due(opera, t.readings["betes-after-opera"] == "not-due"):
            self.pay_betes(t, BETE_AFTER_OPERA if opera else book.betes, winner, board)
        else:
            t.log(book.betes_are_due, "No bête is due after an opéra.")
        t.end_deal(winner)

    def has_made_an_opera(self, t: Table, seat: int, when: str) -> bool:
        turns, de_suite = t.state.turns, t.readings["de-suite"]
        is_in_time = book.is_opera(seat, turns, when, de_suite == "one-run")
        return is_in_time and book.is_de_suite(seat, turns, de_suite == "uninterrupted")

    def pay_betes(self, t: Table, rule: By, winner: int, board: dict[Card, int]) -> None:
        template = "{0:seat} is left with {1:seat}, and makes a bête of {2:#counter}."
        for seat in t.others(winner):
            for card, due in book.betes(t.hands[seat], board).items():
                t.pay(rule, template, seat, COMPARTMENTS[card], due)
                t.log(BETE_PLACE, "The bête goes on the {0}.", card)

    def refusal(self, t: Table, seat: int, move: Move) -> Refusal | None:
        if (rank := self.called(t)) is None:
            lead = NEW_LEAD if t.state.turns else book.first_leader
            return (lead, "You must lead a card.") if move == PASS else None
        if move == PASS:
            return MUST_PLAY, f"You hold the {RANK_NAMES[rank]}, so you must play it."
        if isinstance(move, Card):
            return book.may_pass, f"The run calls for the {RANK_NAMES[rank]}, of any suit."
        return None

    def piles(self, t: Table) -> dict[str, Hand]:
        return self.runs.piles(t)

    def facts(self, t: Table) -> dict[str, Any]:
        return {"rank called": self.called(t)}
