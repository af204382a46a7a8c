"""Impériale, from the Académie universelle des jeux and, for its lost opening, witnesses."""

from rules.games.imperiale.game import ImperialeRules
from rules.table.catalog import class_for

__all__ = ["Imperiale"]

Imperiale = class_for(ImperialeRules)
