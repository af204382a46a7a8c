"""Refusals. Each leaves the game as it was."""

from collections.abc import Sequence
from typing import Any

from rules.edition import Citation
from rules.table.grounds import citation_of, labelled
from rules.table.moves import Move


class IllegalMove(ValueError):
    """A move that was not played. `reason` is a sentence, and `citation` the rule behind it."""

    kind = "illegal"

    def __init__(self, reason: str, ground: str) -> None:
        super().__init__(reason, ground)
        self.reason = reason
        self.citation: Citation = citation_of(ground)

    def __str__(self) -> str:
        return f"{self.reason} [{labelled(self.citation)}]"


class UnreadableMove(IllegalMove):
    """The input could not be parsed. The citation is for what the player is being asked."""

    kind = "unreadable"


class AmbiguousMove(IllegalMove):
    """The words leave something out. `candidates` are the legal moves that they could mean."""

    kind = "ambiguous"

    def __init__(self, reason: str, ground: str, candidates: Sequence[Move]) -> None:
        super().__init__(reason, ground)
        self.candidates = tuple(candidates)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (*self.args, self.candidates)


class ForbiddenMove(IllegalMove):
    """The move is clear, and the cited rule does not allow it."""

    kind = "forbidden"


class SetupError(ValueError):
    """No game can start so. The message says what is allowed; `citation` may be None."""

    def __init__(self, reason: str, ground: str = "") -> None:
        super().__init__(reason, ground)
        self.reason = reason
        self.citation: Citation | None = citation_of(ground) if ground else None

    def __str__(self) -> str:
        if self.citation is None:
            return self.reason
        quote = self.citation.quote
        said = f"« {quote} »" if self.citation.clause else quote
        return f"{self.reason} [{self.citation.id}, {self.citation.basis}: {said}]"


class SavedGameError(ValueError):
    """A saved game is damaged, or newer than this release."""


class RulesError(Exception):
    """A game's own code has misused the table. The message is for the game's author."""
