"""Step 3: give each proposed change its confidence. `confidence` leads."""
