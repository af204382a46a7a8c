"""Papillon, from the Académie universelle des jeux."""

from rules.games.papillon.game import PapillonRules
from rules.table.catalog import class_for

__all__ = ["Papillon"]

Papillon = class_for(PapillonRules)
