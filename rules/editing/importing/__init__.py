"""Bring a scanned text into an edition. `importer` is the way in."""
