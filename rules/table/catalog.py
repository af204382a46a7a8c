"""The games of an edition, ready to start."""

from rules.table.game import GameKind
from rules.table.listing import EditionLike as EditionLike
from rules.table.listing import canonical_name as canonical_name
from rules.table.listing import classes_of, name_among
from rules.table.memo import remembered

_kind = remembered(GameKind)


def games_of(edition: EditionLike) -> dict[str, GameKind]:
    """An edition's games by name. Raises `EditionError` if one of them cannot be had."""
    root, classes = classes_of(edition)
    return {name: _kind(rules, root) for name, rules in classes.items()}


def game_named(name: str, edition: EditionLike) -> GameKind:
    root, classes = classes_of(edition)
    return _kind(classes[name_among(name, classes, root)], root)
