"""Say where a game's own code failed, in a line, for its author."""

import inspect
import re
import traceback
from pathlib import Path
from typing import Any

from rules.edition import Edition, Place
from rules.edition.load import BUNDLED_ROOT, PACKAGE, find_root
from rules.edition.rule_modules import place_of
from rules.table.errors import RulesError

_FRAME = re.compile(r'^ +File "([^<].*)", line (\d+)', re.MULTILINE)


def described(error: BaseException, edition: Edition, rules: type) -> str:
    """The file, the line and the cause. A fault that the engine noticed is put at `rules`."""
    place = place_of(error, edition)
    if place.path.suffix != ".py":
        place = definition_of(rules)
    return f"{place}: {cause_of(error)}"


def in_any_edition(error: BaseException) -> str:
    """The same, if an error came out of an edition other than ours; otherwise nothing.

    It reads the traceback as text, since that is all that comes back from another process.
    """
    for file, line in reversed(_FRAME.findall("".join(traceback.format_exception(error)))):
        path = Path(file)
        is_installed = path.is_relative_to(PACKAGE) or "site-packages" in path.parts
        if not is_installed and find_root(path) not in (None, BUNDLED_ROOT):
            return f"{Place(path, int(line))}: {cause_of(error)}"
    return str(error) if isinstance(error, RulesError) else ""


def cause_of(error: BaseException) -> str:
    kind = "" if isinstance(error, RulesError) else type(error).__name__
    cause = ": ".join(filter(None, [kind, str(error)]))
    return "".join([cause, *(f" ({note})" for note in getattr(error, "__notes__", ()))])


def definition_of(thing: Any) -> Place:
    """Where a class or a function is written."""
    thing = inspect.unwrap(thing)
    return Place(Path(inspect.getfile(thing)), inspect.getsourcelines(thing)[1])
