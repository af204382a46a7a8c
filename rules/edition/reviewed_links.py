"""Remember the text that each function was written against, in corpus/reviewed.toml."""

import hashlib
import json
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from rules.edition.faults import EditionError, Fault
from rules.edition.file_stamps import KEPT_BY_CHECK
from rules.edition.helpers import helpers_of
from rules.edition.model import Edition
from rules.edition.rule_modules import links_of
from rules.edition.toml_reader import FORMAT, read_table

Link = tuple[str, str]  # a function's name and a clause's id
_HEAD = """\
# Kept by `rulebook check` and `rulebook confirm`: a digest of each linked clause.
# The blank lines, and the comments for clauses with no link, let Git merge two editors' work."""


class Digests(NamedTuple):
    """Of a clause's text, and of each helper and constant that its function uses, by name."""

    text: str
    helpers: dict[str, str]

    def changes_since(self, earlier: "Digests") -> list[str]:
        """A helper that has come or gone is a change to the function, which its author made."""
        return [name for name, now in self.helpers.items() if earlier.helpers.get(name, now) != now]


def review_faults(edition: Edition) -> list[Fault]:
    """A fault for each function whose clause or helper has changed since it was confirmed."""
    faults: list[Fault] = []
    recorded, current = _read(edition, faults), _digests(edition)
    if faults:
        return faults
    updated = _updated(recorded, current)
    places = {rule.name: rule.place for rule in links_of(edition).rules}
    for (name, clause), now in current.items():
        changed = [f"the text of {clause}"] * (updated[name, clause].text != now.text)
        changed += [
            f"{helper}, which it uses," for helper in now.changes_since(updated[name, clause])
        ]
        if changed:
            message = (
                f"{name} needs review: {' and '.join(changed)} {'have' if changed[1:] else 'has'} "
                f"changed. Read it beside the clause, then run `rulebook confirm {clause}`"
            )
            faults.append(Fault(places[name], "needs-review", message))
    return faults


def with_new_links(edition: Edition) -> str:
    """The file, with each link that it lacks recorded as it stands; empty if that is no change."""
    faults: list[Fault] = []
    recorded = _read(edition, faults)
    updated = _updated(recorded, _digests(edition))
    if faults:
        return ""
    if any(recorded.get(link) != digests for link, digests in updated.items()):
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


def _updated(recorded: dict[Link, Digests], current: dict[Link, Digests]) -> dict[Link, Digests]:
    # A renamed function must not escape review, so its clause's digest goes with the clause.
    orphans = {link[1]: digest for link, digest in recorded.items() if link not in current}
    updated = {}
    for link, now in current.items():
        then = recorded.get(link) or orphans.get(link[1], now)
        helpers = {name: then.helpers.get(name, digest) for name, digest in now.helpers.items()}
        updated[link] = Digests(then.text, helpers)
    return updated


def _incomplete(edition: Edition) -> bool:
    """Whether links may be missing only because a file could not be read."""
    return bool(edition.faults or links_of(edition).faults)


def path_of(edition: Edition) -> Path:
    return edition.corpus / KEPT_BY_CHECK


def _digests(edition: Edition) -> dict[Link, Digests]:
    found = {}
    for rule in links_of(edition).rules:
        used = {h.name: h.digest for h in helpers_of(edition).behind(rule) if not h.is_toolkits}
        for key in rule.grounds:
            if (ground := edition.grounds.get(key)) and ground.basis == "text":
                words = " ".join(ground.text.split()).encode()
                found[rule.name, key] = Digests(hashlib.sha256(words).hexdigest()[:12], used)
    return found


def _read(edition: Edition, faults: list[Fault]) -> dict[Link, Digests]:
    file = read_table(path_of(edition), faults) if path_of(edition).exists() else None
    if file is None:
        return {}
    return {
        (row.text("function"), edition.present_id(row.text("clause"))): Digests(
            row.text("text"),
            dict(one.partition("=")[::2] for one in row.text("helpers", "").split()),
        )
        for row in file.tables("links")
    }


def _text(edition: Edition, digests: dict[Link, Digests]) -> str:
    """Git cannot merge changes to lines that touch. So each clause has its own, between blanks."""
    rows: dict[str, list[str]] = {clause.id: [] for clause in edition.clauses}
    for (name, clause), digest in sorted(digests.items(), key=lambda item: item[0][::-1]):
        used = " ".join(map("=".join, sorted(digest.helpers.items())))
        rows.setdefault(clause, []).append(
            f"  {{ clause = {json.dumps(clause)}, function = {json.dumps(name)}, "
            f"text = {json.dumps(digest.text)}{f', helpers = {json.dumps(used)}' * bool(used)} }},"
        )
    body = "\n\n".join(row for clause, own in rows.items() for row in own or [f"  # {clause}"])
    text = f"{_HEAD}\nformat = {FORMAT}\nlinks = [\n{body}\n]\n"
    path = path_of(edition)
    return "" if path.exists() and path.read_text("utf-8-sig") == text else text
