"""The game at a page's table. The player has seat 0, and bots have the others.

Each function is called by table.js, and returns what the page should now show.
"""

from dataclasses import dataclass, field
from typing import Any

from rules.games import dumps, new_game
from rules.site.live import citing, controls, sharing
from rules.site.live.drawing import Scene, seat_names
from rules.site.live.markup import Html, joined, tag
from rules.study.bots import make_bot
from rules.table import Card, Game, IllegalMove, Move, SavedGameError, SetupError
from rules.table.events import listed
from rules.table.moves import cards_of

PLAYER = 0

Answer = dict[str, Any]


@dataclass
class Sitting:
    """`pictures` and `grounds` are the addresses of the cards and of each ground."""

    game: Game
    pictures: str
    grounds: dict[str, str]
    told: int = 0
    trick: list[Card] = field(default_factory=list)
    """The trick in play, or the last one, which the engine has already cleared away."""
    played_by: dict[Card, int] = field(default_factory=dict)

    def play(self, move: Move | str) -> None:
        game, seat, deal = self.game, self.game.current_player, self.game.deal
        trick = game.view(PLAYER).piles.get("trick")
        game.play(move)
        played = game.moves[-1]
        if game.deal != deal:
            self.trick, self.played_by = [], {}
        elif trick is not None and isinstance(played, Card) and seat is not None:
            self.trick, self.played_by[played] = [*trick, played], seat

    def shown(self) -> Answer:
        game, names = self.game, seat_names(self.game.players)
        events, self.told = game.events[self.told :], len(game.events)
        return {
            "scene": self._scene(),
            "events": joined(citing.entry(event, names, self.grounds) for event in events),
            "turn": "over"
            if game.is_over
            else "player"
            if game.current_player == PLAYER
            else "bot",
        }

    def _scene(self) -> Html:
        game, view = self.game, self.game.view(PLAYER)
        scene = Scene(view, self.pictures, game.current_player)
        scene.played_by, scene.last_trick = self.played_by, self.trick
        if game.current_player is None:
            return scene.draw(controls.turn(self._result()))
        if game.current_player != PLAYER:
            name = seat_names(game.players)[game.current_player]
            return scene.draw(controls.turn(f"{name} is to play."))
        scene.pickable = [*view.hand, *view.piles.get("table", ())]
        scene.picks_several = controls.picks_several(view)
        # Only cards that are played at a touch are dimmed when they may not be.
        if not scene.picks_several and (
            legal := {c for m in view.legal_moves for c in cards_of(m)}
        ):
            scene.dimmed = set(view.hand) - legal
        why = citing.link(game.turn_citation, "The rule", self.grounds)
        return scene.draw(controls.controls(view, why))

    def _result(self) -> str:
        balances, names = self.game.balances, seat_names(self.game.players)
        ahead = [name for name, won in zip(names, balances, strict=True) if won == max(balances)]
        if len(ahead) == len(names):
            return "The game is over, and all are level."
        verb = "has" if len(ahead) == 1 else "have"
        return f"The game is over. {listed(ahead, 'and')} {verb} done best."


_sittings: dict[str, Sitting] = {}


def start(name: str, addresses: dict[str, Any], settings: dict[str, Any]) -> Answer:
    try:
        game = new_game(name, **settings)
    except SetupError as error:
        return {"refusal": citing.refusal(error, addresses["grounds"])}
    _sittings[name] = Sitting(game, **addresses)
    return _sittings[name].shown()


def resume(name: str, addresses: dict[str, Any], link: str) -> Answer:
    """Take up a shared game where it was left."""
    try:
        game = sharing.from_link(link)
        if game.name != name:
            raise SavedGameError(f"it is a game of {game.title}")
    except SavedGameError as error:
        return {"refusal": tag("p", f"The game in this link cannot be opened: {error}.")}
    sitting = _sittings[name] = Sitting(game.rewound(0), **addresses)
    for move in game.moves:
        sitting.play(move)
    chosen = {"players": game.players, "deals": game.deals, **game.readings, **game.agreements}
    return sitting.shown() | {"settings": chosen}


def play(name: str, move: str) -> Answer:
    sitting = _sittings[name]
    if sitting.game.current_player not in (PLAYER, None):
        return {"refusal": tag("p", "It is not your turn.")}
    try:
        sitting.play(move)
    except IllegalMove as error:
        return {"refusal": citing.refusal(error, sitting.grounds)}
    return sitting.shown()


def let_bots_play(name: str, at_once: bool) -> Answer:
    """One move; or, `at_once`, every move up to the player's turn."""
    sitting = _sittings[name]
    game = sitting.game
    while (seat := game.current_player) is not None and seat != PLAYER:
        # Seeded by the position, so that a shared game goes on alike for everyone.
        bot = make_bot("sensible", f"{game.seed} {len(game.moves)}")
        sitting.play(bot.choose(game.view(seat)))
        if not at_once:
            break
    return sitting.shown()


def saved(name: str) -> Answer:
    game = _sittings[name].game
    return {"file": dumps(game), "link": sharing.to_link(game)}
