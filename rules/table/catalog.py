"""Find the games of an edition, by the list in its edition.toml."""

import os
import re
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from rules.edition import Edition, EditionError, Place, links_of
from rules.edition.faults import suggestion
from rules.edition.load import BUNDLED_ROOT, edition_at, listed_games
from rules.edition.sources import NAME
from rules.table.errors import SetupError
from rules.table.events import listed
from rules.table.game import Game, GameKind
from rules.table.game_rules import GameRules
from rules.table.look import Look
from rules.table.memo import remembered
from rules.table.moves import PASS, Verb
from rules.table.pack import normalize_input
from rules.table.saving import from_json

EditionLike = Edition | str | os.PathLike[str] | None
"""An edition or its folder. None stands for the bundled one."""


def games_of(edition: EditionLike) -> dict[str, GameKind]:
    """An edition's games by name. Raises `EditionError` if one of them cannot be had."""
    if edition is None:
        return _bundled_games()
    root = edition.root if isinstance(edition, Edition) else Path(edition).resolve()
    if root == BUNDLED_ROOT:
        return _bundled_games()
    edition = edition if isinstance(edition, Edition) else edition_at(root)
    links = links_of(edition)
    if edition.games and links.faults:
        raise EditionError(str(links.faults[0]))
    return _found(root, edition.games, links.modules)


def canonical_name(typed: str) -> str:
    """
    >>> canonical_name("Bête Ombrée")
    'bete-ombree'
    """
    return normalize_input(typed.replace("_", " ")).replace(" ", "-")


def game_named(name: str, edition: EditionLike) -> GameKind:
    games, key = games_of(edition), str(name)
    if key not in games:
        key = canonical_name(key)
    if not games:
        raise SetupError(f"There is no game {name!r}: this edition's edition.toml lists no games.")
    if key not in games:
        elsewhere = ". For another edition's game, give edition= in Python, or --edition."
        hint = suggestion(key, games) or (elsewhere if games is _bundled_games() else ".")
        raise SetupError(
            f"There is no game {name!r}. The games are {listed([*games], 'and')}{hint}"
        )
    return games[key]


@remembered
def verbs_of(root: Path, first: type[GameRules]) -> tuple[Verb, ...]:
    """A game's own verbs, and then those of its edition, which it can at least refuse by name."""
    return *first.verbs, *(v for game in games_of(root).values() for v in game.rules.verbs), PASS


def replayed(root: Path, saved: str) -> Game:
    return from_json(saved, lambda name, _: game_named(name, root))


def unstarted(root: Path, name: str) -> Game:
    """For pickle, which fills it in. By then the edition's modules have been imported."""
    game = object.__new__(Game)
    game.kind = game_named(name, root)
    return game


@cache
def _bundled_games() -> dict[str, GameKind]:
    games = listed_games(BUNDLED_ROOT)
    homes = [game.partition(":")[0] for game in games]
    return _found(BUNDLED_ROOT, games, {home: import_module(home) for home in homes})


def _found(
    root: Path, listing: tuple[str, ...], modules: dict[str, ModuleType]
) -> dict[str, GameKind]:
    games: dict[str, GameKind] = {}
    for entry in listing:
        home, _, name = entry.partition(":")
        rules = getattr(modules.get(home), name, None)
        if not (isinstance(rules, type) and issubclass(rules, GameRules)):
            fault = f"{home} has no class {name} that is a rules.GameRules"
        elif not (fault := _badly_declared(rules)):
            if games.setdefault(rules.name, GameKind(rules, root)).rules is rules:
                continue
            fault = f"two games are called {rules.name!r}"
        raise EditionError(f"{Place(root / 'corpus' / 'edition.toml')}: games: {fault}")
    return games


def _badly_declared(rules: type[GameRules]) -> str:
    who = rules.__name__
    if not re.fullmatch(NAME, str(getattr(rules, "name", ""))):
        return f"{who} needs a name of small letters, digits and hyphens, as in name = 'all-fours'"
    players = getattr(rules, "players", None)
    if not (callable(players) or (isinstance(players, range | tuple | list) and players)):
        return f"{who} needs its numbers of players, as in players = range(2, 5), or (2,)"
    if rules.pack and not rules.deal:
        return f"{who} has a pack, so it needs the rule function that deals it, as in deal = deal"
    if isinstance(rules.verbs, Verb) or not all(isinstance(v, Verb) for v in rules.verbs):
        return f"{who}.verbs must be a list of verbs, as in verbs = [Verb('knock')]"
    if not (isinstance(rules.look, type) and issubclass(rules.look, Look)):
        return f"{who}.look must be a subclass of rules.Look, as in look = {who}Look"
    if isinstance(rules.pools, str):
        return f"{who}.pools must be a list of names, as in pools = [{rules.pools!r}]"
    return ""
