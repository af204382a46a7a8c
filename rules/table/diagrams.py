"""A game's own places as plain text, and the signs that are drawn on men."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from rules.table.pieces.dominoes import Domino, end_to_end
from rules.table.pieces.men import Man
from rules.table.pieces.piece import Piece
from rules.table.places import Place
from rules.table.view import View

Seen = Sequence[Piece | None]

_SIGNS = {
    "man": "",
    "king": "♚",
    "queen": "♛",
    "rook": "♜",
    "bishop": "♝",
    "knight": "♞",
    "pawn": "♟",
}
_BACK = "##"


def sign_of(man: Man, signs: Mapping[str, str]) -> str:
    """`signs` are the look's own."""
    return {**_SIGNS, **signs}.get(man.kind, man.kind[0].upper())


def caption_of(place: Place, view: View) -> str:
    return str(view.rules.look.captions.get(place, place.replace("-", " ")))


def diagrams(view: View, is_public: bool = False) -> Iterator[tuple[str, str]]:
    """A caption and some lines for each place. With `is_public`, no seat's own place is shown."""
    for place in view.rules.places:
        caption = caption_of(place, view)
        if place.plan:
            yield caption, _board(view, place) if view.men else _cell_by_cell(view, place)
            continue
        for name, owner in place.spots(view.players).items():
            seen = view.places[name]
            if is_public and place.seen_by == "owner":
                seen = (None,) * len(seen)
            yield (
                caption + ("" if owner is None else f" of seat {owner}"),
                _men(seen, view) if view.men and not view.pack else _in_a_line(seen, place),
            )


def _in_a_line(seen: Seen, place: Place) -> str:
    if place.shape == "row" and seen and all(isinstance(piece, Domino) for piece in seen):
        return " ".join(f"{left}-{right}" for left, right in end_to_end(seen))
    if place.shape == "pile" and len(seen) > 1 and not (place.seen_by == "nobody" and any(seen)):
        return f"{seen[-1] or _BACK} (of {len(seen)})"
    return " ".join(str(piece or _BACK) for piece in seen)


def _cell_by_cell(view: View, place: Place) -> str:
    width = max(map(len, cells := place.spots(view.players)))
    lines = [f"{c:>{width}}: {_in_a_line(view.places[c], place)}" for c in cells if view.places[c]]
    empty = [cell for cell in cells if not view.places[cell]]
    return "\n".join([*lines, *[f"empty: {' '.join(empty)}"] * bool(empty)])


def _men(seen: Seen, view: View) -> str:
    """The first letter of their colour, and their sign."""
    colours = {getattr(man, "colour", "") for man in view.men}
    letters = 1 if len({colour[:1] for colour in colours}) == len(colours) else 3

    def written(piece: Piece | None) -> str:
        if isinstance(piece, Man):
            return piece.colour[:letters].upper() + sign_of(piece, view.rules.look.signs)
        return str(piece or _BACK)

    heaps = [(len([*same]), written(piece)) for piece, same in groupby(seen)]
    return "+".join(f"{number}×{said}" if number > 1 else said for number, said in heaps)


def _board(view: View, place: Place) -> str:
    contents = {cell: _men(view.places[cell], view) for cell in place.spots(view.players)}
    cells = [
        [f"{cell}:{contents[cell] or '.'}" if cell else "" for cell in row] for row in place.plan
    ]
    before = [max(said.find(":") for said in column) for column in zip(*cells, strict=True)]
    lined = [
        [
            " " * (room - said.find(":")) + said if said else ""
            for said, room in zip(row, before, strict=True)
        ]
        for row in cells
    ]
    widths = [max(1, *map(len, column)) for column in zip(*lined, strict=True)]
    return "\n".join(" ".join(map(str.ljust, row, widths)).rstrip() for row in lined)
