"""What the pages and the book show, worked out from the edition."""
