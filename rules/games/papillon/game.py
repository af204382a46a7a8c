"""The turn-taking of Papillon."""

from collections.abc import Mapping, Sequence
from itertools import filterfalse
from typing import Any, ClassVar

from rules.games.papillon import book, bot, lost
from rules.games.papillon.captures import Laid, captures, lost_captures
from rules.games.papillon.claims import CLAIMS
from rules.games.papillon.look import PapillonLook
from rules.table import (
    ACE,
    PASS,
    PURSE,
    SPREAD,
    TAKES,
    Action,
    Agreement,
    By,
    Card,
    Cards,
    GameRules,
    Hand,
    Move,
    Refusal,
    Table,
    citing,
    pack_of,
    written,
)

CUT_AGAIN = citing(book.dealer_by_cut, "cut-again")
TOUR = citing(book.deals_in, "tour")
FICHE = citing(book.stake, "fiche")
EIGHT_EXAMPLE = citing(book.takes, "capture-eight-example")
COURT_TAKES_SUM = citing(book.may_take_a_sum, "court-takes-sum")
MUST_TAKE = citing(book.may_spread, "must-take")
MUST_TAKE_A_SUM = citing(book.may_spread, "must-take", reading=("taking", "court-card"))
NO_SUM_FOR_A_COURT = citing(book.may_spread, reading="court-card")
SPREAD_BY_CHOICE = citing(book.may_spread, "spread-by-choice")
SINGLE_ACE = citing(book.due_for_aces_spread, "single-ace")
TAKES_CORBILLON = citing(book.winner, "takes-corbillon")
WINNER_GATHERS = citing(book.winner, "winner-gathers")
CARDS_TIED = citing(book.most_cards, "cards-tied")


class State:
    table: Laid
    taken: list[int]
    gone_out: list[int]
    spreaders: list[int]
    last_round: bool
    cards_tied = False

    @property
    def on_table(self) -> Hand:
        return tuple(self.table.cards)


class PapillonRules(GameRules):
    """Moves: ``10C takes AS 4H 5D`` and ``spread``."""

    name = "papillon"
    players, deal, state = book.table_sizes, book.deal, State
    verbs, pools = (TAKES, SPREAD), ("corbillon",)
    bot, advice = bot.narrow, (bot.TAKE_MANY,)
    look = PapillonLook
    claims = CLAIMS
    positions: ClassVar = {
        "a tie for most cards, then a deal without one": {
            "hands": ["QS", "JS", "KS"],
            "stock": "QH JH KH",
            "later_deals": [(["QS", "JS", "10S"], "KD")],
            "deals": 2,
            "readings": {"lost-payments": "conjectured"},
        },
        "a hanneton, and three in hand": {
            "hands": ["8S", "9S 9H 9D", "KS"],
            "stock": "8H 8D 8C 9C",
            "readings": {"lost-payments": "conjectured"},
        },
        "a corbillon that is unwon after the last tour": {
            "hands": ["QS", "JS", "9S"],
            "stock": "KD",
            "later_deals": [(["QS", "JS", "9S"], "KD")] * 2,
            "deals": None,
            "agreements": {"unwon": "play-on"},
        },
    }

    def agreements_for(self, players: int) -> tuple[Agreement, ...]:
        return (
            Agreement(
                name="tours",
                ground=book.deals_in,
                meaning="How many times each player deals.",
                default=1,
            ),
            Agreement(
                name="stake",
                ground=book.stake,
                meaning="The counters that each player puts in the corbillon.",
                default=book.stake(),
            ),
            Agreement(
                name="cards",
                ground=book.most_cards,
                meaning="What each player pays to the one who takes most cards."
                " The book names no sum.",
                default=book.price_of_cards(),
            ),
            Agreement(
                name="unwon",
                ground=book.plays_on,
                meaning="What is done with a corbillon that is not won by the end.",
                default="share",
                allowed=("share", "play-on"),
            ),
            PURSE,
        )

    def pack_for(
        self, players: int, readings: Mapping[str, str], agreements: Mapping[str, Any]
    ) -> tuple[Cards, By]:
        return pack_of(book.pack_size()), book.pack_size

    def open(self, t: Table) -> None:
        if t.agreements["stake"] == book.FICHE:
            t.log(FICHE, "The stake is a fiche, of {0:#counter}.", book.FICHE)

    def first_dealer(self, t: Table, cut: Cards) -> int | None:
        dealer = book.dealer_by_cut(cut)
        if dealer is None:
            t.log(CUT_AGAIN, "The lowest card is cut twice, so all cut again.")
        else:
            template = "{0:seat} cuts the lowest card, the {1:rank}, and deals."
            # The book does not say that the ace is low.
            rule = CUT_AGAIN if cut[dealer].rank == ACE else book.dealer_by_cut
            t.log(rule, template, dealer, cut[dealer].rank)
        return dealer

    def start(self, t: Table) -> None:
        t.log(book.deal, "{0:seat} deals the cards one at a time.", t.dealer)
        t.lay_out(book.table_cards(t.players))
        t.log(book.table_cards, "On the table: {0}.", t.turned or "no cards")
        t.state.table = Laid(t.turned)
        t.state.taken = [0] * t.players
        # Our text has the stake « en commençant »; that it is renewed is a witness's word.
        rule = book.stake if t.deal == 1 else FICHE
        template = "Each player puts {2:#counter} in the corbillon."
        t.pay(rule, template, t.around(0), "corbillon", book.stake(t.agreements["stake"]))
        first = book.first_player(t.dealer, t.players)
        t.log(book.first_player, "{0:seat} plays first.", first)
        self.start_round(t, first)

    def start_round(self, t: Table, first: int) -> None:
        t.state.last_round = not book.can_deal_again(t.stock, t.players)
        t.state.gone_out, t.state.spreaders = [], []
        self.offer(t, first)

    def offer(self, t: Table, seat: int) -> None:
        readings, hand = t.readings, t.hands[seat]
        found = captures(hand, t.state.table, readings["court-card"] == "sum-of-ten")
        if readings["lost-payments"] == "conjectured":
            found += [move for move in lost_captures(hand, t.state.on_table) if move not in found]
        if book.may_spread(bool(found), readings["taking"] == "optional"):
            found.append(SPREAD)
        t.ask(seat, tuple(found), book.takes, self.played)

    def played(self, t: Table, seat: int, move: Action) -> None:
        if move.taken:
            self.capture(t, seat, move)
        else:
            self.spread(t, seat)
        following = book.next_player(seat, t.hands)
        if following is not None:
            self.offer(t, following)
        elif t.state.last_round:
            self.settle(t)
        else:
            first = book.first_player(t.dealer, t.players)
            t.deal_more(first=first)
            t.log(book.can_deal_again, "{0:seat} deals three more cards each.", t.dealer)
            self.start_round(t, first)

    def capture(self, t: Table, seat: int, move: Action) -> None:
        state, played, taken = t.state, move.cards, move.taken
        for card in played:
            t.lay(seat, card)
        state.table.remove(taken)
        state.taken[seat] += len(played) + len(taken)
        t.log(self.capture_rule(played, taken), "{0:seat} takes {2} with {1}.", seat, played, taken)
        if t.readings["lost-payments"] == "conjectured":
            self.pay_for_feats(t, seat, played, taken)
        if book.goes_out(t.hands[seat], state.last_round):
            state.gone_out.append(seat)
            t.log(book.goes_out, "{0:seat} goes out.", seat)

    def capture_rule(self, played: Hand, taken: Hand) -> By:
        if len(played) > 1:
            return lost.is_three_in_hand
        if len(taken) == 1:
            return book.needs_its_like if book.needs_its_like(taken[0]) else book.takes
        if taken[0].rank == played[0].rank:
            return lost.is_hanneton
        return book.sums_to if book.may_take_a_sum(played[0]) else COURT_TAKES_SUM

    def pay_for_feats(self, t: Table, seat: int, played: Hand, taken: Hand) -> None:
        is_petit = lost.is_petit_papillon(t.hands[seat], t.state.last_round)
        feats: list[tuple[By, str, int]] = [
            (lost.due_for_aces_taken, "taking aces", lost.due_for_aces_taken(played[0], taken)),
            (lost.is_hanneton, "a hanneton", lost.is_hanneton(played, taken)),
            (lost.is_three_in_hand, "three in hand", lost.is_three_in_hand(played, taken)),
            (lost.is_sauterelle, "a sauterelle", lost.is_sauterelle(t.state.on_table)),
            (lost.is_petit_papillon, "a petit papillon", is_petit),
        ]
        for rule, feat, due in feats:
            if due:
                self.each_pays(t, rule, seat, int(due), feat)

    def each_pays(self, t: Table, rule: By, seat: int, amount: int, why: str) -> None:
        template = "Each other player pays {2:#counter} to {1:seat} for {3}."
        t.pay(rule, template, t.others(seat), seat, amount, why)

    def spread(self, t: Table, seat: int) -> None:
        spread = tuple(t.hands[seat])
        rule = NO_SUM_FOR_A_COURT if self.is_denied_a_sum(t, spread) else book.may_spread
        for card in spread:
            t.lay(seat, card)
        t.state.table.add(spread)
        t.state.spreaders.append(seat)
        if len(t.legal_moves) == 1:
            t.log(rule, "{0:seat} cannot take, and spreads {1}.", seat, spread)
        else:
            t.log(SPREAD_BY_CHOICE, "{0:seat} chooses to spread {1}.", seat, spread)
        template = "{0:seat} puts {2:#counter} in the corbillon, one for each card spread."
        t.pay(book.due_for_spreading, template, seat, "corbillon", book.due_for_spreading(spread))
        aces = book.due_for_aces_spread(spread, t.readings["single-ace"] == "paid")
        if aces == 1:
            self.each_pays(t, SINGLE_ACE, seat, aces, "spreading an ace")
        elif aces:
            self.each_pays(t, book.due_for_aces_spread, seat, aces, "spreading aces")

    def is_denied_a_sum(self, t: Table, hand: Hand) -> bool:
        """Whether a court card here would take, under the other reading."""
        if t.readings["court-card"] != "like-only":
            return False
        courts = [*filterfalse(book.may_take_a_sum, hand)]
        return bool(courts and captures(courts, t.state.table, True, one_is_enough=True))

    def settle(self, t: Table) -> None:
        state, winners = t.state, []
        if state.gone_out:
            winners.append(winner := book.winner(state.gone_out, t.dealer, t.players))
            if len(state.gone_out) > 1:
                template = "Of those who went out, {0:seat} has the preference, and wins."
                t.log(book.winner, template, winner)
            else:
                t.log(book.goes_out, "{0:seat} wins.", winner)
            template = "{1:seat} takes {2:#counter} from the corbillon."
            t.take(TAKES_CORBILLON, template, "corbillon", winner)
            if state.table.cards:
                self.gather(t, WINNER_GATHERS, "{0:seat} gathers {1:#card}.", winner)
        else:
            last = book.gatherer(state.spreaders)
            template = "Nobody took with every card of the last round. {0:seat} gathers {1:#card}."
            self.gather(t, book.gatherer, template, last)
            self.each_pays(
                t, book.consolation, last, book.consolation(), "consolation, having spread last"
            )
            template = "The corbillon, with {0:#counter}, is not won."
            t.log(book.plays_on, template, t.counters("corbillon"))
        self.pay_for_cards(t)
        t.end_deal(*winners)

    def gather(self, t: Table, rule: By, template: str, seat: int) -> None:
        number, t.state.table = len(t.state.table.cards), Laid()
        t.log(rule, template, seat, number)
        t.state.taken[seat] += number

    def pay_for_cards(self, t: Table) -> None:
        state = t.state
        most, due = book.most_cards(state.taken), book.price_of_cards(t.agreements["cards"])
        if most is None:
            template = "There is a tie for most cards, at {0}, and nobody is paid."
            t.log(CARDS_TIED, template, max(state.taken))
        elif t.readings["lost-payments"] == "conjectured" and state.cards_tied:
            due = lost.due_for_cards(due, state.cards_tied)
            self.each_pays(t, lost.due_for_cards, most, due, "most cards, after a tie")
        else:
            rule = book.price_of_cards if due == book.price_of_cards() else book.most_cards
            self.each_pays(t, rule, most, due, f"most cards ({state.taken[most]})")
        state.cards_tied = most is None

    def end_if_due(self, t: Table) -> None:
        if t.deal < book.deals_in(t.agreements["tours"], t.players):
            return
        if book.plays_on(t.counters("corbillon"), t.agreements["unwon"] == "play-on"):
            t.log(book.plays_on, "The tours are over, and play goes on for the corbillon.")
        else:
            t.share_pools(book.plays_on)
            t.finish(TOUR, "The game is over, after {0:#deal}.", t.deal)

    def refusal(self, t: Table, seat: int, move: Move) -> Refusal | None:
        if move == SPREAD:
            rule = MUST_TAKE if captures(t.hands[seat], t.state.table, False) else MUST_TAKE_A_SUM
            return rule, "You can take, so as we read it you may not spread."
        if move == PASS:
            reason = "Nobody passes: take if you can, and otherwise spread."
            return book.may_spread if SPREAD in t.legal_moves else MUST_TAKE, reason
        if isinstance(move, Card):
            if self.is_denied_a_sum(t, (move,)):
                return book.may_take_a_sum, f"As we read it, {move} takes only its like."
            return book.takes, f"{move} takes nothing that is on the table."
        if move.verb not in ("takes", "play"):
            return None
        if not book.is_one_turn(move.cards):
            return book.is_one_turn, "You may play only one card in a turn."
        card, taken, table = move.cards[0], move.taken, t.state.on_table
        for other in taken:
            if other not in table or taken.count(other) > 1:
                return book.takes, f"{other} is not on the table{' twice' * (other in table)}."
        if len(taken) > 1 and any(other.rank == card.rank for other in taken):
            return EIGHT_EXAMPLE, f"{card} takes one card of its rank, and nothing with it."
        for other in taken:
            if book.needs_its_like(other):
                return book.needs_its_like, f"{other} is taken only by its like."
        if not book.may_take_a_sum(card, t.readings["court-card"] == "sum-of-ten"):
            return book.may_take_a_sum, f"As we read it, {card} takes only its like."
        return (
            book.takes,
            f"{card} takes its like, or cards that add up to it: not {written(taken)}.",
        )

    def shared_actions(self, agreements: Mapping[str, Any]) -> Mapping[str, Sequence[Action]]:
        return {"done": (TAKES,)}

    def piles(self, t: Table) -> dict[str, Hand]:
        return {"table": t.state.on_table}

    def facts(self, t: Table) -> dict[str, Any]:
        return {
            "last round": t.state.last_round,
            "cards taken": tuple(t.state.taken),
            "gone out": tuple([seat in t.state.gone_out for seat in range(t.players)]),
        }
