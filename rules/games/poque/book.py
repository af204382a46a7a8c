"""The rules of Poque, in the book's order."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules import rule
from rules.table import (
    ACE,
    JACK,
    KING,
    QUEEN,
    Card,
    Cards,
    Hand,
    card,
    card_of,
    cards,
    in_packets,
    of_a_rank,
    total_pips,
)

MARKED = {ACE: "ace", KING: "king", QUEEN: "queen", JACK: "jack", 10: "ten"}


class Poque(NamedTuple):
    """Cards of one rank from a hand, and whether the turn-up makes a third."""

    cards: Hand
    retour: bool = False


@rule("poque.players", "poque.hoc")
def table_sizes() -> range:
    """Three to six play.

    >>> list(table_sizes())
    [3, 4, 5, 6]
    """
    return range(3, 7)


@rule("poque.pack", "poque.five-players")
def pack_size(players: int) -> int:
    """Three or four play without the sixes. Five, whom the book forgets, play as six do.

    >>> [pack_size(players) for players in (3, 4, 5, 6)]
    [32, 32, 36, 36]
    """
    return 32 if players <= 4 else 36


@rule("poque.deal")
def deal(pack: Cards, players: int) -> list[Hand]:
    """Five cards each, two and then three.

    >>> deal(cards("7S 8S 7H 8H 7D 8D 9S 10S JS 9H 10H JH 9D 10D JD"), players=3)
    [(7S, 8S, 9S, 10S, JS), (7H, 8H, 9H, 10H, JH), (7D, 8D, 9D, 10D, JD)]
    """
    return in_packets(pack, players, (2, 3))


@rule("poque.enjeu")
def enjeu(jetons: int = 20, fiches: int = 4) -> int:
    """What each player takes to play with, in counters. It is a convenience, and no limit.

    >>> enjeu()
    40
    """
    return jetons + 5 * fiches


@rule("poque.stake", "poque.stake-again")
def stake() -> int:
    """Each player puts a counter in each of the six boxes.

    >>> stake()
    1
    """
    return 1


@rule("poque.turn-up")
def box_turned(turned: Card) -> str | None:
    """If the card turned is marked on a box, the dealer takes what is in it.

    >>> [box_turned(turned) for turned in cards("AS KH QD 9C")]
    ['ace', 'king', 'queen', None]
    """
    return MARKED.get(turned.rank)


@rule("poque.opening", "poque.may-pass")
def must_open(hand: Cards, may_pass: bool = False) -> bool:
    """A player who has a poque when it is his turn to speak must say so, and name a price.

    >>> must_open(cards("7S 7H 9D")), must_open(cards("7S 8H 9D"))
    (True, False)
    >>> must_open(cards("7S 7H 9D"), may_pass=True)
    False
    """
    return has_poque(hand) and not may_pass


@rule("poque.first-to-speak", "poque.first-lead")
def has_the_hand(dealer: int, players: int) -> int:
    """The player on the dealer's right speaks first, and later leads first.

    >>> has_the_hand(dealer=0, players=4), has_the_hand(dealer=3, players=4)
    (1, 0)
    """
    return (dealer + 1) % players


@rule("poque.answering", "poque.bluff")
def may_bet(hand: Cards, may_bluff: bool = False) -> bool:
    """Only those who have a poque too may hold or raise.

    >>> may_bet(cards("7S 7H 9D")), may_bet(cards("7S 8H 9D"))
    (True, False)
    >>> may_bet(cards("7S 8H 9D"), may_bluff=True)
    True
    """
    return may_bluff or has_poque(hand)


@rule("poque.answering", "poque.folded-bets")
def due_to_stay(price: int, already_bet: int) -> int:
    """To stay in, a player makes his bet up to the price. To give up costs nothing more.

    >>> due_to_stay(price=5, already_bet=2)
    3
    """
    return price - already_bet


@rule("poque.limit")
def room_to_raise(price: int, limit: int) -> int:
    """A player names what he likes, so long as the price stays within the agreed limit.

    >>> room_to_raise(price=0, limit=20), room_to_raise(price=18, limit=20)
    (20, 2)
    """
    return limit - price


@rule("poque.showdown", "poque.equal-poques")
def highest(strengths: Mapping[int, tuple[int, ...]]) -> int:
    """The highest poque takes the box and all the bets. Of equals, the first from the dealer wins.

    The seats are given in order from the dealer's right.

    >>> highest({2: (2, 9), 0: (2, 13), 1: (2, 13)})
    0
    """
    return max(strengths, key=strengths.__getitem__)


@rule("poque.unanswered", "poque.last-bettor")
def wins_unseen(still_in: Sequence[int]) -> int | None:
    """A player whom nobody answers takes the box, and does not show his cards.

    >>> wins_unseen([2]), wins_unseen([2, 0])
    (2, None)
    """
    return still_in[0] if len(still_in) == 1 else None


@rule("poque.more-cards-win", "poque.retour-below-three")
def strength(poque: Poque, retour_below_three: bool = False) -> tuple[int, ...]:
    """More cards beat fewer, whatever their value.

    >>> strength(Poque(cards("7S 7H 7D"))) > strength(Poque(cards("AS AH")))
    True
    >>> strength(Poque(cards("7S 7H 7D 7C"))) > strength(Poque(cards("AS AH AD")))
    True
    >>> kings, sevens = Poque(cards("KS KH"), retour=True), Poque(cards("7S 7H 7D"))
    >>> strength(kings) > strength(sevens), strength(kings, True) > strength(sevens, True)
    (True, False)
    """
    in_full = not (poque.retour and retour_below_three)
    return len(poque.cards) + poque.retour, in_full, value(poque.cards[0])


@rule("poque.honours", "poque.six-boxes")
def honours(hand: Cards, turned: Card, only_three: bool = False) -> dict[Card, str]:
    """The cards of the suit turned that are marked on boxes. Each takes its box.

    >>> honours(cards("AS AH QH JH 9H"), turned=card("7H"))
    {AH: 'ace', QH: 'queen', JH: 'jack'}
    >>> honours(cards("AH KH QH JH 10H"), turned=card("7H"), only_three=True)
    {AH: 'ace', KH: 'king', QH: 'queen'}
    """
    ranks = (ACE, KING, QUEEN) if only_three else MARKED
    return {c: MARKED[c.rank] for c in hand if c.suit == turned.suit and c.rank in ranks}


@rule("poque.boxes-stay")
def left_in(boxes: Mapping[str, int]) -> int:
    """Boxes that nobody takes keep their counters for the deals that follow.

    >>> left_in({"ace": 0, "king": 4, "ten": 8})
    12
    """
    return sum(boxes.values())


@rule("poque.pay-by-points", "poque.points")
def points(left: Cards) -> int:
    """Cards left in hand cost as many counters as they have points, if this passage is the rule.

    >>> points(cards("7S KH AD"))
    28
    """
    return total_pips(left, ace=11)


@rule("poque.pay-by-points")
def holders(hands: Sequence[Cards]) -> list[int]:
    """As this passage is written, anyone who is left with cards pays each player for them.

    >>> holders([cards(""), cards("7S 8H"), cards("9D")])
    [1, 2]
    """
    return [seat for seat, hand in enumerate(hands) if hand]


@rule("poque.ace-keeps-lead")
def keeps_the_lead(played: Card, had_the_lead: bool) -> bool:
    """Nothing goes on an ace, so a player who has the lead cannot lose it by playing one.

    An ace at the end of another's run stops it like any card that cannot be followed.

    >>> keeps_the_lead(card("AS"), had_the_lead=True), keeps_the_lead(card("KS"), True)
    (True, False)
    >>> keeps_the_lead(card("AS"), had_the_lead=False)
    False
    """
    return had_the_lead and played.rank == ACE


@rule("poque.run-example")
def card_called(last: Card) -> Card | None:
    """A run goes up in one suit. A player without the next card names it: « sept sans huit ».

    >>> card_called(card("7H")), card_called(card("KH")), card_called(card("AH"))
    (8H, AH, None)
    """
    if last.rank == ACE:
        return None
    return card_of(ACE if last.rank == KING else last.rank + 1, last.suit)


@rule("poque.continue-run")
def who_continues(called: Card, hands: Sequence[Cards]) -> int | None:
    """Whoever has the card called plays it, wherever he sits.

    >>> hands = [cards("8S"), cards("9H"), cards("8H")]
    >>> who_continues(card("8H"), hands), who_continues(card("8D"), hands)
    (2, None)
    """
    for seat, hand in enumerate(hands):
        for held in hand:
            if held is called:
                return seat
    return None


@rule("poque.stop", "poque.last-card-leads")
def leader_after_stop(opener: int, last_player: int, last_card_leads: bool = False) -> int:
    """If nobody has the card called, the player of the last card leads again, as we read it.

    Word for word, the book gives the lead to the player who opened the run.

    >>> leader_after_stop(opener=0, last_player=2, last_card_leads=True)
    2
    >>> leader_after_stop(opener=0, last_player=2)
    0
    """
    return last_player if last_card_leads else opener


@rule("poque.going-out")
def is_out(hand: Cards) -> bool:
    """Play goes on until a player is rid of all his cards.

    >>> is_out(cards("")), is_out(cards("KS"))
    (True, False)
    """
    return not hand


@rule("poque.pay-by-cards")
def due_for_cards(left: Cards) -> int:
    """He draws a counter for each card that the others still hold.

    >>> due_for_cards(cards("7S KH AD"))
    3
    """
    return len(left)


@rule("poque.most-cards", "poque.most-cards-tied")
def left_with_most(hands: Sequence[Cards]) -> list[int]:
    """Whoever has most cards left also pays each other player for them. So do all who tie.

    >>> left_with_most([cards(""), cards("7S 8H"), cards("9D")])
    [1]
    >>> left_with_most([cards(""), cards("7S"), cards("9D")])
    [1, 2]
    """
    most = max(map(len, hands))
    return [seat for seat, hand in enumerate(hands) if len(hand) == most]


@rule("poque.poque-box")
def poque_box() -> str:
    """The sixth and last box is marked « poque », and is what the betting is for.

    >>> poque_box() == boxes()[5]
    True
    """
    return "poque"


@rule("poque.set")
def has_poque(hand: Cards) -> bool:
    """A poque is two, three or four cards of one rank.

    >>> has_poque(cards("AS AH AD 8C 9C")), has_poque(cards("KS KH KD")), has_poque(cards("7S 8S"))
    (True, True, False)
    """
    return len({card.rank for card in hand}) < len(hand)


@rule("poque.best-set")
def best_poque(hand: Cards, turned: Card, retour_below_three: bool = False) -> Poque | None:
    """Only a player's best poque counts.

    >>> best_poque(cards("7S 7H KS KH 9D"), turned=card("AC"))
    Poque(cards=(KS, KH), retour=False)
    >>> best_poque(cards("7S 7H 7D KS KH"), turned=card("KC"))
    Poque(cards=(KS, KH), retour=True)
    >>> best_poque(cards("7S 8H KS"), turned=card("KC")) is None
    True
    """
    poques = [Poque(same, is_retour(same, turned)) for same in of_a_rank(hand)]
    if len(poques) < 2:
        return poques[0] if poques else None
    return max(poques, key=lambda poque: strength(poque, retour_below_three))


@rule("poque.ace-high")
def value(card: Card) -> int:
    """The ace is the highest card.

    >>> sorted(cards("AS 7S KS 10S"), key=value)
    [7S, 10S, KS, AS]
    """
    return KING + 1 if card.rank == ACE else card.rank


@rule("poque.retour", "poque.retour-example")
def is_retour(same_rank: Cards, turned: Card) -> bool:
    """Two cards in hand and a third turned up are a poque de retour, which beats even two aces.

    >>> turned = card("7D")
    >>> is_retour(cards("7S 7H"), turned), is_retour(cards("AS AH"), turned)
    (True, False)
    >>> sevens, aces = best_poque(cards("7S 7H"), turned), best_poque(cards("AS AH"), turned)
    >>> strength(sevens) > strength(aces)
    True
    """
    return len(same_rank) == 2 and same_rank[0].rank == turned.rank


@rule("poque.boxes", "poque.six-boxes")
def boxes() -> tuple[str, ...]:
    """There are six boxes. Our text names three, and a witness gives the jack and the ten.

    >>> boxes()
    ('ace', 'king', 'queen', 'jack', 'ten', 'poque')
    """
    return (*MARKED.values(), poque_box())
