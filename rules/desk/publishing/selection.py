"""Which sections go out: `publish` in edition.toml. Without the key all do; with [] none does."""

from rules.desk.asked import Asked
from rules.desk.errors import Question
from rules.desk.inspection import Inspector
from rules.desk.publishing.outline import outline_of, section_called
from rules.desk.workspace import Change, Workspace
from rules.editing.toml_file import Block, TomlFile


def listed(desk: Workspace, key: str = "publish") -> list[str] | None:
    """A list of sections in edition.toml, if it has the key. One that is no list names none."""
    names = desk.settings.values.get(key)
    if names is None:
        return None
    return [str(name) for name in names] if isinstance(names, list) else []


def is_published(desk: Workspace, section: str) -> bool:
    names = listed(desk)
    return names is None or section in names


def set_list(desk: Workspace, change: Change, names: list[str] | None, key: str) -> Change:
    path = desk.corpus / "edition.toml"
    file = change.files.get(path) or desk.file(path)
    assert isinstance(file, TomlFile)
    top = file.top.with_values({key: names})
    lost = "".join(f"{x}\n" for x in file.top.comments if x[1:].strip() not in top.text)
    change.files[path] = file.replaced(file.top, Block("", top.text + lost))
    return change


def publish_section(desk: Workspace, _code: Inspector, asked: Asked) -> Change:
    """Only the one section changes, whatever another tab has chosen meanwhile."""
    section, names = asked["section"], listed(desk)
    goes = asked.get("published", bool)
    change = Change(f"{'published' if goes else 'withheld'} {section}")
    if goes == is_published(desk, section):
        return change
    names = list(outline_of(desk)) if names is None else names
    if goes:
        return set_list(desk, change, [*names, section_called(desk, section).name], "publish")
    return set_list(desk, change, [name for name in names if name != section], "publish")


def publish_all(desk: Workspace, _code: Inspector, asked: Asked) -> Change:
    if listed(desk) is not None and not asked.flag("confirmed"):
        withheld = sum(not is_published(desk, name) for name in outline_of(desk))
        raise Question(
            f"Every section will be published: the {withheld} withheld now, and any that is "
            "added later. Publish them all?"
        )
    return set_list(desk, Change("published every section"), None, "publish")


def publish_none(desk: Workspace, _code: Inspector, _asked: Asked) -> Change:
    return set_list(desk, Change("withheld every section"), [], "publish")
