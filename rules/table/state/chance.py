"""All that is left to luck. It is kept as it fell, so a saved game replays without the seed."""

from collections.abc import Sequence
from typing import Self

from rules.table.dealing import Deal, thrown
from rules.table.errors import SetupError
from rules.table.pieces.piece import Hand


class RollNeeded(Exception):  # a signal between the table and an adapter, and no error
    """A die must be thrown, at a table that may use only the throws that it was given."""

    def __init__(self, faces: int) -> None:
        super().__init__(faces)
        self.faces = faces


class Chance:
    """`cuts`, `dealt` and `rolls` may run ahead of the game, where they were given."""

    __slots__ = "cuts", "dealt", "rolled", "rolled_before", "rolls", "seed", "throws"

    def __init__(
        self,
        seed: int,
        cuts: Sequence[Hand] = (),
        dealt: Sequence[Deal] = (),
        rolls: Sequence[int] = (),
        throws: bool = True,
    ) -> None:
        self.seed, self.throws = seed, throws
        self.cuts, self.dealt, self.rolls = [*cuts], [*dealt], [*rolls]
        self.rolled = self.rolled_before = 0

    def copy(self) -> Self:
        twin = type(self)(self.seed, self.cuts, self.dealt, self.rolls, self.throws)
        twin.rolled, twin.rolled_before = self.rolled, self.rolled_before
        return twin

    def roll(self, faces: int, deal: int) -> int:
        number = self.rolled
        if number == len(self.rolls):
            if not self.throws:
                raise RollNeeded(faces)
            # By its place in the deal, so that earlier deals do not change a deal's luck.
            occasion = f"roll {deal} {number - self.rolled_before}"
            self.rolls.append(thrown(faces, self.seed, occasion))
        elif not 1 <= self.rolls[number] <= faces:
            raise SetupError(f"Roll {number + 1} is from 1 to {faces}, not {self.rolls[number]}.")
        self.rolled += 1
        return self.rolls[number]

    def order(self, size: int, deal: int) -> list[int]:
        """A shuffle in mid-game, which is kept as one roll for each piece but the last."""
        left = [*range(size)]
        return [left.pop(self.roll(n, deal) - 1 if n > 1 else 0) for n in range(size, 0, -1)]
