"""The turn-taking of Patience. No move can be reversed, so every game comes to an end."""

from collections.abc import Iterator
from typing import Any

from patience_rules import book, bot
from patience_rules.book import COLUMNS, FOUNDATIONS, WASTE
from patience_rules.look import PatienceLook
from rules import GameRules, Table, Verb
from rules.table import STOCK, Action, Move, Refusal

MOVE, TURN = Verb("move", "places"), Verb("turn", "place")


class Patience(GameRules):
    name, players, pack, unit, agreements = "patience", (1,), book.pack, "point", ()
    places, verbs = (WASTE, FOUNDATIONS, COLUMNS), (MOVE, TURN)
    bot, look = bot.narrow, PatienceLook

    def set_out(self, t: Table) -> None:
        down, up = book.first_column()
        for column in COLUMNS.cells:
            t.move(STOCK, column, down, face="down")
            t.move(STOCK, column, up)

    def start(self, t: Table) -> None:
        t.state.renewed = False
        t.log(book.first_column, "The columns are dealt.")
        self.ask(t)

    def moves(self, t: Table) -> Iterator[Action]:
        for source in (WASTE, *COLUMNS.cells):
            if not (run := book.run(source, t.face_up(source))):
                continue
            for target, foundation in t.cells(FOUNDATIONS).items():
                if book.builds_on(run[-1], foundation):
                    yield MOVE(source, target)
            beneath = len(t.at(source)) - len(run)
            for target, column in t.cells(COLUMNS).items():
                if book.goes_on(run[0], column) and not book.is_idle(source, beneath, column):
                    yield MOVE(source, target)
        if book.may_turn(t.stock) or book.may_renew(t.stock, t.at(WASTE), t.state.renewed):
            yield TURN(STOCK)

    def ask(self, t: Table) -> None:
        if moves := list(self.moves(t)):
            t.ask(0, moves, book.goes_on, self.played)
        elif book.is_won(built := sum(map(len, t.cells(FOUNDATIONS).values()))):
            t.finish(book.is_won, "Every card is built, and the game is won.", winners=[0])
        else:
            t.finish(book.is_won, "No move is left, with {0:#card} built.", built)

    def played(self, t: Table, seat: int, move: Action) -> None:
        if move == TURN(STOCK):
            self.turn_stock(t)
        else:
            self.shift(t, *move.places)
        self.ask(t)

    def turn_stock(self, t: Table) -> None:
        if book.may_turn(t.stock):
            t.log(book.may_turn, "{0} is turned from the stock.", t.move(STOCK, WASTE))
        else:
            t.move(WASTE, STOCK, reversed(t.at(WASTE)))
            t.state.renewed = True
            t.log(book.may_renew, "The waste is turned over, to be the stock.")

    def shift(self, t: Table, source: str, target: str) -> None:
        if target in FOUNDATIONS.cells:
            t.log(book.builds_on, "{0} is built on {1}.", t.move(source, target), target)
            t.score(book.for_building, "{1:seat} scores {2:#point}.", 0, book.for_building())
        else:
            run = t.move(source, target, len(book.run(source, t.face_up(source))))
            rule = book.run if len(run) > 1 else book.goes_on
            t.log(rule, "{0} goes from {1} to {2}.", run, source, target)
        face_up = len(t.face_up(source))
        if book.is_uncovered(len(t.at(source)) - face_up, face_up):
            t.log(book.is_uncovered, "{0} is turned up in {1}.", t.turn_over(source, 1), source)

    def facts(self, t: Table) -> dict[str, Any]:
        return {"renewed": t.state.renewed}

    def refusal(self, t: Table, seat: int, move: Move) -> Refusal | None:
        if not isinstance(move, Action):
            return None
        if move == TURN(STOCK):
            return book.may_renew, "The stock is used up, and cannot be made again."
        if move.verb != MOVE.verb or len(move.places) != 2:
            return None
        source, target = move.places
        if source in FOUNDATIONS.cells:
            return book.builds_on, "No card leaves a foundation."
        if source not in (WASTE, *COLUMNS.cells) or not t.at(source):
            return None
        if target in FOUNDATIONS.cells:
            return book.builds_on, "A foundation goes up in suit from the ace."
        if target not in COLUMNS.cells:
            return None
        if not t.at(target):
            return book.is_idle, "A whole column may not be moved to an empty one."
        head = book.run(source, t.face_up(source))[0]
        return book.goes_on, f"{head} goes only on the next higher rank, in the other colour."
