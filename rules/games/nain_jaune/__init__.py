"""Nain jaune, from the Académie universelle des jeux and, for its lost opening, witnesses."""

from rules.games.nain_jaune.game import NainJauneRules
from rules.table.catalog import class_for

__all__ = ["NainJaune"]

NainJaune = class_for(NainJauneRules)
