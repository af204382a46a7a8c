"""Hidden things do not leak: changing one changes nothing that a seat is shown.

The rules themselves may make something known, as when a player must pass. So a game is replayed
with one hidden thing changed, and is at fault only where that thing itself comes through.
"""

import json
from collections.abc import Callable
from dataclasses import fields
from operator import methodcaller
from random import Random
from typing import Any

from rules.table import saving
from rules.table.errors import IllegalMove, SavedGameError, SetupError
from rules.table.game import Game
from rules.table.pack import CARD_IN_TEXT, Card, card
from rules.table.referee.invariants import Foul
from rules.table.view import View


def check_events(game: Game, fresh: range) -> None:
    """No event names a card because of where it lies hidden."""
    t = game._table
    for number in fresh:
        # By the time of a later deal, the cards of this event have been gathered up.
        moment = _stopped_with_its_deal(game) if number < t._deal_starts_at and t.deal > 1 else game
        view = moment.view(0)
        hidden = sorted(
            {*view.unseen, *view.hand, *view.discards, *view.peeked}.difference(*view.shown)
        )
        sentence = str(t._events[number])
        for named in map(card, CARD_IN_TEXT.findall(sentence)):
            others = [other for other in hidden if other is not named]
            for other in (*others[:2], *others[-2:]) if named in hidden else ():
                events = _with_swap(moment, named, other).events
                if number < len(events) and str(events[number]) == _swapped(sentence, named, other):
                    message = f"“{sentence}” names {named}, which is hidden: use t.show, or t.tell"
                    raise Foul("leak", message, event=number)


def check_views(game: Game, random: Random) -> None:
    """Where all the events are the same, so is the view, however the unseen cards lie."""
    seat = random.randrange(game.players)
    view = game.view(seat)
    if len(view.unseen) > 1:
        for _ in range(2):
            twin = _with_swap(game, *random.sample(view.unseen, 2))
            if _is_alike(game, twin):
                _compare(game, view, twin.view(seat))
    if seat == game.current_player:
        _compare(game, view, view.sample(random).view(seat))


def check_secrets(game: Game, random: Random) -> None:
    """What a seat has just hidden, by a move or by the dice, shows to nobody else."""
    t = game._table
    if not t._secrets:
        return
    before = game.rewound(len(t._moves) - 1) if t._moves else None
    twins = []
    if before:
        like = [m for m in before.legal_moves() if m.verb == t._moves[-1].verb]
        for move in random.sample(like, min(3, len(like))):
            twins.append(before.copy())
            twins[-1].play(move)
    for at in range(before._table._rolled if before else 0, t._rolled):
        rolls = [*t._rolls[:at], 2 if t._rolls[at] == 1 else 1, *t._rolls[at + 1 :]]
        twins.append(_replayed(game, methodcaller("update", rolls=rolls)))
    for twin in twins:
        theirs = twin._table._secrets
        owners = {key[0] for key in theirs if theirs[key] != t._secrets.get(key)}
        if len(owners) != 1 or theirs.keys() != t._secrets.keys():
            continue
        for number, (ours, other) in enumerate(zip(game.events, twin.events, strict=False)):
            if str(ours) != str(other):
                message = f"“{ours}” tells what a seat is hiding: it might have been “{other}”"
                raise Foul("leak", message, event=number)
        for seat in set(range(game.players)) - owners:
            _compare(game, game.view(seat), twin.view(seat))


def _compare(game: Game, view: View, other: View) -> None:
    for ours, theirs in zip(view.notes, other.notes, strict=False):
        if ours != theirs:
            number = [note for *_, note in game._table._notes].index(ours.event)
            message = f"“{ours.event}” tells seat {view.seat} of hidden cards: call t.peek first"
            raise Foul("leak", message, note=number)
    for name in (field.name for field in fields(View) if field.name != "events"):
        if (seen := getattr(view, name)) != (instead := getattr(other, name)):
            message = f"seat {view.seat}'s {name} depend on what it cannot see: {seen} or {instead}"
            culprit = getattr(game.rules, name) if name in ("facts", "piles", "sides") else None
            raise Foul("leak", message, culprit=culprit)


def _is_alike(game: Game, twin: Game) -> bool:
    ours, theirs = ((g.events, g.current_player, len(g.moves)) for g in (game, twin))
    return ours == theirs


def _stopped_with_its_deal(game: Game) -> Game:
    return _replayed(game, lambda saved: saved.update(deals=game.deal - 1))


def _swapped(text: str, first: Card, second: Card) -> str:
    swap = {str(first): str(second), str(second): str(first)}
    return CARD_IN_TEXT.sub(lambda found: swap.get(found[0], found[0]), text)


def _with_swap(game: Game, first: Card, second: Card) -> Game:
    """The same game with two cards changed over in its present deal."""
    t = game._table
    earlier = t._closed[t.deal - 2][-1] if t.deal > 1 else 0

    def change(saved: dict[str, Any]) -> None:
        deal = saved["dealt"][t.deal - 1]
        deal["stock"] = _swapped(deal["stock"], first, second)
        deal["hands"] = [_swapped(hand, first, second) for hand in deal["hands"]]
        saved["moves"][earlier:] = [_swapped(m, first, second) for m in saved["moves"][earlier:]]

    return _replayed(game, change)


def _replayed(game: Game, change: Callable[[dict[str, Any]], None]) -> Game:
    """The game with a change to its saved form, as far as its moves are still legal."""
    saved = json.loads(saving.to_json(game))
    change(saved)
    try:
        twin = saving.from_json(json.dumps(saved | {"moves": []}), lambda *_: game.kind)
    except SavedGameError as error:
        raise Foul("replay", f"the saved game does not open: {error}") from None
    for move in saved["moves"]:
        try:
            twin.play(move)
        except (IllegalMove, SetupError):
            break
    return twin
