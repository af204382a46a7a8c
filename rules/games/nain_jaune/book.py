"""The rules of Nain jaune: the set-up from witnesses, then our text in its order."""

from collections.abc import Mapping, Sequence

from rules import rule, table
from rules.table import KING, Card, Cards, Hand, card, cards, in_packets, pips, total_pips

Turn = tuple[int, Card | None]
"""A seat, and the card that it laid; None for a pass."""

BOARD = cards("10D JC QS KH 7D")


@rule("nain-jaune.players")
def table_sizes() -> range:
    """Three to eight play.

    >>> list(table_sizes())
    [3, 4, 5, 6, 7, 8]
    """
    return range(3, 9)


@rule("nain-jaune.stakes", "nain-jaune.board")
def stakes(unit: int = 1) -> dict[Card, int]:
    """What each player puts on each compartment of the board.

    >>> stakes()
    {10D: 1, JC: 2, QS: 3, KH: 4, 7D: 5}
    >>> stakes(unit=10)[card("7D")]
    50
    """
    return {card: unit * place for place, card in enumerate(BOARD, 1)}


@rule("nain-jaune.first-dealer")
def dealer_by_lot(lots: Cards) -> int:
    """The first dealer is drawn by lot: here, by the lowest card.

    >>> dealer_by_lot(cards("9S 4C QH"))
    1
    """
    return table.dealer_by_lot(lots)


@rule("nain-jaune.hands")
def deal(pack: Cards, players: int) -> list[Hand]:
    """The hands shrink as the table grows, and some cards are always left out.

    >>> from rules.table import PACK
    >>> [len(deal(PACK, players)[0]) for players in range(3, 9)]
    [15, 12, 9, 8, 7, 6]
    """
    size = {3: 15, 4: 12, 5: 9, 6: 8, 7: 7, 8: 6}[players]
    return in_packets(pack, players, (size,))


@rule("nain-jaune.first-lead")
def first_leader(dealer: int, players: int) -> int:
    """The player on the dealer's right starts, with any card.

    >>> first_leader(dealer=0, players=5), first_leader(dealer=4, players=5)
    (1, 0)
    """
    return (dealer + 1) % players


@rule("nain-jaune.call-missing", "nain-jaune.ranks")
def rank_called(last: Card) -> int | None:
    """A player who cannot go on names the rank that he lacks. Nothing follows a king.

    >>> rank_called(card("4S"))
    5
    >>> rank_called(card("KS")) is None
    True
    """
    return None if last.rank == KING else last.rank + 1


@rule("nain-jaune.continue-run", "nain-jaune.passing", "nain-jaune.holding-back")
def may_pass(holds_the_rank: bool, may_hold_back: bool = False) -> bool:
    """A player who has the rank called lays it, and goes on as far as he can.

    >>> may_pass(holds_the_rank=True), may_pass(holds_the_rank=False)
    (False, True)
    >>> may_pass(holds_the_rank=True, may_hold_back=True)
    True
    """
    return not holds_the_rank or may_hold_back


@rule("nain-jaune.trick", "nain-jaune.new-lead")
def trick_winner(turns: Sequence[Turn]) -> int:
    """The trick belongs to whoever laid the last card, and he leads again with any card.

    >>> trick_winner([(0, card("4S")), (0, None), (1, card("5H")), (1, None), (2, None)])
    1
    """
    last = -1
    while turns[last][1] is None:
        last -= 1
    return turns[last][0]


@rule("nain-jaune.going-out")
def is_out(hand: Cards) -> bool:
    """The first player to be rid of all his cards wins the deal.

    >>> is_out(cards("")), is_out(cards("KS"))
    (True, False)
    """
    return not hand


@rule("nain-jaune.pay-points", "nain-jaune.points")
def due_for_points(left: Cards) -> int:
    """Each other player pays him a counter for every point left in hand.

    >>> due_for_points(cards("AS 7H KD"))
    18
    """
    return total_pips(left)


@rule("nain-jaune.no-suits", "nain-jaune.no-suits-example")
def covering(hand: Cards, rank: int) -> list[Card]:
    """Any card of the rank called will do, whatever its suit.

    >>> covering(cards("6S 6H 7D"), rank_called(card("5D")))
    [6S, 6H]
    """
    found = []
    for held in hand:
        if held.rank == rank:
            found.append(held)
    return found


@rule("nain-jaune.board-card-played")
def won_by_playing(card: Card, board: Mapping[Card, int]) -> int:
    """A board card that is played wins the counters on it.

    >>> board = {card("7D"): 15}
    >>> won_by_playing(card("7D"), board), won_by_playing(card("7S"), board)
    (15, 0)
    """
    return board.get(card, 0)


@rule("nain-jaune.bete", "nain-jaune.bete-place")
def betes(left: Cards, board: Mapping[Card, int]) -> dict[Card, int]:
    """A board card left in hand costs what it would have won. That goes on its compartment.

    >>> betes(cards("2S KH"), {card("KH"): 12, card("7D"): 15})
    {KH: 12}
    """
    return {card: won_by_playing(card, board) for card in left if card in board}


@rule("nain-jaune.opera", "nain-jaune.opera-uninterrupted", "nain-jaune.opera-before-others")
def is_opera(seat: int, turns: Sequence[Turn], when: str, one_run: bool) -> bool:
    """An opéra is going out on one's first turn, with nobody else laying a card between.

    Here seat 1 passes, and later lays all its cards at once.

    >>> four, six, seven, eight = cards("4S 6S 7S 8S")
    >>> turns = [(0, four), (0, None), (1, None), (2, None), (0, six), (0, None)]
    >>> turns += [(1, seven), (1, eight)]
    >>> is_opera(1, turns, "first-turn", one_run=False)
    False
    >>> is_opera(1, turns, "first-cards", one_run=False)
    True
    >>> is_opera(1, turns[4:], "first-turn", one_run=True)
    True
    >>> is_opera(1, turns[4:], "before-others", one_run=True)
    False
    """
    start = next(at for at, (who, card) in enumerate(turns) if who == seat and card)
    before, since = turns[:start], turns[start:]
    if any(card and who != seat for who, card in since):
        return False
    if one_run and not all(card and card.rank != KING for _, card in since[:-1]):
        return False
    if when == "before-others":
        return not before
    return when == "first-cards" or all(who != seat for who, _ in before)


@rule("nain-jaune.opera-after-king", "nain-jaune.opera-after-stop")
def is_de_suite(seat: int, turns: Sequence[Turn], after_a_stop: bool = False) -> bool:
    """A player may start again after a king. Once he has called a rank, his turn is over.

    >>> two, five, king = cards("2S 5S KS")
    >>> is_de_suite(0, [(0, king), (0, two)])
    True
    >>> called = [(0, two), (0, None), (1, None), (2, None), (0, five)]
    >>> is_de_suite(0, called), is_de_suite(0, called, after_a_stop=True)
    (False, True)
    """
    start = next(at for at, (who, card) in enumerate(turns) if who == seat and card)
    return after_a_stop or all(card for _, card in turns[start:])


@rule("nain-jaune.opera-payment")
def won_by_opera(board: Mapping[Card, int]) -> dict[Card, int]:
    """Besides the points, an opéra takes all that is on the board.

    >>> won_by_opera({card("10D"): 3, card("JC"): 0, card("7D"): 15})
    {10D: 3, 7D: 15}
    """
    return {card: counters for card, counters in board.items() if counters}


@rule("nain-jaune.opera-cancels-betes")
def betes_are_due(opera: bool, opera_cancels_them: bool = False) -> bool:
    """Bêtes are due even after an opéra, unless it is read as cancelling them.

    >>> betes_are_due(opera=True), betes_are_due(opera=True, opera_cancels_them=True)
    (True, False)
    >>> betes_are_due(opera=False, opera_cancels_them=True)
    True
    """
    return not (opera and opera_cancels_them)


@rule("nain-jaune.dress-again", "nain-jaune.stakes-stay")
def dressing(unit: int = 1) -> dict[Card, int]:
    """For every deal the board is dressed as for the first, on top of what is left there.

    >>> sum(dressing().values()), sum(dressing(unit=2).values())
    (15, 30)
    """
    return stakes(unit)


@rule("nain-jaune.deal-passes")
def next_dealer(dealer: int, players: int) -> int:
    """The player on the last dealer's right deals.

    >>> next_dealer(0, players=3), next_dealer(2, players=3)
    (1, 0)
    """
    return (dealer + 1) % players
