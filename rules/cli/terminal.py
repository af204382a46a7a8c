"""A game in the terminal, among any mix of people and bots."""

import shlex
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from ocr_fix.saving import Saver, WrongKind, check_kind
from rules.cli import saved_games
from rules.cli.common import Refusal
from rules.cli.display import Display
from rules.edition import Citation
from rules.study.bots import Bot
from rules.study.hints import hint
from rules.table import AmbiguousMove, Game, IllegalMove, Move, author_faults, narration

HELP = """\
Type a move, or its number in the list.{}
  rules        the aim, the play and the payments, in a few lines
  why [N]      the source for the last event or refusal, or for event N
  why turn     the source for what you are being asked
  hint         what a bot would do, and the book's advice
  look         show the table again
  undo         take back your last move
  save [FILE]  write the game, for `rulebook play --resume` or `rulebook replay`
  quit"""
_CARDS = " Cards may be written 7D, 7♦ or sept de carreau."


class Terminal:
    """Runs a game. Seats with no bot are asked for their moves on standard input."""

    def __init__(
        self, game: Game, bots: Mapping[int, Bot], file: Path | None, saver: Saver
    ) -> None:
        self.game, self.bots, self.file, self._saver = game, bots, file, saver
        self.people = [seat for seat in range(game.players) if seat not in bots]
        self.display = Display(game.players)
        self._told = 0
        self._accounts_told = 0
        self._notes_told = dict.fromkeys(self.people, 0)
        self._moves_made = len(game.moves)
        self._refused: Citation | None = None
        self._looking: int | None = None
        self._menu: list[Move] = []
        self._gone = False

    def run(self) -> None:
        """Play until the game is over or the people leave. The file, if any, is written at last."""
        self._save_quietly()  # a file that cannot be written is better found now
        with self._keeping_the_game():
            self._welcome()
            self._advance()
            while self.people and not self._gone:
                self._obey(self._ask())
        if self.file:
            self.display.quote(f"Saved in {self.file}.")

    def run_silently(self) -> None:
        """Let the bots play it out."""
        with self._keeping_the_game():
            while (seat := self.game.current_player) is not None:
                self._play(self.bots[seat].choose(self.game.view(seat)))

    @contextmanager
    def _keeping_the_game(self) -> Iterator[None]:
        try:
            yield
        except (EOFError, KeyboardInterrupt):
            self._drop_half_made_move()
            if not self.people and not self.game.is_over:
                raise
            self.display.say()
        except Exception as error:
            self._drop_half_made_move()
            if isinstance(error, OSError) and not author_faults.in_any_edition(error):
                raise
            fault = author_faults.described(error, self.game.edition, self.game.rules)
            self.file = self.file or self._usual_file()
            resume = f"rulebook play --resume {shlex.quote(str(self.file))}"
            raise Refusal(f"{fault}\nThe game so far is saved. To go on: {resume}") from None
        finally:
            self._save_quietly()

    def _play(self, move: Move | str) -> None:
        self.game.play(move)
        self._moves_made += 1

    def _drop_half_made_move(self) -> None:
        if len(self.game.moves) > self._moves_made:
            self.game = self.game.rewound(self._moves_made)

    def _welcome(self) -> None:
        self.display.heading(self.game)
        if self.people:
            if aim := narration.aim(self.game, self.people[0]):
                self.display.say(*aim)
            seats = ", ".join(map(str, self.people))
            self.display.say(
                f"You play seat {seats}. Type rules for the rules, why for a source, or help."
            )

    def _advance(self) -> None:
        """Let the bots play, then show the table to whoever is next."""
        game = self.game
        self._tell()
        while (seat := game.current_player) is not None and seat in self.bots:
            self._play(self.bots[seat].choose(game.view(seat)))
            self._tell()
        self._save_quietly()
        self._look()

    def _tell(self) -> None:
        """The new events, each deal's account in its place, and a lone person's notes in theirs."""
        events, accounts = self.game.events, self.game.accounts
        for place in range(self._told, len(events) + 1):
            for account in accounts[self._accounts_told :]:
                if account.end <= place:
                    self.display.account(self.game, account, in_full=bool(self.people))
                    self._accounts_told += 1
            if len(self.people) == 1:
                self._tell_notes(self.people[0], place)
            if place < len(events):
                self.display.event(place + 1, events[place])
        self._told, self._refused = len(events), None

    def _tell_notes(self, seat: int, place: int) -> None:
        for note in self.game.view(seat).notes[self._notes_told[seat] :]:
            if note.after <= place:
                self.display.note(seat, note.event)
                self._notes_told[seat] += 1

    def _look(self) -> None:
        seat = self.game.current_player
        if seat is None:
            self.display.result(self.game)
            return
        if len(self.people) > 1 and seat != self._looking and sys.stdin.isatty():
            self._hand_over(seat)
        self._looking = seat
        self._tell_notes(seat, self._told)
        view = self.game.view(seat)
        self.display.view(view)
        self.display.lines(narration.question(self.game, seat))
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
        if line in map(str, self.game.legal_moves()):  # a game may have a verb such as "look"
            self._move(line)
            return
        match command.lower():
            case "":
                pass
            case "help" | "?":
                self.display.quote(HELP.format(_CARDS * any(c.suit for c in self.game.pack)))
            case "rules":
                self._rules()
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
            self._play(move)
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

    def _rules(self) -> None:
        seat = self.people[0] if self._looking is None else self._looking
        aim = narration.aim(self.game, seat)
        self.display.lines([*([aim] if aim else []), *narration.outline(self.game, seat)])
        self.display.quote("`rulebook cite ID` quotes the source for any of these.")

    def _why(self, which: str) -> None:
        events = {str(number): event for number, event in enumerate(self.game.events, 1)}
        if self._refused and not which:
            self.display.quote(self._refused.describe(full=False))
        elif which == "turn":
            self.display.quote(self.game.turn_citation.describe(full=False))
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
        _, said, advice = hint(self.game, seat)
        self.display.say(said)
        if advice:
            self.display.quote(advice.describe(full=False))

    def _undo(self) -> None:
        turns = narration.turns_of(self.game, self.people)
        if not turns:
            self.display.say("There is no move of yours to take back.")
            return
        self._moves_made, self._told = turns[-1]
        self.display.say(f"Took back {self.game.moves[self._moves_made]}.")
        self.game = self.game.rewound(self._moves_made)
        self._accounts_told = len(self.game.accounts)
        for seat, told in self._notes_told.items():
            self._notes_told[seat] = min(told, len(self.game.view(seat).notes))
        self._advance()

    def _usual_file(self) -> Path:
        return Path(f"{self.game.name}-{self.game.seed}.json")

    def _save(self, name: str) -> None:
        file = saved_games.typed_path(name) if name else self.file
        file = file or self._usual_file()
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
