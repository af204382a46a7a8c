"""Draw a table from one seat's view, and so from nothing that the seat may not know."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from rules.edition.plurals import counted
from rules.site.live import pieces
from rules.site.live.citations import signed, with_signs
from rules.site.live.html_parts import Content, Html, joined, tag
from rules.site.live.places import Places
from rules.table import PACK, Card, Hand, Look, View, listed
from rules.table.narration import deal_word, has_dealer
from rules.table.state.ledger import BANK
from rules.table.wording import counted_pieces, spelled

_COMPASS = "South South-east East North-east North North-west West South-west"
_POINTS = {
    1: (0,),
    2: (0, 4),
    3: (0, 2, 6),
    4: (0, 2, 4, 6),
    5: (0, 2, 3, 5, 6),
    6: (0, 1, 3, 4, 5, 7),
    7: (0, 1, 2, 3, 5, 6, 7),
    8: range(8),
}
_MOST_DRAWN = 12  # in one heap; the number is always written
_MOST_BACKS = 15
_MOST_PARTNERS = 2  # that are named beside a seat
_CARDS = {str(card): card for card in PACK}


def seat_names(players: int, direction: str) -> list[str]:
    """
    >>> seat_names(3, "right"), seat_names(3, "left"), seat_names(9, "left")[-1]
    (['South', 'East', 'West'], ['South', 'West', 'East'], 'Player 9')
    """
    if players not in _POINTS:
        return [f"Player {number}" for number in range(1, players + 1)]
    way = 1 if direction == "right" else -1
    return [_COMPASS.split()[way * point] for point in _POINTS[players]]


@dataclass
class Scene:
    """`pictures` is the address of the cards. Cards that may be picked are drawn as buttons.

    `changes` are what each seat has lately gained. With `presses_places`, places are buttons too.
    A specimen game shows every seat's `open_hands`, and marks what of a card is `ours`.
    """

    view: View
    pictures: str
    on_turn: int | None = None
    picks_from_hand: bool = False
    picks_from_table: bool = False
    picks_several: bool = False
    dimmed: Collection[Card] = ()
    changes: Sequence[int] = ()
    presses_places: bool = False
    open_hands: Sequence[Hand] = ()
    ours: Mapping[Card, str] = field(default_factory=dict)

    @cached_property
    def _look(self) -> Look:
        look: Look = self.view.rules.look()
        return look

    @cached_property
    def _names(self) -> list[str]:
        return seat_names(self.view.players, self.view.rules.direction)

    @cached_property
    def _places(self) -> Places:
        card = self._plain if self.presses_places else self._on_table
        return Places(self.view, self.pictures, card, self.presses_places)

    def draw(self, recent: Content) -> Html:
        view = self.view
        others = [self._seat(seat, self._hidden(seat)) for seat in range(1, view.players)]
        facts = [f"{deal_word(view.rules)} {view.deal}", *self._look.table_facts(view)]
        parts = [
            tag("div.rb-others", others[:: -1 if view.rules.direction == "right" else 1])
            if others
            else None,
            tag("div.rb-middle", self._pools(), self._piles(), self._places.shared()),
            tag(
                "p.rb-table-facts",
                map(pieces.die, view.dice),
                [tag("span", with_signs(fact)) for fact in facts],
            ),
            tag("div.rb-recent", tag("div", recent), tabindex=0, role="group", aria_label="Lately"),
            tag("div.rb-own", self._seat(0, self._own())),
        ]
        return joined(parts)

    def _picture(self, piece: Card, *, is_named: bool = True) -> Html:
        return pieces.picture(piece, self.pictures, self._look.signs, is_named=is_named)

    def _back(self) -> Html:
        return pieces.back((self.view.pack or self.view.men)[0], self.pictures)

    def _plain(self, one: Card, by: str = "") -> Html:
        return pieces.card(self._picture(one), self.ours.get(one, ""), by)

    def _on_table(self, one: Card, by: str = "") -> Html:
        return self._card(one) if self.picks_from_table else self._plain(one, by)

    def _card(self, one: Card) -> Html:
        if not self.picks_from_hand:
            return self._plain(one)
        kind = "button.rb-card" + ".rb-dimmed" * (one in self.dimmed)
        pressed = "false" if self.picks_several else None
        return tag(
            kind, self._picture(one), type="button", data_card=str(one), aria_pressed=pressed
        )

    def _own(self) -> Content:
        view = self.view
        hand = tag("div.rb-cards.rb-hand", map(self._card, self._look.hand(view)))
        secrets = [_secret(name, _items(value)) for name, value in view.secrets.items()]
        return (
            self._places.owned_by(0, self._names[0]),
            hand if any(view.hand_sizes) or view.rules.deal else None,
            secrets,
        )

    def _hidden(self, seat: int) -> Content:
        view = self.view
        shown, size = view.shown[seat], view.hand_sizes[seat]
        backs = [self._back() for _ in range(min(size - len(shown), _MOST_BACKS))]
        faces = tag("span", [self._picture(one, is_named=False) for one in shown])
        label = ", ".join(
            [counted_pieces(size, view.pack), *(f"showing the {one.name}" for one in shown)]
        )
        hand = tag("div.rb-backs", backs, faces, role="img", aria_label=label)
        if self.open_hands:
            hand = tag("div.rb-cards.rb-hand", map(self._plain, self.open_hands[seat]))
        secrets = [_secret(name, None) for name in view.hiding[seat]]
        return (
            hand if view.pack or size else None,
            self._places.owned_by(seat, self._names[seat]),
            secrets,
        )

    def _seat(self, seat: int, held: Content) -> Html:
        view = self.view
        name = tag("b", self._names[seat], " (you)" * (seat == 0))
        dealer = (
            tag("span.rb-dealer", "dealer") if seat == view.dealer and has_dealer(view) else None
        )
        balance = view.balances[seat]
        word = counted(balance, view.rules.unit).partition(" ")[2]
        unit = tag("span.rb-unit", " ", word) if view.rules.unit == "counter" else f" {word}"
        facts = []
        if seat and view.pack:
            facts.append(counted_pieces(view.hand_sizes[seat], view.pack))
        if len(partners := view.partners_of(seat)) > _MOST_PARTNERS:
            facts.append(f"side {next(n for n, s in enumerate(view.sides, 1) if seat in s)}")
        elif partners:
            names = ["you" if other == 0 else self._names[other] for other in partners]
            facts.append(f"with {listed(names, 'and')}")
        facts += self._look.seat_facts(view, seat)
        change = self.changes[seat] if self.changes else 0
        is_news = change not in (0, balance)
        lately = tag("span.rb-lately", signed(change), " just now") if is_news else None
        tokens = self._look.tokens(view, seat)
        return tag(
            "div.rb-seat" + ".rb-on-turn" * (seat == self.on_turn),
            tag("p.rb-who", name, dealer, lately),
            held,
            _heap(tokens) if tokens else None,
            tag(
                "p.rb-standing",
                tag("span", signed(balance), unit),
                [(" ", tag("span", with_signs(fact))) for fact in facts],
            ),
            data_seat=self._names[seat],
        )

    def _caption(self, name: str) -> str:
        return self._look.captions.get(name, name)

    def _pools(self) -> Content:
        drawn = [self._pool(name, held) for name, held in self.view.pools.items() if name != BANK]
        return tag("div.rb-pools", drawn) if drawn else None

    def _pool(self, name: str, held: int) -> Html:
        """A pool that is named for a card is marked with that card."""
        label = tag("span.rb-caption", self._caption(name))
        label = self._picture(_CARDS[name]) if name in _CARDS else label
        return tag("div.rb-pool", label, _heap({"counter": held}), tag("b", held), data_pool=name)

    def _piles(self) -> Content:
        view, drawn = self.view, []
        if view.stock_size or (view.pack and self.presses_places and not view.rules.deal):
            back = tag("span.rb-card", self._back()) if view.stock_size else self._spread(())
            label = f"{self._caption('stock')}: {view.stock_size}"
            back = self._places.spot(".rb-spot", "stock", label, back) if view.places else back
            drawn.append(self._pile("stock", back, f", {view.stock_size}"))
        for name, cards in view.piles.items():
            if name == "trick" and view.trick:
                played = [self._plain(card, self._names[seat]) for seat, card in view.trick]
                drawn.append(self._pile("trick" if cards else "last trick", played))
            elif cards or name != "turn-up":
                drawn.append(self._pile(name, self._spread(cards)))
        return tag("div.rb-piles", drawn) if drawn else None

    def _spread(self, cards: Hand) -> Content:
        return [self._on_table(card) for card in cards] or tag("span.rb-card.rb-empty")

    def _pile(self, name: str, cards: Content, more: str = "") -> Html:
        caption = tag("p.rb-caption", self._caption(name), more)
        return tag("div.rb-pile", tag("div.rb-cards", cards), caption, data_pile=name)


def _items(value: Any) -> list[str]:
    return [spelled(item) for item in (value if type(value) is tuple else (value,))]


def _secret(name: str, items: list[str] | None) -> Html:
    """Something hidden, which is not cards. Another seat's has no `items`."""
    tiles = [tag("span.rb-tile", with_signs(item)) for item in items or ()]
    covered = tag("span.rb-tile.rb-covered", "?", role="img", aria_label="hidden")
    shown = covered if items is None else tiles
    return tag("div.rb-secret", tag("div", shown), tag("p.rb-caption", name), data_secret=name)


def _heap(tokens: Mapping[str, int]) -> Html:
    drawn = [[tag("i", data_token=kind)] * min(n, _MOST_DRAWN) for kind, n in tokens.items()]
    return tag("span.rb-heap", drawn, aria_hidden="true")
