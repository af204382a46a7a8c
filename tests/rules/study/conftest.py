import shutil
import sys
from pathlib import Path

import pytest

from rules.cli.app import run

collect_ignore = ["odd_games.py"]  # it belongs to the edition made below

HERE = Path(__file__).parent


@pytest.fixture
def rulebook(capsys):
    def call(line, *more):
        with pytest.raises(SystemExit) as exit_:
            run([*line.split(), *map(str, more)])
        return exit_.value.code, *capsys.readouterr()

    return call


@pytest.fixture(scope="module")
def editions(tmp_path_factory):
    """The folder of each game's edition. That of Cups also has the odd games."""
    folder, path = tmp_path_factory.mktemp("study") / "editions", list(sys.path)
    shutil.copytree(HERE.parents[2] / "docs" / "examples", folder)
    shutil.copy(HERE / "odd_games.py", folder / "cups" / "cups_rules")
    odd, listing = ["Babel", "Toss", "Sudden", "Fists"], folder / "cups/corpus/edition.toml"
    odd += ["Scripted", "Endless"]
    more = "".join(f'"cups_rules.odd_games:{name}", ' for name in odd)
    listing.write_text(listing.read_text().replace("games = [", f"games = [{more}"))
    yield {root.name: root for root in folder.iterdir()} | {n.lower(): folder / "cups" for n in odd}
    sys.path[:] = path
