"""The rules of Bézique."""

from collections.abc import Sequence
from typing import NamedTuple

from rules import Item, Pack, card, cards, in_packets, rule
from rules.table import (
    ACE,
    JACK,
    KING,
    QUEEN,
    SUIT_NAMES,
    SUITS,
    By,
    Card,
    Cards,
    Hand,
    card_of,
    highest_cut,
    majority,
    without,
)

# Each card that a player has declared and still holds, with the names of its melds.
Declared = list[tuple[Card, tuple[str, ...]]]

PACK = Pack("A 10 K Q J 9 8 7", copies=2)


class Meld(NamedTuple):
    name: str
    rule: By  # Each class of meld has a rule of its own.
    points: int
    among: Hand  # The cards that can be part of it.
    size: int


Melds = dict[str, Meld]


@rule("bezique.pack")
def pack() -> Pack:
    """
    >>> len(pack()), pack().height(card("10S")) > pack().height(card("KS"))
    (64, True)
    """
    return PACK


@rule("bezique.cut")
def dealer_by_cut(cut: Cards) -> int | None:
    """
    >>> dealer_by_cut(cards("KS 10H")), dealer_by_cut(cards("9S 9H"))
    (1, None)
    """
    return highest_cut(cut, height=PACK.height)


@rule("bezique.deal")
def deal(pack: Cards, players: int) -> Sequence[Cards]:
    """
    >>> [*deal(cards("AS KS QS AH KH QH JS 10S JH 10H 9S 8S 7S 9H 8H 7H"), 2)[0]]
    [AS, KS, QS, JS, 10S, 9S, 8S, 7S]
    """
    return in_packets(pack, players, (3, 2, 3))


@rule("bezique.turn-up")
def for_turn_up(turned: Card) -> int:
    """
    >>> for_turn_up(card("7H")), for_turn_up(card("AH"))
    (10, 0)
    """
    return 10 if turned.rank == 7 else 0


@rule("bezique.free-play")
def any_card(hand: Cards, trick: Cards, trump: str) -> Cards:
    """
    >>> any_card(cards("AS 7D"), cards("KS"), "H")
    (AS, 7D)
    """
    return hand


@rule("bezique.trick")
def winning_card(trick: Cards, trump: str) -> Card:
    """
    >>> winning_card(cards("KS 10S"), "H"), winning_card(cards("AS 7H"), "H")
    (10S, 7H)
    """
    return PACK.best(trick, trump)


@rule("bezique.brisques")
def brisques(trick: Cards) -> list[Item]:
    """
    >>> [item.points for item in brisques(cards("AS 10S"))], brisques(cards("KS 9S"))
    ([10, 10], [])
    """
    return [Item(brisques, 10, "a brisque", (one,)) for one in trick if one.rank in (ACE, 10)]


@rule("bezique.marriages")
def marriages(trump: str) -> list[Meld]:
    """
    >>> [(meld.name, meld.points) for meld in marriages("H")[2:]]
    [('marriage-in-clubs', 20), ('royal-marriage', 40), ('sequence', 250)]
    """
    couples = {suit: (card_of(KING, suit), card_of(QUEEN, suit)) for suit in SUITS}
    royal = couples.pop(trump)
    five = tuple(card_of(rank, trump) for rank in (ACE, 10, KING, QUEEN, JACK))
    return [
        *(Meld(f"marriage-in-{SUIT_NAMES[s]}", marriages, 20, couples[s], 2) for s in couples),
        Meld("royal-marriage", marriages, 40, royal, 2),
        Meld("sequence", marriages, 250, five, 5),
    ]


@rule("bezique.beziques")
def beziques() -> list[Meld]:
    """
    >>> [(meld.among, meld.points) for meld in beziques()]
    [((QS, JD), 40), ((QS, JD, QS, JD), 500)]
    """
    return [
        Meld("bezique", beziques, 40, cards("QS JD"), 2),
        Meld("double-bezique", beziques, 500, cards("QS JD") * 2, 4),
    ]


@rule("bezique.fours")
def fours() -> list[Meld]:
    """
    >>> [(meld.name, meld.points) for meld in fours()]
    [('four-aces', 100), ('four-kings', 80), ('four-queens', 60), ('four-jacks', 40)]
    """
    worth = ("aces", ACE, 100), ("kings", KING, 80), ("queens", QUEEN, 60), ("jacks", JACK, 40)
    return [
        Meld(f"four-{name}", fours, points, tuple(card_of(rank, s) for s in SUITS) * 2, 4)
        for name, rank, points in worth
    ]


@rule("bezique.seven")
def seven(trump: str) -> Meld:
    """
    >>> seven("H").among, seven("H").points
    ((7H,), 10)
    """
    return Meld("seven-of-trumps", seven, 10, (card_of(7, trump),), 1)


@rule("bezique.seven")
def is_exchanged(meld: Cards, turned: Card) -> bool:
    """
    >>> is_exchanged(cards("7H"), card("AH")), is_exchanged(cards("7H"), card("7H"))
    (True, False)
    """
    return tuple(meld) == seven(turned.suit).among and turned.rank != 7


def all_melds(trump: str) -> Melds:
    return {meld.name: meld for meld in (seven(trump), *marriages(trump), *beziques(), *fours())}


NAMES = sorted({name for trump in SUITS for name in all_melds(trump)})


@rule("bezique.melding-again")
def may_serve(meld: Meld, served: Sequence[Meld]) -> bool:
    """Whether a card that has served in some melds may be part of this one.

    >>> *_, royal, sequence = marriages("S")
    >>> [may_serve(meld, [royal]) for meld in (beziques()[0], sequence, royal)]
    [True, True, False]
    >>> may_serve(royal, [sequence])
    False
    """
    return all(old.rule != meld.rule or old.points < meld.points for old in served)


@rule("bezique.like-cards", "bezique.melding-again")
def cards_for(meld: Meld, hand: Cards, declared: Declared, melds: Melds) -> Declared:
    """The cards that would make a meld, each with those that it has served in; or none.

    >>> single, double = beziques()
    >>> cards_for(single, cards("QS QS JD"), [(card("QS"), ("four-queens",))], all_melds("H"))
    [(QS, ('four-queens',)), (JD, ())]
    >>> twice = [(one, ("bezique",)) for one in cards("QS JD QS JD")]
    >>> cards_for(double, cards("QS JD QS JD"), twice, all_melds("H"))
    []
    """
    fresh: Declared = [(one, ()) for one in without(hand, [one for one, _ in declared])]
    wanted, found = list(meld.among), Declared()
    for one, served in declared + fresh:
        if one in wanted and may_serve(meld, [melds[name] for name in served]):
            wanted.remove(one)
            found.append((one, served))
    found = found[: meld.size]
    is_new = any(all(melds[name].rule != meld.rule for name in served) for _, served in found)
    return found if len(found) == meld.size and is_new else []


@rule("bezique.declaring")
def declarable(hand: Cards, declared: Declared, trump: str) -> list[str]:
    """
    >>> declarable(cards("KS QS JD 7H"), [], "H")
    ['seven-of-trumps', 'marriage-in-spades', 'bezique']
    """
    melds = all_melds(trump)
    return [name for name, meld in melds.items() if cards_for(meld, hand, declared, melds)]


@rule("bezique.declaring")
def after_meld(declared: Declared, name: str, used: Declared) -> Declared:
    """
    >>> queen = card("QS"), ("four-queens",)
    >>> after_meld([queen], "bezique", [queen, (card("JD"), ())])
    [(QS, ('four-queens', 'bezique')), (JD, ('bezique',))]
    """
    rest = list(declared)
    for one, served in used:
        if served:
            rest.remove((one, served))
    return rest + [(one, (*served, name)) for one, served in used]


@rule("bezique.like-cards")
def after_play(declared: Declared, played: Card) -> Declared:
    """
    >>> after_play([(one, ("bezique",)) for one in cards("QS JD")], card("QS"))
    [(JD, ('bezique',))]
    """
    rest = list(declared)
    if like := [entry for entry in declared if entry[0] == played]:
        rest.remove(max(like, key=lambda entry: len(entry[1])))
    return rest


@rule("bezique.drawing")
def order_of_drawing(winner: int) -> tuple[int, int]:
    """
    >>> order_of_drawing(winner=1)
    (1, 0)
    """
    return winner, 1 - winner


@rule("bezique.last-eight")
def strict_answers(hand: Cards, trick: Cards, trump: str) -> Cards:
    """
    >>> [[*strict_answers(cards("AS 9S 7H 8C"), cards(led), "H")] for led in ("KS", "AS", "KD")]
    [[AS], [AS, 9S], [7H]]
    """
    return PACK.answers(hand, trick, trump)


@rule("bezique.last-trick")
def for_last_trick() -> int:
    """
    >>> for_last_trick()
    10
    """
    return 10


@rule("bezique.revoke")
def for_revoke(was_made: bool) -> int:
    """What a call brings: to the caller if he is right, and otherwise to the accused.

    >>> for_revoke(was_made=True), for_revoke(was_made=False)
    (100, 20)
    """
    return 100 if was_made else 20


@rule("bezique.game")
def winner(scores: Sequence[int]) -> int | None:
    """
    >>> winner([990, 400]), winner([1000, 1010]), winner([1000, 1000])
    (None, 1, None)
    """
    return majority(scores) if max(scores) >= 1000 else None
