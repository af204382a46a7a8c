"""Poque, from the Encyclopédie."""
