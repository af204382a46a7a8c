"""Who is being asked what."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Self

from rules.table.grounds import By
from rules.table.moves import Mistake, Move

Then = Callable[[Any, int, Any], None]
"""What follows a move. It is given the table, the seat and the move."""


class Halt(BaseException):
    """Leaves a game's code when the game is over or the deal void, past any `except Exception`."""


class Question(NamedTuple):
    """As it was asked, at a table where mistakes may be made."""

    seat: int
    moves: Sequence[Move]
    rule: By
    then: Then
    mistakes: Mapping[Mistake, Sequence[Move]]


class Irregularity(NamedTuple):
    """A mistake that a seat has made. `move` is None where it only may have made one."""

    mistake: Mistake
    seat: int
    move: Any


class Turn:
    __slots__ = (
        "game_winners",
        "ground",
        "is_over",
        "is_void",
        "legal",
        "question",
        "seat",
        "then",
        "uncalled",
        "winners",
    )

    def __init__(self) -> None:
        self.seat: int | None = None
        self.legal: Sequence[Move] = ()
        self.ground = ""
        self.then: Then | None = None
        self.winners: tuple[int, ...] | None = None
        """None until the deal is over."""
        self.game_winners: tuple[int, ...] = ()
        """The seats that `finish` named, if it named any."""
        self.is_over = self.is_void = False
        self.question: Question | None = None
        self.uncalled: tuple[Irregularity, ...] = ()

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.seat, twin.legal, twin.ground = self.seat, self.legal, self.ground
        twin.then, twin.question, twin.uncalled = self.then, self.question, self.uncalled
        twin.winners, twin.game_winners = self.winners, self.game_winners
        twin.is_over, twin.is_void = self.is_over, self.is_void
        return twin

    @property
    def irregular(self) -> dict[Move, Mistake]:
        """Those of the legal moves that break a rule."""
        if self.question is None or self.is_over:
            return {}
        allowed, mistakes = self.question.moves, self.question.mistakes
        return {m: kind for kind, moves in mistakes.items() for m in moves if m not in allowed}

    def calls_open_to(self, side: Sequence[int]) -> tuple[Mistake, ...]:
        return tuple(dict.fromkeys(one.mistake for one in self.uncalled if one.seat not in side))

    def note_move(self, side: Sequence[int], move: Move) -> None:
        """To play on forgives the mistakes that lapse. The move may be a mistake itself."""
        assert self.question is not None
        kept = [one for one in self.uncalled if one.seat in side or not one.mistake.lapses]
        made, seat = self.irregular.get(move), self.question.seat
        for mistake in self.question.mistakes:
            # A hidden one can be called even if it was not made, or the call would betray it.
            if mistake.hidden and Irregularity(mistake, seat, None) not in kept:
                kept.append(Irregularity(mistake, seat, None))
            if mistake == made:
                kept.append(Irregularity(mistake, seat, move))
        self.uncalled = tuple(kept)

    def call(self, side: Sequence[int], mistake: Mistake) -> list[Irregularity]:
        """Settle a call, and give the mistakes that it has caught."""
        called = [one for one in self.uncalled if one.mistake == mistake and one.seat not in side]
        self.uncalled = tuple(one for one in self.uncalled if one not in called)
        return [one for one in called if one.move is not None]

    def forget_hidden_mistakes(self, seat: int) -> None:
        """Those that this seat cannot know of."""
        self.uncalled = tuple(
            one
            for one in self.uncalled
            if one.seat == seat or one.move is None or not one.mistake.hidden
        )
