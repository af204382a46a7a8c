"""The rules of Pope Joan, a function to a clause."""

from collections.abc import Mapping

from rules import Pack, card, cards, in_packets, rule
from rules.table import Card, Cards, Hand

PACK = Pack("K Q J 10 9 8 7 6 5 4 3 2 A", without="8D")
POPE = card("9D")
HONOURS = {1: "Ace", 13: "King", 12: "Queen", 11: "Knave"}
PAIRS = {"Intrigue": {11, 12}, "Matrimony": {12, 13}}


@rule("pope-joan.players")
def players() -> range:
    """Three to eight take part.

    >>> list(players())
    [3, 4, 5, 6, 7, 8]
    """
    return range(3, 9)


@rule("pope-joan.pack")
def pack() -> Pack:
    """The eight of diamonds is removed.

    >>> len(pack()), card("8D") in pack()
    (51, False)
    """
    return PACK


@rule("pope-joan.dressing")
def dressing() -> dict[str, int]:
    """The dealer stocks eight compartments with fifteen counters.

    >>> len(dressing()), sum(dressing().values()), dressing()["Pope"]
    (8, 15, 6)
    """
    singles = dict.fromkeys([*HONOURS.values(), "Game"], 1)
    return {"Pope": 6, "Matrimony": 2, "Intrigue": 2, **singles}


@rule("pope-joan.sharing")
def contribution(agreed: int | str) -> int:
    """What each other player hands the dealer.

    >>> contribution("shared"), contribution("dealer")
    (2, 0)
    """
    return 2 if agreed == "shared" else 0


@rule("pope-joan.deal", "pope-joan.spare-hand", "pope-joan.deal-example")
def deal(pack: Cards, players: int) -> list[Hand]:
    """Equal hands, one of them spare, with a card kept back.

    >>> [len(hand) for hand in deal(tuple(PACK), 3)]
    [12, 12, 12]
    >>> len(deal(tuple(PACK), 8)[0])
    5
    """
    size = (len(pack) - 1) // (players + 1)
    return in_packets(pack, players + 1, (1,) * size)[:players]


@rule("pope-joan.trump")
def trump(shown: Card) -> str:
    """The card shown gives trumps.

    >>> trump(card("10S"))
    'S'
    """
    return shown.suit


@rule("pope-joan.dealer-looks")
def may_look(seat: int, dealer: int) -> bool:
    """Only the dealer sees the spare hand.

    >>> may_look(2, dealer=2), may_look(0, dealer=2)
    (True, False)
    """
    return seat == dealer


@rule("pope-joan.honour-turned")
def for_turn_up(shown: Card) -> list[str]:
    """The compartments that an honour shown gives the dealer.

    >>> for_turn_up(card("JC")), for_turn_up(card("10C"))
    (['Knave'], [])
    """
    return [HONOURS[shown.rank]] if shown.rank in HONOURS else []


@rule("pope-joan.pope")
def is_pope(one: Card) -> bool:
    """Pope is the nine of diamonds.

    >>> is_pope(card("9D")), is_pope(card("9H"))
    (True, False)
    """
    return one == POPE


@rule("pope-joan.pope-turned")
def for_pope_turned(hand: Cards) -> int:
    """What an opponent pays when Pope is shown.

    >>> for_pope_turned(cards("2S 3S KH"))
    3
    """
    return len(hand)


@rule("pope-joan.first-lead")
def opener(dealer: int, players: int) -> int:
    """The player on the dealer's left opens.

    >>> opener(dealer=2, players=3)
    0
    """
    return (dealer + 1) % players


@rule("pope-joan.run")
def following(hand: Cards, last: Card) -> list[Card]:
    """The next higher card of the suit must be added.

    >>> following(cards("6S 6H 7S"), card("5S"))
    [6S]
    >>> following(cards("9D"), card("7D"))
    []
    """
    return [one for one in hand if one == PACK.above(last)]


@rule("pope-joan.stop")
def is_stop(one: Card, gone: Cards = ()) -> bool:
    """Nobody can add to a stop. `gone` are the cards known to be in no hand.

    >>> [is_stop(one) for one in cards("KS 7D 9S")]
    [True, True, False]
    >>> is_stop(card("9S"), gone=cards("10S"))
    True
    """
    above = PACK.above(one)
    return above is None or above in gone


@rule("pope-joan.new-run")
def after_stop(opener: int, last_player: int) -> int:
    """Whoever laid the stop opens again.

    >>> after_stop(opener=0, last_player=2)
    2
    """
    return last_player


@rule("pope-joan.honours")
def for_card(one: Card, trump: str) -> list[str]:
    """The compartments that one card earns.

    >>> [for_card(one, "S") for one in cards("AS AH 9D")]
    [['Ace'], [], ['Pope']]
    """
    if is_pope(one):
        return ["Pope"]
    return [HONOURS[one.rank]] if one.suit == trump and one.rank in HONOURS else []


@rule("pope-joan.pairs")
def for_pairs(one: Card, earlier: Cards, trump: str) -> list[str]:
    """The compartments that a card earns, with those that its player laid earlier.

    >>> for_pairs(card("QS"), cards("JS"), "S"), for_pairs(card("KS"), cards("JS QS"), "S")
    (['Intrigue'], ['Matrimony'])
    >>> for_pairs(card("KH"), cards("QH"), "S")
    []
    """
    ranks = {each.rank for each in (*earlier, one) if each.suit == trump}
    return [n for n, pair in PAIRS.items() if one.suit == trump and one.rank in pair <= ranks]


@rule("pope-joan.out")
def for_cards_left(hand: Cards) -> int:
    """A counter for every card still held.

    >>> for_cards_left(cards("2S 5H"))
    2
    """
    return len(hand)


@rule("pope-joan.let-off")
def let_off(hand: Cards, reading: str = "everything") -> int:
    """How many cards are not paid for.

    >>> let_off(cards("9D 5H")), let_off(cards("9D 5H"), "pope-only"), let_off(cards("5H"))
    (2, 1, 0)
    """
    if POPE not in hand:
        return 0
    return len(hand) if reading == "everything" else 1


@rule("pope-joan.unearned")
def waiting(board: Mapping[str, int]) -> int:
    """What nobody has earned stays.

    >>> waiting({"Pope": 6, "Game": 0})
    6
    """
    return sum(board.values())
