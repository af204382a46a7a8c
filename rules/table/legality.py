"""Find the legal move that a player meant, or say why there is none."""

from collections.abc import Iterable, Sequence
from typing import NoReturn

from rules.table.errors import AmbiguousMove, ForbiddenMove, UnreadableMove
from rules.table.moves import Mistake, Move, Verb, cards_of
from rules.table.notation import completes, read_move
from rules.table.pieces.piece import Card
from rules.table.table import Table
from rules.table.wording import listed, you_may_play


def admit(t: Table, given: object, verbs: Iterable[Verb]) -> Move:
    turn, layout = t.turn, t.setup.layout
    if turn.seat is None:
        raise ForbiddenMove("The game is over.", turn.ground)
    try:
        move = read_move(str(given), verbs, layout.names_for(turn.seat))
    except ValueError as error:
        cause = "" if "is not a card" in str(error) and not _has_cards(t) else f": {error}"
        message = f"Cannot read that move{cause}. {you_may_play(turn.legal)}"
        raise UnreadableMove(message, turn.ground) from None
    if move not in turn.legal:
        _refuse(t, turn.seat, move)
    return move


def _refuse(t: Table, seat: int, move: Move) -> NoReturn:
    setup, legal, asked = t.setup, t.turn.legal, t.turn.ground
    if meanings := setup.rules.meanings(t, move) or [m for m in legal if completes(m, move)]:
        message = f"That leaves something out. {you_may_play(meanings)}"
        raise AmbiguousMove(message, asked, meanings)
    named = cards_of(move)
    for card in named:
        if card not in (*t.pack, *setup.men):
            rule = setup.ground(setup.pack_rule) or asked
            raise ForbiddenMove(f"{card} is not in this pack.", rule)
        if not (held := t.hands[seat].count(card)):
            raise ForbiddenMove(f"You do not hold {card}.", asked)
        if named.count(card) > held:
            raise ForbiddenMove(f"You hold {card} only {_times(held)}.", asked)
    if isinstance(move, Mistake):
        reason = "There is no such mistake to call now"
        reason = reason if t.allows_mistakes else "The players have not agreed to allow mistakes"
        raise ForbiddenMove(f"{reason}.", setup.ground(move.rule))
    if refusal := setup.rules.refusal(t, seat, move):
        raise ForbiddenMove(refusal[1], setup.ground(refusal[0]))
    raise ForbiddenMove(f"{_difference(move, legal)} {you_may_play(legal)}", asked)


def _difference(move: Move, legal: Sequence[Move]) -> str:
    """How a move differs from the legal ones, for a game whose rules give no reason."""
    alike = [other for other in legal if other.verb == move.verb]
    if not alike:
        verbs = dict.fromkeys(other.verb for other in legal)
        asked = listed([f"say “{verb}”" if verb else "play a card" for verb in verbs])
        tried = f"say “{move.verb}”" if move.verb else "play a card"
        return f"This is not the time to {tried}: you are asked to {asked}."
    if isinstance(move, Card):
        return f"{move} is not among the cards that may be played now."
    if move.places[1:]:
        start, *path = move.places
        if all(getattr(other, "places", ())[:1] != (start,) for other in alike):
            return f"Nothing can be moved from {start} now."
        return f"What is on {start} cannot go to {' to '.join(path)}."
    given = move._replace(verb="")
    return f"You may say “{move.verb}” now, but not with {given}."


def _has_cards(t: Table) -> bool:
    return bool(t.pack and t.pack[0].suit)


def _times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")
