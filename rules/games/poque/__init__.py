"""Poque, from the Encyclopédie."""

from rules.games.poque.game import Poque

__all__ = ["Poque"]
