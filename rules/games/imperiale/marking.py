"""The marking of Impériale: counters, fiches, and what they erase."""

from collections.abc import Sequence

from rules.games.imperiale import book
from rules.table import By, Hand, Table, citing

SURPLUS_LOST = citing(book.exchange, "surplus-lost")
BOTH_OPPONENTS = citing(book.erased_by_hand, "both-opponents")


def mark(t: Table, rule: By, seat: int, counters: int, why: str | Hand) -> None:
    """Mark counters, and change six of them for a fiche."""
    had = book.erasable(t.counters(seat)) // book.points(1)
    t.score(rule, "{1:seat} marks {2:#point} for {3}.", (seat,), book.points(counters), why)
    fiches, left = book.exchange(had + counters, t.readings["surplus"] == "lost")
    if not fiches:
        return
    changed = fiches * book.fiche()
    template = "{0:seat} changes {1} counters for {2:#fiche}."
    t.log(book.exchange, template, seat, changed // book.points(1), fiches)
    if lost := book.points(had + counters - left) - changed:
        t.pay(SURPLUS_LOST, "{0:seat} loses the {2:#point} over.", seat, "bank", lost)
    for other, erased in enumerate(book.erased_by_counters(t.balances, seat)):
        _erase(t, book.erased_by_counters, other, erased)
    _end_if_won(t, seat)


def mark_fiches(
    t: Table, seat: int, fiches: int, spared: Sequence[int] = (), holders: Sequence[int] = ()
) -> None:
    """Mark impériales. `holders` are the seats that have shown one from the hand in this deal."""
    template = "{1:seat} marks {3:#fiche}, worth {2} points."
    t.score(book.fiche, template, (seat,), fiches * book.fiche(), fiches)
    for other, erased in enumerate(book.erased_by_hand(t.balances, seat, spared)):
        if book.erase_each_other(holders, seat, other):
            _erase(t, book.erase_each_other, other, erased)
        elif holders and (spared or not t.state.fresh[other]):
            _erase(t, book.erased_by_hand, other, erased)  # « du coup précédent »
        else:
            _erase(t, book.erasable, other, erased)
    _end_if_won(t, seat)


def _erase(t: Table, rule: By, seat: int, points: int) -> None:
    if points:
        rule = rule if t.players == 2 else BOTH_OPPONENTS
        t.pay(rule, "{0:seat}’s {2:#point} are erased.", seat, "bank", points)


def _end_if_won(t: Table, seat: int) -> None:
    goal = t.agreements["imperiales"]
    if book.has_won(t.counters(seat), goal):
        t.finish(book.has_won, "{0:seat} wins, with {1:#impériale}.", seat, goal, winners=[seat])
