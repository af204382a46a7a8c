"""Write an edition as TEI or JSON, for `rules.edition.export`."""
