"""Papillon, from the Académie universelle des jeux."""

from rules.games.papillon.game import Papillon

__all__ = ["Papillon"]
