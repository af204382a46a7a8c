"""The rules of Mouche: a reconstruction. None of them is in our texts."""

from collections.abc import Mapping, Sequence

from rules import rule
from rules.table import Card, Cards, Hand, Pack, cards, eldest_of, in_packets, is_flush, total_pips

RANKS = Pack("K Q J A 10 9 8 7 6 5 4 3 2")
PACKS = {
    "jeux-oublies": {3: 28, 4: 36, 5: 48, 6: 52},
    "jeux-de-cartes": {3: 32, 4: 36, 5: 40, 6: 44},
    "adpoker": {3: 32, 4: 36, 5: 44, 6: 52},
}


@rule("mouche.players")
def table_sizes() -> range:
    """Three to six play.

    >>> list(table_sizes())
    [3, 4, 5, 6]
    """
    return range(3, 7)


@rule("mouche.ranks")
def winning_card(trick: Cards, trump: str) -> Card:
    """The highest trump wins, or the highest of the suit led. The ace is below the jack.

    >>> winning_card(cards("AH JH 10H"), trump="S"), winning_card(cards("KH 8S KD"), trump="S")
    (JH, 8S)
    """
    return RANKS.best(trick, trump)


@rule("mouche.pack", "mouche.pack-small", "mouche.pack-spare")
def pack_size(players: int, witness: str) -> int:
    """The pack grows with the table, and the witnesses differ on how.

    >>> [pack_size(players, "jeux-oublies") for players in (3, 4, 5, 6)]
    [28, 36, 48, 52]
    >>> pack_size(5, "jeux-de-cartes"), pack_size(5, "adpoker")
    (40, 44)
    """
    return PACKS[witness][players]


@rule("mouche.ante", "mouche.stake")
def ante(players: int, stake: int = 5) -> int:
    """The dealer puts up a stake for every player.

    >>> ante(players=4)
    20
    """
    return players * stake


@rule("mouche.deal")
def deal(pack: Cards, players: int) -> list[Hand]:
    """Five cards each, three and then two. The next card is turned for trumps.

    >>> deal(cards("8S 9S 10S 8H 9H 10H 8D 9D 10D JS QS JH QH JD QD"), players=3)
    [(8S, 9S, 10S, JS, QS), (8H, 9H, 10H, JH, QH), (8D, 9D, 10D, JD, QD)]
    """
    return in_packets(pack, players, (3, 2))


@rule("mouche.exchange")
def most_to_exchange(hand: Cards, talon: Cards) -> int:
    """A player may change any number of cards, once, while the talon lasts.

    >>> most_to_exchange(cards("8S 9H 10D"), talon=cards("KS KH"))
    2
    """
    return min(len(hand), len(talon))


@rule("mouche.fold", "mouche.last-player")
def wins_without_play(still_in: Sequence[int]) -> int | None:
    """Anyone may drop out. When all but one have, he takes the pot.

    >>> wins_without_play([2]), wins_without_play([0, 2])
    (2, None)
    """
    return still_in[0] if len(still_in) == 1 else None


@rule("mouche.flush", "mouche.flush-time")
def is_mouche(hand: Cards) -> bool:
    """Five cards of one suit are the mouche. It is looked for after the exchanges.

    >>> is_mouche(cards("8H 9H JH KH AH")), is_mouche(cards("8H 9H JH KH AS"))
    (True, False)
    """
    return len(hand) == 5 and is_flush(hand)


@rule("mouche.rival-flushes")
def best_mouche(mouches: Mapping[int, Cards], trump: str) -> int:
    """Trumps win, then most points, then the elder hand. The seats are given from the eldest.

    >>> low, high = cards("8H 9H 10H JH QH"), cards("9S 10S JS QS AS")
    >>> best_mouche({0: low, 1: high}, trump="H"), best_mouche({0: low, 1: high}, trump="D")
    (0, 1)
    """

    def merit(seat: int) -> tuple[bool, int]:
        # Four are enough to tell the suit, where Pamphile is the fifth.
        in_trumps = sum(card.suit == trump for card in mouches[seat]) >= 4
        return in_trumps, total_pips(mouches[seat], ace=10)

    return max(mouches, key=merit)


@rule("mouche.flush-penalty")
def caught_by_mouche(still_in: Sequence[int], holders: Sequence[int]) -> list[int]:
    """Each player who stayed in without a mouche owes a penalty.

    >>> caught_by_mouche(still_in=[0, 1, 3], holders=[1])
    [0, 3]
    """
    return [seat for seat in still_in if seat not in holders]


@rule("mouche.lead")
def first_leader(still_in: Sequence[int], dealer: int, players: int) -> int:
    """The eldest of those who stayed in leads.

    >>> first_leader([0, 3], dealer=1, players=4), first_leader([0, 3], dealer=3, players=4)
    (3, 0)
    """
    return eldest_of(still_in, dealer)


@rule("mouche.duties")
def playable(hand: Cards, trick: Cards, trump: str) -> Hand:
    """Follow suit, or else trump, and in either case beat the best card if you can.

    >>> playable(cards("KH 8H 9S"), trick=cards("JH"), trump="S")
    (KH,)
    >>> playable(cards("KD 8S QS"), trick=cards("JH 9S"), trump="S")
    (QS,)
    """
    return RANKS.answers(hand, trick, trump)


@rule("mouche.trick-share")
def trick_share(pot: int) -> int:
    """Each trick earns a fifth of the pot. What will not divide stays there.

    >>> trick_share(20), trick_share(23)
    (4, 4)
    """
    return pot // 5


@rule("mouche.penalty")
def penalty(tricks_won: int, pot: int) -> int:
    """A player who stays in and takes no trick owes as much as was in the pot.

    >>> penalty(tricks_won=0, pot=20), penalty(tricks_won=1, pot=20)
    (20, 0)
    """
    return 0 if tricks_won else pot


@rule("mouche.penalties-together", "mouche.penalties-in-turn", "mouche.penalties-held")
def penalties_staked(waiting: Sequence[int], one_at_a_time: bool = False) -> list[int]:
    """The penalties that go into the next pot: all of them, or only the largest.

    >>> penalties_staked([15, 30, 15]), penalties_staked([15, 30, 15], one_at_a_time=True)
    ([15, 30, 15], [30])
    """
    return [max(waiting)] if one_at_a_time and waiting else list(waiting)
