from rules.edition import rule


@rule("volant.law-1")
def forfeit(players: int) -> int:
    """Two counters to each of the others.

    >>> forfeit(4)
    6
    """
    return 2 * (players - 1)
