"""Draw a table from one seat's view, and so from nothing that the seat may not know."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from rules.site.live.markup import Content, Html, counted, tag
from rules.table import Card, View, card
from rules.table.pack import RANK_NAMES, SUIT_NAMES, SUITS

_COMPASS = "South South-east East North-east North North-west West South-west"
_POINTS = {
    2: (0, 4),
    3: (0, 2, 6),
    4: (0, 2, 4, 6),
    5: (0, 2, 3, 5, 6),
    6: (0, 1, 3, 4, 5, 7),
    7: (0, 1, 2, 3, 5, 6, 7),
    8: range(8),
}
_MOST_COUNTERS = 12  # drawn in one heap; the number is always written
_SUIT_ORDER = (SUITS[0], SUITS[1], SUITS[3], SUITS[2])  # black and red in turn


def seat_names(players: int) -> list[str]:
    """
    >>> seat_names(3)
    ['South', 'East', 'West']
    """
    return [_COMPASS.split()[point] for point in _POINTS[players]]


@dataclass
class Scene:
    """`pictures` is the address of the cards. `pickable` cards are drawn as buttons."""

    view: View
    pictures: str
    on_turn: int | None = None
    pickable: Sequence[Card] = ()
    picks_several: bool = False
    dimmed: Collection[Card] = ()
    played_by: Mapping[Card, int] = field(default_factory=dict)
    last_trick: Sequence[Card] = ()

    def draw(self, controls: Content = None) -> Html:
        view = self.view
        # Play goes to the right, so the next seat is drawn rightmost.
        others = [self._seat(seat, self._hidden_hand(seat)) for seat in range(1, view.players)]
        hand = tag("div.rb-cards.rb-hand", map(self._card, self._sorted_hand()))
        return tag(
            f"div.rb-felt.rb-game-{view.game}",
            tag("div.rb-others", reversed(others)),
            tag("div.rb-middle", self._pools(), self._piles()),
            self._table_facts(),
            tag("div.rb-own", self._seat(0, hand)),
            controls,
        )

    def _sorted_hand(self) -> list[Card]:
        """By suit, where suits matter; otherwise by rank, as the view has it."""
        if "turn-up" not in self.view.piles:
            return list(self.view.hand)
        ace = 14 if self.view.game == "poque" else 10.5
        return sorted(
            self.view.hand,
            key=lambda c: (_SUIT_ORDER.index(c.suit), ace if c.rank == 1 else c.rank),
        )

    def _picture(self, name: object, alt: str) -> Html:
        return tag("img", src=f"{self.pictures}{name}.svg", alt=alt, width=100, height=140)

    def _card(self, one: Card) -> Html:
        picture = self._picture(one, one.name)
        if one in self.pickable:
            kind = "button.rb-card" + ".rb-dimmed" * (one in self.dimmed)
            pressed = "false" if self.picks_several else None
            return tag(kind, picture, type="button", data_card=str(one), aria_pressed=pressed)
        seat = self.played_by.get(one)
        by = None if seat is None else tag("small", seat_names(self.view.players)[seat])
        return tag("span.rb-card", picture, by)

    def _hidden_hand(self, seat: int) -> Html:
        shown, size = self.view.shown[seat], self.view.hand_sizes[seat]
        backs = [self._picture("back", "")] * (size - len(shown))
        faces = [self._picture(one, "") for one in shown]
        label = ", ".join([counted(size, "card"), *(f"showing the {one.name}" for one in shown)])
        return tag("div.rb-backs", backs, tag("span", faces), role="img", aria_label=label)

    def _seat(self, seat: int, hand: Html) -> Html:
        view = self.view
        name = seat_names(view.players)[seat] + " (you)" * (seat == 0)
        unit = "point" if "fiches" in view.facts else "counter"
        balance = counted(view.balances[seat], unit).replace("-", "−")
        facts = [("+" if view.balances[seat] > 0 else "") + balance]
        if seat:
            facts.append(counted(view.hand_sizes[seat], "card"))
        for fact, values in view.facts.items():
            if isinstance(values, tuple) and fact not in ("fiches", "counters"):
                facts += _seat_fact(fact, values[seat])
        marks = None
        if "fiches" in view.facts:
            fiches = [tag("i.rb-fiche")] * min(view.facts["fiches"][seat], _MOST_COUNTERS)
            marks = _heap(view.facts["counters"][seat], fiches)
        return tag(
            "div.rb-seat" + ".rb-on-turn" * (seat == self.on_turn),
            tag(
                "p", tag("b", name), tag("span.rb-dealer", "dealer") if seat == view.dealer else ""
            ),
            hand,
            marks,
            tag("p.rb-standing", " · ".join(facts)),
        )

    def _pools(self) -> Content:
        pools = {name: held for name, held in self.view.pools.items() if name != "bank"}
        drawn = [self._pool(name, held) for name, held in pools.items()]
        return tag("div.rb-pools", drawn) if drawn else None

    def _pool(self, name: str, held: int) -> Html:
        is_card = self.view.game == "nain-jaune"
        label = self._picture(name, card(name).name) if is_card else tag("span.rb-caption", name)
        return tag("div.rb-pool", label, _heap(held), tag("b", held), data_pool=name)

    def _piles(self) -> Html:
        piles = {k: cards for k, cards in self.view.piles.items() if cards or k != "turn-up"}
        if self.last_trick and not piles.get("trick"):
            piles.pop("trick", None)
            piles["last trick"] = tuple(self.last_trick)
        talon = None
        if self.view.stock_size:
            back = tag("div.rb-cards", tag("span.rb-card", self._picture("back", "")))
            talon = tag("div.rb-pile", back, tag("p.rb-caption", f"talon, {self.view.stock_size}"))
        drawn = [
            tag(
                "div.rb-pile",
                tag("div.rb-cards", [self._card(c) for c in cards] or tag("span.rb-card.rb-empty")),
                tag("p.rb-caption", name),
                data_pile=name,
            )
            for name, cards in piles.items()
        ]
        return tag("div.rb-piles", talon, drawn)

    def _table_facts(self) -> Html:
        said = [f"deal {self.view.deal}"]
        for fact, value in self.view.facts.items():
            if fact in ("phase", "leader") or isinstance(value, tuple) or not value:
                continue
            if fact == "trumps":
                value = SUIT_NAMES[value]
            elif fact == "rank called":
                value = RANK_NAMES[value]
            said.append(fact if value is True else f"{fact}: {value}")
        return tag("p.rb-standing", " · ".join(said))


def _seat_fact(fact: str, value: int) -> list[str]:
    if fact in ("still in", "in the betting"):
        return [] if value else ["dropped out" if fact == "still in" else "not betting"]
    if not value:
        return []
    return [fact if value is True else f"{fact}: {value}"]


def _heap(counters: int, fiches: Content = None) -> Html:
    drawn = [tag("i")] * min(counters, _MOST_COUNTERS)
    return tag("span.rb-heap", fiches, drawn, aria_hidden="true")
