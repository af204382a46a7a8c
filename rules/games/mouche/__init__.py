"""Mouche: a reconstruction from witnesses and conjecture."""
