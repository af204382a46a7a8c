"""Play an edition's games at random, and say what is wrong with them and what play reached."""

from rules.table.referee.coverage import Coverage, measure
from rules.table.referee.judging import game_faults

__all__ = ["Coverage", "game_faults", "measure"]
