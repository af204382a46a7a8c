"""Render the directives as HTML, from the templates here, and index the pages for search."""
