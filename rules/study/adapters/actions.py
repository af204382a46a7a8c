"""Moves as numbered actions.

The first 62 are the same in every game, and a game's own verbs follow. There may be tens of
thousands of ways to choose some cards, so a move that names cards is spelled: an action for its
verb, one for each card, and then `done`.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any

from rules.table import Action, Card, GameRules, Move, RulesError, Verb
from rules.table.moves import FOLD, HOLD, KEEP, PASS, SPREAD, TRUMPS
from rules.table.pack import PACK, SUITS

Spelling = tuple[int, ...]

_WORDS = (PASS, SPREAD, HOLD, FOLD, KEEP, *TRUMPS.each(SUITS))
DONE = len(PACK)
FIRST_OWN = DONE + 1 + len(_WORDS)


class Actions:
    """One game's numbering, under its agreements. A card's action is its `index`."""

    def __init__(self, rules: type[GameRules], agreements: Mapping[str, Any]) -> None:
        self.names = [*map(str, PACK), "done", *map(str, _WORDS)]
        self._rules = rules
        self._numbers: dict[Action, int] = {w: DONE + 1 + at for at, w in enumerate(_WORDS)}
        self._openers: dict[str, Spelling] = {}
        """For each verb that names cards, what comes before them."""
        with_cards = {v.verb for v in rules.verbs if v.takes.endswith(("cards", "capture"))}
        shared = rules().shared_actions(agreements)
        for name, moves in shared.items():
            self._add(name, moves, with_cards)
        declared = {move.verb for moves in shared.values() for move in moves}
        for verb in (verb for verb in rules.verbs if verb.verb not in declared):
            for move in _all_said_with(verb):
                if move not in self._numbers or verb.verb in with_cards:
                    self._add(str(move), [move], with_cards)

    @property
    def openers(self) -> list[int]:
        """The actions that say a verb, before its cards are chosen."""
        return sorted({action for opener in self._openers.values() for action in opener})

    def spell(self, move: Move) -> Spelling:
        """The actions that make a move."""
        if isinstance(move, Card):
            return (move.index,)
        if move.verb in self._openers:
            cards = [card.index for card in (*move.cards, *move.taken)]
            return (*self._openers[move.verb], *cards, DONE)
        if move not in self._numbers:
            raise RulesError(
                f"'{move}' has no action: list its verb in {self._rules.__name__}.verbs, with what"
                " it takes and all its numbers, as in Verb('bid', 'number', numbers=range(500))"
            )
        return (self._numbers[move],)

    def _add(self, name: str, moves: Iterable[Action], with_cards: set[str]) -> None:
        if name != "done":
            self.names.append(name)
        for move in moves:
            if move.verb in with_cards:
                self._openers[move.verb] = () if name == "done" else (len(self.names) - 1,)
            else:
                self._numbers[move] = DONE if name == "done" else len(self.names) - 1


def _all_said_with(verb: Verb) -> Sequence[Action]:
    """Every move that the verb can make; or, if it names cards, the bare verb."""
    choices = {"number": verb.numbers, "suit": SUITS}
    kinds = [choices[kind] for kind in verb.takes.split(" and ") if kind in choices]
    return [verb(*what) for what in product(*kinds)] if kinds else [verb]
