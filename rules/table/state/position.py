"""Where every piece lies, and who knows it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Self

from rules.table.errors import RulesError
from rules.table.pieces.piece import Cards, Hand, Piece, without
from rules.table.places import FACE_UP, HAND, STOCK
from rules.table.state.layout import (
    DOWN,
    EVERYONE,
    UP,
    Face,
    Layout,
    bit_of,
    knowers,
    mark_after,
    seers,
)


class Secret(NamedTuple):
    """What a seat is hiding, and what it might be. Of a tuple, `among` is for each item."""

    value: Any
    among: Sequence[Any]


class Position:
    """Each spot's pieces lie from the bottom up. Most spots need no marks, and have none."""

    __slots__ = (
        *("layout", "lying", "marks", "in_play"),
        *("hands", "face_up"),  # lists that are in `lying` too
        *("turned", "dice", "secrets"),
    )

    def __init__(self, layout: Layout, hands: Sequence[Cards], stock: Hand, men: Hand) -> None:
        self.layout = layout
        self.hands: list[list[Piece]] = []
        self.face_up: list[Piece] = []
        self.lying: dict[str, list[Piece]] = defaultdict(list)
        lying = self.lying
        for name in layout.hands:
            lying[name] = hand = [*hands[len(self.hands)]]
            self.hands.append(hand)
        lying["stock"], lying["face-up"] = [*stock[::-1]], self.face_up
        if men:
            lying["box"] = [*men]
        self.marks: dict[str, list[int]] = {}
        self.turned: Hand = ()
        self.dice: tuple[int, ...] = ()
        self.secrets: dict[tuple[int, str], Secret] = {}
        self.in_play: tuple[Cards, ...] = (*hands, stock, men)
        """All the pieces that there should be."""

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.layout, twin.turned, twin.in_play = self.layout, self.turned, self.in_play
        twin.lying = defaultdict(list, {name: [*on] for name, on in self.lying.items() if on})
        twin.hands = [*map(twin.lying.__getitem__, self.layout.hands)]
        twin.face_up = twin.lying["face-up"]
        twin.marks = {name: [*marks] for name, marks in self.marks.items()}
        twin.secrets, twin.dice = self.secrets.copy(), self.dice
        return twin

    def move(
        self,
        source: str,
        target: str,
        what: Iterable[Piece] | int,
        face: Face = "",
        under: bool = False,
    ) -> Hand:
        """Move some pieces, or so many from the top. See `Table.move`."""
        try:
            watchers = self.layout.watchers
            needs_marks = watchers[source] & ~watchers[target] or face or self.marks
        except KeyError as unknown:
            raise self.layout.no_such(unknown.args[0]) from None
        lying, pile = self.lying, self.lying[source]
        marks, had = needs_marks and self.marks.get(source), []
        if type(what) is int:
            cut = len(pile) - what if what < len(pile) else 0
            moved = pile[cut:]
            del pile[cut:]
            if marks:
                had = marks[cut:][:: -1 if source == "stock" else 1]
                del marks[cut:]
            if source == "stock":
                moved.reverse()
        else:
            moved = [*what]  # type: ignore[misc]  # it is no int
            for piece in moved:
                del pile[at := self.find(source, piece)]
                if marks:
                    had.append(marks.pop(at))
        if needs_marks:
            self._mark(source, target, had or [0] * len(moved), face, under)
        if under:
            lying[target][:0] = moved
        else:
            lying[target] += moved
        if pile is self.face_up:
            self.turned = without(self.turned, moved)
        return tuple(moved)

    def deal_out(self, seats: Sequence[int], hands: Sequence[Cards]) -> None:
        """Move cards from the stock to the hands; in one go, if they are simply the top ones."""
        stock, dealt = self.lying["stock"], sum(map(tuple, hands), ())
        top = {*stock[-len(dealt) :]}
        if self.marks or len(top) != len(dealt) or top != {*dealt}:
            for seat, hand in zip(seats, hands, strict=True):
                self.move("stock", self.layout.hands[seat], hand)
            return
        del stock[-len(dealt) :]
        for seat, hand in zip(seats, hands, strict=True):
            self.hands[seat] += hand

    def _mark(self, source: str, target: str, had: list[int], face: Face, under: bool) -> None:
        """Note who will know some pieces that are on their way, and that `had` these marks."""
        out, into = self.layout[source], self.layout[target]
        if face == "down" and into.place is FACE_UP:
            raise RulesError("nothing lies face down in FACE_UP: give the game a place for it")
        if out.place.seen_by == "owner" and (into.watchers != EVERYONE or face == "down"):
            # Nobody else can now be sure which of the pieces that they knew are still there.
            kept = 0 if out.place is HAND else UP | DOWN
            self.marks[source] = [mark & kept for mark in self._marks_of(source)]
            had = [mark & kept for mark in had]
        marks = self._marks_of(target)
        to = 0 if under else len(marks)
        marks[to:to] = [mark_after(mark, out, into, face) for mark in had]
        self._drop_blank_marks(source, target)

    def put(self, name: str, pieces: Cards, marks: Sequence[int]) -> None:
        """Bring pieces into play, as a given position or an earlier deal has them."""
        self._marks_of(name).extend(marks or [0] * len(pieces))
        self.lying[name] += pieces
        self._drop_blank_marks(name)
        self.in_play += (tuple(pieces),)

    def rearrange(self, name: str, order: Sequence[int]) -> None:
        """Shuffle a spot. Nobody knows any longer where a piece lies in it."""
        pile = self.lying[name]
        pile[:] = [pile[at] for at in order]
        self.marks.pop(name, None)

    def turn_over(self, name: str, number: int | None) -> Hand:
        spot, pile, marks = self.layout[name], self.lying[name], self._marks_of(name)
        cut = 0 if number is None else max(len(pile) - number, 0)
        marks[cut:] = [0 if spot.watchers == EVERYONE else UP] * (len(pile) - cut)
        self._drop_blank_marks(name)
        return tuple(pile[cut:])

    def show(self, seat: int, cards: Iterable[Piece]) -> None:
        """Of two alike, both are shown only if both are named."""
        name, hand, wanted = self.layout.hands[seat], self.hands[seat], [*cards]
        if wanted == hand:
            self.marks[name] = [UP] * len(hand)
            return
        marks = self.marks.get(name) or [0] * len(hand)
        # Of two alike, one that is shown already comes first.
        left: list[Piece | None] = [*hand]
        for card in wanted:
            found, at = None, 0
            for held in left:
                if held is card and (found is None or marks[at] == UP):
                    found = at
                at += 1  # noqa: SIM113  (`enumerate` would double the time)
            if found is not None:
                marks[found], left[found], self.marks[name] = UP, None, marks

    def peek(self, seat: int, cards: Iterable[Piece], names: Iterable[str]) -> None:
        wanted = [*cards]
        for name in names:
            spot, pile = self.layout[name], self.lying[name]
            for at, mark in reversed([*enumerate(self.marks.get(name) or [0] * len(pile))]):
                if pile[at] in wanted and not seers(mark, spot) & bit_of(seat):
                    wanted.remove(pile[at])
                    self._marks_of(name)[at] |= bit_of(seat)

    def as_seen(self, name: str, seat: int) -> tuple[Piece | None, ...]:
        """A spot's pieces, with None for each whose face this seat does not see."""
        spot = self.layout[name]
        return tuple(p if seers(m, spot) & bit_of(seat) else None for p, m in self._marked(name))

    def seen_by_all(self, names: Iterable[str]) -> list[Piece]:
        """Those that everyone sees, in these spots."""
        return [
            piece
            for name in names
            if name in self.lying
            for piece, mark in self._marked(name)
            if seers(mark, self.layout[name]) == EVERYONE
        ]

    def known_only_to(self, seat: int) -> list[Piece]:
        """What a seat knows to lie hidden, from the top, but for its hand and its discards."""
        own = self.layout.hands[seat], self.layout.discards[seat]
        found: list[Piece] = []
        for name in self.layout if self.marks else self.layout.declared:
            spot = self.layout[name]
            known = [
                piece
                for piece, mark in self._marked(name)
                if knowers(mark, spot) & bit_of(seat) and seers(mark, spot) != EVERYONE
            ]
            if name not in own:
                found += sorted(known) if spot.place is HAND else known[::-1]
        return found

    def imagine(
        self, seat: int, supply: Iterator[Piece], pick: Callable[[Sequence[Any]], Any]
    ) -> None:
        """Fill from a supply every spot that a seat cannot know, and pick the others' secrets."""
        layout, players = self.layout, len(self.hands)
        others = [(seat + step) % players for step in range(1, players)]
        first = [name for other in others for name in (layout.hands[other], layout.discards[other])]
        for name in dict.fromkeys([*first, *layout]):
            spot, kept = layout[name], DOWN | UP | bit_of(seat)
            is_all_seen = spot.watchers & bit_of(seat) and name not in self.marks
            if is_all_seen or not self.lying.get(name):
                continue
            lots = [
                (piece if knowers(mark, spot) & bit_of(seat) else None, mark & kept)
                for piece, mark in self._marked(name)
            ]
            if spot.place is HAND and spot.owner != seat:  # its order tells when each card came
                lots.sort(key=lambda lot: lot[0].index if lot[0] else float("inf"))
            order = -1 if spot.place is STOCK else 1
            self.lying[name][:] = [piece or next(supply) for piece, _ in lots[::order]][::order]
            self.marks[name] = [mark for _, mark in lots]
            self._drop_blank_marks(name)
        self.in_play = tuple(map(tuple, self.lying.values()))
        for (owner, name), (value, among) in self.secrets.items():
            if owner != seat:
                guess = tuple(pick(among) for _ in value) if type(value) is tuple else pick(among)
                self.secrets[owner, name] = Secret(guess, among)

    def contents(self, names: Iterable[str]) -> Mapping[str, tuple[Hand, Sequence[int]]]:
        """Some spots' pieces and marks, as `put` takes them."""
        return {name: (tuple(self.lying[name]), self.marks.get(name, ())) for name in names}

    def find(self, name: str, piece: Piece) -> int:
        """Of two alike, the upper; but in a hand one that others know of, which tells them less."""
        pile, at = self.lying[name], -1
        try:
            while pile[at] is not piece:
                at -= 1
        except IndexError:
            spot = self.layout[name]
            holder = f"seat {spot.owner}" if spot.place is HAND else f"the place {name!r}"
            raise RulesError(f"{holder} does not hold {piece!r}") from None
        marks = self.marks and self.marks.get(name)
        if marks and not marks[at] and self.layout[name].place is HAND:
            for other in range(len(pile) + at):
                if marks[other] and pile[other] is piece:
                    return other
        return at

    def _marked(self, name: str) -> Iterable[tuple[Piece, int]]:
        pile = self.lying[name]
        return zip(pile, self.marks.get(name) or [0] * len(pile), strict=False)

    def _marks_of(self, name: str) -> list[int]:
        if name not in self.marks:
            self.marks[name] = [0] * len(self.lying[name])
        return self.marks[name]

    def _drop_blank_marks(self, *names: str) -> None:
        for name in names:
            if name in self.marks and not any(self.marks[name]):
                del self.marks[name]
