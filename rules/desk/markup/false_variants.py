"""Correct another printing's text, where its scan was misread. Its raw text stays as it is."""

from os.path import commonprefix

from rules.desk.clauses import retype, typed
from rules.desk.errors import Refused, expect
from rules.desk.workspace import Change, Workspace
from rules.edition.printings import TEXT_FILE
from rules.edition.spans import squeeze


def mend(desk: Workspace, siglum: str, start: int, was: str, words: str) -> Change:
    """Put other words for those that stand at an offset in the printing's text."""
    if not (printing := desk.as_read.printings.get(siglum)):
        raise Refused(f"No printing has the siglum {siglum!r}.")
    source, words = desk.sources.get(printing.id), typed(words)
    old = "\n".join(clause.text for clause in source.clauses) if source else printing.text
    expect(start >= 0 and old.startswith(was, start), True, f"The text of {siglum}")
    start += len(was) - len(was.lstrip())
    new = old[:start] + words + old[start + len(was.strip()) :]
    if "\0" in words or not new.strip():
        raise Refused("A printing needs some text.")
    _spare_witnesses(desk, siglum, old, new)
    change = Change("", {printing.folder / TEXT_FILE: new})
    if source:
        change = _in_clause(desk, printing.id, old, new)
    change.label, change.clause, change.rereads = f"corrected the printing {siglum}", "", True
    return change


def _in_clause(desk: Workspace, name: str, old: str, new: str) -> Change:
    """A printing that is cut into clauses has no other text than theirs."""
    start = len(commonprefix([old, new]))  # noqa: RUF071 (these are not paths)
    kept = len(commonprefix([old[start:][::-1], new[start:][::-1]]))  # noqa: RUF071
    done = 0
    for clause in desk.sources[name].clauses:
        end = done + len(clause.text)
        if done <= start and len(old) - kept <= end:
            return retype(desk, clause.id, clause.text, new[done : end + len(new) - len(old)])
        done = end + 1
    raise Refused("This reaches over two of the printing's clauses. Correct one at a time.")


def _spare_witnesses(desk: Workspace, siglum: str, old: str, new: str) -> None:
    for _, file in desk.toml_files():
        for witness in file.spelt_out("witness").tables("witness"):
            reads = witness.values.get("reads", "") * (witness.values.get("printing") == siglum)
            if reads and squeeze(reads) in squeeze(old) and squeeze(reads) not in squeeze(new):
                name = witness.values.get("id")
                raise Refused(f"The witness {name} quotes « {reads} » from it. Change that first.")
