"""Papillon, from the Académie universelle des jeux."""
