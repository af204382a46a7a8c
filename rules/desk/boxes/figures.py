"""Cut a figure out of its page, and show it with a clause."""

from dataclasses import replace
from itertools import count
from typing import Any

from rules.desk.boxes.drawn import Drawn
from rules.desk.boxes.steps import Steps
from rules.desk.clauses import amend
from rules.desk.errors import Conflict, Refused
from rules.desk.furniture_and_gaps import mark_furniture
from rules.desk.inspection import Inspector
from rules.desk.workspace import Change, Workspace
from rules.editing.images.figures import address_of, cropped, encoded
from rules.edition import Clause
from rules.edition.figures import FOLDER, Figure, figure_name
from rules.edition.model import FIGURE


def places_for_figure(drawn: Drawn) -> list[dict[str, Any]]:
    """The clauses that it may stand with: the page's captions, and then its two neighbours."""
    source, page, at = drawn.source, drawn.page, drawn.offset
    captions = [x for x in source.clauses if x.kind == FIGURE and page.start <= x.start < page.end]
    captions.sort(key=lambda caption: abs(caption.start - at))
    junk = [clause for clause, run in drawn.runs(source) if len(run) == len(clause.text.split())]
    prose = [clause for clause in source.running if clause not in junk]
    before = [clause for clause in prose if clause.start < at][-1:]
    after = [clause for clause in prose if clause.start >= at][:1]
    places = []
    for clause in {x.id: x for x in (*captions, *before, *after)}.values():
        label = f"{'above' if clause.kind == FIGURE else 'below'} {clause.id}: {clause.text[:40]}"
        choices = {f"in place of the picture of {clause.id}": True} if clause.figures else {}
        for said, replaces in (choices | {label: False}).items():
            places.append({"label": said, "asked": {"clause": clause.id, "replaces": replaces}})
    return places


def mark_figure(
    desk: Workspace, code: Inspector, drawn: Drawn, name: str, *, replaces: bool
) -> Change:
    """The words in the box become furniture, but for those of the figure's own caption."""
    if desk.clause(name).source != drawn.source.id:
        raise Refused(f"{name} belongs to another source.")
    steps = Steps(desk, f"marked a figure at {name}")
    for found, run in reversed(drawn.runs(drawn.source)):
        clause = steps.clause(found.id)
        is_whole = len(run) == len(clause.text.split())
        if clause.id == name and (is_whole or clause.kind == FIGURE):
            continue
        steps.take(mark_furniture(steps, code, clause.id, clause.text, run, FIGURE))
    figure, data = _picture(drawn, desk.clause(name))
    kept = () if replaces else steps.clause(name).figures
    steps.take(_with_figures(steps, name, (*kept, figure)))
    if figure.file:
        steps.change.files[figure.file] = data
    return steps.change


def remove_figure(desk: Workspace, name: str, picture: str) -> Change:
    figures = desk.clause(name).figures
    kept = tuple(figure for figure in figures if figure_name(figure) != picture)
    if kept == figures:
        raise Conflict("That figure was changed in another tab, or outside the desk.")
    return _with_figures(desk, name, kept)


def _picture(drawn: Drawn, clause: Clause) -> tuple[Figure, bytes]:
    if not drawn.page.image:
        return Figure(address=address_of(drawn.page, drawn.shares)), b""
    suffix, data = encoded(cropped(drawn.page.image, drawn.shares))
    folder = drawn.source.folder / FOLDER
    files = (folder / f"page-{drawn.page.number}-{n}-{clause.section}.{suffix}" for n in count(1))
    return Figure(next(file for file in files if not file.exists())), data


def _with_figures(desk: Workspace, name: str, figures: tuple[Figure, ...]) -> Change:
    """A file that no clause shows any longer is deleted."""
    old = desk.clause(name)
    change = Change(f"took a figure from {name}")
    amend(desk, change, name, figures=list(map(figure_name, figures)))
    source = change.sources[old.source]
    clauses = tuple(replace(x, figures=figures) if x.id == name else x for x in source.clauses)
    change.sources[source.id] = replace(source, clauses=clauses)
    unused = set(old.figures) - {figure for clause in clauses for figure in clause.figures}
    change.files |= {figure.file: None for figure in unused if figure.file}
    return change
