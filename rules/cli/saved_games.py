"""Save games from the terminal, under the rule for all that is written."""

import os
import shlex
from pathlib import Path

from ocr_fix.file_kinds import Kind
from ocr_fix.saving import Saver
from rules.cli.streams import tell
from rules.games import dumps
from rules.table import Game
from rules.table.saving import KIND

SAVED_GAME = Kind("a saved game", rf'\{{.*"kind"\s*:\s*"{KIND}"')
_QUOTES = ('""', "''", "“”", "‘’", "«»")


def save(game: Game, file: Path, saver: Saver) -> None:
    """Write the game. If another was there, say how to go on with it."""
    backup = saver.write(file, dumps(game))
    if backup and not SAVED_GAME.mismatch(backup):
        tell(f"to go on with that game: rulebook play --resume {shlex.quote(str(backup))}")


def typed_path(typed: str) -> Path:
    """A file's name as it is typed at a prompt, where no shell has read it.

    >>> typed_path('"my game.json"').name, typed_path("~game.json").name
    ('my game.json', '~game.json')
    """
    name = typed[1:-1].strip() if typed[1:] and typed[0] + typed[-1] in _QUOTES else typed
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path's raises for an unknown user)
