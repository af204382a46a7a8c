"""Draft clauses from a corrected source, for an editor to finish."""
