"""What changes an edition. It imports `rules.edition`, which never imports it."""
