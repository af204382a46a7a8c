"""The turn-taking of Impériale, and the order in which it is counted."""

from collections.abc import Mapping
from typing import Any, ClassVar

from rules.games.imperiale import before_scoring as witnesses
from rules.games.imperiale import book, bot
from rules.games.imperiale.look import ImperialeLook
from rules.games.imperiale.marking import mark, mark_fiches
from rules.table import (
    MISTAKES,
    Agreement,
    By,
    Card,
    Cards,
    Deal,
    GameRules,
    Hand,
    Move,
    Refusal,
    Table,
    Tricks,
    citing,
    majority,
    pack_of,
    written,
)

CUT_AGAIN = citing(witnesses.dealer_by_cut, "cut-again")
FOUR_SIXES = citing(witnesses.imperiales, "four-sixes")
SERVES_TWICE = citing(witnesses.imperiales, "card-serves-twice")
BLANCHES_VALUE = citing(witnesses.for_cartes_blanches, "cartes-blanches-value")
FOLLOW = citing(witnesses.playable, "follow")
ELDER_FIRST = citing(book.order_of_counting, "elder-shows-first")
THIRD_PLAYER = citing(witnesses.playable, "third-player")
WINNER_LEADS = citing(witnesses.first_leads, "winner-leads")
LAST_CARD_HONOUR = citing(witnesses.card_for_trumps, "last-card-honour")
DIFFERENCE = citing(book.for_tricks, reading="tricks")
ABOVE_SIX = citing(book.for_tricks, "above-six", reading="tricks")
GAME_OF_FIVE = citing(book.has_won, "game-of-five")

# How often a card is faced, and the pack found false, where mistakes are allowed. Both are ours.
ONE_DEAL_IN, ONE_TRICK_IN = 20, 240


class State:
    trump_card: Card
    fresh: list[int]
    """The points that each seat has marked in this deal, before the impériales."""
    honours_won: list[Hand]
    had_top_trumps: int | None
    to_count: list[str]


class ImperialeRules(GameRules):
    """Moves: a card. Balances are points, which come from a bank and are erased to it."""

    name = "imperiale"
    players, deal, state = witnesses.table_sizes, witnesses.deal, State
    unit = "point"
    bot = bot.narrow
    look = ImperialeLook
    positions: ClassVar = {
        "two impériales and equal points": {"hands": ["KS QS JS AS", "KH QH JH AH"], "stock": "7D"},
        "a faced card": {"agreements": {"mistakes": "punished"}, "rolls": [1]},
        "a false pack": {"agreements": {"mistakes": "punished"}, "rolls": [2, 1]},
    }
    tricks = Tricks(
        playable=witnesses.playable,
        winner=witnesses.winning_card,
        won="{0:seat} wins the trick.",
        rules=(witnesses.playable, THIRD_PLAYER),
    )

    def agreements_for(self, players: int) -> tuple[Agreement, ...]:
        sizes = witnesses.pack_sizes(players)
        return (
            Agreement(
                name="imperiales",
                ground=book.has_won,
                meaning="How many impériales win the game.",
                default=book.USUAL_GAME,
                allowed=range(1, 1001),
            ),
            Agreement(
                name="pack",
                ground=witnesses.pack_sizes,
                meaning="How many cards are used.",
                default=sizes[0],
                allowed=sizes,
            ),
            MISTAKES,
        )

    def pack_for(
        self, players: int, readings: Mapping[str, str], agreements: Mapping[str, Any]
    ) -> tuple[Cards, By]:
        return pack_of(agreements["pack"]), witnesses.pack_sizes

    def check_deal(self, deal: Deal) -> Refusal | None:
        if len(set(map(len, deal.hands))) > 1:
            return witnesses.deal, "Every hand must have the same number of cards."
        if not deal.stock and len(deal.hands) == 2:
            return witnesses.deal, "The stock needs a card to turn up."
        return None

    def open(self, t: Table) -> None:
        goal = t.agreements["imperiales"]
        rule = GAME_OF_FIVE if goal == book.USUAL_GAME else book.has_won
        t.log(rule, "The game is {0:#impériale}.", goal)

    def first_dealer(self, t: Table, cut: Cards) -> int | None:
        dealer = witnesses.dealer_by_cut(cut)
        if dealer is None:
            t.log(CUT_AGAIN, "The highest card is cut twice, so all cut again.")
        else:
            template = "{0:seat} cuts the highest card, the {1:rank}, and deals."
            t.log(witnesses.dealer_by_cut, template, dealer, cut[dealer].rank)
        return dealer

    def start(self, t: Table) -> None:
        if t.mishap(ONE_DEAL_IN):
            self.find_faced_card(t)
        state = t.state
        state.trump_card = card = witnesses.card_for_trumps(t.stock, t.hands[t.dealer])
        self.tricks.of(t).trump = card.suit
        if t.stock:
            t.turn_up()
            t.log(witnesses.deal, "{0:seat} deals, and turns up {1} for trumps.", t.dealer, card)
        else:
            t.show(t.dealer, (card,))
            t.log(witnesses.card_for_trumps, "{0:seat} shows {1} for trumps.", t.dealer, card)
        state.fresh, state.honours_won = [0] * t.players, [()] * t.players
        state.had_top_trumps, state.to_count = None, book.order_of_counting()
        self.count(t)

    def find_faced_card(self, t: Table) -> None:
        seat, place = divmod(t.roll(faces=t.players * len(t.hands[0]))[0] - 1, len(t.hands[0]))
        t.show(seat, faced := (t.hands[seat][place],))
        t.log(book.must_redeal, "A card dealt to {1:seat} is found face up: {0}.", faced, seat)
        if book.must_redeal(faced):
            t.void_deal(book.must_redeal, "{0:seat} must deal again.", t.dealer)

    def find_false_pack(self, t: Table) -> None:
        t.log(book.deals_that_stand, "The pack is found to be false, and is put right.")
        if t.deal not in book.deals_that_stand(t.deal):
            t.void_deal(book.deals_that_stand, "This deal does not count. Earlier ones stand.")

    def count(self, t: Table) -> None:
        """Count in the book's order. The honours are counted in play, which returns here."""
        while t.state.to_count:
            match t.state.to_count.pop(0):
                case "tourne":
                    self.count_turn_up(t)
                case "impériales":
                    self.count_imperiales(t)
                case "point":
                    self.count_point(t)
                case "honneurs":
                    seat, trump, rule = t.eldest, t.state.trump_card.suit, witnesses.first_leads
                    leads = witnesses.first_leads(t.hands[seat], trump, t.players)
                    self.tricks.trick(t, seat, trump, self.won, rule=rule, leads=leads)
                    return
                case "cartes":
                    self.count_tricks(t)
        most = majority(self.tricks.of(t).won)
        t.end_deal(*[most] if most is not None else [])

    def count_turn_up(self, t: Table) -> None:
        if book.is_honour(t.state.trump_card, len(t.pack)):
            t.state.fresh[t.dealer] = book.points(1)
            if t.turned:
                mark(t, book.is_honour, t.dealer, 1, "turning an honour")
            else:
                mark(t, LAST_CARD_HONOUR, t.dealer, 1, "showing an honour")

    def count_imperiales(self, t: Table) -> None:
        holders: list[int] = []
        used: set[Card] = set()
        for seat in t.around(t.eldest):
            for rule, shown, worth in self.imperiales_of(t, seat):
                if holders and seat not in holders:
                    t.log(ELDER_FIRST, "{0:seat}, being younger, shows after.", seat)
                holders.append(seat)
                self.show(t, rule, seat, shown, used)
                spared = t.state.fresh if t.readings["erasure"] == "earlier-deals" else ()
                mark_fiches(t, seat, worth, spared, holders)

    def show(self, t: Table, rule: By, seat: int, shown: Hand, used: set[Card]) -> None:
        t.show(seat, shown)
        t.log(rule, "{0:seat} shows {1}.", seat, shown)
        if again := tuple(card for card in shown if card in used):
            t.log(SERVES_TWICE, "This makes a second use of {0}.", again)
        used.update(shown)
        if all(card.suit == t.state.trump_card.suit for card in shown):
            t.state.had_top_trumps = seat

    def imperiales_of(self, t: Table, seat: int) -> list[tuple[By, Hand, int]]:
        hand, size = t.hands[seat], len(t.pack)
        found: list[tuple[By, Hand, int]] = [
            (witnesses.imperiales if witnesses.is_attested(four) else FOUR_SIXES, four, 1)
            for four in witnesses.imperiales(hand, size)
        ]
        if seat == t.dealer and t.turned and t.readings["turn-up"] == "counts":
            completed = witnesses.imperiales_with(t.state.trump_card, hand, size)
            found += [(witnesses.imperiales_with, four, 1) for four in completed]
        if t.readings["capot"] == "counted" and (worth := witnesses.for_cartes_blanches(hand)):
            found.append((BLANCHES_VALUE, tuple(hand), worth))
        return found

    def count_point(self, t: Table) -> None:
        points = {seat: witnesses.point(hand) for seat, hand in enumerate(t.hands)}
        for seat in t.around(t.eldest):
            t.log(witnesses.point, "{0:seat}’s best suit counts {1}.", seat, points[seat])
        best = book.best_points(points)
        if len(best) == 1:
            mark(t, book.best_points, best[0], 1, "the best suit, which is called the point")
        else:
            elder = book.by_primaute(best, t.dealer, t.players)
            mark(t, book.by_primaute, elder, 1, "an equal suit, as the elder hand")

    def won(self, t: Table, winner: int) -> None:
        play = self.tricks.of(t)
        if t.mishap(ONE_TRICK_IN):
            self.find_false_pack(t)
        if play.best and (honours := book.honours_in(play.last, play.trump, len(t.pack))):
            self.count_honours(t, winner, honours, play.best)
        if t.hands[winner]:
            self.tricks.trick(t, winner, play.trump, self.won, rule=WINNER_LEADS)
        else:
            self.count(t)

    def count_honours(self, t: Table, seat: int, honours: Cards, winning: Card) -> None:
        rule: By = book.honours_in
        if book.is_overtaken(honours, winning):
            rule = book.is_overtaken
        elif book.is_lost_to_a_plain_trump(honours, winning):
            rule = book.is_lost_to_a_plain_trump
        mark(t, rule, seat, len(honours), f"taking {written(honours)}")
        if t.readings["gathered"] == "counted":
            before, dealt_all = t.state.honours_won[seat], seat == t.state.had_top_trumps
            after = t.state.honours_won[seat] = (*before, *honours)
            if witnesses.has_gathered(after, dealt_all) > witnesses.has_gathered(before, dealt_all):
                t.log(witnesses.has_gathered, "{0:seat} has gathered the top trumps.", seat)
                mark_fiches(t, seat, 1, reading="gathered")

    def count_tricks(self, t: Table) -> None:
        tricks = self.tricks.of(t).won
        above_share = book.counts_above_share(t.players, t.readings["tricks"] == "above-six")
        rule: By = ABOVE_SIX if above_share else DIFFERENCE
        if book.counts_above_share(t.players):  # whatever the reading
            rule = book.counts_above_share
        for seat in t.around(t.eldest):
            won = tricks[seat]
            if t.readings["capot"] == "counted" and (worth := witnesses.for_capot(won)):
                t.log(witnesses.for_capot, "{0:seat} has won every trick: capot.", seat)
                mark_fiches(t, seat, worth, reading="capot")
            elif counters := book.for_tricks(won, tricks, above_share):
                than = "a fair share" if above_share else "the opponent"
                mark(t, rule, seat, counters, f"winning {won} tricks, {counters} more than {than}")

    def refusal(self, t: Table, seat: int, move: Move) -> Refusal | None:
        if not isinstance(move, Card):
            return None
        trick, trump = self.tricks.of(t).cards, t.state.trump_card.suit
        if not trick:
            return witnesses.first_leads, "With three players, the first lead must be a trump."
        allowed = witnesses.playable(t.hands[seat], trick, trump)
        duty, reason = witnesses.RANKS.broken_duty(move, allowed, trick, trump)
        could_win = witnesses.winning_card([*trick, allowed[0]], trump) is allowed[0]
        attested = duty in ("beat", "trump") or (duty == "follow" and could_win)
        if len(trick) > 1:
            return THIRD_PLAYER, reason
        return witnesses.playable if attested else FOLLOW, reason

    def facts(self, t: Table) -> dict[str, Any]:
        fiche, counter, balances = book.fiche(), book.points(1), t.balances
        return {
            **self.tricks.facts(t),
            "fiches": tuple([points // fiche for points in balances]),
            "counters": tuple([points % fiche // counter for points in balances]),
        }
