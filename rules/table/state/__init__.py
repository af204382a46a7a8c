"""What a table is made of. Each part can copy itself, and knows nothing of the others."""
