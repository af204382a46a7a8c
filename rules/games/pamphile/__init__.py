"""Pamphile, from the Académie universelle des jeux, over our reconstruction of Mouche."""

from rules.games.pamphile.game import Pamphile

__all__ = ["Pamphile"]
