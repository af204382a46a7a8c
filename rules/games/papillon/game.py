"""The turn-taking of Papillon."""

from typing import Any

from rules.games.papillon import book, lost
from rules.games.papillon.captures import captures, lost_captures
from rules.table.game import Game, Refusal
from rules.table.moves import PASS, SPREAD, Action, Move
from rules.table.pack import Card, Cards, Hand, by_index, written
from rules.table.settings import PURSE, Agreement

_AGREEMENTS = (
    Agreement(
        name="tours",
        ground="papillon.agreements",
        meaning="How many times each player deals.",
        default=1,
    ),
    Agreement(
        name="stake",
        ground="papillon.corbillon",
        meaning="The counters that each player puts in the corbillon.",
        default=book.stake(),
    ),
    Agreement(
        name="cards",
        ground="papillon.most-cards",
        meaning="What each player pays to the one who takes most cards. The book names no sum.",
        default=1,
    ),
    Agreement(
        name="unwon",
        ground="papillon.unwon",
        meaning="What is done with a corbillon that is not won by the end.",
        default="share",
        allowed=("share", "play-on"),
    ),
    PURSE,
)
_CORBILLON = ("corbillon",)


class Papillon(Game):
    """Moves: ``10C takes AS 4H 5D`` and ``spread``."""

    name = "papillon"
    title = "Papillon"
    _sections = ("papillon",)
    _pools = _CORBILLON
    _players_ground = "papillon.players"
    _deal_ground = "papillon.deal"

    @classmethod
    def table_sizes(cls) -> range:
        return book.table_sizes()

    @classmethod
    def offered_agreements(cls, players: int) -> tuple[Agreement, ...]:
        return _AGREEMENTS

    def _pack_size(self) -> int:
        return book.pack_size()

    def _pack_ground(self) -> str:
        return "papillon.pack"

    def _deal_hands(self, pack: Cards) -> list[Hand]:
        return book.deal(pack, self.players)

    def _open(self) -> None:
        self._courts_count_ten = self.readings["court-card"] == "sum-of-ten"
        self._taking_is_optional = self.readings["taking"] == "optional"
        self._with_lost = self.readings["lost-payments"] == "conjectured"
        self._cards_tied = False
        if self.agreements["stake"] == book.FICHE:
            self._tell("papillon.fiche", "The stake is a fiche, of {0:#counter}.", book.FICHE)

    def _dealer_by(self, cut: Cards) -> int | None:
        dealer = book.dealer_by_cut(cut)
        if dealer is None:
            self._tell("papillon.cut-again", "The lowest card is cut twice, so all cut again.")
        else:
            template = "{0:seat} cuts the lowest card, the {1:rank}, and deals."
            self._tell("papillon.cut-for-deal", template, dealer, cut[dealer].rank)
        return dealer

    def _start_deal(self) -> None:
        self._tell("papillon.deal", "{0:seat} deals the cards one at a time.", self.dealer)
        turned = self._turn_up(book.table_cards(self.players))
        self._tell("papillon.table-cards", "On the table: {0}.", turned or "no cards")
        self._table = sorted(turned, key=by_index)
        self._taken = [0] * self.players
        # Our text has the stake « en commençant »; that it is renewed is a witness's word.
        ground = "papillon.corbillon" if self.deal == 1 else "papillon.fiche"
        template = "Each player puts {2:#counter} in the corbillon."
        self._pay(ground, template, self._from(0), _CORBILLON, book.stake(self.agreements["stake"]))
        first = book.first_player(self.dealer, self.players)
        self._tell("papillon.first-player", "{0:seat} plays first.", first)
        self._start_round(first)

    def _start_round(self, first: int) -> None:
        self._last_round = not book.can_deal_again(self.stock, self.players)
        self._gone_out: list[int] = []
        self._spreaders: list[int] = []
        self._offer(first)

    def _offer(self, seat: int) -> None:
        found = captures(self.hands[seat], self._table, self._courts_count_ten)
        if self._with_lost:
            found += lost_captures(self.hands[seat], self._table)
        if book.may_spread(bool(found), self._taking_is_optional):
            found.append(SPREAD)
        self._ask(seat, tuple(found), "papillon.capture-number")

    def _apply(self, seat: int, move: Move) -> None:
        assert isinstance(move, Action)
        if move.taken:
            self._capture(seat, move)
        else:
            self._spread(seat)
        following = book.next_player(seat, self.hands)
        if following is not None:
            self._offer(following)
        elif self._last_round:
            self._settle()
        else:
            self._deal_again()

    def _capture(self, seat: int, move: Action) -> None:
        hand, played, taken = self.hands[seat], move.cards, move.taken
        for card in played:
            hand.remove(card)
        for card in taken:
            self._table.remove(card)
        self._seen += played
        self._taken[seat] += len(played) + len(taken)
        self._tell(self._capture_ground(move), "{0:seat} takes {2} with {1}.", seat, played, taken)
        if self._with_lost:
            self._pay_for_feats(seat, move)
        if book.goes_out(hand, self._last_round):
            self._gone_out.append(seat)
            self._tell("papillon.going-out", "{0:seat} goes out.", seat)

    def _capture_ground(self, move: Action) -> str:
        card, taken = move.cards[0], move.taken
        if len(move.cards) > 1:
            return "papillon.three-in-hand"
        if len(taken) == 1:
            return "papillon.capture-like" if card.rank >= 10 else "papillon.capture-number"
        if taken[0].rank == card.rank:
            return "papillon.hanneton"
        return "papillon.court-takes-sum" if card.rank > 10 else "papillon.capture-sum"

    def _pay_for_feats(self, seat: int, move: Action) -> None:
        played, taken, hand = move.cards, move.taken, self.hands[seat]
        for ground, feat, due in [
            ("papillon.aces-taken", "taking aces", lost.due_for_aces_taken(played[0], taken)),
            ("papillon.hanneton", "a hanneton", lost.is_hanneton(played, taken)),
            ("papillon.three-in-hand", "three in hand", lost.is_three_in_hand(played, taken)),
            ("papillon.sauterelle", "a sauterelle", lost.is_sauterelle(self._table)),
            (
                "papillon.petit-papillon",
                "a petit papillon",
                lost.is_petit_papillon(hand, self._last_round),
            ),
        ]:
            if due:
                self._each_pays(ground, seat, int(due), feat)

    def _each_pays(self, ground: str, seat: int, amount: int, why: str) -> None:
        template = "Each other player pays {2:#counter} to {1:seat} for {3}."
        self._pay(ground, template, self._others(seat), (seat,), amount, why)

    def _spread(self, seat: int) -> None:
        spread, self.hands[seat] = tuple(self.hands[seat]), []
        self._seen += spread
        self._table += spread
        self._table.sort(key=by_index)
        self._spreaders.append(seat)
        if len(self._legal) == 1:
            self._tell("papillon.spread", "{0:seat} cannot take, and spreads {1}.", seat, spread)
        else:
            self._tell("papillon.spread-by-choice", "{0:seat} chooses to spread {1}.", seat, spread)
        template = "{0:seat} puts {2:#counter} in the corbillon."
        due = book.due_for_spreading(spread)
        self._pay("papillon.spread-payment", template, (seat,), _CORBILLON, due)
        if aces := book.due_for_aces_spread(spread, self.readings["single-ace"] == "paid"):
            if aces == 1:
                self._each_pays("papillon.single-ace", seat, aces, "spreading an ace")
            else:
                self._each_pays("papillon.aces-spread", seat, aces, "spreading aces")

    def _deal_again(self) -> None:
        first = book.first_player(self.dealer, self.players)
        dealt = book.deal(self.stock, self.players)
        for seat, hand in zip(self._from(first), dealt, strict=True):
            self.hands[seat] = list(hand)
        self.stock = self.stock[len(dealt[0]) * self.players :]
        self._tell("papillon.deal-again", "{0:seat} deals three more cards each.", self.dealer)
        self._start_round(first)

    def _settle(self) -> None:
        if self._gone_out:
            winner = book.winner(self._gone_out, self.dealer, self.players)
            if len(self._gone_out) > 1:
                template = "Of those who went out, {0:seat} has the preference, and wins."
                self._tell("papillon.going-out-tie", template, winner)
            else:
                self._tell("papillon.going-out", "{0:seat} wins.", winner)
            template = "{1:seat} takes {2:#counter} from the corbillon."
            self._take("papillon.takes-corbillon", template, "corbillon", winner)
            if self._table:
                self._gather("papillon.winner-gathers", "{0:seat} gathers {1:#card}.", winner)
        else:
            last = book.gatherer(self._spreaders)
            template = "Nobody has gone out, so {0:seat}, who spread last, gathers {1:#card}."
            self._gather("papillon.nobody-out", template, last)
            self._each_pays("papillon.consolation", last, book.consolation(), "the consolation")
            template = "The corbillon, with {0:#counter}, is not won."
            self._tell("papillon.unwon", template, self._accounts["corbillon"])
        self._pay_for_cards()
        self._end_deal()

    def _gather(self, ground: str, template: str, seat: int) -> None:
        self._tell(ground, template, seat, len(self._table))
        self._taken[seat] += len(self._table)
        self._table = []

    def _pay_for_cards(self) -> None:
        most, due = book.most_cards(self._taken), self.agreements["cards"]
        if most is None:
            template = "There is a tie for most cards, at {0}, and nobody is paid."
            self._tell("papillon.cards-tied", template, max(self._taken))
        elif self._with_lost and self._cards_tied:
            due = lost.due_for_cards(due, self._cards_tied)
            self._each_pays("papillon.cards-doubled", most, due, "most cards, after a tie")
        else:
            why = f"most cards ({self._taken[most]})"
            self._each_pays("papillon.most-cards", most, due, why)
        self._cards_tied = most is None

    def _end_if_due(self) -> bool:
        due = self.deal >= book.deals_in(self.agreements["tours"], self.players)
        agreed_to_play_on = self.agreements["unwon"] == "play-on"
        if due and book.plays_on(self._accounts["corbillon"], agreed_to_play_on):
            self._tell("papillon.unwon", "The tours are over, and play goes on for the corbillon.")
        elif due:
            self._share_leftovers("papillon.unwon")
            self._finish("papillon.agreements", "The game is over, after {0:#deal}.", self.deal)
        return self.is_over

    def _refusal(self, seat: int, move: Move) -> Refusal | None:
        if move == SPREAD:
            return "papillon.spread", "You can take, so you may not spread."
        if move == PASS:
            return "papillon.spread", "Nobody passes: take if you can, and otherwise spread."
        if isinstance(move, Card):
            return "papillon.capture-number", f"{move} takes nothing that is on the table."
        if move.verb not in ("takes", "play"):
            return None
        if not book.is_one_turn(move.cards):
            return "papillon.one-card-a-turn", "You may play only one card in a turn."
        card, taken = move.cards[0], move.taken
        for other in taken:
            if other not in self._table or taken.count(other) > 1:
                twice = " twice" if other in self._table else ""
                return "papillon.capture-number", f"{other} is not on the table{twice}."
        if len(taken) > 1 and any(other.rank == card.rank for other in taken):
            reason = f"{card} takes one card of its rank, and nothing with it."
            return "papillon.capture-eight-example", reason
        for other in taken:
            if book.needs_its_like(other):
                return "papillon.capture-like", f"{other} is taken only by its like."
        if not book.may_take_a_sum(card, self._courts_count_ten):
            return "papillon.capture-like", f"As we read it, {card} takes only its like."
        return "papillon.capture-number", f"The number of {card} is not made by {written(taken)}."

    def _piles(self) -> dict[str, Hand]:
        return {"table": tuple(self._table)}

    def _facts(self) -> dict[str, Any]:
        return {
            "last round": self._last_round,
            "cards taken": tuple(self._taken),
            "gone out": tuple(seat in self._gone_out for seat in range(self.players)),
        }
