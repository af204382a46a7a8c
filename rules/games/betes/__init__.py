"""The ledger of bêtes, from article 49. It is no game."""

from rules.games.betes.ledger import Betes

__all__ = ["Betes"]
