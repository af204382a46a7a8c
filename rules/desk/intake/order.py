"""What the editor wants done with some files."""

from dataclasses import dataclass
from typing import Any

from ocr_fix.languages import check_code, known
from rules.desk.asked import Asked
from rules.desk.errors import Refused
from rules.desk.intake.manifest import Listed, title_of
from rules.desk.workspace import Workspace
from rules.editing.backups import free_name
from rules.editing.importing.names import check_name, name_from
from rules.edition.facsimile.store import has_facsimile


@dataclass(frozen=True)
class Order:
    purpose: str
    """``source``, ``printing`` or ``images``."""
    name: str
    """Of the new source or printing, or of the source that takes the images."""
    base: str = ""
    """The source that a printing is of."""
    language: str = ""


def choices(desk: Workspace, files: list[Listed]) -> dict[str, Any]:
    """What the editor may ask for, and the name to offer."""
    name = name_from(title_of(files) or desk.root.name)
    return {
        "name": free_name(desk.corpus / name).name,
        "languages": [{"code": language.code, "name": language.name} for language in known()],
        "sources": {
            purpose: [{"id": name, "title": desk.sources[name].title} for name in names]
            for purpose, names in _sources_for(desk).items()
        },
    }


def order_of(desk: Workspace, asked: Asked) -> Order:
    """Whatever can be refused is refused here, before any file is sent."""
    purpose, source = asked["purpose"], asked.get("source", str, "")
    if desk.unreadable:
        raise Refused(f"Mend this first: {desk.unreadable[0]}")
    if purpose != "source" and source not in _sources_for(desk).get(purpose, ()):
        raise Refused(f"There is no source {source!r} that can take those files.")
    if purpose == "images":
        return Order(purpose, source)
    check_name(name := asked["name"].strip())
    if (desk.corpus / name).exists():
        raise Refused(f"The edition already has something named {name}. Choose another name.")
    try:
        language = asked.get("language", str, "") and check_code(asked["language"])
    except ValueError as error:
        raise Refused(f"{error}.") from None
    return Order(purpose, name, source if purpose == "printing" else "", language)


def _sources_for(desk: Workspace) -> dict[str, list[str]]:
    printings = {printing.id for printing in desk.as_read.printings.values()}
    return {
        "printing": [name for name in desk.sources if name not in printings],
        "images": [name for name, one in desk.sources.items() if not has_facsimile(one.folder)],
    }
