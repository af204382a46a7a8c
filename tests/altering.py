"""Alter the answer of a rule function, and see whether play changes."""

from contextlib import contextmanager
from itertools import chain
from random import Random
from types import FunctionType
from zlib import crc32

import rules
from rules.table import PACK, Card, memo
from rules.table.referee.trials import any_move, trials

MORE, LESS = 1, -1


@contextmanager
def answering(function, replacement):
    """Have `replacement(original, *arguments)` answer, wherever the function has been bound."""

    def stand_in(*arguments, _answer, **named):
        return _answer(*arguments, **named)

    kept = function.__code__, function.__defaults__, function.__kwdefaults__
    original = FunctionType(kept[0], function.__globals__, None, kept[1])
    original.__kwdefaults__ = kept[2]
    function.__code__, function.__defaults__ = stand_in.__code__, None
    function.__kwdefaults__ = {"_answer": lambda *a, **k: replacement(original, *a, **k)}
    memo.forget()
    try:
        yield
    finally:
        function.__code__, function.__defaults__, function.__kwdefaults__ = kept
        memo.forget()


def altering(step, *, always):
    """Unless `always`, only some questions get another answer, which can upset an order."""
    earlier = []

    def replacement(original, *arguments, **named):
        answer = original(*arguments, **named)
        if answer and answer not in earlier:
            earlier[:] = [*earlier[-5:], answer]
        if always or crc32(repr(arguments).encode()) % 2:
            return moved(answer, step, arguments, earlier)
        return answer

    return replacement


def resizing(step):
    """For a list of seats or amounts: drop its first item, or give all that it was chosen from."""

    def replacement(original, *arguments, **named):
        answer = original(*arguments, **named)
        if not isinstance(answer, list | tuple):
            return answer
        return answer[1:] if step == LESS else type(answer)(arguments[0] if arguments else answer)

    return replacement


def moved(answer, step, arguments, earlier):
    """An answer of the same kind that allows or gives more, or less."""
    at_hand = next(
        (a for a in arguments if isinstance(a, list | tuple) and a and isinstance(a[0], Card)), PACK
    )
    if isinstance(answer, bool):
        return step == MORE
    if isinstance(answer, int):
        return answer + step
    if isinstance(answer, Card):
        among = at_hand if answer in at_hand else PACK
        return among[(among.index(answer) + step) % len(among)]
    if isinstance(answer, range):
        return range(answer.start, answer.stop + step)
    if answer is None or isinstance(answer, str):
        return next((other for other in earlier[::step] if other != answer), "" if answer else None)
    if hasattr(answer, "_replace"):
        return answer._make(
            moved(part, step, arguments, []) if isinstance(part, bool) else part for part in answer
        )
    if isinstance(answer, dict):
        if answer and all(isinstance(value, int) for value in answer.values()):
            return {key: value + step for key, value in answer.items()}
        return (
            dict(list(answer.items())[1:]) if step == LESS else {**(earlier or [{}])[0], **answer}
        )
    kind = type(answer)
    if answer and all(isinstance(item, int) for item in answer):
        return kind(item + step for item in answer)
    if answer and not isinstance(answer[0], Card) and len(answer) > 1:
        return kind([*answer[step:], *answer[:step]])
    if step == LESS:
        return answer[1:]
    spare = (
        at_hand
        if any(isinstance(item, Card) for item in chain(answer, *earlier))
        else chain(*earlier)
    )
    return kind([*answer, *[item for item in spare if item not in answer][:1]])


def course(trial):
    """Who may do what at each turn, what is paid, and what is said; or what stopped the game."""
    turns, said = [], []
    try:
        turns.append(tuple(trial.kind.table_sizes()))
        game, random = trial.start(), Random(trial.seed)
        said = game.table.record.events
        while not game.is_over and len(turns) < 2000:
            turns.append(
                (game.current_player, tuple(game.legal_moves()), game.balances, game.pools)
            )
            game.play(any_move(game, random))
        turns.append((None, (), game.balances, game.pools))
    except Exception as error:
        return turns, None, error
    return turns, [(*event,) for event in said], None


class Bench:
    """Some games of each kind, as they go with no function altered."""

    def __init__(self, seeds):
        self.seeds, self._usual = seeds, {}

    def games_of(self, rule):
        for name in rules.game_names():
            kind = rules.game_class(name)
            if rule.section in (*kind.rules.sections, name, "table"):
                if name not in self._usual:
                    self._usual[name] = [(t, course(t)) for t in trials(kind, range(self.seeds))]
                yield from self._usual[name]

    def effect(self, rule, replacements):
        """The greatest effect: on `play`; a game `stops`; only its `words` differ; or none."""
        games, found = list(self.games_of(rule)), set()
        for replacement in replacements:
            with answering(rule.function, replacement):
                for trial, (usual, usually_said, _) in games:
                    turns, said, error = course(trial)
                    if turns != (usual[: len(turns)] if error else usual):
                        return "play"
                    found.add("stops" if error else "words" * (said != usually_said))
        return next((effect for effect in ("stops", "words") if effect in found), "")
