"""What a new source may be called."""

import re
from pathlib import Path

from rules.editing.drafting.ids import slug
from rules.edition.faults import EditionError
from rules.edition.sources import NAME


def check_name(name: str) -> None:
    if not re.fullmatch(NAME, name) or name == "sections":
        raise EditionError(
            f"{name!r} cannot be a name: use small letters, digits and hyphens, "
            "and not the word 'sections'"
        )


def name_for(path: Path) -> str:
    is_folder = path.is_dir()
    return name_from(path.resolve().name if is_folder else Path(path.name.removesuffix(".gz")).stem)


def name_from(words: str) -> str:
    name = slug(words)
    return "source" if name in ("", "sections") else name
