"""The edition's files as the desk holds them, and the one way in which it writes them."""

import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from rules.desk.errors import Conflict, Question, Refused
from rules.desk.line_merge import merged
from rules.editing.toml_file import Block, TomlFile
from rules.editing.toml_writer import pairs
from rules.editing.transaction import Transaction
from rules.editing.writer import Writer
from rules.edition import Clause, Source, load_edition
from rules.edition.file_stamps import KEPT_BY_CHECK, stamp, stamps_of
from rules.edition.toml_reader import FORMAT

MOST_UNDONE = 1000

Content = TomlFile | str | bytes | None
"""A file of the corpus, one of text, any other, or none."""


@dataclass
class Change:
    """What some files, and the sources read from them, are to become."""

    label: str
    files: dict[Path, Content] = field(default_factory=dict)
    sources: dict[str, Source] = field(default_factory=dict)
    clause: str = ""
    """Where the editor stands once it is made."""
    origin: str = ""
    """And where they stood before."""
    rereads: bool = False
    """Whether it reaches further than `sources` tells."""
    warning: str = ""
    """What the editor should look at, now that it is made."""


@dataclass(frozen=True)
class _Made:
    change: Change
    reverse: Change
    tab: str


def desk_writer(root: Path) -> Writer:
    return Writer(root, "`rulebook edit`", partial(print, "rulebook:", file=sys.stderr))


class Workspace:
    """Call `refresh` before reading, and change only while `locked`. It is for one thread."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.corpus = self.root / "corpus"
        self._writer = desk_writer(self.root)
        self._done: list[_Made] = []
        self._undone: list[_Made] = []
        self._read()

    def refresh(self) -> None:
        """Read the edition again if a file of it has changed on the disk."""
        self._writer.recover()
        if self._stamps != stamps_of(self.root):
            self._read()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other writers out, and catch up with what they have written."""
        with self._writer.locked():
            self.refresh()
            yield

    def file(self, path: Path, *tables: str) -> TomlFile:
        """A file of the corpus, with these tables ready to be changed. It need not exist yet."""
        if fault := next((f for f in self.unreadable if f.startswith(f"{self.name(path)}:")), ""):
            raise Refused(f"Mend this first: {fault}")
        file = self._files.get(path) or TomlFile((Block("", pairs(format=FORMAT)),))
        return file.spelt_out(*tables)

    def toml_files(self) -> Iterator[tuple[Path, TomlFile]]:
        return iter(self._files.items())

    def cuts(self, source: Source) -> TomlFile:
        return self.file(source.folder / "clauses.toml", "gap", "clause", "furniture")

    @property
    def settings(self) -> Block:
        return self._files[self.corpus / "edition.toml"].top

    def locate(self, name: str) -> tuple[Source, int]:
        """A clause's source, and its place among the clauses there."""
        for source, ids in self._ids.items():
            if name in ids:
                return self.sources[source], ids.index(name)
        raise Conflict(f"{name} is gone: it was changed in another tab, or outside the desk.")

    def clause(self, name: str) -> Clause:
        source, index = self.locate(name)
        return source.clauses[index]

    def has_clause(self, name: str) -> bool:
        return any(name in ids for ids in self._ids.values())

    def has_id(self, name: str) -> bool:
        """Whether anything has this id, or had it and still answers to it."""
        sources = self.sources.values()
        others = [gap.id for source in sources for gap in source.gaps]
        others += [old for source in sources for one in source.clauses for old in one.formerly]
        return self.has_clause(name) or name in self._supplements or name in others

    def name(self, path: Path) -> str:
        return (path.relative_to(self.root) if path.is_relative_to(self.root) else path).as_posix()

    def commit(self, change: Change, tab: str = "") -> None:
        reverse = Change(
            change.label,
            {path: self._content(path) for path in change.files},
            {name: self.sources[name] for name in change.sources},
            rereads=change.rereads,
        )
        if all(_is_same(new, reverse.files[path]) for path, new in change.files.items()):
            return
        self._write(change, reverse)
        self._done = [*self._done[1 - MOST_UNDONE :], _Made(change, reverse, tab)]
        self._undone.clear()

    def undo(self, tab: str, *, confirmed: bool = False) -> Change:
        if not self._done:
            raise Refused("There is nothing to undo.")
        made = self._done[-1]
        if made.tab != tab and not confirmed:
            raise Question(
                f"The last change was made in another tab: {made.change.label}. Undo it?"
            )
        self._retrace(self._done, self._undone, made.reverse, made.change)
        return made.change

    def redo(self) -> Change:
        if not self._undone:
            raise Refused("There is nothing to redo.")
        made = self._undone[-1]
        self._retrace(self._undone, self._done, made.change, made.reverse)
        return made.change

    def _retrace(self, steps: list[_Made], to: list[_Made], change: Change, before: Change) -> None:
        """Take the last of these steps, and keep what has been edited outside the desk since."""
        files, present = dict(change.files), dict(before.files)
        for path, content in before.files.items():
            now, base, wanted = _stored(path), _bytes(content), _bytes(change.files[path])
            if now == base or path.name == KEPT_BY_CHECK:
                continue
            self.file(path)  # it refuses one that is broken, and may yet be mended
            both = None if now is None or base is None or not wanted else merged(base, now, wanted)
            if both is None:
                steps.pop()
                raise Conflict(
                    f"{self.name(path)} was changed at the same place outside the desk, and is "
                    f"kept. So this step is passed over: {change.label}. The next can be taken."
                )
            files[path], present[path] = both, now
        is_merged = present != before.files
        self._write(
            replace(change, files=files, rereads=change.rereads or is_merged),
            replace(before, files=present),
        )
        to.append(steps.pop())

    def _read(self) -> None:
        edition = load_edition(self.root)
        broken = [fault for fault in edition.faults if fault.kind == "unreadable"]
        unreadable = {fault.place.path for fault in broken}
        self.unreadable = [f"{self.name(f.place.path)}:{f.place.line}: {f.message}" for f in broken]
        self._files = {
            path: TomlFile.parse(path.read_bytes().decode())
            for path in edition.files
            if path.suffix.lower() == ".toml" and path not in unreadable
        }
        self.as_read = edition
        """It knows nothing of the changes made since."""
        self.sources = dict(edition.sources)
        supplements = (g for g in edition.grounds.values() if g.basis != "text")
        self._supplements = {name for g in supplements for name in (g.id, *g.formerly)}
        self._ids: dict[str, list[str]] = {}
        self._index(self.sources)
        self._stamps, self.revision = dict(edition.stamps), secrets.token_hex(4)
        # A source that was remembered for undoing may no longer fit its raw text.
        for made in (*self._done, *self._undone):
            made.change.rereads = made.reverse.rereads = True

    def _index(self, sources: dict[str, Source]) -> None:
        self._ids |= {name: [c.id for c in source.clauses] for name, source in sources.items()}

    def _content(self, path: Path) -> Content:
        return self._files.get(path) or _stored(path)

    def _write(self, change: Change, before: Change) -> None:
        """All the files or none, and only over what `before` says that they hold."""
        files = dict(change.files)
        for path, content in before.files.items():
            if not path.resolve().is_relative_to(self.root):
                raise Refused(f"{self.name(path)} leads outside the edition, and was not changed.")
            if _stored(path) == _bytes(content):
                continue
            if path.name != KEPT_BY_CHECK:
                raise Conflict(f"{self.name(path)} was changed outside the desk, and is kept.")
            del files[path]  # `check` has rewritten it, and will again
        with Transaction(self.root) as transaction:
            for path, content in files.items():
                if (data := _bytes(content)) is None:
                    transaction.remove(path)
                else:
                    transaction.write(path, data)
            transaction.commit()
        if change.rereads or None in change.files.values():
            self._read()
            return
        for path, content in change.files.items():
            if isinstance(content, TomlFile):
                self._files[path], self._stamps[str(path)] = content, stamp(path)
        self.sources |= change.sources
        self._index(change.sources)
        self.revision = secrets.token_hex(4)


def _stored(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _bytes(content: Content) -> bytes | None:
    if isinstance(content, TomlFile):
        return content.data
    return content.encode() if isinstance(content, str) else content


def _is_same(one: Content, other: Content) -> bool:
    if isinstance(one, TomlFile) and isinstance(other, TomlFile):
        return one.blocks == other.blocks
    return _bytes(one) == _bytes(other)
