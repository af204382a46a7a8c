"""Remember the text that each function was written against, in corpus/reviewed.toml."""

import hashlib
import json
from collections.abc import Collection
from pathlib import Path

from rules.edition.faults import EditionError, Fault
from rules.edition.file_stamps import KEPT_BY_CHECK
from rules.edition.model import Edition
from rules.edition.rule_modules import links_of
from rules.edition.toml_reader import FORMAT, read_table

Link = tuple[str, str]  # a function's name and a clause's id
_HEAD = """\
# Kept by `rulebook check` and `rulebook confirm`: a digest of each linked clause.
# The blank lines, and the comments for clauses with no link, let Git merge two editors' work."""


def review_faults(edition: Edition) -> list[Fault]:
    """A fault for each function whose clause has changed since it was linked or confirmed."""
    faults: list[Fault] = []
    recorded, current = _read(edition, faults), _digests(edition)
    if faults:
        return faults
    updated = _updated(recorded, current)
    places = {rule.name: rule.place for rule in links_of(edition).rules}
    return [
        Fault(
            places[name],
            "needs-review",
            f"{name} needs review: the text of {clause} has changed. "
            f"Read the two together, then run `rulebook confirm {clause}`",
        )
        for (name, clause), digest in current.items()
        if updated[name, clause] != digest
    ]


def with_new_links(edition: Edition) -> str:
    """The file, with each link that it lacks recorded as it stands; empty if that is no change."""
    faults: list[Fault] = []
    recorded = _read(edition, faults)
    updated = _updated(recorded, _digests(edition))
    if faults:
        return ""
    if updated.keys() - recorded.keys():
        return _text(edition, recorded | updated if _incomplete(edition) else updated)
    # So that it has a place for each clause.
    return _text(edition, recorded) if edition.clauses and not _incomplete(edition) else ""


def with_confirmed(edition: Edition, names: Collection[str] | None) -> tuple[list[Link], str]:
    """The links of these clauses or functions that await review, and the file once they do not."""
    faults = [f for f in (*edition.faults, *links_of(edition).faults) if f.kind == "unreadable"]
    current = _digests(edition)
    recorded = _updated(_read(edition, faults), current)
    if faults:
        raise EditionError(str(faults[0]))
    handles = {link: {*link, link[0].partition(".")[2]} for link in current}
    known = {handle for group in handles.values() for handle in group}
    names = names and list(map(edition.present_id, names))
    for name in names or ():
        if name not in known:
            raise EditionError(f"{name!r} is neither a rule function nor a clause that has one")
    changed = [
        link
        for link, digest in current.items()
        if recorded.get(link) != digest and (names is None or not handles[link].isdisjoint(names))
    ]
    return changed, _text(edition, recorded | {link: current[link] for link in changed})


def _updated(recorded: dict[Link, str], current: dict[Link, str]) -> dict[Link, str]:
    # A renamed function must not escape review, so its clause's digest goes with the clause.
    orphans = {link[1]: digest for link, digest in recorded.items() if link not in current}
    return {
        link: recorded.get(link) or orphans.get(link[1], digest) for link, digest in current.items()
    }


def _incomplete(edition: Edition) -> bool:
    """Whether links may be missing only because a file could not be read."""
    return bool(edition.faults or links_of(edition).faults)


def path_of(edition: Edition) -> Path:
    return edition.corpus / KEPT_BY_CHECK


def _digests(edition: Edition) -> dict[Link, str]:
    return {
        (rule.name, key): hashlib.sha256(" ".join(ground.text.split()).encode()).hexdigest()[:12]
        for rule in links_of(edition).rules
        for key in rule.grounds
        if (ground := edition.grounds.get(key)) and ground.basis == "text"
    }


def _read(edition: Edition, faults: list[Fault]) -> dict[Link, str]:
    file = read_table(path_of(edition), faults) if path_of(edition).exists() else None
    if file is None:
        return {}
    return {
        (row.text("function"), edition.present_id(row.text("clause"))): row.text("text")
        for row in file.tables("links")
    }


def _text(edition: Edition, digests: dict[Link, str]) -> str:
    """Git cannot merge changes to lines that touch. So each clause has its own, between blanks."""
    rows: dict[str, list[str]] = {clause.id: [] for clause in edition.clauses}
    for (name, clause), digest in sorted(digests.items(), key=lambda item: item[0][::-1]):
        rows.setdefault(clause, []).append(
            f"  {{ clause = {json.dumps(clause)}, function = {json.dumps(name)}, "
            f"text = {json.dumps(digest)} }},"
        )
    body = "\n\n".join(row for clause, own in rows.items() for row in own or [f"  # {clause}"])
    text = f"{_HEAD}\nformat = {FORMAT}\nlinks = [\n{body}\n]\n"
    path = path_of(edition)
    return "" if path.exists() and path.read_text("utf-8-sig") == text else text
