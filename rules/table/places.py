"""Where pieces lie. A place is its own name, so moves and rule functions can hold it as text."""

import re
from collections.abc import Sequence
from typing import Any, Literal, Self, get_args

Shape = Literal["pile", "fan", "row", "column"]
SeenBy = Literal["all", "owner", "nobody"]
Plan = tuple[tuple[str, ...], ...]
"""Rows of cells, from the top, with an empty name where there is no cell."""

_NAME = re.compile(r"(?!(to|from)$)[a-z0-9]+(-[a-z0-9]+)*")


class Place(str):
    """Somewhere for pieces to lie, with a name of small letters, digits and hyphens.

    `shape` is how they are drawn. `seen_by` is ``all``, ``nobody`` or ``owner``. With `each_seat`
    every seat has one, which `of` names.

    >>> Place("melds", "fan", each_seat=True).of(1)
    'melds-1'
    """

    shape: Shape
    seen_by: SeenBy
    each_seat: bool
    plan: Plan = ()

    def __new__(
        cls, name: str, shape: Shape = "pile", *, seen_by: SeenBy = "all", each_seat: bool = False
    ) -> Self:
        _check_name(name)
        for given, allowed in (shape, Shape), (seen_by, SeenBy):
            if given not in get_args(allowed):
                raise ValueError(f"{name}: {given!r} is not one of {get_args(allowed)}")
        if seen_by == "owner" and not each_seat:
            raise ValueError(f"{name} is seen by its owner, so it needs each_seat=True")
        place = super().__new__(cls, name)
        place.shape, place.seen_by, place.each_seat = shape, seen_by, each_seat
        return place

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (type(self), str(self), vars(self))

    def of(self, seat: int) -> str:
        """The name of one seat's."""
        return f"{self}-{seat}"

    def spots(self, players: int) -> dict[str, int | None]:
        """The names under which its pieces lie, each with its owner."""
        if self.each_seat:
            return {self.of(seat): seat for seat in range(players)}
        return {str(self): None}


class Grid(Place):
    """A board, or any cells that are drawn together. Each cell is a place, with a name of its own.

    `plan` has a line of names for each row, from the top, and a dot where there is no cell.
    `shape` is that of each cell.

    >>> board = Grid("board", "a2 b2 .\\na1 b1 c1")
    >>> board.cells, board.step("a1", right=1, up=1), board.step("b1", right=1, up=1)
    (('a2', 'b2', 'a1', 'b1', 'c1'), 'b2', None)
    """

    cells: tuple[str, ...]
    chequered: bool
    positions: dict[str, tuple[int, int]]
    cell_at: dict[tuple[int, int], str]

    def __new__(
        cls,
        name: str,
        plan: str,
        shape: Shape = "pile",
        *,
        seen_by: Literal["all", "nobody"] = "all",
        chequered: bool = False,
    ) -> Self:
        grid = super().__new__(cls, name, shape, seen_by=seen_by)
        rows = [line.split() for line in plan.strip().splitlines()]
        if not rows or len(set(map(len, rows))) > 1:
            raise ValueError(f"the rows of {name} must be equally long: put a dot for no cell")
        grid.plan = tuple(tuple("" if cell == "." else cell for cell in row) for row in rows)
        grid.cells = tuple(_check_name(cell) for row in grid.plan for cell in row if cell)
        grid.positions = {
            cell: (across, len(rows) - 1 - down)
            for down, row in enumerate(grid.plan)
            for across, cell in enumerate(row)
            if cell
        }
        grid.cell_at = {where: cell for cell, where in grid.positions.items()}
        grid.chequered = chequered
        return grid

    def spots(self, players: int) -> dict[str, int | None]:
        return dict.fromkeys(self.cells)

    def where(self, cell: str) -> tuple[int, int]:
        """A cell's column and row, each from 0 at the bottom left."""
        return self.positions[cell]

    def step(self, cell: str, right: int = 0, up: int = 0) -> str | None:
        """The cell so far away, or None if there is none."""
        column, row = self.positions[cell]
        return self.cell_at.get((column + right, row + up))


class Track(Grid):
    """Cells numbered from 1, in the order in which men pass them.

    `plan` is how many there are, which are then drawn as a winding road; or a plan as for a `Grid`.
    That may have named cells too, such as a bar, which are off the track.

    >>> track = Track("road", 12)
    >>> track.after("9", 3), track.after("9", 4), track.after("9", -8)
    ('12', None, '1')
    """

    length: int

    def __new__(cls, name: str, plan: int | str, shape: Shape = "pile") -> Self:
        track = super().__new__(cls, name, _winding(plan) if isinstance(plan, int) else plan, shape)
        named = [cell for cell in track.cells if not cell.isdecimal()]
        numbers = [str(number) for number in range(1, len(track.cells) - len(named) + 1)]
        if set(track.cells) != {*numbers, *named}:
            raise ValueError(f"the cells of {name} must be the numbers from 1 to {len(numbers)}")
        track.cells, track.length = (*numbers, *named), len(numbers)
        return track

    def after(self, cell: str, steps: int) -> str | None:
        """The cell so many further on, or back; None if that is off the track."""
        number = int(cell) + steps
        return str(number) if 1 <= number <= self.length else None


def squares(columns: int, rows: int) -> str:
    """The plan of a board whose squares are named as in chess.

    >>> print(squares(3, 2))
    a2 b2 c2
    a1 b1 c1
    """
    letters = "abcdefghijklmnopqrstuvwxyz"[:columns]
    return "\n".join(" ".join(f"{a}{row}" for a in letters) for row in range(rows, 0, -1))


def _winding(length: int, width: int = 8) -> str:
    names: Sequence[str] = [*map(str, range(1, length + 1)), *"." * (-length % width)]
    rows = [
        names[at : at + width][:: -1 if at // width % 2 else 1] for at in range(0, length, width)
    ]
    return "\n".join(" ".join(row) for row in reversed(rows))


def _check_name(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise ValueError(f"a place's name has small letters, digits and hyphens, unlike {name!r}")
    return name


def _restored(kind: type[Place], name: str, members: dict[str, Any]) -> Place:
    place = str.__new__(kind, name)
    vars(place).update(members)
    return place


# Every table has these.
HAND = Place("hand", "fan", seen_by="owner", each_seat=True)
DISCARDS = Place("discards", seen_by="owner", each_seat=True)
STOCK = Place("stock", seen_by="nobody")
FACE_UP = Place("face-up")
"""What has been turned up or played, and put in no place of the game's own."""
SPENT = Place("spent", seen_by="nobody")
"""What is left of earlier deals, where the stock lasts from one to the next."""
BOX = Place("box")
"""The men that are not in play."""
USUAL_PLACES = HAND, DISCARDS, STOCK, FACE_UP, SPENT, BOX
