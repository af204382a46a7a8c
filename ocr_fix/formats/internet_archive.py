"""The two forms in which the Internet Archive gives its OCR: DjVu XML and ABBYY FineReader XML."""

from ocr_fix.formats.marked_text import Layout
from ocr_fix.formats.markup_tree import Node, Text

_DJVU_GAPS = {"WORD": " ", "LINE": "\n"} | dict.fromkeys(
    ["PARAGRAPH", "REGION", "PAGECOLUMN"], "\n\n"
)


def read_djvu(root: Node, layout: Layout) -> None:
    for page in root.find("OBJECT"):
        layout.new_page()
        for text in page.find("HIDDENTEXT"):
            text.is_read = True
            _add_djvu(text, layout)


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


def read_abbyy(root: Node, layout: Layout) -> None:
    for page in root.find("page"):
        layout.new_page()
        for block in page.find("block"):
            # A row of a table is a line, so that a card stays beside its value.
            for part in block.find("row", "par"):
                layout.part("\n" if part.tag == "row" else "\n\n")
                for line in part.find("line"):
                    line.is_read = True
                    layout.part(" " if part.tag == "row" else "\n")
                    layout.add(" ".join(layout.clean(_letters(line)).split()))
            layout.part("\n\n")


def _letters(line: Node) -> str:
    """Without the other readings of a word, which are elements inside its formatting."""
    runs = line.elements("formatting") or [line]
    return "".join(x.value for run in runs for x in run.children if isinstance(x, Text))
