"""Moves as numbered actions.

Papillon has tens of thousands of possible captures. So that the actions stay few, a move that names
several cards is spelled: an action for each card, and then `done`.
"""

from collections.abc import Sequence

from rules.table import Action, Card, Move, View
from rules.table.moves import FOLD, HOLD, KEEP, PASS, SPREAD
from rules.table.pack import PACK, SUITS

Spelling = tuple[int, ...]

_WORDS = (PASS, SPREAD, HOLD, FOLD, KEEP, *(Action("trumps", suit=suit) for suit in SUITS))
DONE = len(PACK)
_NUMBERS = {word: DONE + 1 + at for at, word in enumerate(_WORDS)}
_LAST_WORD = DONE + len(_WORDS)


def action_names(view: View) -> list[str]:
    """What each action is called. A card's action is its `index`, and bets come last."""
    bets = range(1, view.agreements.get("limit", 0) + 1)
    return [*map(str, PACK), "done", *map(str, _WORDS), *(f"bet {number}" for number in bets)]


def spell(move: Move) -> Spelling:
    """The actions that make a move. `bet N` is `poque N` or `raise N`, whichever is in order.

    >>> from rules.table import read_move
    >>> spell(read_move("AS")), spell(read_move("3S takes AS 2H")), spell(read_move("raise 2"))
    ((0,), (8, 0, 5, 52), (63,))
    """
    if isinstance(move, Card):
        return (move.index,)
    if move.cards:
        return (*(card.index for card in (*move.cards, *move.taken)), DONE)
    return (_LAST_WORD + move.number if move.number else _NUMBERS[move],)


def next_actions(moves: Sequence[Move], so_far: Spelling) -> list[int]:
    """The actions that go on towards one of these moves."""
    at = len(so_far)
    return sorted({spelling[at] for spelling in map(spell, moves) if spelling[:at] == so_far})
