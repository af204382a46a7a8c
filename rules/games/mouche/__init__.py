"""Mouche: a reconstruction from witnesses and conjecture."""

from rules.games.mouche.game import MoucheRules
from rules.table.catalog import class_for

__all__ = ["Mouche"]

Mouche = class_for(MoucheRules)
