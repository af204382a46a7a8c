"""What table.js may ask. Each function takes a game's name, and says what the page should show.

An answer with `refusal` changed nothing. One with `keep` holds what the browser should store.
"""

import base64
from collections.abc import Callable
from functools import cache, wraps
from typing import Any

from rules.edition import EditionError
from rules.edition.load import BUNDLED_ROOT, edition_at
from rules.games import dumps, game_class, loads
from rules.site.live import OTHER_EDITION, overlays, share_link
from rules.site.live.citations import Teller, with_signs
from rules.site.live.html_parts import joined, tag
from rules.site.live.overlays import PLAYER
from rules.site.live.sitting import Answer, Sitting
from rules.study import hints
from rules.table import (
    Action,
    Game,
    GameKind,
    IllegalMove,
    SavedGameError,
    SetupError,
    author_faults,
    narration,
    you_may_play,
)
from rules.table.moves import cards_of

_sittings: dict[str, Sitting] = {}


@cache
def _kind(name: str) -> GameKind:
    return game_class(name, OTHER_EDITION if OTHER_EDITION.is_dir() else BUNDLED_ROOT)


def _guarded(work: Callable[..., Answer]) -> Callable[..., Answer]:
    """If the game's own code fails, say where, and keep the game as it was before that move."""

    @wraps(work)
    def guarded(name: str, *more: Any, **named: Any) -> Answer:
        try:
            kind = _kind(name)
        except EditionError as error:
            return _fault(f"{error}. A browser has only Python’s standard library.")
        before = _sittings.get(name)
        try:
            return work(name, *more, **named)
        except Exception as error:
            answer = _fault(author_faults.described(error, edition_at(kind.root), kind.rules))
        if before is None or work.__name__ in ("start", "resume", "examine"):
            return answer
        before.drop_half_made_move()
        try:
            return before.shown() | answer
        except Exception:  # the fault is in what draws the table, and has just been told
            return {"keep": before.to_keep()} | answer

    return guarded


def _fault(said: str) -> Answer:
    where = tag("code", said.replace(f"{OTHER_EDITION}/", ""))
    kept = "No move is lost. Please tell the edition’s author."
    return {"refusal": joined([tag("p", "This game’s code has failed."), where, tag("div", kept)])}


@_guarded
def start(name: str, addresses: dict[str, Any], settings: dict[str, Any]) -> Answer:
    try:
        game = _kind(name)(**settings)
    except SetupError as error:
        return {"refusal": Teller((), addresses["grounds"]).refusal(error)}
    return _seated(name, Sitting(game, 0, **addresses))


@_guarded
def examine(name: str, link: str = "", file: str | None = None) -> Answer:
    """The saved game in a link, or in a file given in base 64, if it can be played here."""
    try:
        saved = share_link.from_link(link) if file is None else base64.b64decode(file)
        return {"game": dumps(_opened(name, saved))}
    except SavedGameError as error:
        where = "link" if file is None else "file"
        return {"refusal": tag("p", f"The game in this {where} cannot be opened: {error}.")}


@_guarded
def resume(name: str, addresses: dict[str, Any], game: str, read: int | None = None) -> Answer:
    """Take up a saved game where it was left."""
    try:
        opened = _opened(name, game)
    except SavedGameError as error:
        return {"refusal": tag("p", f"The game that was kept here cannot be opened: {error}.")}
    sitting = Sitting(opened, len(opened.accounts) if read is None else read, **addresses)
    chosen: dict[str, Any] = {"players": opened.players, "deals": opened.deals}
    chosen |= {f"readings.{reading}": option for reading, option in opened.readings.items()}
    chosen |= {f"agreements.{what}": value for what, value in opened.agreements.items()}
    return _seated(name, sitting) | {"settings": chosen}


def _opened(name: str, saved: str | bytes) -> Game:
    game = loads(saved, _kind(name).root)
    if game.name != name:
        raise SavedGameError(f"it is a game of {game.title}")
    if game.kind != _kind(name):
        raise SavedGameError("it was saved with another edition")
    return game


def _seated(name: str, sitting: Sitting) -> Answer:
    answer = sitting.shown() | {"primer": overlays.primer(sitting.game, sitting.teller)}
    _sittings[name] = sitting
    return answer


@_guarded
def play(name: str, move: str) -> Answer:
    sitting = _sittings[name]
    if sitting.turn not in ("player", "over"):
        return {"refusal": tag("p", "It is not your turn.")}
    try:
        sitting.play(move)
    except IllegalMove as error:
        return {"refusal": sitting.teller.refusal(error, you_may_play(sitting.game.legal_moves()))}
    return sitting.shown()


@_guarded
def let_bots_play(name: str, at_once: bool) -> Answer:
    """One move; or, `at_once`, every move up to the player's turn or the end of the deal."""
    sitting = _sittings[name]
    while sitting.turn == "bot":
        sitting.let_a_bot_play()
        if not at_once:
            break
    return sitting.shown()


@_guarded
def go_on(name: str) -> Answer:
    _sittings[name].go_on()
    return _sittings[name].shown()


@_guarded
def undo(name: str) -> Answer:
    _sittings[name].undo()
    return _sittings[name].shown()


@_guarded
def hint(name: str) -> Answer:
    sitting = _sittings[name]
    if sitting.turn != "player":
        return {"refusal": tag("p", "It is not your turn.")}
    move, said, advice = hints.hint(sitting.game, PLAYER)
    cards = (*cards_of(move), *(move.taken if isinstance(move, Action) else ()))
    notice, places = sitting.teller.notice(with_signs(said), advice), getattr(move, "places", ())
    return {"notice": notice, "cards": [*map(str, cards)], "places": [*places]}


@_guarded
def why(name: str) -> Answer:
    """The source for what the player is being asked, then what the choice costs, and why."""
    sitting = _sittings[name]
    if sitting.turn != "player":
        return {"refusal": tag("p", "It is not your turn.")}
    _, *explained = narration.question(sitting.game, PLAYER)
    source = sitting.teller.cited(sitting.game.turn_citation)
    return {"notice": tag("div.rb-why", map(sitting.teller.line, explained), source)}


def link(name: str) -> Answer:
    return {"link": share_link.to_link(_sittings[name].game)}
