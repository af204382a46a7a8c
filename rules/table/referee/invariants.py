"""What must hold at every moment of any game."""

from collections import Counter
from typing import Any

from rules.edition import UnknownCitation
from rules.table import narration
from rules.table.events import Account, Event
from rules.table.game import Game
from rules.table.moves import PASS, Action, cards_of
from rules.table.notation import read_move
from rules.table.pieces.piece import Card, without, written
from rules.table.state.ledger import BANK


class Foul(Exception):
    """A check has failed. It is blamed on `culprit`, an `event` or a `note`, or the last move."""

    def __init__(
        self,
        kind: str,
        message: str,
        *,
        culprit: Any = None,
        event: int | None = None,
        note: int | None = None,
    ) -> None:
        super().__init__(message)
        self.kind, self.culprit = kind, culprit
        self.entry: tuple[str, int] | None = None
        """Which of the table's records has the event or the note, and its place there."""
        if event is not None or note is not None:
            self.entry = ("notes", note or 0) if event is None else ("events", event)


def check_moment(game: Game) -> None:
    """Every piece is in one place, and no pool has paid more than it held."""
    t = game.table
    placed = [piece for lying in t.position.lying.values() for piece in lying]
    dealt = [piece for some in t.position.in_play for piece in some]
    if extra := without(dealt, (*t.pack, *t.setup.men)):
        message = f"the deal gives out {written(extra)} more often than the pack has it"
        advice = "for two packs, give Pack(..., copies=2)"
        raise Foul("cards-not-conserved", f"{message}: {advice}", culprit=game.rules.deal)
    if (lost := without(dealt, placed)) or len(placed) > len(dealt):
        doubled = written(without(placed, dealt))
        what = f"{written(sorted(lost))} lost" if lost else f"{doubled} in two places"
        advice = "move them only with the table's methods, such as t.move and t.draw"
        raise Foul("cards-not-conserved", f"pieces are not conserved ({what}): {advice}")
    for pool, held in t.pools.items():
        if held < 0 and pool != BANK:
            raise Foul("counters-not-conserved", f"the {pool} has paid {-held} more than it held")


def check_views(game: Game) -> None:
    """The moves can be typed, and a view has the shape that displays and adapters rely on."""
    seat, rules = game.current_player, game.rules
    if seat is not None and seat not in range(game.players):
        raise Foul("bad-move", f"{seat!r} is asked to move, and is not a seat")
    view, moves = game.view(seat or 0), game.legal_moves()
    if len(set(moves)) < len(moves):
        raise Foul("bad-move", "a move is offered twice")
    verbs = {verb.verb: verb for verb in (PASS, *rules.verbs)}
    names = game.table.setup.layout.names_for(seat or 0)
    for move in (*moves[:3], *moves[-3:], *{move.verb: move for move in moves}.values()):
        if not isinstance(move, Card | Action):
            raise Foul("bad-move", f"{move!r} is offered, and is neither a card nor a Verb's move")
        if move.verb and move.verb not in verbs:
            raise Foul("bad-move", f"{move.verb!r} is not among the game's verbs", culprit=rules)
        if isinstance(move, Action) and move.number not in (None, *verbs[move.verb].numbers):
            raise Foul("bad-move", f"{move} is outside the numbers of its Verb", culprit=rules)
        if strange := set(getattr(move, "places", ())).difference(names.values()):
            raise Foul("bad-move", f"{move} names {min(strange)!r}, which is not a place")
        if read_move(str(move), verbs.values(), names) != move:
            raise Foul("bad-move", f"{move} does not fit what its Verb takes", culprit=rules)
        if without(cards_of(move), view.hand):
            raise Foul("bad-move", f"seat {seat} is offered {move}, and does not hold it")
    for name, fact in view.facts.items():
        by_seat = isinstance(fact, tuple) and len(fact) == game.players
        if not all(isinstance(v, int | str | Card | None) for v in (fact if by_seat else [fact])):
            kinds = "a number, a word, a card or None; or a tuple of those, one for each seat"
            raise Foul("bad-view", f"the fact {name!r} must be {kinds}", culprit=rules.facts)
    for name, pile in view.piles.items():
        if not isinstance(pile, tuple):
            raise Foul("bad-view", f"the pile {name!r} must be a tuple", culprit=rules.piles)
        if hidden := set(pile).difference(view.seen, *view.shown):
            message = (
                f"the pile {name!r} shows {written(sorted(hidden))}, which does not lie face up"
            )
            raise Foul("leak", message, culprit=rules.piles)


def check_look(game: Game) -> None:
    """All that the game's look is asked at a table, with every line cited."""
    seat, look = game.current_player or 0, game.rules.look()
    view = game.view(seat)
    said = [narration.aim(game, seat), *narration.left_on_table(game, game.pools)]
    said += [] if game.is_over else narration.question(game, seat)
    said += narration.outline(game, seat) if not game.moves else []
    words = [one.text for one in said if one] + look.table_facts(view) + look.seat_facts(view, 0)
    if not all(isinstance(text, str) for text in [*words, *look.tokens(view, 0)]):
        raise Foul("bad-look", f"a look must give words, not {words!r}", culprit=type(look))
    if sorted(look.hand(view)) != list(view.hand):
        raise Foul("bad-look", "the look must lay out the whole hand", culprit=look.hand)


class Record:
    """Every event is a sentence with a ground, and the transfers add up to the balances."""

    def __init__(self, game: Game) -> None:
        self._sentences: list[str] = []
        self._net: Counter[Account] = Counter(game.table.setup.accounts)
        self._cited: set[str] = set()
        self._names: tuple[list[str], list[str]] | None = None
        self.fresh = range(0)
        """The events that the last check was the first to see."""

    def check(self, game: Game) -> None:
        events = game.table.record.events
        self.fresh = range(len(self._sentences), len(events))
        for number in self.fresh:
            self._sentences.append(self._read(events[number], number))
        for _, _, note in game.table.record.notes[-game.players :]:
            self._read(note, None)
        standing: dict[Any, int] = {**dict(enumerate(game.balances)), **game.pools}
        if any(self._net[account] != held for account, held in standing.items()):
            raise Foul("counters-not-conserved", "counters have moved without a payment")
        view = game.view(0)
        names = list(view.piles), list(view.facts)
        if (first := self._names or names) != names:
            culprit = game.rules.piles if first[0] != names[0] else game.rules.facts
            message = f"the names of piles and facts were {first}, and may not change to {names}"
            raise Foul("bad-view", message, culprit=culprit)
        self._names = names

    def check_unchanged(self, game: Game) -> None:
        for number, (event, told) in enumerate(zip(game.events, self._sentences, strict=True)):
            if any(isinstance(value, list | dict | set) for value in event) and str(event) != told:
                message = f"“{told}” has since become “{event}”: give a tuple, and not a list"
                raise Foul("bad-event", message, event=number)

    def _read(self, event: Event, number: int | None) -> str:
        try:
            sentence = str(event)
            if event.ground not in self._cited:
                self._cited.add(event.citation.id)
        except UnknownCitation as error:
            raise Foul("uncited", f"an event cites no ground: {error}", event=number) from None
        except (LookupError, ValueError, TypeError, AttributeError) as error:
            message = f"{event[1]!r} does not fit its values, {event[2:]}: {error!r}"
            raise Foul("bad-event", message, event=number) from None
        for payer, payee, amount in event.transfers:
            if type(amount) is not int or amount < 0:
                message = f"a payment must be a whole number, and not below 0: “{sentence}”"
                raise Foul("counters-not-conserved", message, event=number)
            self._net[payer] -= amount
            self._net[payee] += amount
        return sentence
