"""Small turns of phrase that the engine and every display share."""

from collections.abc import Callable, Sequence
from typing import Any

from rules.edition import Citation
from rules.edition.model import Choice
from rules.edition.plurals import counted

_MOST_LISTED = 6


def listed(items: Sequence[object], last: str = "or") -> str:
    """
    >>> listed([3, 4, 5]), listed(["one"])
    ('3, 4 or 5', 'one')
    """
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def signed(number: int) -> str:
    """
    >>> signed(3), signed(0), signed(-3)
    ('+3', '0', '-3')
    """
    return f"{number:+}" if number else "0"


def spelled(value: Any) -> str:
    """A fact or a hidden thing, in words.

    >>> spelled((3, 3, 5)), spelled(True)
    ('3 3 5', 'yes')
    """
    if isinstance(value, bool):
        return "yes" if value else "no"
    is_several = isinstance(value, tuple | list) and not hasattr(value, "verb")
    return " ".join(map(spelled, value)) if is_several else str(value)


def play_or_say(move: Any) -> str:
    """So that nobody is told to “play play”."""
    return "say" if move.verb in ("play", "move") else "play"


def counted_pieces(number: int, pack: Sequence[Any]) -> str:
    is_domino = pack and hasattr(pack[0], "ends")
    return counted(number, "domino", "dominoes") if is_domino else counted(number, "card")


def you_may_play(moves: Sequence[Any]) -> str:
    """A sentence that lists moves, or the first few and the last."""
    if not any(move.verb for move in moves):
        moves = sorted(moves)
    if len(moves) <= _MOST_LISTED:
        return f"You may {play_or_say(moves[0]) if moves else 'play'} {listed(moves)}."
    some = ", ".join(map(str, moves[: _MOST_LISTED - 2]))
    return f"You may {play_or_say(moves[0])} {some}, … or {moves[-1]} ({len(moves)} moves)."


def _as_setting(choice: Choice) -> str:
    return f"reading {choice}{'' if choice.is_adopted else ', not the one adopted'}"


def provisos_of(citation: Citation, name: Callable[[Choice], str] = _as_setting) -> str:
    """What else something rests on, in words that must be shown with its mark; often none."""
    bases = sorted({f"a {ground.basis}" for ground in citation.beside}, reverse=True)
    readings = [*dict.fromkeys(map(name, citation.readings))]
    return "; ".join([f"with {' and '.join(bases)}"] * bool(bases) + readings)
