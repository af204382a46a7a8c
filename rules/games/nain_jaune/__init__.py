"""Nain jaune, from the Académie universelle des jeux and, for its lost opening, witnesses."""
