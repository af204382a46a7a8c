"""The two forms in which the Internet Archive gives its OCR: DjVu XML and ABBYY FineReader XML."""

from functools import partial
from itertools import groupby

from ocr_fix.formats.marked_text import PLAIN, Layout, Styles
from ocr_fix.formats.markup_tree import Node, Text
from ocr_fix.formats.regions import add_illustration
from ocr_fix.formats.scans import Box, BoxedLine, BoxedWord, frame_of, line_of
from ocr_fix.formats.styles import switched_on
from ocr_fix.formats.tables import Grid, Row, write_rows
from ocr_fix.formats.zones import box_around

_DJVU_GAPS = {"WORD": " ", "LINE": "\n"} | dict.fromkeys(
    ["PARAGRAPH", "REGION", "PAGECOLUMN"], "\n\n"
)


def read_djvu(root: Node, layout: Layout) -> None:
    for page in root.find("OBJECT"):
        layout.new_page()
        named = {x.written("name", layout.source): x for x in page.elements("PARAM")}
        image = named["PAGE"].written("value", layout.source) if "PAGE" in named else ""
        layout.new_scan(_frame(page, layout), image)
        for text in page.find("HIDDENTEXT"):
            text.is_read = True
            _add_djvu(text, layout)
            if layout.scans:
                for line in text.find("LINE"):
                    layout.scans[-1].lines += _boxed_djvu(line, layout)


def _frame(page: Node, layout: Layout) -> Box | None:
    return frame_of(*(page.written(side, layout.source) for side in ("width", "height")))


def _add_djvu(node: Node, layout: Layout) -> None:
    """Its text may stand at any level, from the page down to the character."""
    gap = _DJVU_GAPS.get(node.tag, "")
    layout.part(gap)
    for child in node.children:
        if isinstance(child, Node):
            _add_djvu(child, layout)
        else:
            layout.add(layout.clean(child.value).strip())
    layout.part(gap)


def _boxed_djvu(line: Node, layout: Layout) -> list[BoxedLine]:
    boxed = []
    for node in line.elements("WORD") or [line]:
        # Two corners, and perhaps the height of the baseline.
        corners = node.written("coords", layout.source).split(",")[:4]
        text = layout.clean(node.text()).strip()
        if text and len(corners) == 4 and (box := box_around(" ".join(corners))):
            boxed.append(BoxedWord(text, box))
    return [line_of(boxed)] if boxed else []


def read_abbyy(root: Node, layout: Layout) -> None:
    for page in root.find("page"):
        layout.new_page()
        layout.new_scan(_frame(page, layout), "")
        for block in page.find("block"):
            if block.get("blockType") == "Picture":
                add_illustration(layout, _box(block, layout))
            rows = list(block.find("row"))
            with layout.region(
                "table" if rows or block.get("blockType") == "Table" else None
            ) as cells:
                cells += write_rows(_rows(rows, layout), layout)
                for paragraph in block.find("row", "par"):
                    if paragraph.tag == "par":
                        layout.part("\n\n")
                        _add_lines(paragraph, layout, "\n")
            layout.part("\n\n")


def _rows(rows: list[Node], layout: Layout) -> list[Row]:
    grid, found = Grid(), []
    for row in rows:
        found.append(Row({}))
        for cell in row.elements("cell") or [row]:
            is_filled = any(_letters(run).strip() for x in cell.find("line") for run in _runs(x))
            column = grid.place(cell.get("colSpan"), cell.get("rowSpan"))
            found[-1].cells[column] = partial(_add_lines, cell, layout, " ") if is_filled else None
        grid.next_row()
    return found


def _add_lines(parent: Node, layout: Layout, gap: str) -> None:
    for line in parent.find("line"):
        line.is_read = True
        layout.part(gap)
        whole = ""
        for styles, runs in groupby(_runs(line), _styles):
            words = layout.clean("".join(map(_letters, runs)))
            whole += words
            layout.part(" " * words[:1].isspace())
            layout.styles = styles
            layout.add(" ".join(words.split()))
            layout.part(" " * words[-1:].isspace())
        layout.styles = PLAIN
        if layout.scans and whole.strip() and (box := _box(line, layout)):
            layout.scans[-1].lines.append(BoxedLine(" ".join(whole.split()), box))


def _runs(line: Node) -> list[Node]:
    return line.elements("formatting") or [line]


def _styles(run: Node) -> Styles:
    return switched_on(run.attributes)


def _letters(run: Node) -> str:
    """Without the other readings of a word, which are elements inside its formatting."""
    return "".join(x.value for x in run.children if isinstance(x, Text))


def _box(node: Node, layout: Layout) -> Box | None:
    sides = [node.written(side, layout.source) for side in "ltrb"]
    return box_around(" ".join(sides)) if all(sides) else None
