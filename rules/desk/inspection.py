"""Check the edition in another process, so that its code can neither hang nor harm the desk."""

import inspect
import json
import re
import subprocess
import sys
import threading
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from rules.desk.workspace import Workspace, desk_writer
from rules.editing import confirmation
from rules.edition import Edition, EditionError, Fault, Rule, links_of, load_edition
from rules.edition.examples import example_faults, examples_of
from rules.edition.faults import Place
from rules.edition.file_stamps import KEPT_BY_CHECK, stamp
from rules.edition.load import PACKAGE
from rules.edition.sources import NAME
from rules.edition.verdicts import verdicts_on

MOST_SECONDS = 120
_CITING = re.compile(r"@rule\b[^)]*")
_ID = re.compile(rf"{NAME}\.{NAME}")


class Inspector:
    """The faults of `check`, and the functions of each clause."""

    def __init__(self, desk: Workspace) -> None:
        self._desk = desk
        self._lock = threading.Lock()
        self._seen: object = None
        self._process: subprocess.Popen[bytes] | None = None
        self._report: dict[str, Any] = {}

    def files(self) -> list[Path]:
        """The edition's own Python, found without running any."""
        settings, root = self._desk.settings.values, self._desk.root
        found: set[Path] = set()
        for key in ("modules", "games"):
            for name in settings[key] if isinstance(settings.get(key), list) else ():
                home = root.joinpath(*str(name).partition(":")[0].split("."))
                found |= {*home.parent.glob(f"{home.name}.py"), *home.rglob("[!.]*.py")}
        return sorted(path for path in found if path.resolve().is_relative_to(root))

    def version(self) -> str:
        """It changes whenever the code does."""
        return f"{hash(tuple(map(stamp, self.files()))):x}"

    def report(self, *, confirming: str = "") -> dict[str, Any]:
        """`confirming` is a clause whose functions the editor has read against its new text."""
        with self._lock:
            seen = self._desk.revision, self.version()
            if seen != self._seen or confirming:
                self._report, self._seen = self._run(confirming), None if confirming else seen
                self._report["unloaded"] = self._unloaded()
            return self._report

    def _unloaded(self) -> dict[str, list[dict[str, Any]]]:
        """For each clause whose function could not be loaded, the faults that may be why."""
        faults = [
            fault
            for fault in self._report["faults"]
            if fault["kind"] == "unreadable" and fault.get("file", ".py").endswith(".py")
        ]
        return {
            name: [x for x in faults if x.get("file") == str(path)] or faults
            for path in (self.files() if faults else ())
            for cited in _CITING.findall(path.read_text("utf-8", "replace"))
            for name in _ID.findall(cited)
            if name not in self._report["functions"]
        }

    def cites(self, name: str) -> bool:
        """Whether a function implements the clause. Most are named by no code, and cost no run."""
        if not any(name.encode() in path.read_bytes() for path in self.files()):
            return False
        report = self.report()
        states = {one["state"] for one in report["functions"].get(name, ())}
        return bool(states - {"skeleton"}) or name in report["unloaded"]

    def _run(self, confirming: str) -> dict[str, Any]:
        if not (self._desk.corpus / KEPT_BY_CHECK).resolve().is_relative_to(self._desk.root):
            return _unchecked(f"corpus/{KEPT_BY_CHECK} leads outside the edition")
        command = [sys.executable, "-m", __name__, str(self._desk.root), confirming]
        pipe = subprocess.PIPE
        with subprocess.Popen(
            command, cwd=PACKAGE.parent, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe
        ) as self._process:
            try:
                out, err = self._process.communicate(timeout=MOST_SECONDS)
            except subprocess.TimeoutExpired:
                self.stop()
                return _unchecked(f"its code ran for more than {MOST_SECONDS} seconds")
        try:
            return dict(json.loads(out.splitlines()[-1]))
        except (ValueError, IndexError):
            cause = err.decode(errors="replace").strip().rpartition("\n")[2]
            return _unchecked(cause or "its code ended the process")

    def stop(self) -> None:
        if self._process:
            self._process.kill()


def _unchecked(cause: str) -> dict[str, Any]:
    message = f"The edition could not be checked: {cause}"
    fault = {"kind": "unreadable", "message": message}
    return {"functions": {}, "faults": [fault], "verdicts": [], "signatures": {}}


def _inspect(edition: Edition) -> dict[str, Any]:
    faults = confirmation.check_and_record(edition, desk_writer(edition.root))
    links = links_of(edition)
    functions: dict[str, list[dict[str, Any]]] = {}
    for rule in (*links.rules, *links.skeletons):
        described = _function(edition, rule, is_skeleton=rule in links.skeletons)
        for ground in rule.grounds:
            functions.setdefault(ground, []).append(described)
    return {
        "functions": functions,
        "faults": [_fault(edition, fault) for fault in faults],
        "verdicts": [verdict.as_dict() for verdict in verdicts_on(edition)],
        "signatures": {x.name: list(inspect.signature(x.function).parameters) for x in links.rules},
    }


def _where(edition: Edition, place: Place) -> dict[str, Any]:
    path = place.path
    inside = path.relative_to(edition.root) if path.is_relative_to(edition.root) else path
    return {"place": f"{inside.as_posix()}:{place.line}", "file": str(path), "line": place.line}


def _function(edition: Edition, rule: Rule, *, is_skeleton: bool) -> dict[str, Any]:
    failures = [] if is_skeleton else [fault.message for fault in example_faults(rule)]
    return {
        "name": rule.function.__name__,
        **_where(edition, rule.place),
        "source": rule.source,
        "state": "skeleton" if is_skeleton else "fails" if failures else "passes",
        "examples": 0 if failures else len(examples_of(rule)),
        "failures": failures,
    }


def _fault(edition: Edition, fault: Fault) -> dict[str, Any]:
    return {
        "kind": fault.kind,
        "message": fault.message,
        **_where(edition, fault.place),
        "clause": _clause_at(edition, fault),
    }


def _clause_at(edition: Edition, fault: Fault) -> str:
    """The clause to show for a fault, if it has to do with one."""
    path, line = fault.place.path, fault.place.line
    for source in edition.sources.values():
        if path == source.folder / "raw.txt" and source.clauses:
            offset = sum(len(text) + 1 for text in source.raw.split("\n")[:line])
            return next((c for c in source.clauses[::-1] if c.start < offset), source.clauses[0]).id
    named = [(c.place, [c.id]) for c in edition.clauses]
    named += [(gap.place, [gap.clause]) for s in edition.sources.values() for gap in s.gaps]
    named += [(rule.place, list(rule.grounds)) for rule in links_of(edition).rules]
    above = [(place, ids) for place, ids in named if place.path == path and place.line <= line]
    ids = [name for name in max(above)[1] if name in edition.grounds] if above else []
    ids = [name for name in ids if edition.grounds[name].basis == "text"]
    return next((name for name in ids if f"{name} " in fault.message), ids[0] if ids else "")


def _main(root: str, confirming: str) -> None:
    with redirect_stdout(sys.stderr):
        edition = load_edition(root)
        if confirming:
            confirmation.confirm(edition, desk_writer(edition.root), [confirming])
        report = _inspect(edition)
    print(f"\n{json.dumps(report)}")


if __name__ == "__main__":
    try:
        _main(*sys.argv[1:])
    except EditionError as error:
        sys.exit(str(error))
