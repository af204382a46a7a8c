"""`rulebook collate`."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ocr_fix.languages import AUTO
from rules.cli.common import EditionOption, JsonOption, Refusal, readable_edition
from rules.cli.streams import console, print_json, progress_bar, tell
from rules.edition import Edition
from rules.edition.collation import Transcript, compare
from rules.edition.collation.clause_variants import abridged
from rules.edition.collation.rows import Cell, Row, rows
from rules.edition.collation.transcript import word_spans
from rules.edition.faults import suggestion
from rules.edition.plurals import counted

if TYPE_CHECKING:
    from rich.text import Text

_LEAST_SHARE = 0.2
_LONGEST_SHOWN = 60
_NARROWEST_COLUMN = 24
_STYLES = {"substantive": "bold red", "accidental": "cyan", "misreading": "yellow"}


def collate(
    names: Annotated[
        list[str],
        typer.Argument(
            metavar="A B [C]...",
            help="Whatever ocr-fix reads, or the edition's sources, by name or siglum.",
            show_default=False,
        ),
    ],
    everything: Annotated[
        bool, typer.Option("--all", help="Show accidentals and misreadings too.")
    ] = False,
    encoding: Annotated[str | None, typer.Option(help="Of the files; guessed by default.")] = None,
    folder: EditionOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show where printings of a text differ, side by side. Each is compared with the first."""
    if len(names) < 2:
        raise Refusal("give two or more printings to compare")
    first, *others = _transcripts(names, folder, encoding)
    comparisons = [compare(first, other) for other in others]
    for name, comparison in zip(names[1:], comparisons, strict=True):
        if comparison.share < _LEAST_SHARE:
            tell(f"warning: {names[0]} and {name} have little in common, and may be two texts")
    found = rows(comparisons)
    if as_json:
        print_json({"format": 1, "printings": names, "variants": list(map(_as_dict, found))})
        return
    if shown := [row for row in found if everything or row.kind == "substantive"]:
        _show(names, shown)
    counts = Counter(row.kind for row in found)
    print(
        f"{counted(counts['substantive'], 'substantive variant')}, "
        f"{counted(counts['accidental'], 'accidental')}, "
        f"{counted(counts['misreading'], 'likely misreading')}."
        + (" --all shows every one." if len(shown) < len(found) else "")
    )


def _transcripts(
    names: Sequence[str], folder: Path | None, encoding: str | None
) -> list[Transcript]:
    """A source's folder is that source, so that its own files are not read as pages."""
    paths = {name: Path(name) for name in names}
    files = [
        n for n, path in paths.items() if path.exists() and not (path / "source.toml").exists()
    ]
    found, edition_in = {}, cache(readable_edition)
    for name, path in paths.items():
        if name not in files:
            root = path.resolve().parents[1] if path.exists() else folder
            source = path.resolve().name if path.exists() else name
            found[name] = _of_source(source, edition_in(root))
    found |= {name: _of_file(paths[name], encoding) for name in dict.fromkeys(files)}
    for name in names:
        if not word_spans(found[name].text):
            raise Refusal(f"{name}: no text was found in it")
    return [found[name] for name in names]


def _of_source(name: str, edition: Edition) -> Transcript:
    texts = {s.id: "\n".join(c.text for c in s.clauses) for s in edition.sources.values()}
    texts |= {key: p.text for p in edition.printings.values() for key in (p.id, p.siglum)}
    if name not in texts:
        raise Refusal(
            f"{name} is neither a file nor a source of the edition{suggestion(name, texts)}"
        )
    return Transcript(texts[name])


def _of_file(path: Path, encoding: str | None) -> Transcript:
    from ocr_fix.formats import InputError, read  # late, since these need NumPy and Pillow
    from rules.editing.importing.corrected_printing import corrected_transcript

    with progress_bar(path.name) as progress:
        try:
            document = read(path, encoding=encoding, language=AUTO, progress=progress)
        except InputError as error:
            raise Refusal(str(error)) from None
        if document.unread:  # a page that is left out would show as a dropped passage
            raise Refusal("\n".join([*document.unread, f"{path}: not collated, for want of these"]))
        for warning in document.warnings if document.text.strip() else ():
            tell(f"warning: {path}: {warning}")
        return corrected_transcript(document.header + document.text, document, progress)


def _as_dict(row: Row) -> dict[str, Any]:
    return {
        "kind": row.kind,
        "readings": [cell.words for cell in row.cells],
        "scanned": [cell.scanned for cell in row.cells],
        "lines": [cell.line for cell in row.cells],
        "change": row.change,
        "passage": row.is_passage,
        "beyond": row.is_beyond,
        "touches": list(row.touches),
    }


def _show(names: Sequence[str], found: Sequence[Row]) -> None:
    from rich import box
    from rich.table import Table
    from rich.text import Text

    out, short = console(), [Path(name).name for name in names]
    names = short if len({*short} - {""}) == len(names) else names
    if out.width < 16 + _NARROWEST_COLUMN * len(names):  # one under another, then
        for row in found:
            out.print(Text(", ".join(_labels(row)), _STYLES[row.kind]))
            for name, cell in zip(names, row.cells, strict=True):
                out.print(Text.assemble(f"  {name} ", _in_context(row, cell)))
            out.print()
        return
    table = Table(
        box=box.HORIZONTALS, show_lines=True, show_edge=False, pad_edge=False, expand=True
    )
    table.add_column(width=13)
    for name in names:
        table.add_column(Text(name), ratio=1, overflow="fold")
    for row in found:
        label = Text("\n".join(_labels(row)), _STYLES[row.kind])
        table.add_row(label, *(_in_context(row, cell) for cell in row.cells))
    out.print(table)
    out.print()


def _labels(row: Row) -> list[str]:
    if row.is_beyond:
        return ["not in all"]
    change = [row.change] if row.change != "changed" else []
    return [row.kind, *change, *(f"! {name}" for name in row.touches)]


def _in_context(row: Row, cell: Cell) -> "Text":
    """The brackets mark the words where there is no colour."""
    from rich.text import Text

    if cell.line is None:
        return Text("(lacks this)", "dim")
    words = abridged(cell.words, _LONGEST_SHOWN)
    space = " " * (not words and cell.after[:1].isalnum())
    is_corrected = cell.scanned != cell.words and not row.is_passage
    return Text.assemble(
        (f"{cell.line}: ", "dim"),
        cell.before,
        (f"[{words}]", _STYLES[row.kind]),
        space + cell.after,
        (f"\n(scanned as {cell.scanned})" if is_corrected else "", "dim"),
    )
