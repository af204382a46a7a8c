"""Find the legal move that a player meant, or say why there is none."""

from collections.abc import Iterable, Sequence
from typing import NoReturn

from rules.table.errors import AmbiguousMove, ForbiddenMove, UnreadableMove
from rules.table.events import listed
from rules.table.moves import Move, Verb, cards_of
from rules.table.notation import completes, read_move
from rules.table.table import Table

_MOST_LISTED = 6


def admit(t: Table, given: object, verbs: Iterable[Verb]) -> Move:
    if t.current_player is None:
        raise ForbiddenMove("The game is over.", t._turn)
    try:
        move = read_move(str(given), verbs)
    except ValueError as error:
        message = f"Cannot read that move: {error}. {you_may_play(t._legal)}"
        raise UnreadableMove(message, t._turn) from None
    if move not in t._legal:
        _refuse(t, t.current_player, move)
    return move


def _refuse(t: Table, seat: int, move: Move) -> NoReturn:
    rules = t._setup.rules
    if meanings := rules.meanings(t, move) or [m for m in t._legal if completes(m, move)]:
        message = f"That leaves something out. {you_may_play(meanings)}"
        raise AmbiguousMove(message, t._turn, meanings)
    named = cards_of(move)
    for card in named:
        if card not in t.pack:
            rule = t._setup.ground(t._setup.pack_rule) or t._turn
            raise ForbiddenMove(f"{card} is not in this pack.", rule)
        if card not in t.hands[seat]:
            raise ForbiddenMove(f"You do not hold {card}.", t._turn)
        if named.count(card) > 1:
            raise ForbiddenMove(f"You hold {card} only once.", t._turn)
    if refusal := rules.refusal(t, seat, move):
        raise ForbiddenMove(refusal[1], t._cite(refusal[0]))
    raise ForbiddenMove(f"That is not a move here. {you_may_play(t._legal)}", t._turn)


def you_may_play(moves: Sequence[Move]) -> str:
    """A sentence that lists moves, or the first few and the last."""
    if not any(move.verb for move in moves):
        moves = sorted(moves)
    if len(moves) <= _MOST_LISTED:
        return f"You may play {listed(moves)}."
    some = ", ".join(map(str, moves[: _MOST_LISTED - 2]))
    return f"You may play {some}, … or {moves[-1]} ({len(moves)} moves)."
