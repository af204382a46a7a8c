"""Pope Joan: its rule functions, turn-taking, bot and look."""
