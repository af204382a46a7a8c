"""The files that a site ships for the browser to run and to draw."""
