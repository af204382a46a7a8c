"""The spots of a table, and who sees or knows a piece that lies in one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from rules.edition.faults import suggestion
from rules.table.errors import RulesError
from rules.table.places import DISCARDS, HAND, USUAL_PLACES, Place

Face = Literal["", "up", "down"]

# A piece's mark says how it differs from its place: it has been turned down, or up; or, with a bit
# for each seat, who knows it without seeing it.
DOWN, UP = 1, 2
EVERYONE = ~(DOWN | UP)


def bit_of(seat: int) -> int:
    return 4 << seat


@dataclass(frozen=True, slots=True)
class Spot:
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
                sees = {"all": EVERYONE, "nobody": 0, "owner": bit_of(owner or 0)}
                self[name] = Spot(place, owner, sees[place.seen_by])
        self.hands, self.discards = (tuple(p.spots(players)) for p in (HAND, DISCARDS))
        self.declared = tuple(name for place in declared for name in place.spots(players))
        self.watchers = {name: spot.watchers for name, spot in self.items()}
        self._made_from = tuple(declared), players

    def names_for(self, seat: int) -> dict[str, str]:
        """What a seat may call each spot. It can leave its number off its own."""
        own = {str(spot.place): name for name, spot in self.items() if spot.owner == seat}
        return own | {name: name for name in self}

    def __missing__(self, name: str) -> Spot:
        raise self.no_such(name)

    def no_such(self, name: str) -> RulesError:
        if getattr(name, "each_seat", False) or getattr(name, "plan", ()):
            return RulesError(f"{name} is several places: name a cell, or one seat's by .of(seat)")
        hint = suggestion(str(name), self) or ": list it in the class's places"
        return RulesError(f"there is no place {name!r}{hint}")

    def __reduce__(self) -> tuple[Any, ...]:
        return Layout, self._made_from


def seers(mark: int, spot: Spot) -> int:
    return EVERYONE if mark & UP else 0 if mark & DOWN else spot.watchers


def knowers(mark: int, spot: Spot) -> int:
    return mark & EVERYONE | seers(mark, spot)


def mark_after(mark: int, out: Spot, into: Spot, face: Face) -> int:
    knowing = knowers(mark, out)
    if face == "down":
        return knowing | (DOWN if into.watchers else 0)
    if face == "up" or (knowing == EVERYONE and into.place is HAND):
        return 0 if into.watchers == EVERYONE else UP
    return knowing & ~into.watchers
