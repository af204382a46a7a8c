"""Hidden things do not leak: changing one changes nothing that a seat is shown.

The rules themselves may make something known, as when a player must pass. So a game is replayed
with one hidden thing changed, and is at fault only where that thing itself comes through.
"""

import json
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import fields
from functools import partial
from operator import methodcaller
from random import Random
from statistics import mode
from typing import Any

from rules.table import saving
from rules.table.errors import IllegalMove, SavedGameError, SetupError
from rules.table.game import Game
from rules.table.memo import remembered
from rules.table.pieces.cards import card
from rules.table.pieces.piece import Card, Hand
from rules.table.referee.invariants import Foul
from rules.table.view import View


def check_events(game: Game, fresh: range) -> None:
    """No event names a card because of where it lies hidden."""
    record = game.table.record
    for number in fresh if game.pack else ():
        # By the time of a later deal, the cards of this event have been gathered up.
        is_past = number < record.deal_starts_at and game.deal > 1
        moment = _stopped_with_its_deal(game) if is_past else game
        if moment.table.record.deal_starts_at <= number < moment.table.record.shuffled_at:
            continue
        views = [moment.view(seat) for seat in range(game.players)]
        hidden = sorted({piece for view in views for piece in _wholly_unseen(view)})
        sentence = str(record.events[number])
        for named in map(card, _any_of(tuple(game.pack)).findall(sentence)):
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
    if len(unseen := _wholly_unseen(view)) > 1:
        for _ in range(2):
            twin = _with_swap(game, *random.sample(unseen, 2))
            if _is_alike(game, twin):
                _compare(game, view, twin.view(seat))
    if seat == game.current_player:
        _compare(game, view, view.sample(random).view(seat))


def check_secrets(game: Game, random: Random) -> None:
    """What a seat has just hidden, by a move or by the dice, shows to nobody else."""
    secrets, chance, moves = game.table.position.secrets, game.table.chance, game.moves
    if not secrets:
        return
    before = game.rewound(len(moves) - 1) if moves else None
    twins = []
    if before:
        like = [m for m in before.legal_moves() if m.verb == moves[-1].verb]
        for move in random.sample(like, min(3, len(like))):
            twins.append(before.copy())
            twins[-1].play(move)
    for at in range(before.table.chance.rolled if before else 0, chance.rolled):
        rolls = [*chance.rolls[:at], 2 if chance.rolls[at] == 1 else 1, *chance.rolls[at + 1 :]]
        twins.append(_replayed(game, methodcaller("update", rolls=rolls)))
    for twin in twins:
        theirs = twin.table.position.secrets
        owners = {key[0] for key in theirs if theirs[key] != secrets.get(key)}
        if len(owners) != 1 or theirs.keys() != secrets.keys():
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
            number = [note for *_, note in game.table.record.notes].index(ours.event)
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


def _wholly_unseen(view: View) -> list[Card]:
    """The faces of which a seat knows no copy. Only such faces can be changed over unnoticed."""
    copies = Counter(view.pack)
    # A lone joker cannot change over with a face that has two copies.
    usual = mode(copies.values()) if copies else 0
    return sorted(face for face, n in Counter(view.unseen).items() if n == copies[face] == usual)


@remembered
def _any_of(pieces: Hand) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-])(?:{'|'.join(map(str, set(pieces)))})(?![\w-])")


def _swapped(text: str, first: Card, second: Card) -> str:
    swap = {str(first): str(second), str(second): str(first)}
    return _any_of((first, second)).sub(lambda found: swap[found[0]], text)


def _with_swap(game: Game, first: Card, second: Card) -> Game:
    """The same game with two faces changed over in this deal; or in all, if pieces last."""
    since = 0 if game.rules.lasting else game.deal - 1
    earlier = game.table.record.closed[since - 1][-1] if since else 0
    swapped = partial(_swapped, first=first, second=second)

    def change(saved: dict[str, Any]) -> None:
        for deal in saved["dealt"][since : game.deal]:
            deal.update(stock=swapped(deal["stock"]), hands=[*map(swapped, deal["hands"])])
        if not since and "places" in saved:
            saved["places"] = {name: swapped(lying) for name, lying in saved["places"].items()}
        saved["moves"][earlier:] = map(swapped, saved["moves"][earlier:])

    return _replayed(game, change)


def _replayed(game: Game, change: Callable[[dict[str, Any]], None]) -> Game:
    """The game with a change to its saved form, as far as its moves are still legal."""
    saved = json.loads(saving.to_json(game.table))
    change(saved)
    try:
        twin = game.kind.replay(saved | {"moves": []})
    except SavedGameError as error:
        raise Foul("replay", f"the saved game does not open: {error}") from None
    for move in saved["moves"]:
        try:
            twin.play(move)
        except (IllegalMove, SetupError):
            break
    return twin
