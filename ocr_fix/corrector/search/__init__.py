"""Step 2: find the ways of reading each chunk, and weigh them in context. `decoder` leads."""
