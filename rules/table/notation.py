"""Read a move that was typed."""

from collections.abc import Iterable

from rules.table.moves import Action, Move, Verb, cards_of
from rules.table.pack import RANK_WORDS, SUIT_WORDS, Card, Hand, cards, normalize_input

_LONGEST_NUMBER = 12


def read_move(text: str, verbs: Iterable[Verb]) -> Move:
    """Read the notation, with these verbs.

    Raises ValueError if it means nothing. A move may be incomplete, as ``raise`` is without a
    number; a bare rank has the verb ``rank``.

    >>> from rules.table import RAISE, TAKES, TRUMPS
    >>> read_move("dix de trèfle takes 5d, 4♥, AS", [TAKES])
    10C takes AS 4H 5D
    >>> read_move("Raise 2", [RAISE]), read_move("trumps cœur", [TRUMPS])
    (raise 2, trumps hearts)
    >>> read_move("Play on", [Verb("play-on")])
    play-on
    """
    known: dict[str, Verb] = {}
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
            return _completed(said, rest) if rest else said
    for at, word in enumerate(words):
        if word in known and known[word].takes == "capture":
            played, taken = _sorted_cards(words[:at]), _sorted_cards(words[at + 1 :])
            if not played or not taken:
                example = f"10C {known[word].verb} AS 4H 5D"
                raise ValueError(f"name the card and what it takes, as in {example}")
            return known[word](played, taken)
    # In French « as » is any ace, but in the notation it is the ace of spades.
    if len(words) == 1 and words[0] in RANK_WORDS and words[0] != "as":
        return Action("rank", number=RANK_WORDS[words[0]])
    played = _sorted_cards(words)
    return played[0] if len(played) == 1 else Action("play", played)


def _completed(verb: Verb, words: list[str]) -> Action:
    if verb.takes.endswith("cards"):
        return verb(_sorted_cards(words))
    kinds = verb.takes.split(" and ")
    values = [
        SUIT_WORDS.get(word) if kind == "suit" else _number(word)
        for kind, word in zip(kinds, words, strict=False)
    ]
    if len(words) != len(kinds) or None in values:
        example = " ".join("hearts" if kind == "suit" else "2" for kind in kinds)
        raise ValueError(f"{verb} takes a {' and a '.join(kinds)}, as in {verb} {example}")
    return verb(*values)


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
    captures = isinstance(move, Action) and bool(move.cards and move.taken)
    if isinstance(partial, Card):
        return captures and cards_of(move) == (partial,)
    if partial.verb == "rank":
        return (isinstance(move, Card) or captures) and cards_of(move)[0].rank == partial.number
    return partial == Action(move.verb)
