"""Pamphile, from the Académie universelle des jeux, over our reconstruction of Mouche."""

from rules.games.pamphile.game import PamphileRules
from rules.table.catalog import class_for

__all__ = ["Pamphile"]

Pamphile = class_for(PamphileRules)
