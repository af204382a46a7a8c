"""Find the games of an edition, by the list in its edition.toml."""

import os
import re
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from rules.edition import Edition, EditionError, faults, links_of
from rules.edition.load import BUNDLED_ROOT, edition_at, listed_games
from rules.edition.sources import NAME
from rules.table.errors import SetupError
from rules.table.game_rules import GameRules
from rules.table.look import Look
from rules.table.memo import remembered
from rules.table.moves import PASS, Mistake, Verb
from rules.table.pieces.cards import normalize_input
from rules.table.places import STOCK, Place
from rules.table.settings import MISTAKES
from rules.table.wording import listed

Classes = dict[str, type[GameRules]]
EditionLike = Edition | str | os.PathLike[str] | None
"""An edition or its folder. None stands for the bundled one."""


def classes_of(edition: EditionLike) -> tuple[Path, Classes]:
    """An edition's folder, and its games by name. Raises `EditionError` if one cannot be had."""
    if edition is None:
        return BUNDLED_ROOT, _bundled_games()
    root = edition.root if isinstance(edition, Edition) else Path(edition).resolve()
    if root == BUNDLED_ROOT:
        return BUNDLED_ROOT, _bundled_games()
    edition = edition if isinstance(edition, Edition) else edition_at(root)
    links = links_of(edition)
    if edition.games and links.faults:
        raise EditionError(str(links.faults[0]))
    return root, _found(root, edition.games, links.modules)


def canonical_name(typed: str) -> str:
    """
    >>> canonical_name("Bête Ombrée")
    'bete-ombree'
    """
    return normalize_input(typed.replace("_", " ")).replace(" ", "-")


def name_among(name: str, games: Classes, root: Path) -> str:
    """The game that was meant. Raises `SetupError` if there is none."""
    key = str(name)
    if key not in games:
        key = canonical_name(key)
    if not games:
        raise SetupError(f"There is no game {name!r}: this edition's edition.toml lists no games.")
    if key not in games:
        elsewhere = ". For another edition's game, give edition= in Python, or --edition."
        hint = faults.suggestion(key, games) or (elsewhere if root == BUNDLED_ROOT else ".")
        raise SetupError(
            f"There is no game {name!r}. The games are {listed([*games], 'and')}{hint}"
        )
    return key


@remembered
def verbs_of(root: Path, first: type[GameRules]) -> tuple[Verb, ...]:
    """A game's own verbs, and then those of its edition, which it can at least refuse by name."""
    _, games = classes_of(root)
    return *first.verbs, *(verb for rules in games.values() for verb in rules.verbs), PASS


@cache
def _bundled_games() -> Classes:
    games = listed_games(BUNDLED_ROOT)
    homes = [game.partition(":")[0] for game in games]
    return _found(BUNDLED_ROOT, games, {home: import_module(home) for home in homes})


def _found(root: Path, listing: tuple[str, ...], modules: dict[str, ModuleType]) -> Classes:
    games: Classes = {}
    for entry in listing:
        home, _, name = entry.partition(":")
        rules = getattr(modules.get(home), name, None)
        if not (isinstance(rules, type) and issubclass(rules, GameRules)):
            fault = f"{home} has no class {name} that is a rules.GameRules"
        elif not (fault := _badly_declared(rules)):
            if games.setdefault(rules.name, rules) is rules:
                continue
            fault = f"two games are called {rules.name!r}"
        raise EditionError(f"{faults.Place(root / 'corpus' / 'edition.toml')}: games: {fault}")
    return games


def _badly_declared(rules: type[GameRules]) -> str:
    who = rules.__name__
    if not re.fullmatch(NAME, str(getattr(rules, "name", ""))):
        return f"{who} needs a name of small letters, digits and hyphens, as in name = 'all-fours'"
    players = getattr(rules, "players", None)
    if not (callable(players) or (isinstance(players, range | tuple | list) and players)):
        return f"{who} needs its numbers of players, as in players = range(2, 5), or (2,)"
    for name in "places", "lasting":
        places = getattr(rules, name)
        if not isinstance(places, list | tuple) or not all(isinstance(p, Place) for p in places):
            return f"{who}.{name} must be a list of places, as in {name} = [Place('crib')]"
    if strange := set(rules.lasting) - {STOCK, *rules.places}:
        return f"{who}.lasting has {min(strange)}, which is neither STOCK nor one of its places"
    if STOCK in rules.lasting and rules.deal:
        return f"{who} has a lasting stock, so it can have no deal: call t.draw in start"
    if isinstance(rules.verbs, Verb) or not all(isinstance(v, Verb) for v in rules.verbs):
        return f"{who}.verbs must be a list of verbs, as in verbs = [Verb('knock')]"
    if any(isinstance(verb, Mistake) for verb in rules.verbs):
        sizes = players() if callable(players) else players
        if MISTAKES not in rules().agreements_for(sizes[0]):
            return f"{who} has a Mistake among its verbs, so it needs MISTAKES among its agreements"
    if not (isinstance(rules.look, type) and issubclass(rules.look, Look)):
        return f"{who}.look must be a subclass of rules.Look, as in look = {who}Look"
    if isinstance(rules.pools, str):
        return f"{who}.pools must be a list of names, as in pools = [{rules.pools!r}]"
    return ""
