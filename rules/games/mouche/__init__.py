"""Mouche: a reconstruction from witnesses and conjecture."""

from rules.games.mouche.game import Mouche

__all__ = ["Mouche"]
