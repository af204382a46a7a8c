"""The rules of Draughts. A board is a dictionary of the squares that have a piece."""

from collections.abc import Mapping
from itertools import pairwise

from rules import Grid, Man, rule

Board = Mapping[str, Man]
Path = tuple[str, ...]

COLOURS = "black", "white"
BLACK, WHITE = Man("black"), Man("white")
BOARD = Grid(
    "board",
    """
     . 32  . 31  . 30  . 29
    28  . 27  . 26  . 25  .
     . 24  . 23  . 22  . 21
    20  . 19  . 18  . 17  .
     . 16  . 15  . 14  . 13
    12  . 11  . 10  .  9  .
     .  8  .  7  .  6  .  5
     4  .  3  .  2  .  1  .
    """,
    chequered=True,
)


@rule("draughts.board")
def first_position() -> dict[str, Man]:
    """Each side fills its own three rows.

    >>> [first_position().get(square) for square in ("12", "13", "20", "21")]
    [black-man, None, None, white-man]
    """
    black, white = map(str, range(1, 13)), map(str, range(21, 33))
    return dict.fromkeys(black, BLACK) | dict.fromkeys(white, WHITE)


@rule("draughts.first-move")
def first_colour() -> str:
    """
    >>> first_colour()
    'black'
    """
    return "black"


def ways(piece: Man) -> list[tuple[int, int]]:
    """The corners towards which a piece may go, each as so far right and so far up."""
    ups = (1, -1) if piece.kind == "king" else (1,) if piece.colour == "black" else (-1,)
    return [(right, up) for up in ups for right in (1, -1)]


@rule("draughts.step")
def steps(board: Board, square: str) -> list[Path]:
    """
    >>> steps({"11": BLACK, "16": WHITE}, "11")
    [('11', '15')]
    >>> len(steps({"15": Man("black", "king")}, "15"))
    4
    """
    ahead = (BOARD.step(square, *way) for way in ways(board[square]))
    return [(square, to) for to in ahead if to and to not in board]


@rule("draughts.capture")
def leaps(board: Board, square: str) -> list[Path]:
    """Each way of taking, carried as far as it goes.

    >>> leaps({"10": BLACK, "15": WHITE, "24": WHITE}, "10")
    [('10', '19', '28')]
    """
    piece, found = board[square], list[Path]()
    for right, up in ways(piece):
        over, to = BOARD.step(square, right, up), BOARD.step(square, 2 * right, 2 * up)
        if over and to and to not in board and board.get(over, piece).colour != piece.colour:
            after = {at: man for at, man in board.items() if at not in (square, over)}
            onward = leaps({**after, to: piece}, to)
            found += [(square, *path) for path in onward] or [(square, to)]
    return found


@rule("draughts.capture")
def taken(path: Path) -> list[str]:
    """The squares that a move leaps over.

    >>> taken(("10", "19", "28")), taken(("11", "15"))
    (['15', '24'], [])
    """
    over = []
    for start, end in pairwise(path):
        (column, row), (last_column, last_row) = BOARD.where(start), BOARD.where(end)
        if abs(last_row - row) == 2:
            over.append(BOARD.step(start, (last_column - column) // 2, (last_row - row) // 2))
    return [square for square in over if square]


@rule("draughts.must-take")
def may_step(can_take: bool) -> bool:
    """
    >>> may_step(can_take=True)
    False
    """
    return not can_take


@rule("draughts.crowning")
def is_crowned(piece: Man, square: str) -> bool:
    """
    >>> is_crowned(BLACK, "30"), is_crowned(WHITE, "30")
    (True, False)
    """
    _, row = BOARD.where(square)
    return piece.kind == "man" and row == (7 if piece.colour == "black" else 0)


@rule("draughts.huff")
def to_be_huffed(missed: list[Path], step: Path) -> list[str]:
    """Where the pieces that could have taken stand, after the step that was made instead.

    >>> to_be_huffed([("10", "19"), ("11", "18")], step=("11", "16"))
    ['10', '16']
    """
    starts = dict.fromkeys(path[0] for path in missed)
    return [step[-1] if square == step[0] else square for square in starts]


@rule("draughts.loss")
def for_winning(opponents_moves: int) -> int:
    """
    >>> for_winning(opponents_moves=0), for_winning(opponents_moves=1)
    (1, 0)
    """
    return 0 if opponents_moves else 1


@rule("draughts.draw")
def is_drawn(idle_moves: int) -> bool:
    """Both players' moves are counted, since the last capture or move of a man.

    >>> is_drawn(39), is_drawn(40)
    (False, True)
    """
    return idle_moves >= 2 * 20
