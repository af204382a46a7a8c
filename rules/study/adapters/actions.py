"""Moves as numbered actions.

The first 62 are the same in every game. Any other pieces follow, then the places, and then a game's
own verbs. There may be tens of thousands of ways to choose some cards, so a move that names pieces
or places is spelled: an action for its verb, one for each of those, and then `done`.
"""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

from rules.table import (
    FOLD,
    HOLD,
    KEEP,
    PACK,
    PASS,
    SPREAD,
    SUITS,
    TRUMPS,
    Action,
    Game,
    Hand,
    Move,
    Piece,
    RulesError,
    Verb,
)

Spelling = tuple[int, ...]

_WORDS = (PASS, SPREAD, HOLD, FOLD, KEEP, *TRUMPS.each(SUITS))
_SAID = "word", "number", "suit"
DONE = len(PACK)
FIRST_OWN = DONE + 1 + len(_WORDS)


class Actions:
    """One game's numbering, under its settings. A French card's action is its `index`."""

    def __init__(self, game: Game) -> None:
        rules, setup = game.rules, game.table.setup
        own = sorted({*setup.pack, *setup.men})
        others = [piece for piece in own if piece not in PACK]
        self.faces: Hand = tuple(own) if others else PACK
        """The pieces that observations have a place for, and that chance numbers, in order."""
        moves_pieces = any("place" in verb.takes for verb in rules.verbs)
        self.places = (*setup.layout.declared, "stock", *setup.layout.hands) * moves_pieces
        self.named: list[Move | str] = [*PACK, "done", *_WORDS, *others, *self.places]
        self.names = [*map(str, self.named)]
        self._rules = rules
        self._numbers = {thing: at for at, thing in enumerate(self.named) if at != DONE}
        self._openers: dict[Action, Spelling] = {}
        """For what is said with pieces or places, the action that comes before them."""
        spelled = {verb.verb for verb in rules.verbs if {*verb.kinds} - {*_SAID}}
        shared = rules().shared_actions(game.agreements)
        for name, moves in shared.items():
            self._add(name, moves, spelled)
        declared = {move.verb for moves in shared.values() for move in moves}
        suits = tuple(dict.fromkeys(face.suit for face in self.faces)) if others else SUITS
        for verb in (verb for verb in rules.verbs if verb.verb not in declared):
            for move in _all_said_with(verb, suits):
                if move not in self._numbers or verb.verb in spelled:
                    self._add(str(move), [move], spelled)

    @property
    def openers(self) -> list[int]:
        """The actions that say a verb, before its pieces or places are chosen."""
        return sorted({action for opener in self._openers.values() for action in opener})

    def spell(self, move: Move) -> Spelling:
        """The actions that make a move."""
        try:
            if isinstance(move, Piece):
                return (self._numbers[move],)
            opener = self._openers.get(move._replace(cards=(), taken=(), places=()))
            if opener is None:
                return (self._numbers[move],)
            named: tuple[Move | str, ...] = (*move.cards, *move.taken, *move.places)
            return (*opener, *(self._numbers[thing] for thing in named), DONE)
        except KeyError:
            raise RulesError(
                f"'{move}' has no action: list its verb in {self._rules.__name__}.verbs, with what"
                " it takes and all its numbers, as in Verb('bid', 'number', numbers=range(500))"
            ) from None

    def chosen(self, so_far: Spelling) -> list[Move | str]:
        """The pieces and places in a part of a spelling."""
        return [self.named[action] for action in so_far if action < len(self.named)]

    def _add(self, name: str, moves: Iterable[Action], spelled: set[str]) -> None:
        if name != "done":
            self.names.append(name)
        for move in moves:
            if move.verb in spelled:
                self._openers[move] = () if name == "done" else (len(self.names) - 1,)
            else:
                self._numbers[move] = DONE if name == "done" else len(self.names) - 1


def _all_said_with(verb: Verb, suits: Sequence[str]) -> Sequence[Action]:
    """Every move that the verb can make, less any pieces and places."""
    choices: dict[str, Sequence[Any]] = dict(
        zip(_SAID, (verb.words, verb.numbers, suits), strict=True)
    )
    kinds = [kind for kind in verb.kinds if kind in choices]
    every = product(*(choices[kind] for kind in kinds))
    return [Action(verb.verb, **dict(zip(kinds, what, strict=True))) for what in every]
