"""The course of a game between its moves: the cut, one deal after another, and the end."""

from rules.table import default_rules
from rules.table.dealing import Deal, drawn, shuffled
from rules.table.errors import RulesError
from rules.table.table import Table, without

_MOST_IDLE = 10_000  # cuts, or deals in which nobody moves


def begin(t: Table) -> None:
    """Run a new table to its first move."""
    t._setup.rules.open(t)
    t.dealer = _cut_for_deal(t) if t._named_dealer is None else t._named_dealer
    _next_deal(t)
    if t._then is None:
        go_on(t)


def go_on(t: Table) -> None:
    """Nobody is being asked to move, so close the deal, and deal again until somebody is."""
    for _ in range(_MOST_IDLE):
        if t._winners is None:
            raise RulesError("play has stopped: end with t.ask, t.end_deal or t.finish")
        standing = tuple(t._accounts.values())
        bounds = t._deal_starts_at, len(t._events)
        t._closed.append((*bounds, t.dealer, t._winners, standing, len(t._moves)))
        if not t.is_over:
            _end_if_due(t)
        if t.is_over:
            return
        t.dealer = t._setup.rules.next_dealer(t)
        _next_deal(t)
        if t._then is not None:
            return
    raise RulesError(f"nobody has had a move in {_MOST_IDLE:,} deals, and the game has not ended")


def _cut_for_deal(t: Table) -> int:
    for attempt in range(_MOST_IDLE):
        if attempt == len(t._cuts):
            t._cuts.append(drawn(t._setup.lots, t.players, t._seed, f"cut {attempt}"))
        dealer = t._setup.rules.first_dealer(t, t._cuts[attempt])
        if dealer is not None:
            return dealer
    raise RulesError("first_dealer never gives a seat")


def _next_deal(t: Table) -> None:
    t.deal += 1
    if deal := t._setup.deal:
        if t.deal > len(t._dealt):
            pack = shuffled(t.pack, t._seed, f"deal {t.deal}")
            dealt = deal(pack, t.players)
            turn = t.players - 1 - t.dealer
            hands = tuple(map(tuple, dealt))
            if len(hands) != t.players:
                raise RulesError(f"the deal gives {len(hands)} hands to {t.players} players")
            t._dealt.append(Deal(hands[turn:] + hands[:turn], without(pack, dealt)))
        hands, t.stock = t._dealt[t.deal - 1]
        t.hands = list(map(list, hands))
    else:
        t.hands, t.stock = [[] for _ in range(t.players)], ()
    t.turned, t.progress, t._winners = (), {}, None
    t._seen, t._shown, t._discards, t._peeked, t._secrets = [], [], {}, {}, {}
    t._deal_starts_at, t._rolled_before = len(t._events), t._rolled
    t._setup.rules.start(t)


def _end_if_due(t: Table) -> None:
    if default_rules.breaks_off(t.deal, t._deals):
        t.finish(default_rules.breaks_off, "The players stop after {0:#deal}.", t.deal)
    elif t._purse is not None and (ruined := _ruined(t)):
        t.share_pools(default_rules.shares)
        t.finish(default_rules.is_ruined, "The game is over: {0:seat} ran out of counters.", ruined)
    elif t._deals is None:
        t._setup.rules.end_if_due(t)


def _ruined(t: Table) -> tuple[int, ...]:
    seats = range(t.players)
    return tuple(s for s in seats if default_rules.is_ruined(t._left(s), s in t._fell_short))
