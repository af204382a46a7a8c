"""The marking of Impériale: counters, fiches, and what they erase."""

from collections.abc import Sequence

from rules.games.imperiale import book
from rules.table import By, Table, citing

SURPLUS_LOST = citing(book.exchange, "surplus-lost")
SURPLUS_CARRIED = citing(book.exchange, reading="surplus")
EARLIER_DEALS = citing(book.erased_by_hand, reading="erasure")
ERASED_UNDER = {r: citing(book.erasable, reading=r) for r in ("erasure", "gathered", "capot")}
BOTH_UNDER = citing(book.erase_each_other, reading="erasure")
BOTH_OPPONENTS = citing(book.erased_by_hand, "both-opponents")


def mark(t: Table, rule: By, seat: int, counters: int, why: str) -> None:
    """Mark counters, and change six of them for a fiche."""
    had = book.erasable(t.counters(seat)) // book.points(1)
    t.score(rule, "{1:seat} scores {2:#point} for {3}.", (seat,), book.points(counters), why)
    fiches, left = book.exchange(had + counters, t.readings["surplus"] == "lost")
    if not fiches:
        return
    changed = fiches * book.fiche()
    template = "{0:seat} makes {2:#impériale} of {1} points, marked with a fiche"
    if left:
        over = book.points(left)
        t.log(SURPLUS_CARRIED, template + ", and keeps the other {3}.", seat, changed, fiches, over)
    else:
        t.log(book.exchange, template + ".", seat, changed, fiches)
    if lost := book.points(had + counters - left) - changed:
        t.pay(SURPLUS_LOST, "{0:seat} loses the {2:#point} over.", seat, "bank", lost)
    for other, erased in enumerate(book.erased_by_counters(t.balances, seat)):
        _erase(t, book.erased_by_counters, other, erased)
    _end_if_won(t, seat)


def mark_fiches(
    t: Table,
    seat: int,
    fiches: int,
    spared: Sequence[int] = (),
    holders: Sequence[int] = (),
    reading: str = "erasure",
) -> None:
    """Mark impériales. `holders` are the seats that have shown one from the hand in this deal.

    `reading` is the one by which they erase, where the book's own example does not cover them.
    """
    template = "{1:seat} scores {2} points for {3:#impériale}, marked with a fiche."
    t.score(book.fiche, template, (seat,), fiches * book.fiche(), fiches)
    for other, erased in enumerate(book.erased_by_hand(t.balances, seat, spared)):
        if book.erase_each_other(holders, seat, other):
            _erase(t, BOTH_UNDER if t.state.fresh[other] else book.erase_each_other, other, erased)
        elif other in holders:
            continue  # a holder's own points are safe, but for that rule
        elif holders and not t.state.fresh[other]:
            _erase(t, book.erased_by_hand, other, erased)  # « du coup précédent »
        else:
            _erase(t, EARLIER_DEALS if spared else ERASED_UNDER[reading], other, erased)
    _end_if_won(t, seat)


def _erase(t: Table, rule: By, seat: int, points: int) -> None:
    if points:
        rule = rule if t.players == 2 else BOTH_OPPONENTS
        t.pay(rule, "That impériale erases {0:seat}’s {2:#point}.", seat, "bank", points)


def _end_if_won(t: Table, seat: int) -> None:
    goal = t.agreements["imperiales"]
    if book.has_won(t.counters(seat), goal):
        t.finish(book.has_won, "{0:seat} wins, with {1:#impériale}.", seat, goal, winners=[seat])
