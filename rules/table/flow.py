"""The course of a game between its moves: the cut, one deal after another, and the end."""

from functools import partial

from rules.table import default_rules
from rules.table.dealing import Deal, drawn, shuffled
from rules.table.errors import RulesError
from rules.table.pieces.piece import Cards
from rules.table.shuffling import clear_away, dealt_from, laid_out
from rules.table.state.position import Position
from rules.table.state.turn import Halt
from rules.table.table import Table

_MOST_IDLE = 10_000  # cuts, or deals in which nobody moves


def begin(t: Table) -> None:
    """Run a new table to its first move."""
    try:
        t.setup.rules.open(t)
        t.dealer = _cut_for_deal(t) if t.setup.dealer is None else t.setup.dealer
    except Halt:
        raise RulesError("the game cannot end before its first deal") from None
    _deal(t)
    if t.turn.then is None:
        go_on(t)


def go_on(t: Table) -> None:
    """Nobody is being asked to move, so close the deal, and deal again until somebody is."""
    turn = t.turn
    for _ in range(_MOST_IDLE):
        if not turn.is_void:
            _close_deal(t)
            if turn.is_over:
                return
            try:
                _end_if_due(t)
                t.dealer = t.setup.rules.next_dealer(t)
            except Halt:
                return
        _deal(t)
        if turn.then is not None:
            return
    raise RulesError(f"nobody has had a move in {_MOST_IDLE:,} deals, and the game has not ended")


def _cut_for_deal(t: Table) -> int:
    cuts = t.chance.cuts
    for attempt in range(_MOST_IDLE):
        if attempt == len(cuts):
            cuts.append(drawn(t.setup.lots, t.players, t.chance.seed, f"cut {attempt}"))
        dealer: int | None = t.setup.rules.first_dealer(t, cuts[attempt])
        if dealer is not None:
            return dealer
    raise RulesError("first_dealer never gives a seat")


def _deal(t: Table) -> None:
    """The next deal; or this one again, if it is void."""
    setup, turn, record = t.setup, t.turn, t.record
    is_first, is_again = not t.deal, turn.is_void
    if not is_again:
        t.deal += 1
        record.deal_starts_at, t.chance.rolled_before = len(record.events), t.chance.rolled
    if not (is_again or setup.lasting or setup.placed):  # as most deals are
        hands, stock = _dealt(t, setup.pack)
        t.position = Position(setup.layout, hands, stock, setup.men)
    elif not is_first and "stock" in setup.lasting:
        clear_away(t.position, setup)
    else:
        staying = setup.placed if is_first else t.position.contents(setup.lasting)
        t.position = laid_out(setup, staying, partial(_dealt_again if is_again else _dealt, t))
    t.hands, t.progress, record.shuffled_at = t.position.hands, {}, len(record.events)
    turn.winners, turn.is_void, turn.uncalled = None, False, ()
    try:
        if not (is_first and setup.placed):
            setup.rules.set_out(t)
        setup.rules.start(t)
    except Halt:
        pass


def _dealt(t: Table, pack: Cards) -> Deal:
    dealt = t.chance.dealt
    if not t.setup.pack:
        return Deal(((),) * t.players, ())
    if t.deal > len(dealt):
        dealt.append(dealt_from(shuffled(pack, t.chance.seed, f"deal {t.deal}"), t.setup, t.dealer))
    return dealt[t.deal - 1]


def _dealt_again(t: Table, pack: Cards) -> Deal:
    order = t.chance.order(len(pack), t.deal)
    return dealt_from(tuple([pack[at] for at in order]), t.setup, t.dealer)


def _close_deal(t: Table) -> None:
    record, winners = t.record, t.turn.winners
    if winners is None:
        raise RulesError("play has stopped: end with t.ask, t.end_deal or t.finish")
    start, end, accounts = record.deal_starts_at, len(record.events), t.ledger.accounts.values()
    record.closed.append((start, end, t.dealer, winners, tuple(accounts), len(record.moves)))


def _end_if_due(t: Table) -> None:
    if default_rules.breaks_off(t.deal, t.deals):
        t.finish(default_rules.breaks_off, "The players stop after {0:#deal}.", t.deal)
    if t.ledger.purse is not None and (ruined := _ruined(t)):
        t.share_pools(default_rules.shares)
        t.finish(default_rules.is_ruined, "The game is over: {0:seat} ran out of counters.", ruined)
    if t.deals is None:
        t.setup.rules.end_if_due(t)


def _ruined(t: Table) -> tuple[int, ...]:
    left, fell_short = t.ledger.left, t.ledger.fell_short
    return tuple(s for s in range(t.players) if default_rules.is_ruined(left(s), s in fell_short))
