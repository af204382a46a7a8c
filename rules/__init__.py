"""An annotated edition that runs."""
