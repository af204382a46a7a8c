"""A game in the terminal, among any mix of people and bots."""

import sys
from collections.abc import Mapping
from pathlib import Path

from ocr_fix.saving import Saver, WrongKind, check_kind
from rules.cli import saved_games
from rules.cli.display import Display
from rules.edition import Citation, cite
from rules.study.bots import Bot, make_bot
from rules.table import AmbiguousMove, Game, IllegalMove, Move

HELP = """\
Type a move, or its number. Cards may be written 7D, 7♦ or sept de carreau.
  why [N]      the source for the last event or refusal, or for event N
  hint         what the sensible bot would do
  look         show the table again
  undo         take back your last move
  save [FILE]  write the game, for `rulebook play --resume` or `rulebook replay`
  quit"""


class Sitting:
    """Runs a game. Seats with no bot are asked for their moves on standard input."""

    def __init__(
        self, game: Game, bots: Mapping[int, Bot], file: Path | None, saver: Saver
    ) -> None:
        self.game, self.bots, self.file, self._saver = game, bots, file, saver
        self.people = [seat for seat in range(game.players) if seat not in bots]
        self.display = Display([f"seat {seat}" for seat in range(game.players)])
        self._told = 0
        self._refused: Citation | None = None
        self._looking: int | None = None
        self._menu: list[Move] = []
        self._gone = False

    def run(self) -> None:
        """Play until the game is over or the people leave. The file, if any, is written at last."""
        self._save_quietly()  # a file that cannot be written is better found now
        self.display.heading(self.game)
        if self.people:
            seats = ", ".join(map(str, self.people))
            self.display.say(f"You play seat {seats}. Type help for help, and why for a source.")
        try:
            self._advance()
            while self.people and not self._gone:
                self._obey(self._ask())
        except (EOFError, KeyboardInterrupt):
            self.display.say()
        finally:
            self._save_quietly()
        if self.file:
            self.display.quote(f"Saved in {self.file}.")

    def _advance(self) -> None:
        """Let the bots play, then show the table to whoever is next."""
        game = self.game
        self._tell()
        while (seat := game.current_player) is not None and seat in self.bots:
            game.play(self.bots[seat].choose(game.view(seat)))
            self._tell()
        if game.is_over:
            self.display.result(game)
        else:
            self._save_quietly()
            self._look()

    def _tell(self) -> None:
        events = self.game.events
        for number in range(self._told, len(events)):
            self.display.event(number + 1, events[number])
        self._told, self._refused = len(events), None

    def _look(self) -> None:
        seat = self.game.current_player
        if seat is None:
            self.display.result(self.game)
            return
        if len(self.people) > 1 and seat != self._looking and sys.stdin.isatty():
            self._hand_over(seat)
        self._looking = seat
        view = self.game.view(seat)
        self.display.view(view)
        self._menu = self.display.menu(view)

    def _hand_over(self, seat: int) -> None:
        """Clear one person's cards from the screen before the next person looks."""
        self.display.console.clear()
        events = self.game.events
        for number in range(max(len(events) - 12, 0), len(events)):
            self.display.event(number + 1, events[number])
        input(f"\nSeat {seat}: press Enter when only you can see the screen. ")

    def _ask(self) -> str:
        seat = self.game.current_player
        line = input("Game over: why, undo, save or quit> " if seat is None else f"seat {seat}> ")
        if not sys.stdin.isatty():
            self.display.quote(line)  # so that a scripted game reads as a typed one
        return line.strip()

    def _obey(self, line: str) -> None:
        command, _, rest = line.partition(" ")
        match command.lower():
            case "":
                pass
            case "help" | "?":
                self.display.quote(HELP)
            case "why":
                self._why(rest.strip())
            case "hint":
                self._hint()
            case "look" | "moves":
                self._look()
            case "undo":
                self._undo()
            case "save":
                self._save(rest.strip())
            case "quit" | "exit" | "q":
                self._gone = True
            case _:
                numbers = {str(number): move for number, move in enumerate(self._menu, 1)}
                self._move(numbers.get(line, line))

    def _move(self, move: Move | str) -> None:
        try:
            self.game.play(move)
        except IllegalMove as refusal:
            if isinstance(refusal, AmbiguousMove) and len(refusal.candidates) == 1:
                self._move(refusal.candidates[0])
                return
            self._refused = refusal.citation
            self.display.say(f"{refusal.kind.capitalize()}: {refusal}")
            if refusal.kind == "forbidden":
                self.display.quote(refusal.citation.describe(full=False))
        else:
            self._advance()

    def _why(self, which: str) -> None:
        events = {str(number): event for number, event in enumerate(self.game.events, 1)}
        if self._refused and not which:
            self.display.quote(self._refused.describe(full=False))
        elif event := events.get(which or str(len(events))):
            self.display.say(event.describe(self.display.names))
            self.display.quote(event.citation.describe(full=False))
        else:
            self.display.say(f"why takes the number of an event, from 1 to {len(events)}.")

    def _hint(self) -> None:
        seat = self.game.current_player
        if seat is None:
            self.display.say("The game is over.")
            return
        bot = make_bot("sensible", self.game.seed)
        self.display.say(f"The sensible bot would play {bot.choose(self.game.view(seat))}.")
        if bot.advice:
            self.display.quote(cite(bot.advice).describe(full=False))

    def _undo(self) -> None:
        again, last = self.game.rewound(0), None
        for number, move in enumerate(self.game.moves):
            if again.current_player in self.people:
                last = number
            again.play(move)
        if last is None:
            self.display.say("There is no move of yours to take back.")
            return
        self.display.say(f"Took back {self.game.moves[last]}.")
        self.game = self.game.rewound(last)
        self._told = len(self.game.events)
        self._advance()

    def _save(self, name: str) -> None:
        file = saved_games.typed_path(name) if name else self.file
        file = file or Path(f"{self.game.name}-{self.game.seed}.json")
        try:
            check_kind(file, saved_games.SAVED_GAME)
            saved_games.save(self.game, file, self._saver)
        except WrongKind as error:
            self.display.quote(f"Not saved: {error.cause}. Give another name.")
        except (OSError, ValueError) as error:
            self.display.quote(f"Not saved: {error}")
        else:
            self.display.quote(f"Saved in {file}.")

    def _save_quietly(self) -> None:
        if self.file:
            saved_games.save(self.game, self.file, self._saver)
