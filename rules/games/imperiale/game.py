"""The turn-taking and the marking of Impériale."""

from collections.abc import Sequence
from typing import Any

from rules.games.imperiale import before_scoring as witnesses
from rules.games.imperiale import book
from rules.table.dealing import Deal
from rules.table.errors import SetupError
from rules.table.game import Refusal
from rules.table.moves import Move
from rules.table.pack import Card, Cards, Hand
from rules.table.settings import Agreement
from rules.table.tricks import TricksGame, broken_duty

_BANK = ("bank",)
_GOAL = Agreement(
    name="imperiales",
    ground="imperiale.game-end",
    meaning="How many impériales win the game.",
    default=5,
    allowed=range(1, 1001),
)


class Imperiale(TricksGame):
    """Moves: a card. Balances are points, which come from a bank and are erased to it."""

    name = "imperiale"
    title = "Impériale"
    _sections = ("imperiale",)
    _pools = _BANK
    _players_ground = "imperiale.players"
    _deal_ground = "imperiale.deal"
    _duties_ground = "imperiale.duties"

    @classmethod
    def table_sizes(cls) -> range:
        return witnesses.table_sizes()

    @classmethod
    def offered_agreements(cls, players: int) -> tuple[Agreement, ...]:
        sizes = witnesses.pack_sizes(players)
        pack = Agreement(
            name="pack",
            ground="imperiale.players",
            meaning="How many cards are used.",
            default=sizes[0],
            allowed=sizes,
        )
        return _GOAL, pack

    def _pack_size(self) -> int:
        return int(self.agreements["pack"])

    def _pack_ground(self) -> str:
        return "imperiale.players"

    def _deal_hands(self, pack: Cards) -> list[Hand]:
        return witnesses.deal(pack, self.players)

    def _check_deal(self, deal: Deal) -> None:
        super()._check_deal(deal)
        if not deal.stock and self.players == 2:
            raise SetupError("The stock needs a card to turn up.", "imperiale.deal")

    def _open(self) -> None:
        goal = self.agreements["imperiales"]
        ground = "imperiale.game-of-five" if goal == _GOAL.default else "imperiale.game-end"
        self._tell(ground, "The game is {0:#impériale}.", goal)

    def _dealer_by(self, cut: Cards) -> int | None:
        dealer = witnesses.dealer_by_cut(cut)
        if dealer is None:
            self._tell("imperiale.cut-again", "The highest card is cut twice, so all cut again.")
        else:
            template = "{0:seat} cuts the highest card, the {1:rank}, and deals."
            self._tell("imperiale.cut", template, dealer, cut[dealer].rank)
        return dealer

    def _end_if_due(self) -> bool:
        return False  # only an impériale ends the game, and it does so at once

    def _start_deal(self) -> None:
        self._clear_tricks()
        turned = witnesses.card_for_trumps(self.stock, self.hands[self.dealer])
        self._trump, self._turned = turned.suit, self._turn_up()
        if self._turned:
            ground, template = "imperiale.deal", "{0:seat} deals, and turns up {1} for trumps."
        else:
            ground, template = "imperiale.last-card-turned", "{0:seat} shows {1} for trumps."
            self._shown.append(turned)
        self._tell(ground, template, self.dealer, turned)
        self._trump_card = turned
        self._fresh = [0] * self.players
        self._honours_won: list[Hand] = [()] * self.players
        self._had_top_trumps: int | None = None
        self._to_count = book.order_of_counting()
        self._count()

    def _count(self) -> None:
        """Count in the book's order. The honours are counted in play, which returns here."""
        while self._to_count and not self.is_over:
            match self._to_count.pop(0):
                case "tourne":
                    self._count_turn_up()
                case "impériales":
                    self._count_imperiales()
                case "point":
                    self._count_point()
                case "honneurs":
                    seat = self.eldest
                    self._order = self._from(seat)
                    leads = witnesses.first_leads(self.hands[seat], self._trump, self.players)
                    self._ask(seat, leads, "imperiale.lead")
                    return
                case "cartes":
                    self._count_tricks()
        if not self.is_over:
            self._end_deal()

    def _count_turn_up(self) -> None:
        if book.is_honour(self._trump_card, len(self.pack)):
            self._fresh[self.dealer] = book.points(1)
            self._mark("imperiale.honour-turned", self.dealer, 1, "turning an honour")

    def _count_imperiales(self) -> None:
        holders: list[int] = []
        used: set[Card] = set()
        for seat in self._from(self.eldest):
            for ground, shown, worth in self._imperiales_of(seat):
                if self.is_over:
                    return
                if holders and seat not in holders:
                    template = "{0:seat}, being younger, shows after."
                    self._tell("imperiale.elder-shows-first", template, seat)
                holders.append(seat)
                self._show(ground, seat, shown, used)
                spared = self._fresh if self.readings["erasure"] == "earlier-deals" else ()
                self._mark_fiches(seat, worth, spared, holders)

    def _show(self, ground: str, seat: int, shown: Hand, used: set[Card]) -> None:
        self._shown += [c for c in shown if c in self.hands[seat] and c not in self._shown]
        self._tell(ground, "{0:seat} shows {1}.", seat, shown)
        if again := tuple(card for card in shown if card in used):
            self._tell("imperiale.card-serves-twice", "This makes a second use of {0}.", again)
        used.update(shown)
        if len(shown) == 4 and all(card.suit == self._trump for card in shown):
            self._had_top_trumps = seat

    def _imperiales_of(self, seat: int) -> list[tuple[str, Hand, int]]:
        hand, size = self.hands[seat], len(self.pack)
        found = [
            ("imperiale.four-sixes" if four[0].rank == 6 else "imperiale.imperiales", four, 1)
            for four in witnesses.imperiales(hand, size)
        ]
        if seat == self.dealer and self._turned and self.readings["turn-up"] == "counts":
            completed = witnesses.imperiales_with(self._trump_card, hand, size)
            found += [("imperiale.with-turn-up", four, 1) for four in completed]
        if self.readings["capot"] == "counted" and (worth := witnesses.for_cartes_blanches(hand)):
            found.append(("imperiale.cartes-blanches-value", tuple(hand), worth))
        return found

    def _count_point(self) -> None:
        points = {seat: witnesses.point(hand) for seat, hand in enumerate(self.hands)}
        self._tell("imperiale.point-count", "Each player counts his best suit, for the point.")
        best = book.best_points(points)
        if len(best) == 1:
            self._mark("imperiale.point", best[0], 1, "the point")
        else:
            elder = book.by_primaute(best, self.dealer, self.players)
            self._mark("imperiale.point-tie", elder, 1, "an equal point, by primauté")

    def _apply(self, seat: int, move: Move) -> None:
        assert isinstance(move, Card)
        self._play_card(seat, move)

    def _playable(self, hand: Cards, trick: Cards, trump: str) -> Hand:
        return witnesses.playable(hand, trick, trump)

    def _close_trick(self) -> None:
        trick, self._trick = self._trick, []
        winning = witnesses.winning_card(trick, self._trump)
        winner = self._order[trick.index(winning)]
        self._order = self._from(winner)
        self._tricks_won[winner] += 1
        self._tell("imperiale.ranks", "{0:seat} wins the trick.", winner)
        if honours := book.honours_in(trick, self._trump, len(self.pack)):
            self._count_honours(winner, honours, winning)
        if not self.hands[winner]:
            self._count()
        elif not self.is_over:
            self._ask(winner, tuple(self.hands[winner]), "imperiale.follow")

    def _count_honours(self, seat: int, honours: Cards, winning: Card) -> None:
        if book.is_overtaken(honours, winning):
            ground = "imperiale.honour-overtaken"
        elif book.is_lost_to_a_plain_trump(honours, winning):
            ground = "imperiale.low-honour-lost"
        else:
            ground = "imperiale.honour-takes-trick"
        self._mark(ground, seat, len(honours), tuple(honours))
        if self.readings["gathered"] == "counted" and not self.is_over:
            before, dealt_all = self._honours_won[seat], seat == self._had_top_trumps
            after = self._honours_won[seat] = (*before, *honours)
            if witnesses.has_gathered(after, dealt_all) > witnesses.has_gathered(before, dealt_all):
                self._tell("imperiale.gathered", "{0:seat} has gathered the top trumps.", seat)
                self._mark_fiches(seat, 1)

    def _count_tricks(self) -> None:
        above_share = self.readings["tricks"] == "above-six" or self.players == 3
        ground = "imperiale.above-six" if above_share else "imperiale.tricks"
        for seat in self._from(self.eldest):
            won = self._tricks_won[seat]
            if self.is_over:
                return
            if self.readings["capot"] == "counted" and (worth := witnesses.for_capot(won)):
                self._tell("imperiale.capot", "{0:seat} has won every trick: capot.", seat)
                self._mark_fiches(seat, worth)
            elif counters := book.for_tricks(won, self._tricks_won, above_share):
                self._mark(ground, seat, counters, f"winning {won} of the tricks")

    def _mark(self, ground: str, seat: int, counters: int, why: str | Hand) -> None:
        """Mark counters, and change six of them for a fiche."""
        had = book.erasable(self._accounts[seat]) // book.points(1)
        template = "{1:seat} marks {2:#point} for {3}."
        self._pay(ground, template, _BANK, (seat,), book.points(counters), why)
        fiches, left = book.exchange(had + counters, self.readings["surplus"] == "lost")
        if not fiches:
            return
        template = "{0:seat} changes {1} counters for {2:#fiche}."
        self._tell("imperiale.six-counters", template, seat, 6 * fiches, fiches)
        if lost := book.points(had + counters - left) - fiches * book.fiche():
            template = "{0:seat} loses the {2:#point} over."
            self._pay("imperiale.surplus-lost", template, (seat,), _BANK, lost)
        for other, erased in enumerate(book.erased_by_counters(self.balances, seat)):
            self._erase("imperiale.erasure-by-counters", other, erased)
        self._end_if_won(seat)

    def _mark_fiches(
        self, seat: int, fiches: int, spared: Sequence[int] = (), holders: Sequence[int] = ()
    ) -> None:
        template = "{1:seat} marks {3:#fiche}, worth {2} points."
        self._pay("imperiale.fiche", template, _BANK, (seat,), fiches * book.fiche(), fiches)
        for other, erased in enumerate(book.erased_by_hand(self.balances, seat, spared)):
            if book.erase_each_other(holders, seat, other):
                self._erase("imperiale.erasure-both", other, erased)
            elif holders and (spared or not self._fresh[other]):
                self._erase("imperiale.erasure-example", other, erased)  # « du coup précédent »
            else:
                self._erase("imperiale.erasable", other, erased)
        self._end_if_won(seat)

    def _erase(self, ground: str, seat: int, points: int) -> None:
        if points:
            ground = ground if self.players == 2 else "imperiale.both-opponents"
            self._pay(ground, "{0:seat}’s {2:#point} are erased.", (seat,), _BANK, points)

    def _end_if_won(self, seat: int) -> None:
        goal = self.agreements["imperiales"]
        if book.has_won(self._accounts[seat], goal):
            self._finish("imperiale.game-end", "{0:seat} wins, with {1:#impériale}.", seat, goal)

    def _refusal(self, seat: int, move: Move) -> Refusal | None:
        if not isinstance(move, Card):
            return None
        if not self._trick:
            return "imperiale.lead", "With three players, the first lead must be a trump."
        allowed = witnesses.playable(self.hands[seat], self._trick, self._trump)
        duty, reason = broken_duty(move, allowed, self._trick, self._trump)
        could_win = witnesses.winning_card([*self._trick, allowed[0]], self._trump) is allowed[0]
        attested = duty in ("beat", "trump") or (duty == "follow" and could_win)
        is_second = len(self._trick) == 1
        return "imperiale.duties" if attested and is_second else "imperiale.follow", reason

    def _facts(self) -> dict[str, Any]:
        marks = [divmod(points, book.fiche()) for points in self.balances]
        return {
            **super()._facts(),
            "fiches": tuple(fiches for fiches, _ in marks),
            "counters": tuple(points // book.points(1) for _, points in marks),
        }
