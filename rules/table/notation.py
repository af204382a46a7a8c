"""Read a move that was typed."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from rules.table.moves import Action, Move, Verb, cards_of
from rules.table.pieces.cards import RANK_WORDS, SUIT_WORDS, cards, normalize_input
from rules.table.pieces.piece import Card, Hand

Names = Mapping[str, str]
"""Each word that stands for a place, and that place's name."""

_EXAMPLES = {"number": "2", "suit": "hearts", "cards": "7S", "other cards": "7S"}
_LONGEST_NUMBER, _LONGEST_PATH = 12, 60


def read_move(text: str, verbs: Iterable[Verb], places: Names | None = None) -> Move:
    """Read the notation, with these verbs and names of places.

    Raises ValueError if it means nothing. A move may be incomplete, as ``raise`` is without a
    number; a bare rank has the verb ``rank``.

    >>> from rules.table import RAISE, TAKES, TRUMPS
    >>> read_move("dix de trèfle takes 5d, 4♥, AS", [TAKES])
    10C takes AS 4H 5D
    >>> read_move("Raise 2", [RAISE]), read_move("trumps cœur", [TRUMPS])
    (raise 2, trumps hearts)
    >>> read_move("Play on", [Verb("play-on")])
    play-on
    >>> read_move("15x24x31", [Verb("move", "places")], {n: n for n in ("15", "24", "31")})
    move 15 to 24 to 31
    """
    known, places = dict[str, Verb](), places or {}
    for verb in verbs:
        known = dict.fromkeys((verb.verb, *verb.also), verb) | known
    # What its button says will do as well.
    known = {normalize_input(v.label).replace(" ", "-"): v for v in known.values()} | known
    words = normalize_input(text).split()
    if not words:
        raise ValueError("no move was given")
    # A verb with hyphens may be typed with spaces, and the longest such verb is meant.
    for length in range(min(len(words), 4), 0, -1):
        said, rest = known.get("-".join(words[:length])), words[length:]
        if said and said.takes != "capture" and (said.takes or not rest):
            return _completed(said, rest, places) if rest else said
    for at, word in enumerate(words):
        if word in known and known[word].takes == "capture":
            played, taken = _sorted_cards(words[:at]), _sorted_cards(words[at + 1 :])
            if not played or not taken:
                example = f"10C {known[word].verb} AS 4H 5D"
                raise ValueError(f"name the card and what it takes, as in {example}")
            return known[word](played, taken)
    paths = [verb for verb in known.values() if verb.takes == "places"]
    if paths and (_path_in(words, places) or "to" in words):
        return _completed(paths[0], words, places)
    # In French « as » is any ace, but in the notation it is the ace of spades.
    if len(words) == 1 and words[0] in RANK_WORDS and words[0] != "as":
        return Action("rank", number=RANK_WORDS[words[0]])
    played = _sorted_cards(words)
    return played[0] if len(played) == 1 else Action("play", played)


def _completed(verb: Verb, words: list[str], places: Names) -> Action:
    values: list[Any] = []
    for kind in verb.kinds:
        if kind.endswith("cards"):
            count = len(words)
            while "place" in verb.takes and count and words[count - 1] in (*places, "to", "from"):
                count -= 1
            value: Any = _sorted_cards(words[:count]) or None
        elif kind.startswith("place"):
            count, path = len(words), _path_in(words, places)
            value = path if kind == "places" and path else path[0] if len(path) == 1 else None
        elif kind == "word":  # one with hyphens may be typed with spaces
            fitting = (n for n in range(len(words[:8]), 0, -1) if "-".join(words[:n]) in verb.words)
            count = next(fitting, 0)
            value = "-".join(words[:count]) or None
        else:
            count, word = 1, words[0] if words else ""
            value = SUIT_WORDS.get(word) if kind == "suit" else _number(word)
        values += value if kind == "places" and value else [value]
        words = words[count:]
    if words or None in values:
        raise ValueError(_what_it_takes(verb))
    return verb(*values)


def _path_in(words: list[str], places: Names) -> list[str]:
    """The places that are named, as in ``11 to 15`` or ``11-15``; none, if there is more."""
    parts = [_split(word, places) for word in words if word not in ("to", "from", "-")]
    return [name for part in parts for name in part] if all(parts) else []


def _split(word: str, places: Names) -> list[str]:
    """A name may have hyphens of its own, so the longest that fits is tried first."""
    if word in places or len(word) > _LONGEST_PATH:
        return [places[word]] if word in places else []
    for joint in reversed([*re.finditer("[-–:/x]", word)]):
        first = word[: joint.start()]
        if first in places and (rest := _split(word[joint.end() :], places)):
            return [places[first], *rest]
    return []


def _what_it_takes(verb: Verb) -> str:
    wanted = [kind if kind.endswith("s") else f"a {kind}" for kind in verb.kinds]
    if "place" in verb.takes:
        return f"{verb} takes {' and '.join(wanted)} of this table"
    example = " ".join(_EXAMPLES.get(kind) or "/".join(verb.words) for kind in verb.kinds)
    return f"{verb} takes {' and '.join(wanted)}, as in {verb} {example}"


def _number(word: str) -> int | None:
    return int(word) if word.isdecimal() and len(word) <= _LONGEST_NUMBER else None


def _sorted_cards(words: list[str]) -> Hand:
    return tuple(sorted(cards(" ".join(words))))


def completes(move: Move, partial: Move) -> bool:
    """Whether `move` is one of the things that an incomplete move could mean.

    >>> from rules.table import TAKES
    >>> completes(read_move("8S takes 8H", [TAKES]), read_move("8", []))
    True
    """
    # A card alone may stand for a move that says what is done with it, but not for a discard.
    uses_a_card = bool(
        isinstance(move, Action) and move.cards and move != Action(move.verb, move.cards)
    )
    if isinstance(partial, Card):
        return uses_a_card and cards_of(move) == (partial,)
    if partial.verb == "rank":
        return (isinstance(move, Card) or uses_a_card) and cards_of(move)[0].rank == partial.number
    if partial.places and isinstance(move, Action):
        ways = move.places[: len(partial.places)], (*move.places[:1], *move.places[-1:])
        return any(partial == move._replace(places=way) for way in ways)
    return partial == Action(move.verb)
