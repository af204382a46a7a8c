"""Change what a clause says: its text, its annotations and its state."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from rules.desk.aligned_words import core, words_of
from rules.desk.errors import Refused, expect
from rules.desk.workspace import Change, Workspace
from rules.editing.toml_file import Block, TomlFile
from rules.edition import Clause, Source
from rules.edition.model import KINDS, KINDS_NEEDING_A_FUNCTION
from rules.edition.notes import as_markdown, references


def typed(text: str) -> str:
    """What the editor typed, as the edition will read it back."""
    return unicodedata.normalize("NFC", text.encode(errors="replace").decode()).strip()


def seen(desk: Workspace, name: str, was: str) -> Clause:
    """A clause, if it still has the text that the editor was looking at."""
    expect(desk.clause(name).text, was, f"The text of {name}")
    return desk.clause(name)


def block_of(file: TomlFile, table: str, name: str) -> Block:
    if block := file.find(table, name):
        return block
    raise Refused(f"The desk cannot find the [[{table}]] of {name} in its file.")


def amend(desk: Workspace, change: Change, name: str, **values: Any) -> Change:
    """Add to a change new values for one clause, under keys that `Clause` has too."""
    source, index = desk.locate(name)
    path, source = source.folder / "clauses.toml", change.sources.get(source.id, source)
    file = change.files.get(path) or desk.cuts(source)
    assert isinstance(file, TomlFile)
    # The change may have renamed it, or given it a file whose tables are still inline.
    file = file.spelt_out("gap", "clause", "furniture")
    block = block_of(file, "clause", source.clauses[index].id)
    change.files[path] = file.replaced(block, block.changed(**values))
    read: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in values.items()}
    clauses = list(source.clauses)
    clauses[index] = replace(clauses[index], **read)
    change.sources[source.id] = replace(source, clauses=tuple(clauses))
    change.clause = change.clause or name
    return change


def retype(desk: Workspace, name: str, was: str, text: str, kept: Iterable[int] = ()) -> Change:
    """Set the text. The words that are new, and those at the places `kept`, are out of doubt."""
    clause, text = desk.clause(name), typed(text)
    if clause.text != text:  # else it may have been written, and only the answer lost
        expect(clause.text, was, f"The text of {name}")
    label = f"kept a word of {name}" if text == clause.text else f"retyped {name}"
    return _retyped(desk, Change(label), clause, text, kept)


def _retyped(
    desk: Workspace, change: Change, clause: Clause, text: str, kept: Iterable[int] = ()
) -> Change:
    if not text:
        raise Refused("A clause needs some text. Join it to another, or mark it as furniture.")
    source, _ = desk.locate(clause.id)
    old, kept = words_of(source, clause), set(kept)
    open_ = {word.key for word in old} - set(clause.settled)
    new = enumerate(words_of(source, replace(clause, text=text)))
    settled = [word.key for n, word in new if n in kept or word.key not in open_]
    return amend(desk, change, clause.id, text=text, settled=settled if clause.draft else [])


def like_cases(source: Source, word: str) -> Iterator[tuple[Clause, re.Match[str]]]:
    """Each place where the word stands whole."""
    pattern = re.compile(rf"(?<!\w){re.escape(word)}(?!\w)")
    for clause in source.clauses:
        if core(word) and word in clause.text:
            yield from ((clause, found) for found in pattern.finditer(clause.text))


def mend_alike(desk: Workspace, old: str, new: str, places: Iterable[tuple[str, int]]) -> Change:
    """Put one word for another at each of these offsets into a clause's text."""
    offsets: dict[str, set[int]] = {}
    for name, at in places:
        offsets.setdefault(name, set()).add(at)
    change = Change(f"mended « {old} » to « {new} » in {len(offsets)} more clauses")
    for name, found in offsets.items():
        clause = desk.clause(name)
        text = clause.text
        for at in sorted(found, reverse=True):
            expect(text[at : at + len(old)], old, f"The text of {name}")
            text = text[:at] + typed(new) + text[at + len(old) :]
        _retyped(desk, change, clause, text.strip())
    change.clause = ""
    return change


def mark_read(desk: Workspace, name: str, was: str, *, is_read: bool) -> Change:
    seen(desk, name, was)
    label = f"marked {name} as {'read' if is_read else 'unread'}"
    return amend(desk, Change(label), name, draft=not is_read, settled=[])


def set_kind(desk: Workspace, name: str, was: str, kind: str, *, has_function: bool) -> Change:
    if kind not in KINDS:
        raise Refused(f"{kind!r} is not one of: {', '.join(KINDS)}.")
    expect(desk.clause(name).kind, was, f"The kind of {name}")
    pending = kind in KINDS_NEEDING_A_FUNCTION and not has_function
    return amend(desk, Change(f"set the kind of {name}"), name, kind=kind, pending=pending)


def shown_fields(clause: Clause) -> dict[str, str]:
    """What the editor sees in each field, and types over."""
    return {
        "translation": clause.translation,
        "notes": "\n\n".join(as_markdown(clause)),
        "page": f"[{clause.page}]" if clause.page and clause.page_inferred else clause.page,
    }


def annotate(desk: Workspace, name: str, field: str, was: str, value: str) -> Change:
    """Set one of `shown_fields`. A page in brackets is inferred, and a blank line parts notes."""
    clause, value, change = desk.clause(name), typed(value), Change(f"set the {field} of {name}")
    if field not in shown_fields(clause):
        raise Refused(f"A clause has no {field!r}.")
    if shown_fields(clause)[field] == value:
        return amend(desk, change, name)
    expect(shown_fields(clause)[field], was, f"The {field} of {name}")
    if field == "translation":
        return amend(desk, change, name, translation=value)
    if field == "page":
        page = value.strip("[] ")
        return amend(desk, change, name, page=page, page_inferred=bool(page) and page != value)
    notes = [note.strip() for note in re.split(r"\n\s*\n", value) if note.strip()]
    for target in references(replace(clause, notes=tuple(notes), markdown=True)):
        if not desk.has_id(target):
            raise Refused(f"The note refers to {target}, but nothing has that id.")
    return amend(desk, change, name, notes=notes, markdown=bool(notes))
