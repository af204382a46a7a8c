"""The rules of Papillon, in the book's order."""

from collections.abc import Sequence

from rules import rule
from rules.table import (
    ACE,
    JACK,
    Card,
    Cards,
    Hand,
    card,
    cards,
    in_packets,
    lowest_cut,
    majority,
    pips,
    total_pips,
)

FICHE = 20


@rule("papillon.players")
def table_sizes() -> range:
    """Three play, or four at most.

    >>> list(table_sizes())
    [3, 4]
    """
    return range(3, 5)


@rule("papillon.pack")
def pack_size() -> int:
    """The pack is whole.

    >>> pack_size()
    52
    """
    return 52


@rule("papillon.agreements", "papillon.tour")
def deals_in(tours: int, players: int) -> int:
    """The agreed tours are rounds of the table, in each of which everyone deals once.

    >>> deals_in(tours=2, players=3)
    6
    """
    return tours * players


@rule("papillon.cut-for-deal", "papillon.cut-again")
def dealer_by_cut(cut: Cards) -> int | None:
    """The seat that cuts the lowest card deals. If two share it, nobody does yet.

    >>> dealer_by_cut(cards("KS AH 2D"))
    1
    >>> dealer_by_cut(cards("KS 2H 2D")) is None
    True
    """
    return lowest_cut(cut)


@rule("papillon.deal")
def deal(talon: Cards, players: int) -> list[Hand]:
    """Three cards each, one at a time, from the dealer's right.

    >>> deal(cards("AS 2S 3S 4S 5S 6S 7S 8S 9S 10S"), players=3)
    [(AS, 4S, 7S), (2S, 5S, 8S), (3S, 6S, 9S)]
    """
    return in_packets(talon, players, (1, 1, 1))


@rule("papillon.table-cards")
def table_cards(players: int) -> int:
    """Seven cards go face up for three players and four for four, so that the talon comes out even.

    >>> table_cards(players=3), table_cards(players=4)
    (7, 4)
    """
    return 7 if players == 3 else 4


@rule("papillon.corbillon", "papillon.fiche")
def stake(agreed: int | None = None) -> int:
    """Each player puts a fiche in the corbillon, or more or less by agreement.

    >>> stake(), stake(agreed=5)
    (20, 5)
    """
    return agreed or FICHE


@rule("papillon.first-player")
def first_player(dealer: int, players: int) -> int:
    """The player on the dealer's right starts.

    >>> first_player(dealer=0, players=3), first_player(dealer=2, players=3)
    (1, 0)
    """
    return (dealer + 1) % players


@rule("papillon.capture-like")
def needs_its_like(on_table: Card) -> bool:
    """A king, queen, jack or ten on the table is taken only by a card of its own rank.

    >>> [needs_its_like(c) for c in cards("KS JH 10D 9C")]
    [True, True, True, False]
    """
    return on_table.rank >= 10


@rule("papillon.court-takes-like", "papillon.court-takes-sum", "papillon.capture-like")
def may_take_a_sum(card: Card, courts_count_ten: bool = False) -> bool:
    """A court card in hand takes only its like, unless it is read as counting ten.

    >>> may_take_a_sum(card("10S")), may_take_a_sum(card("JS"))
    (True, False)
    >>> may_take_a_sum(card("JS"), courts_count_ten=True)
    True
    """
    return card.rank < JACK or courts_count_ten


@rule("papillon.capture-sum", "papillon.capture-sum-example", "papillon.card-values")
def sums_to(card: Card, taken: Cards) -> bool:
    """One card takes several whose pips add up to its own.

    >>> sums_to(card("10C"), cards("AS 4H 5D"))
    True
    >>> sums_to(card("10C"), cards("4H 5D"))
    False
    """
    return total_pips(taken) == pips(card)


@rule("papillon.most-cards", "papillon.cards-tied", "papillon.own-card-counts")
def most_cards(taken: Sequence[int]) -> int | None:
    """The seat with most cards wins them, and each other pays it. In a tie nobody does.

    >>> most_cards([12, 22, 18])
    1
    >>> most_cards([20, 20, 12]) is None
    True
    """
    return majority(taken)


@rule("papillon.cards-price")
def price_of_cards(agreed: int | None = None) -> int:
    """What each pays for most cards is agreed beforehand. Failing that, it is one counter.

    >>> price_of_cards(), price_of_cards(agreed=5)
    (1, 5)
    """
    return agreed or 1


@rule("papillon.in-turn")
def next_player(seat: int, hands: Sequence[Cards]) -> int | None:
    """Each takes only in his turn, which goes to the next player who still has cards.

    >>> next_player(0, [cards("2S"), cards(""), cards("KH")])
    2
    >>> next_player(0, [cards("2S"), cards(""), cards("")])
    0
    """
    for _ in hands:
        seat = (seat + 1) % len(hands)
        if hands[seat]:
            return seat
    return None


@rule("papillon.capture-number", "papillon.capture-eight-example")
def takes(card: Card, taken: Cards, courts_count_ten: bool = False) -> bool:
    """A card takes one of its own rank, or several that make its number, and never both.

    >>> eight = card("8S")
    >>> takes(eight, cards("8H 8D")), takes(eight, cards("8H"))
    (False, True)
    >>> [takes(eight, cards(two)) for two in ["4H 4D", "5H 3D", "7H AD", "6H 2D"]]
    [True, True, True, True]
    >>> takes(card("JS"), cards("4H 6D")), takes(card("JS"), cards("10H AD"), True)
    (False, False)
    """
    if len(taken) == 1 and taken[0].rank == card.rank:
        return True
    if any(map(needs_its_like, taken)):
        return False
    return may_take_a_sum(card, courts_count_ten) and sums_to(card, taken)


@rule("papillon.one-card-a-turn")
def is_one_turn(played: Cards) -> bool:
    """However many of his cards could take, a player plays one in a turn.

    >>> is_one_turn(cards("8S")), is_one_turn(cards("8S KH"))
    (True, False)
    """
    return len(played) == 1


@rule("papillon.spread", "papillon.must-take", "papillon.spread-by-choice")
def may_spread(can_take: bool, taking_is_optional: bool = False) -> bool:
    """A player who cannot take spreads his whole hand on the table. As we read it, no other may.

    >>> may_spread(can_take=False), may_spread(can_take=True)
    (True, False)
    >>> may_spread(can_take=True, taking_is_optional=True)
    True
    """
    return not can_take or taking_is_optional


@rule("papillon.spread-payment", "papillon.due-for-spreading")
def due_for_spreading(spread: Cards) -> int:
    """He puts a counter in the corbillon for each card.

    >>> due_for_spreading(cards("KS 9H"))
    2
    """
    return len(spread)


@rule("papillon.deal-again")
def can_deal_again(talon: Cards, players: int) -> bool:
    """When all the hands are played, three more cards are dealt to each, while the talon lasts.

    >>> nine = cards("AS 2S 3S 4S 5S 6S 7S 8S 9S")
    >>> can_deal_again(nine, players=3), can_deal_again(nine[1:], players=3)
    (True, False)
    """
    return len(talon) >= 3 * players


@rule("papillon.going-out")
def goes_out(left_after_taking: Cards, last_round: bool) -> bool:
    """Only a player who takes with all the cards of the last round wins.

    >>> goes_out(cards(""), last_round=True), goes_out(cards(""), last_round=False)
    (True, False)
    >>> goes_out(cards("KS"), last_round=True)
    False
    """
    return last_round and not left_after_taking


@rule("papillon.going-out-tie", "papillon.takes-corbillon", "papillon.winner-gathers")
def winner(gone_out: Sequence[int], dealer: int, players: int) -> int:
    """Of several who go out the dealer wins, and failing him the nearest on his left.

    The winner takes the corbillon, and the cards left on the table.

    >>> winner([0, 1, 3], dealer=3, players=4), winner([0, 1], dealer=3, players=4)
    (3, 1)
    >>> winner([0, 2], dealer=1, players=4)
    0
    """
    return min(gone_out, key=lambda seat: (dealer - seat) % players)


@rule("papillon.nobody-out")
def gatherer(spreaders: Sequence[int]) -> int:
    """If nobody goes out, the last to spread gathers the cards on the table.

    >>> gatherer([2, 0, 1])
    1
    """
    return spreaders[-1]


@rule("papillon.consolation")
def consolation() -> int:
    """He also has a counter from each player.

    >>> consolation()
    1
    """
    return 1


@rule("papillon.unwon")
def plays_on(corbillon: int, agreed_to: bool) -> bool:
    """A corbillon still unwon after the last tour is shared, or played on for by agreement.

    >>> plays_on(1, agreed_to=True), plays_on(64, agreed_to=False), plays_on(0, agreed_to=True)
    (True, False, False)
    """
    return agreed_to and corbillon > 0


@rule("papillon.aces-spread", "papillon.single-ace")
def due_for_aces_spread(spread: Cards, single_ace_paid: bool = False) -> int:
    """Two or three aces spread earn as many counters from each player.

    >>> due_for_aces_spread(cards("AS AH 9D")), due_for_aces_spread(cards("AS 9D"))
    (2, 0)
    >>> due_for_aces_spread(cards("AS 9D"), single_ace_paid=True)
    1
    """
    aces = [card.rank for card in spread].count(ACE)
    return aces if aces > 1 or single_ace_paid else 0
