"""Step 1: part the running text from all else, and make the edits that follow from rules alone."""
