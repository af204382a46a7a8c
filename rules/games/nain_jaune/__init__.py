"""Nain jaune, from the Académie universelle des jeux and, for its lost opening, witnesses."""

from rules.games.nain_jaune.game import NainJaune

__all__ = ["NainJaune"]
