"""Where every piece lies, and who knows it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Self

from rules.edition.faults import suggestion
from rules.table.errors import RulesError
from rules.table.pieces.piece import Cards, Hand, Piece, without
from rules.table.places import DISCARDS, FACE_UP, HAND, STOCK, USUAL_PLACES, Place

Face = Literal["", "up", "down"]

# A piece's mark says how it differs from its place: it has been turned down, or up; or, with a bit
# for each seat, who knows it without seeing it.
DOWN, UP = 1, 2
_EVERYONE = ~(DOWN | UP)


def _bit(seat: int) -> int:
    return 4 << seat


class Spot(NamedTuple):
    """A place, or one cell or one seat's part of it. `watchers` has a bit for each who sees it."""

    place: Place
    owner: int | None
    watchers: int


class Layout(dict[str, Spot]):
    """Every spot of a game's table, by name. It never changes."""

    def __init__(self, declared: Sequence[Place], players: int) -> None:
        for place in (*USUAL_PLACES, *declared):
            for name, owner in place.spots(players).items():
                if name in self:
                    raise RulesError(f"two places are called {name!r}")
                sees = {"all": _EVERYONE, "nobody": 0, "owner": _bit(owner or 0)}
                self[name] = Spot(place, owner, sees[place.seen_by])
        self.hands, self.discards = (tuple(p.spots(players)) for p in (HAND, DISCARDS))
        self.declared = tuple(name for place in declared for name in place.spots(players))
        self._made_from = tuple(declared), players

    def names_for(self, seat: int) -> dict[str, str]:
        """What a seat may call each spot. It can leave its number off its own."""
        own = {str(spot.place): name for name, spot in self.items() if spot.owner == seat}
        return own | {name: name for name in self}

    def __missing__(self, name: str) -> Spot:
        if getattr(name, "each_seat", False) or getattr(name, "plan", ()):
            raise RulesError(f"{name} is several places: name one cell, or one seat's by .of(seat)")
        hint = suggestion(str(name), self) or ": list it in the class's places"
        raise RulesError(f"there is no place {name!r}{hint}")

    def __reduce__(self) -> tuple[Any, ...]:
        return Layout, self._made_from


class Secret(NamedTuple):
    """What a seat is hiding, and what it might be. Of a tuple, `among` is for each item."""

    value: Any
    among: Sequence[Any]


class Position:
    """Each spot's pieces lie from the bottom up. Most spots need no marks, and have none."""

    __slots__ = "dice", "hands", "in_play", "layout", "lying", "marks", "secrets", "turned"

    def __init__(self, layout: Layout, hands: Sequence[Cards], stock: Hand, men: Hand) -> None:
        self.layout = layout
        self.hands = [*map(list, hands)]
        self.lying: dict[str, list[Piece]] = defaultdict(list, zip(layout.hands, self.hands))  # noqa: B905
        self.lying["stock"] = [*stock[::-1]]
        if men:
            self.lying["box"] = [*men]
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
        out, into = self.layout[source], self.layout[target]
        pile, marks = self.lying[source], self.marks.get(source)
        if face == "down" and into.place is FACE_UP:
            raise RulesError("nothing lies face down in FACE_UP: give the game a place for it")
        if type(what) is int:
            cut, order = max(len(pile) - what, 0), -1 if out.place is STOCK else 1
            moved, had = pile[cut:][::order], marks[cut:][::order] if marks else []
            del pile[cut:], (marks or [])[cut:]
        else:
            moved, had = [*what], []  # type: ignore[misc]
            for piece in moved:
                at = self._find(source, piece)
                del pile[at]
                if marks:
                    had.append(marks.pop(at))
        to = 0 if under else len(self.lying[target])
        if marks is not None or face or out.watchers & ~into.watchers or target in self.marks:
            if (
                out.place is HAND
                and marks is not None
                and (into.watchers != _EVERYONE or face == "down")
            ):
                # Nobody else can now be sure which of the cards that they knew are still there.
                marks[:], had = [0] * len(marks), []
            new = [_mark_after(mark, out, into, face) for mark in had or [0] * len(moved)]
            self._marks_of(target)[to:to] = new
            self._drop_blank_marks(source, target)
        self.lying[target][to:to] = moved
        if out.place is FACE_UP:
            self.turned = without(self.turned, moved)
        return tuple(moved)

    def lay(self, seat: int, card: Piece) -> None:
        """What `move` does from a hand to the table, but quicker: most moves are this."""
        hand, at = self.hands[seat], 0
        if self.marks and (name := self.layout.hands[seat]) in self.marks:
            del self.marks[name][at := self._find(name, card)]
        else:
            try:
                while hand[at] is not card:  # several times quicker than `remove`
                    at += 1
            except IndexError:
                raise RulesError(f"seat {seat} does not hold {card!r}") from None
        del hand[at]
        self.lying["face-up"].append(card)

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
        marks[cut:] = [0 if spot.watchers == _EVERYONE else UP] * (len(pile) - cut)
        self._drop_blank_marks(name)
        return tuple(pile[cut:])

    def show(self, seat: int, cards: Iterable[Piece]) -> None:
        """Of two alike, both are shown only if both are named."""
        name, wanted = self.layout.hands[seat], [*cards]
        hand, marks = self.hands[seat], self._marks_of(name)
        if len(wanted) >= len(hand) and wanted == hand:
            marks[:] = [UP] * len(hand)
            return
        among = set(wanted)
        for are_shown in True, False:
            for at, card in enumerate(hand):
                if card in among and (marks[at] == UP) == are_shown and card in wanted:
                    wanted.remove(card)
                    marks[at] = UP
        self._drop_blank_marks(name)

    def peek(self, seat: int, cards: Iterable[Piece], names: Iterable[str]) -> None:
        wanted = [*cards]
        for name in names:
            spot, pile = self.layout[name], self.lying[name]
            for at, mark in reversed([*enumerate(self.marks.get(name) or [0] * len(pile))]):
                if pile[at] in wanted and not _seers(mark, spot) & _bit(seat):
                    wanted.remove(pile[at])
                    self._marks_of(name)[at] |= _bit(seat)

    def as_seen(self, name: str, seat: int) -> tuple[Piece | None, ...]:
        """A spot's pieces, with None for each whose face this seat does not see."""
        spot = self.layout[name]
        return tuple(p if _seers(m, spot) & _bit(seat) else None for p, m in self._marked(name))

    def face_up(self, names: Iterable[str]) -> list[Piece]:
        """Those that everyone sees, in these spots."""
        return [
            piece
            for name in names
            if name in self.lying
            for piece, mark in self._marked(name)
            if _seers(mark, self.layout[name]) == _EVERYONE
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
                if _knowers(mark, spot) & _bit(seat) and _seers(mark, spot) != _EVERYONE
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
            if not self.lying.get(name) or (
                layout[name].watchers & _bit(seat) and name not in self.marks
            ):
                continue
            spot, kept = layout[name], DOWN | UP | _bit(seat)
            lots = [
                (piece if _knowers(mark, spot) & _bit(seat) else None, mark & kept)
                for piece, mark in self._marked(name)
            ]
            if (
                spot.place is HAND and spot.owner != seat
            ):  # where a card lies in a hand tells when it came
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

    def _find(self, name: str, piece: Piece) -> int:
        """Of two alike, the upper; but in a hand one that others know of, which tells them less."""
        pile = self.lying[name]
        at = len(pile) - 1
        while at >= 0 and pile[at] is not piece:
            at -= 1
        if at < 0:
            place, owner, _ = self.layout[name]
            holder = f"seat {owner}" if place is HAND else f"the place {name!r}"
            raise RulesError(f"{holder} does not hold {piece!r}")
        marks = self.marks.get(name)
        if marks and not marks[at] and self.layout[name].place is HAND:
            for other in range(at):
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


def _seers(mark: int, spot: Spot) -> int:
    return _EVERYONE if mark & UP else 0 if mark & DOWN else spot.watchers


def _knowers(mark: int, spot: Spot) -> int:
    return mark & _EVERYONE | _seers(mark, spot)


def _mark_after(mark: int, out: Spot, into: Spot, face: Face) -> int:
    knowers = _knowers(mark, out)
    if face == "down":
        return knowers | (DOWN if into.watchers else 0)
    if face == "up" or (knowers == _EVERYONE and into.place is HAND):
        return 0 if into.watchers == _EVERYONE else UP
    return knowers & ~into.watchers
