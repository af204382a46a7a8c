"""Read page images with two small networks, and no other program."""
