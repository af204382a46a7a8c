"""The turn-taking of Draughts. Seat 0 plays Black."""

from typing import Any, ClassVar

from draughts_rules import book
from draughts_rules.book import BOARD, COLOURS
from rules import GameRules, Look, Man, Mistake, Table, Verb, View
from rules.table import BOX, MISTAKES, Action, Irregularity, Move, Refusal, Shortlist

MOVE, LIFT = Verb("move", "places"), Verb("lift", "place")
HUFF = Mistake("huff", book.to_be_huffed)


def narrow(view: View, shortlist: Shortlist) -> None:
    """Take the most, stay out of reach, and push on."""
    board: Any = {square: lying[0] for square, lying in view.places.items() if lying}

    def lost_by(move: Action) -> int:
        gone = (move.places[0], *book.taken(move.places))
        after = {at: man for at, man in board.items() if at not in gone}
        after[move.places[-1]] = mover = board[move.places[0]]
        theirs = [at for at, man in after.items() if man.colour != mover.colour]
        return max((len(path) - 1 for at in theirs for path in book.leaps(after, at)), default=0)

    shortlist.prefer(lambda move: len(book.taken(move.places)) - lost_by(move))
    shortlist.prefer(lambda move: board[move.places[0]].kind == "man")


class DraughtsLook(Look):
    def seat_facts(self, view: View, seat: int) -> list[str]:
        return [COLOURS[seat]]


class Draughts(GameRules):
    name, players, unit = "draughts", (2,), "point"
    men = tuple(Man(colour, kind) for colour in COLOURS for kind in ("man", "king")) * 12
    places, verbs, agreements = (BOARD,), (MOVE, LIFT, HUFF), (MISTAKES,)
    bot, look = narrow, DraughtsLook
    positions: ClassVar = {"two kings": {"places": {"1": "black-king", "32": "white-king"}}}

    def first_dealer(self, t: Table, cut: object) -> int:
        """Nobody deals, but the seat after the dealer's moves first."""
        t.log(book.first_colour, "{0} moves first.", book.first_colour())
        return 1 - COLOURS.index(book.first_colour())

    def set_out(self, t: Table) -> None:
        for square, man in book.first_position().items():
            t.move(BOX, square, man)

    def start(self, t: Table) -> None:
        t.state.idle, t.state.missed = 0, []
        self.ask(t, t.eldest)

    def board(self, t: Table) -> dict[str, Any]:
        return {square: lying[0] for square, lying in t.cells(BOARD).items() if lying}

    def ask(self, t: Table, seat: int) -> None:
        board = self.board(t)
        own = [square for square, man in board.items() if man.colour == COLOURS[seat]]
        t.state.leaps = leaps = [path for square in own for path in book.leaps(board, square)]
        steps = MOVE.each(path for square in own for path in book.steps(board, square))
        if won := book.for_winning(len(leaps) + len(steps)):
            t.score(book.for_winning, "{1:seat} scores {2}.", 1 - seat, won)
            t.finish(book.for_winning, "{0:seat} has no move, and loses.", seat, winners=[1 - seat])
        if book.is_drawn(t.state.idle):
            t.finish(book.is_drawn, "The game is drawn.")
        if book.may_step(can_take=bool(leaps)):
            t.ask(seat, (*MOVE.each(leaps), *steps), book.steps, self.moved)
        else:
            t.ask(seat, MOVE.each(leaps), book.may_step, self.moved, mistakes={HUFF: steps})

    def moved(self, t: Table, seat: int, move: Action) -> None:
        start, end, taken = move.places[0], move.places[-1], book.taken(move.places)
        piece = self.board(t)[start]
        t.move(start, end)
        for square in taken:
            t.move(square, BOX)
        if taken:
            template = "{0:seat} leaps from {1} to {2}, and takes {3:name}."
            t.log(book.leaps, template, seat, start, end, tuple(taken))
        else:
            t.log(book.steps, "{0:seat} moves from {1} to {2}.", seat, start, end)
        if book.is_crowned(piece, end):
            t.move(end, BOX)
            t.move(BOX, end, Man(piece.colour, "king"))
            t.log(book.is_crowned, "The man on {0} is crowned.", end)
        t.state.idle = 0 if taken or piece.kind == "man" else t.state.idle + 1
        t.state.missed = t.state.leaps
        self.ask(t, 1 - seat)

    def punish(self, t: Table, irregularity: Irregularity, caller: int) -> None:
        squares = book.to_be_huffed(t.state.missed, irregularity.move.places)
        t.ask(caller, LIFT.each(squares), book.to_be_huffed, self.lifted)

    def lifted(self, t: Table, seat: int, move: Action) -> None:
        t.move(move.places[0], BOX)
        t.log(book.to_be_huffed, "{0:seat} lifts the piece on {1}.", seat, move.places[0])
        t.state.idle = 0
        self.ask(t, seat)

    def refusal(self, t: Table, seat: int, move: Move) -> Refusal | None:
        if move.verb != MOVE.verb or t.legal_moves[0].verb != MOVE.verb:
            return None
        if t.state.leaps:
            return book.may_step, "You can take, so you must, and go on for as long as you can."
        return book.steps, "Move a piece of yours cornerwise to the next empty square."
