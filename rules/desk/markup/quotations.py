"""Quote emphasis and insets afresh. Loading finds them by their words, less the furniture."""

from contextlib import suppress
from dataclasses import replace

from ocr_fix.blocks import Span, SpanKind
from ocr_fix.stretches import Stretches, trimmed
from rules.desk.clauses import block_of
from rules.desk.errors import Refused
from rules.desk.workspace import Change, Workspace
from rules.editing.bounds_quoting import closing, opening
from rules.editing.toml_file import Block, TomlFile
from rules.edition import Source, spans
from rules.edition.sources import find_emphasis


def keep_quoted(desk: Workspace, change: Change) -> Change:
    """Add to a change of furniture whatever keeps the emphasis and the insets where they are."""
    for name, new in change.sources.items():
        old, path = desk.sources[name], new.folder / "clauses.toml"
        file = change.files.get(path)
        if isinstance(file, TomlFile) and new.furniture != old.furniture:
            change.sources[name], change.files[path] = with_emphasis(
                old, new, with_insets(new, file)
            )
    return change


def with_emphasis(old: Source, new: Source, file: TomlFile) -> tuple[Source, TomlFile]:
    """The new source as it will be read back, and the file with its emphasis."""
    if not (old.emphasis or new.emphasis):
        return new, file
    file, body = file.spelt_out("emphasis"), spans.Body(new.raw, new.furniture)
    found: list[Span] = []
    for kind in dict.fromkeys(span.kind for span in (*old.emphasis, *new.emphasis)):
        before, after = ([x for x in one.emphasis if x.kind == kind] for one in (old, new))
        tables = [x for x in file.tables("emphasis") if x.values.get("style") == kind]
        lists = [table.values.get("words", []) for table in tables]
        if sum(map(len, lists)) != len(before):
            raise Refused(f"Some {kind} words are not in the raw text: see the edition's faults.")
        if before != after or {x for one in lists for x in _found(body, kind, one)} != {*after}:
            quoted = _quoted(body, after)
            after = _found(body, kind, quoted)
            if len(after) != len(quoted):
                raise Refused("No quotation would settle which words these are.")
            file = _with_list(file, tables, kind, quoted)
        found += after
    return replace(new, emphasis=tuple(sorted(found, key=lambda span: span.start))), file


def _found(body: spans.Body, kind: SpanKind, quotations: list[str]) -> list[Span]:
    body.rewind()
    with suppress(spans.NotFound):
        return [Span(kind, *find_emphasis(body, quoted)) for quoted in quotations]
    return []


def _quoted(body: spans.Body, emphasis: list[Span]) -> list[str]:
    body.rewind()
    quotations = []
    for bounds in Stretches(emphasis).merged:
        start, end = trimmed(body.text, *bounds)
        if spans.squeeze(words := " ".join(body.text[start:end].split())):
            after = body.context(start, end, words)
            quotations.append(f"{after} ‹{words}›" if after else words)
    return quotations


def _with_list(file: TomlFile, tables: list[Block], kind: str, quoted: list[str]) -> TomlFile:
    """The first of a style's tables takes all its words."""
    if quoted and not tables:
        return file.added(Block.of("emphasis", style=kind, words=quoted))
    for table in reversed(tables[bool(quoted) :]):
        file = file.without(table)
    if not quoted:
        return file
    first = next(x for x in file.tables("emphasis") if x.values.get("style") == kind)
    new = first.changed(words=quoted)
    return file.replaced(first, new.under(x for x in first.comments if x not in new.comments))


def with_insets(source: Source, file: TomlFile) -> TomlFile:
    insets = [clause for clause in source.clauses if clause.inset and clause.start < clause.end]
    body = spans.Body(source.raw if insets else "", source.furniture if insets else ())
    for clause in insets:
        block, scan = block_of(file, "clause", clause.id), body.text[clause.start : clause.end]
        starts = opening(scan, block.values.get("starts", ""))
        # It ends at the first place that reads so, whatever follows.
        ends = block.values.get("ends", "")
        if spans.squeeze(scan).count(spans.squeeze(ends)) != 1:
            ends = ""
        after = body.context(clause.start, clause.end, starts)
        new = block.changed(after=after, starts=starts, ends=closing(scan, "", ends))
        file = file if new is block else file.replaced(block, new)
    return file
