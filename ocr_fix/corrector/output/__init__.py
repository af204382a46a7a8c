"""Step 4: turn proposals into edits and doubts on the given text. Each edit passes the `guard`."""
