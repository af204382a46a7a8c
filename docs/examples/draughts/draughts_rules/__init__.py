"""The rule functions and the turn-taking of Draughts."""
