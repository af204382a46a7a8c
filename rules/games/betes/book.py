"""Article 49, on bêtes, and the line above it."""

from collections.abc import Collection, Sequence

from rules import rule

NO_GAME = "the game that article 49 belongs to, probably Hombre, is not in our texts"


@rule("betes.largest-first", unreachable=NO_GAME)
def order_of_play(betes: Sequence[int]) -> list[int]:
    """The largest bêtes are always played for first.

    >>> order_of_play([14, 42, 28])
    [42, 28, 14]
    """
    return sorted(betes, reverse=True)


@rule("betes.two-at-once", "betes.hombre", unreachable=NO_GAME)
def made_at_once(first: int, second: int, together: bool) -> list[int]:
    """A player who makes two bêtes at once may have them played for as one, if he likes.

    >>> made_at_once(14, 28, together=True), made_at_once(14, 28, together=False)
    ([42], [14, 28])
    """
    return [first + second] if together else [first, second]


@rule("betes.one-upon-another", "betes.upon-another", "betes.le-tiers", unreachable=NO_GAME)
def may_join(payer: int, consenting: Collection[int], players: int, two_thirds: bool) -> bool:
    """A bête made upon another joins it only with the consent of both the other players.

    Read as two thirds of the table, the payer's own voice counts.

    >>> may_join(0, consenting=[1, 2], players=3, two_thirds=False)
    True
    >>> may_join(0, [1], players=3, two_thirds=False), may_join(0, [1], 3, two_thirds=True)
    (False, True)
    """
    voices = len({payer, *consenting})
    return 3 * voices >= 2 * players if two_thirds else voices == players
