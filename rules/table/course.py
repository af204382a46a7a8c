"""The course of a game: its settings, the cut, one deal after another, and the end."""

import os
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain
from typing import Any, ClassVar

from rules.edition import Reading, bundled_edition
from rules.table import customs
from rules.table.dealing import (
    Deal,
    GivenCards,
    check_against_pack,
    drawn,
    read_cards,
    read_deal,
    shuffled,
)
from rules.table.errors import SetupError
from rules.table.events import listed
from rules.table.ledger import Ledger
from rules.table.memo import remembered
from rules.table.moves import Move
from rules.table.pack import Card, Cards, Hand, pack_of
from rules.table.settings import (
    COUNTS,
    Agreement,
    choose_agreements,
    choose_readings,
    whole_number,
)

GivenDeal = tuple[Sequence[GivenCards], GivenCards | None]


class Course(Ledger, ABC):
    """What is alike in all games before the first move, between deals and after the last."""

    name: ClassVar[str]
    title: ClassVar[str]
    _sections: ClassVar[tuple[str, ...]]
    """The sections of the edition whose readings apply."""
    _pools: ClassVar[tuple[str, ...]]
    _players_ground: ClassVar[str]
    _deal_ground: ClassVar[str]

    current_player: int | None
    """The seat that must move; None once the game is over."""
    hands: list[list[Card]]
    """Every seat's cards. This and `stock` are the referee's knowledge: a player has `view`."""
    stock: Hand
    readings: dict[str, str]
    agreements: dict[str, Any]
    _legal: Sequence[Move]
    _turn_ground: str

    def __init__(
        self,
        players: int | None = None,
        *,
        seed: int | None = None,
        deals: int | None = None,
        readings: Mapping[str, str] | None = None,
        agreements: Mapping[str, Any] | None = None,
        dealer: int | None = None,
        hands: Sequence[GivenCards] | None = None,
        stock: GivenCards | None = None,
        later_deals: Sequence[GivenDeal] = (),
        cuts: Sequence[GivenCards] = (),
    ) -> None:
        """See `rules.new_game`."""
        if hands is None and (stock is not None or later_deals):
            raise SetupError("stock and later_deals need hands for the first deal.")
        given = [] if hands is None else [read_deal(*d) for d in [(hands, stock), *later_deals]]
        sizes = self.table_sizes()
        if players is None:
            players = len(given[0][0]) if given else sizes[0]
        if type(players) is not int or players not in sizes:
            message = f"{self.title} is for {listed(sizes)} players, not {players!r}."
            raise SetupError(message, self._players_ground)
        whole_number("seed", seed)
        whole_number("deals", deals, COUNTS)
        whole_number("dealer", dealer, range(players))
        self.seed = int.from_bytes(os.urandom(4)) if seed is None else seed
        self.deals = deals
        self.readings, self.agreements = map(dict.copy, self._defaults(players))
        if given:
            held, rest = given[0]
            self._suit_defaults_to(players, set(chain(*held, rest or ())))
        if readings:
            self.readings = choose_readings(
                self.title, self.offered_readings(), readings, self.readings
            )
        if agreements:
            offered = self.offered_agreements(players)
            self.agreements = choose_agreements(self.title, offered, agreements)
        self._rounds = _rounds(players)
        super().__init__(players, self._pools, self.agreements.get("purse"))
        self.pack = pack_of(self._pack_size())
        self.is_over = False
        self.deal = 0
        self._moves: list[Move] = []
        self._cuts = list(map(self._given_cut, cuts))
        self._dealt = [self._given_deal(*deal, number) for number, deal in enumerate(given, 1)]
        if given and dealer is None and not cuts:
            dealer = players - 1
        self._named_dealer = dealer
        self._open()
        self.dealer = self._cut_for_deal() if dealer is None else dealer
        self._next_deal()

    @classmethod
    @abstractmethod
    def table_sizes(cls) -> range:
        """How many may play."""

    @classmethod
    @cache
    def offered_readings(cls) -> tuple[Reading, ...]:
        """The choices that the texts leave open. The first option of each is its default."""
        sections = bundled_edition().sections
        return tuple(reading for name in cls._sections for reading in sections[name].readings)

    @classmethod
    @abstractmethod
    def offered_agreements(cls, players: int) -> tuple[Agreement, ...]:
        """The settings that are left to the players."""

    @classmethod
    @remembered
    def _defaults(cls, players: int) -> tuple[dict[str, str], dict[str, Any]]:
        readings = choose_readings(cls.title, cls.offered_readings(), {})
        return readings, choose_agreements(cls.title, cls.offered_agreements(players), {})

    @property
    def eldest(self) -> int:
        """The seat on the dealer's right."""
        return (self.dealer + 1) % self.players

    @abstractmethod
    def _pack_size(self) -> int: ...

    @abstractmethod
    def _pack_ground(self) -> str: ...

    @abstractmethod
    def _deal_hands(self, pack: Cards) -> list[Hand]:
        """The hands, from the dealer's right."""

    @abstractmethod
    def _start_deal(self) -> None:
        """Take a deal from the hands being dealt to its first move."""

    def _suit_defaults_to(self, players: int, given: set[Card]) -> None:
        """Change a default that would rule out the cards of a given position."""

    def _open(self) -> None:
        """Do what is done once, before the cut."""

    def _check_deal(self, deal: Deal) -> None:
        """Refuse a given deal from which this game cannot be played."""

    def _ask(self, seat: int, moves: Sequence[Move], ground: str) -> None:
        """Wait for one of these moves. `ground` is the rule for what is being asked."""
        self.current_player = seat
        self._legal = moves
        self._turn_ground = ground

    def _from(self, seat: int) -> tuple[int, ...]:
        """All the seats in order of play, starting at this one."""
        return self._rounds[seat]

    def _others(self, seat: int) -> tuple[int, ...]:
        return self._rounds[seat][1:]

    def _given_cut(self, given: GivenCards) -> Hand:
        cut = read_cards("A cut", given)
        if len(cut) != self.players or len(set(cut).intersection(self.pack)) != self.players:
            raise SetupError("A cut is one card of the pack for each seat, all different.")
        return cut

    def _given_deal(self, held: tuple[Hand, ...], stock: Hand | None, number: int) -> Deal:
        if len(held) != self.players:
            raise SetupError(f"{self.players} players need {self.players} hands, not {len(held)}.")
        most = len(self._deal_hands(self.pack)[0])
        for seat, hand in enumerate(held):
            if not 1 <= len(hand) <= most:
                message = f"A hand has 1 to {most} cards, and seat {seat} has {len(hand)}."
                raise SetupError(message, self._deal_ground)
        if stock is None:
            pack = shuffled(self.pack, self.seed, f"deal {number}")
            stock = tuple(card for card in pack if not any(card in hand for hand in held))
        deal = Deal(held, stock)
        check_against_pack(deal, self.pack, self._pack_ground())
        self._check_deal(deal)
        return deal

    def _cut_for_deal(self) -> int:
        attempt, dealer = 0, None
        while dealer is None:
            if attempt == len(self._cuts):
                self._cuts.append(drawn(self.pack, self.players, self.seed, f"cut {attempt}"))
            dealer = self._dealer_by(self._cuts[attempt])
            attempt += 1
        return dealer

    def _dealer_by(self, cut: Cards) -> int | None:
        """Who deals after this cut, or None if all must cut again."""
        dealer = customs.dealer_by_lot(cut)
        self._tell("table.first-dealer", "{0:seat} is drawn by lot to deal.", dealer)
        return dealer

    def _next_deal(self) -> None:
        self.deal += 1
        if self.deal > len(self._dealt):
            pack = shuffled(self.pack, self.seed, f"deal {self.deal}")
            dealt = self._deal_hands(pack)
            turn = self.players - self.eldest
            self._dealt.append(
                Deal((*dealt[turn:], *dealt[:turn]), pack[len(dealt[0]) * self.players :])
            )
        hands, self.stock = self._dealt[self.deal - 1]
        self.hands = list(map(list, hands))
        self._seen: list[Card] = []
        self._shown: list[Card] = []
        self._discards: dict[int, Hand] = {}
        self._deal_starts_at = len(self._events)
        self._start_deal()

    def _turn_up(self, number: int = 1) -> Hand:
        """Take cards from the stock and show them."""
        turned, self.stock = self.stock[:number], self.stock[number:]
        self._seen += turned
        return turned

    def _end_deal(self) -> None:
        """End the game if its time has come, and otherwise deal again."""
        if customs.breaks_off(self.deal, self.deals):
            self._finish("table.stop", "The players stop after {0:#deal}.", self.deal)
        elif ruined := self._ruined():
            self._share_leftovers()
            self._finish("table.purse", "The game is over: {0:seat} ran out of counters.", ruined)
        elif self.deals is not None or not self._end_if_due():
            self._pass_the_deal()
            self._next_deal()

    def _ruined(self) -> tuple[int, ...]:
        if self._purse is None:
            return ()
        seats = range(self.players)
        return tuple(s for s in seats if customs.is_ruined(self._left(s), s in self._fell_short))

    def _end_if_due(self) -> bool:
        """End the game if it has reached the length that its book or its players gave it."""
        tours = self.agreements["tours"]
        if self.deal >= customs.deals_in(tours, self.players):
            self._share_leftovers()
            self._finish("table.length", "The game is over, after {0:#tour}.", tours)
        return self.is_over

    def _pass_the_deal(self) -> None:
        self.dealer = customs.next_dealer(self.dealer, self.players)
        self._tell("table.deal-passes", "The deal passes to {0:seat}.", self.dealer)

    def _share_leftovers(self, ground: str = "table.leftovers") -> None:
        """Share all the pools as one sum, and pay the shares out of each pool in turn."""
        template = "{1:seat} takes {2:#counter} left in {0:seat}."
        shares = customs.shares(sum(self.pools.values()), self.players)
        for seat, share in zip(self._from(self.eldest), shares, strict=True):
            for pool, held in self.pools.items():
                if part := min(share, held):
                    self._pay(ground, template, (pool,), (seat,), part)
                    share -= part

    def _finish(self, ground: str, template: str, *values: Any) -> None:
        self._tell(ground, template, *values)
        self.is_over = True
        self.current_player = None
        self._legal = ()
        self._turn_ground = ground


@cache
def _rounds(players: int) -> tuple[tuple[int, ...], ...]:
    return tuple((*range(first, players), *range(first)) for first in range(players))
