"""How a game appears, and what it says to a player. The defaults serve any game."""

from collections.abc import Mapping, Sequence
from math import comb
from typing import Any, ClassVar

from rules.edition.plurals import counted
from rules.table.grounds import By
from rules.table.moves import PASS, Action, Verb
from rules.table.pieces.cards import SUIT_NAMES
from rules.table.pieces.pack import Pack
from rules.table.pieces.piece import Card, Cards
from rules.table.view import View
from rules.table.wording import listed, spelled

Line = tuple[By, str]
"""A rule function, or what `citing` gives, and a sentence that states that rule."""

_SUIT_ORDER = (*"SHCD", *[*SUIT_NAMES][4:], "")  # black and red in turn
_MOST_NAMED = 6


class Look:
    """Override what you like. Each method sees one seat's view, and so can give nothing away.

    A style sheet that has the name of the class's module, and lies beside it, dresses the table.
    """

    emblem: ClassVar[str] = ""
    """A few cards that stand for the game in a list of games, as in ``"AS 4H 5D"``."""
    captions: ClassVar[Mapping[str, str]] = {}
    """Other names for the stock, a place, a pile or a pool, as in ``{"stock": "talon"}``."""
    signs: ClassVar[Mapping[str, str]] = {}
    """What is drawn on each kind of man, as in ``{"fox": "F"}``. Chessmen and kings have theirs."""
    won: ClassVar[str] = "won"
    """What the winner of a deal has done, as in “South won deal 1”."""
    stays: ClassVar[Mapping[str, By]] = {}
    """For each pool, the rule by which what is left there stays after a deal."""

    def aim(self, view: View) -> Line | None:
        """What a player is trying to do."""
        return None

    def outline(self, view: View) -> Sequence[Line]:
        """The play and the payments, in a few lines, for somebody who has never played."""
        return ()

    def prompt(self, view: View) -> str:
        """What this seat is being asked. It is shown with the rule that was given to `t.ask`."""
        verbs = offered_verbs(view)
        ways = [_way(verb, moves) for verb, moves in verbs.items() if verb.takes]
        if words := [_quoted(verb) for verb in verbs if not verb.takes]:
            ways.append(f"say {listed(words)}")
        if cards := [card for card in dict.fromkeys(self.hand(view)) if card in view.legal_moves]:
            act = "lead" if () in (view.piles.get("trick"), view.piles.get("run")) else "play"
            ways.insert(
                0, f"{act} {'a card' if len(cards) == len({*view.hand}) else listed(cards)}"
            )
        return f"Your turn: {', or '.join(ways)}."

    def explain(self, view: View) -> Sequence[Line]:
        """What this seat's choice will cost, and what limits it. “Why?” shows these."""
        return ()

    def hand(self, view: View) -> Cards:
        """The hand, in the order in which it is laid out."""
        return by_suit(view.hand, view.pack) if "trick" in view.piles else view.hand

    def table_facts(self, view: View) -> list[str]:
        """A few words for each thing that the whole table should keep in mind."""
        facts = {name: value for name, value in view.facts.items() if not _is_by_seat(view, value)}
        facts.pop("leader", None)  # the trick shows it
        if suit := SUIT_NAMES.get(facts.get("trumps", "")):
            facts["trumps"] = suit
        return [said for name, value in facts.items() if (said := _fact(name, value))]

    def seat_facts(self, view: View, seat: int) -> list[str]:
        """The same for one seat. Its balance and its cards are shown already."""
        facts = [(name, of[seat]) for name, of in view.facts.items() if _is_by_seat(view, of)]
        return [_fact(name, value) for name, value in facts if value]

    def tokens(self, view: View, seat: int) -> Mapping[str, int]:
        """How many markers of each kind to draw before a seat. The style sheet shapes them."""
        return {}

    def in_notebook(self, view: View) -> str:
        """The view as HTML."""
        from rules.table.notebook import view_html

        return view_html(view)


def by_suit(hand: Cards, pack: Cards) -> list[Card]:
    """A hand in suits, each from its lowest card, as a `Pack` ranks them.

    >>> from rules import cards
    >>> by_suit(cards("AS KH KS 10S"), Pack("K Q J A 10"))
    [10S, AS, KS, KH]
    """
    height = pack.height if isinstance(pack, Pack) else lambda card: card.rank
    return sorted(hand, key=lambda card: (_SUIT_ORDER.index(card.suit), height(card)))


def trick_prompt(view: View, hand: Cards) -> str:
    """What a seat is asked in a trick, with the cards that it may play, in a hand's order."""
    cards, trick = [card for card in hand if card in view.legal_moves], view.piles["trick"]
    which = "any card" if len(cards) == len(hand) > 1 else listed(cards)
    if not trick:
        return f"Lead {which} to the trick."
    is_void = which == "any card" and all(card.suit != trick[0].suit for card in hand)
    return f"{trick[0]} was led{', and you have none of its suit' * is_void}: play {which}."


def offered_verbs(view: View) -> dict[Verb, list[Action]]:
    """The legal moves other than plain cards, by verb."""
    declared = {verb.verb: verb for verb in (PASS, *view.rules.verbs)}
    offered: dict[Verb, list[Action]] = {}
    for move in view.legal_moves:
        if isinstance(move, Action):
            offered.setdefault(declared.get(move.verb) or Verb(move.verb), []).append(move)
    return offered


def is_unbroken(moves: Sequence[Action], hand: Cards) -> bool:
    """Whether one verb's moves are a whole range of numbers, or every choice of so many cards."""
    if any(move.taken or move.places or move.word for move in moves):
        return False
    if sizes := {len(move.cards) for move in moves} - {0}:
        every = sum(comb(len(hand), size) for size in range(min(sizes), max(sizes) + 1))
        return len(moves) == every and moves[0].number is None and not moves[0].suit
    numbers = [move.number for move in moves if move.number is not None]
    suits = {move.suit for move in moves}
    return bool(numbers) and len(moves) == (max(numbers) - min(numbers) + 1) * len(suits)


def _is_by_seat(view: View, value: Any) -> bool:
    return type(value) is tuple and len(value) == view.players


def _fact(name: str, value: Any) -> str:
    if value is None or value is False or not spelled(value):
        return ""
    return name if value is True else f"{name}: {spelled(value)}"


def _quoted(verb: Verb) -> str:
    return f"“{verb.verb.replace('-', ' ')}”"


def _way(verb: Verb, moves: list[Action]) -> str:
    if verb.takes == "cards":
        fewest, most = (end(len(move.cards) for move in moves) for end in (min, max))
        if len(moves) == 1:
            return f"choose {listed(moves[0].cards, 'and')} and say {_quoted(verb)}"
        return f"choose {'up to ' * (fewest < most)}{counted(most, 'card')} and say {_quoted(verb)}"
    if len(moves) == 1 and not moves[0].places:
        return f"say “{moves[0]}”"
    if any(move.places[1:] or (move.places and move.cards) for move in moves):
        return f"{verb.verb.replace('-', ' ')} a {'piece' if verb.kinds[0] != 'cards' else 'card'}"
    if verb.takes == "capture":
        return f"say {_quoted(verb)} with a card of yours and what it takes"
    numbers = sorted({move.number or 0 for move in moves})
    span = listed(numbers) if len(numbers) <= _MOST_NAMED else "a number"
    if len(numbers) == numbers[-1] - numbers[0] + 1 > 2:
        span = f"a number from {numbers[0]} to {numbers[-1]}"
    what = {
        "word": listed([*dict.fromkeys(f"“{move.word}”" for move in moves)]),
        "number": span,
        "suit": "a suit",
        "cards": "what you choose from your hand",
        "other cards": "the cards that you name",
        "place": "a place",
        "places": "a place",
    }
    return f"say {_quoted(verb)} with {' and '.join(what[kind] for kind in verb.kinds)}"
