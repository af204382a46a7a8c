"""The turn-taking of Poque: the turn-up, the betting, the honours, then the runs."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from rules.games.poque import book, bot
from rules.games.poque.betting import NO_POQUE, POQUE, Betting, State
from rules.games.poque.claims import CLAIMS
from rules.games.poque.look import PoqueLook
from rules.table import (
    FOLD,
    FORCED_PASSES,
    HOLD,
    PASS,
    PURSE,
    RAISE,
    TOURS,
    Action,
    Agreement,
    By,
    Card,
    Cards,
    Deal,
    GameRules,
    Move,
    Refusal,
    Runs,
    Table,
    citing,
    pack_of,
    you_may_play,
)

FIVE_PLAYERS = citing(book.pack_size, "five-players")
STAKE_AGAIN = citing(book.stake, "stake-again")
SIX_BOXES = citing(book.boxes, "six-boxes")
FIRST_LEAD = citing(book.has_the_hand, "first-lead")
ALL_FIVE = citing(book.honours, "six-boxes", reading="boxes")
OPENER_LEADS = citing(book.leader_after_stop, reading="lead-after-stop")
BY_CARDS = citing(book.left_with_most, reading="last-payment")
MUST_OPEN = citing(book.must_open, reading="opening")
LAST_CARD_LEADS = citing(book.leader_after_stop, "last-card-leads")
MOST_CARDS_TIED = citing(book.left_with_most, "most-cards-tied")
POINTS = citing(book.points, "points")

LIMIT = Agreement(
    name="limit",
    ground=book.room_to_raise,
    meaning="The highest price that the betting may reach.",
    default=20,
    allowed=range(1, 201),
)


class PoqueRules(GameRules):
    """Moves: ``poque 2``, ``pass``, ``hold``, ``raise 1``, ``fold``, then a card."""

    name = "poque"
    players, deal, state = book.table_sizes, book.deal, State
    verbs = POQUE, PASS, HOLD, RAISE, FOLD
    pools = *book.boxes(), "renvis"
    agreements = TOURS, LIMIT, PURSE, FORCED_PASSES
    # Observations have always had a place for each of these.
    choices: ClassVar = {"phase": ("trumps", "exchanges", "tricks", "betting", "runs")}
    bot, advice = bot.narrow, (bot.SHED_LOW_CARDS, bot.SHED_ACES, bot.PLAY_IN_SEQUENCE)
    look = PoqueLook
    claims = CLAIMS
    runs = Runs()

    def pack_for(
        self, players: int, readings: Mapping[str, str], agreements: Mapping[str, Any]
    ) -> tuple[Cards, By]:
        return pack_of(book.pack_size(players)), FIVE_PLAYERS if players == 5 else book.pack_size

    def check_deal(self, deal: Deal) -> Refusal | None:
        return None if deal.stock else (book.box_turned, "The stock needs a card to turn up.")

    def open(self, t: Table) -> None:
        if t.agreements["purse"] is None:
            t.log(
                book.enjeu,
                "Each player takes an enjeu of {0:#counter}, which balances leave out.",
                book.enjeu(),
            )

    def start(self, t: Table) -> None:
        t.log(book.deal, "{0:seat} deals, two cards and then three.", t.dealer)
        template = "Each player puts {2:#counter} in each of the six boxes."
        rule = book.stake if t.deal == 1 else STAKE_AGAIN
        t.pay(rule, template, t.around(0), book.boxes(), book.stake())
        turned = t.turn_up()
        t.log(book.box_turned, "{0:seat} turns up {1}.", t.dealer, turned)
        if box := book.box_turned(turned):
            self.take_box(t, book.box_turned, box, t.dealer, turned)
        Betting(self.claim_honours).start(t)

    def take_box(self, t: Table, rule: By, box: str, seat: int, card: Card) -> None:
        if box in ("jack", "ten"):  # our text names neither
            rule = ALL_FIVE if rule is book.honours else SIX_BOXES
        t.take(rule, "{1:seat} takes {2:#counter} from {0:seat} box for {3}.", box, seat, card)

    def claim_honours(self, t: Table) -> None:
        first, only_three = book.has_the_hand(t.dealer, t.players), t.readings["boxes"] == "three"
        (turned,) = t.turned
        for seat in t.around(first):
            for card, box in book.honours(t.hands[seat], turned, only_three).items():
                self.take_box(t, book.honours, box, seat, card)
                t.show(seat, (card,))
        if left := book.left_in(t.pools):
            t.log(book.left_in, "The boxes not taken keep {0:#counter}.", left)
        t.state.is_betting = False
        self.runs.lead(t, first, FIRST_LEAD, self.laid)

    def laid(self, t: Table, seat: int, card: Card) -> None:
        if book.is_out(t.hands[seat]):
            self.settle(t, seat)
        elif called := book.card_called(card):
            holder = book.who_continues(called, t.hands)
            if holder != seat:
                t.log(book.card_called, "{0:seat} calls “without {1:rank}”.", seat, called.rank)
            if holder is None:
                self.stop(t, seat, "Nobody has {0} to play, so the run stops.", called)
            else:
                t.ask(holder, (called,), book.who_continues, self.runs.lay)
        elif book.keeps_the_lead(card, seat == self.runs.of(t).opener):
            self.runs.lead(t, seat, book.keeps_the_lead, self.laid)
        else:
            self.stop(t, seat, "Nothing goes on {0}, so the run stops.", card)

    def stop(self, t: Table, last_player: int, template: str, card: Card) -> None:
        last_card_leads = t.readings["lead-after-stop"] == "last-card"
        rule = LAST_CARD_LEADS if last_card_leads else OPENER_LEADS
        t.log(rule, template, card)
        leader = book.leader_after_stop(self.runs.of(t).opener, last_player, last_card_leads)
        self.runs.lead(t, leader, rule, self.laid)

    def settle(self, t: Table, winner: int) -> None:
        t.log(book.is_out, "{0:seat} has no cards left.", winner)
        template = "{0:seat} pays {2:#counter} to {1:seat}, one for each card left."
        for seat in t.others(winner):
            t.pay(
                book.due_for_cards, template, (seat,), (winner,), book.due_for_cards(t.hands[seat])
            )
        last_payment = t.readings["last-payment"]
        if last_payment == "points-by-all":
            payers = book.holders(t.hands)
        elif len(payers := book.left_with_most(t.hands)) > 1:
            t.log(MOST_CARDS_TIED, "{0:seat} tie for most cards left.", tuple(payers))
        for seat in payers:
            left, others = tuple(t.hands[seat]), t.others(seat)
            if last_payment != "cards":
                t.show(seat, left)
                template = "{0:seat} is left with {3}, and pays each other player {2:#counter}."
                t.pay(POINTS, template, (seat,), others, book.points(left), left)
            else:
                template = (
                    "{0:seat} has most cards left, so also pays each other player {2:#counter}."
                )
                t.pay(BY_CARDS, template, (seat,), others, book.due_for_cards(left))
        t.end_deal(winner)

    def refusal(self, t: Table, seat: int, move: Move) -> Refusal | None:
        price = t.state.price
        if not t.state.is_betting:
            if self.runs.of(t).cards:
                return book.who_continues, f"You hold {t.legal_moves[0]}, so you must play it."
            return None
        asked = book.may_bet if price else book.must_open
        if isinstance(move, Card):
            return asked, f"The betting comes first. {you_may_play(t.legal_moves)}"
        if len(t.legal_moves) == 1 and t.legal_moves[0] in (PASS, FOLD):
            return NO_POQUE, f"You hold no poque, so you cannot bet. {you_may_play(t.legal_moves)}"
        if move == PASS and not price:
            return MUST_OPEN, "You hold a poque, so you must open: poque 1, or more."
        if move.verb == ("raise" if price else "poque"):
            if move.number == 0:
                return asked, "The least that you can name is one counter."
            return book.room_to_raise, f"The price may not pass {t.agreements['limit']}."
        if price and move.verb in ("poque", "pass"):
            return asked, f"The betting is open, at {price}. {you_may_play(t.legal_moves)}"
        if not price and move.verb in ("hold", "raise", "fold"):
            return asked, f"Nobody has bet yet. {you_may_play(t.legal_moves)}"
        return None

    def shared_actions(self, agreements: Mapping[str, Any]) -> Mapping[str, Sequence[Action]]:
        return {f"bet {n}": (POQUE(n), RAISE(n)) for n in range(1, agreements["limit"] + 1)}

    def facts(self, t: Table) -> dict[str, Any]:
        state = t.state
        return {
            "phase": "betting" if state.is_betting else "runs",
            "price": state.price,
            "bets": tuple(state.bets),
            "in the betting": tuple([seat in state.still_in for seat in range(t.players)]),
        }
