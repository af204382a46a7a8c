"""Impériale, from the Académie universelle des jeux and, for its lost opening, witnesses."""

from rules.games.imperiale.game import Imperiale

__all__ = ["Imperiale"]
