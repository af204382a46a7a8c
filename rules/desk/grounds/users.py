"""Keep a name that code, or another table, still uses."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from rules.desk.errors import Question, Refused
from rules.desk.grounds.records import Record, Records
from rules.desk.inspection import Inspector
from rules.desk.workspace import Workspace
from rules.edition.load import PACKAGE


def _toolkit_files(desk: Workspace, code: Inspector) -> list[Path]:
    """The toolkit's own games, if the edition takes its functions from them."""
    is_used = any(name.startswith("rules.games") for name in desk.as_read.modules)
    return sorted({*(PACKAGE / "games").rglob("*.py")} - {*code.files()}) if is_used else []


def _quoting(desk: Workspace, paths: list[Path], name: object) -> Iterator[tuple[str, str]]:
    """The place and the text of each line that has a name in quotes."""
    for path in paths:
        for number, line in enumerate(path.read_text("utf-8", "replace").split("\n"), 1):
            if f'"{name}"' in line or f"'{name}'" in line:
                yield f"{desk.name(path)}:{number}", line


def require_renamable(records: Records, code: Inspector, ground: Record) -> None:
    desk = records.desk
    if ground.id in records.of_engine:
        raise Refused(f"The engine cites {ground.id}, so its name must stay.")
    for place, _ in _quoting(desk, _toolkit_files(desk, code), ground.id):
        raise Refused(f"{place} cites {ground.id} and is outside the edition, so the id must stay.")


def require_unused(records: Records, code: Inspector, ground: Record) -> None:
    """For a witness or a conjecture that is to go."""
    desk, name = records.desk, ground.id
    if name in records.of_engine:
        return  # the engine's own wording takes its place
    named = re.compile(rf"""["']{re.escape(name)}["']|\]\(#{re.escape(name)}\)""")
    users = [
        one.title
        for one in records.all
        if one is not ground and any(named.search(block.text) for block in one.blocks)
    ]
    users += [
        f"the {block.name} {block.id or block.values.get('term', '')}"
        for path, file in desk.toml_files()
        if path not in records.paths.values()
        for block in file.holding(name)
        if block.name in ("clause", "term") and named.search(block.text)
    ]
    paths = [*code.files(), *_toolkit_files(desk, code)]
    if users := users or [place for place, _ in _quoting(desk, paths, name)]:
        raise Refused(f"{name} must stay, since it is used by {', '.join(users[:3])}.")


def require_free_of_code(
    desk: Workspace, code: Inspector, reading: str, names: Iterable[str], *, confirmed: bool
) -> None:
    """For a reading's own name, or some of its options'. Code may quote a word for other ends."""
    paths = [*code.files(), *_toolkit_files(desk, code)]
    if not any(_quoting(desk, paths, reading)):
        return
    found = [(name, *place) for name in names for place in _quoting(desk, paths, name)]
    for name, place, line in found:
        if "reading" in line.lower() and reading in line:
            raise Refused(f"{place} asks for « {name} », so it must stay. Change the code first.")
    if found and not confirmed:
        name, place, _ = found[0]
        raise Question(f"{place} has the word « {name} ». If it means this, it will fail. Go on?")
