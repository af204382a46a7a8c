"""Pamphile, from the Académie universelle des jeux, over our reconstruction of Mouche."""
