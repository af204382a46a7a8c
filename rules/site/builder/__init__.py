"""`rulebook build` and `serve`: lay out a Sphinx project, run it, and put the site in place."""
