"""Poque, from the Encyclopédie."""

from rules.games.poque.game import PoqueRules
from rules.table.catalog import class_for

__all__ = ["Poque"]

Poque = class_for(PoqueRules)
