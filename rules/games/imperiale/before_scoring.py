"""The rules of Impériale that our text has lost, from witnesses: the deal, the hands, the play."""

from rules import rule
from rules.table import (
    ACE,
    JACK,
    KING,
    PACK,
    QUEEN,
    SUITS,
    Card,
    Cards,
    Hand,
    Pack,
    card,
    card_of,
    cards,
    highest_cut,
    in_packets,
    pips,
    remembered,
)

RANKS = Pack("K Q J A 10 9 8 7 6")
TOP_FOUR = (KING, QUEEN, JACK, ACE)
_COUNTS = {card: pips(card, ace=11) for card in PACK}


@rule("imperiale.players")
def table_sizes() -> range:
    """Two play, or three.

    >>> list(table_sizes())
    [2, 3]
    """
    return range(2, 4)


@rule("imperiale.players")
def pack_sizes(players: int) -> tuple[int, ...]:
    """Two use 32 cards, or 36 if they prefer. Three need 36.

    >>> pack_sizes(players=2), pack_sizes(players=3)
    ((32, 36), (36,))
    """
    return (32, 36) if players == 2 else (36,)


@rule("imperiale.ranks")
def winning_card(trick: Cards, trump: str) -> Card:
    """The highest trump wins, or the highest of the suit led. The ace is below the jack.

    >>> winning_card(cards("AH JH"), trump="S"), winning_card(cards("AH 10H"), trump="S")
    (JH, AH)
    >>> winning_card(cards("KH 7S"), trump="S"), winning_card(cards("7H KD"), trump="S")
    (7S, 7H)
    """
    return RANKS.best(trick, trump)


@rule("imperiale.cut", "imperiale.cut-again")
def dealer_by_cut(cut: Cards) -> int | None:
    """The seat that cuts the highest card deals. If two share it, nobody does yet.

    >>> dealer_by_cut(cards("AS JH")), dealer_by_cut(cards("JS JH"))
    (1, None)
    """
    return highest_cut(cut, RANKS.height)


@rule("imperiale.deal")
def deal(pack: Cards, players: int) -> list[Hand]:
    """Twelve cards each, here in fours.

    >>> from rules.table import pack_of
    >>> deal(pack_of(32), players=2)[0]
    (AS, AH, AD, AC, 8S, 8H, 8D, 8C, 10S, 10H, 10D, 10C)
    """
    return in_packets(pack, players, (4, 4, 4))


@rule("imperiale.last-card-turned", "imperiale.last-card-honour")
def card_for_trumps(talon: Cards, dealers_hand: Cards) -> Card:
    """The next card is turned; or, when all are dealt, the dealer shows his last, to like effect.

    >>> hand = cards("KD 8S AC")
    >>> card_for_trumps(cards("9H 7S"), hand), card_for_trumps(cards(""), hand)
    (9H, AC)
    """
    return talon[0] if talon else dealers_hand[-1]


@rule("imperiale.imperiales", "imperiale.four-sixes", "imperiale.card-serves-twice")
def imperiales(hand: Cards, pack_size: int) -> list[Hand]:
    """The king, queen, jack and ace of a suit; or four of one of those, or of the lowest rank.

    >>> imperiales(cards("KH QH JH AH 7S 7H 7D 7C"), pack_size=32)
    [(KH, QH, JH, AH), (7S, 7H, 7D, 7C)]
    >>> imperiales(cards("7S 7H 7D 7C 6S 6H 6D 6C"), pack_size=36)
    [(6S, 6H, 6D, 6C)]
    """
    return list(filter(set(hand).issuperset, _every_imperiale(7 if pack_size == 32 else 6)))


def is_attested(imperiale: Hand) -> bool:
    """Whether a witness has this impériale. Four sixes are our conjecture."""
    return imperiale in _every_imperiale(7)


@remembered
def _every_imperiale(lowest: int) -> list[Hand]:
    in_suit = [tuple(card_of(rank, suit) for rank in TOP_FOUR) for suit in SUITS]
    alike = [tuple(card_of(rank, suit) for suit in SUITS) for rank in (*TOP_FOUR, lowest)]
    return in_suit + alike


@rule("imperiale.with-turn-up")
def imperiales_with(turned: Card, dealers_hand: Cards, pack_size: int) -> list[Hand]:
    """The dealer may complete an impériale with the card turned.

    >>> imperiales_with(card("AH"), cards("KH QH JH 7S 7H 7D 7C"), pack_size=32)
    [(KH, QH, JH, AH)]
    """
    return [four for four in imperiales([*dealers_hand, turned], pack_size) if turned in four]


@rule("imperiale.cartes-blanches", "imperiale.cartes-blanches-value")
def for_cartes_blanches(hand: Cards) -> int:
    """Twelve cards with no court card are worth two impériales, where that is played.

    >>> blank = cards("7S 7H 7D 8S 8H 8D 9S 9H 9D 10S 10H AD")
    >>> for_cartes_blanches(blank), for_cartes_blanches([*blank[1:], card("JS")])
    (2, 0)
    """
    return 2 if len(hand) == 12 and all(card.rank < JACK for card in hand) else 0


@rule("imperiale.point-count")
def point(hand: Cards) -> int:
    """A hand's point is the count of its best suit.

    >>> point(cards("AH KH 7H 8S 9S 10S"))
    28
    """
    counts = dict.fromkeys(SUITS, 0)
    for held in hand:
        counts[held.suit] += _COUNTS[held]
    return max(counts.values())


@rule("imperiale.lead", "imperiale.winner-leads")
def first_leads(hand: Cards, trump: str, players: int) -> Hand:
    """The elder hand leads any card; with three players, a trump if he has one.

    After that, the winner of each trick leads any card.

    >>> first_leads(cards("KH 8S"), "S", players=2), first_leads(cards("KH 8S"), "S", players=3)
    ((KH, 8S), (8S,))
    """
    trumps = [card for card in hand if card.suit == trump] if players == 3 else []
    return tuple(trumps or hand)


@rule("imperiale.duties", "imperiale.follow", "imperiale.third-player")
def playable(hand: Cards, trick: Cards, trump: str) -> Hand:
    """A player must follow suit and win if he can, and must trump if he cannot follow.

    >>> playable(cards("KH 8H 7S"), trick=cards("JH"), trump="S")
    (KH,)
    >>> playable(cards("KD 7S"), trick=cards("JH"), trump="S")
    (7S,)
    """
    return RANKS.answers(hand, trick, trump)


@rule("imperiale.gathered")
def has_gathered(honours_won: Cards, dealt_them_all: bool) -> bool:
    """To win the four top trumps in play is an impériale, where that is played.

    >>> has_gathered(cards("7S KS QS JS AS"), dealt_them_all=False)
    True
    >>> has_gathered(cards("7S KS QS JS"), False), has_gathered(cards("KS QS JS AS"), True)
    (False, False)
    """
    return sum(card.rank in TOP_FOUR for card in honours_won) == 4 and not dealt_them_all


@rule("imperiale.capot")
def for_capot(tricks_won: int) -> int:
    """All twelve tricks are worth two impériales, where that is played.

    >>> for_capot(12), for_capot(11)
    (2, 0)
    """
    return 2 if tricks_won == 12 else 0
