"""Show a run's edits to a reviewer, and honour what the reviewer decides."""
