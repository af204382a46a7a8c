"""Prepare the tables in a page's prose for a narrow screen."""

import re

from lxml import etree

_TABLE = re.compile(r"(?s)<table class=(?:(?!<table).)*?</table>")
_FIGURE = re.compile(r"[-+−]?\d[\d.,%]* \([^()]{,24}\)")  # with its interval
_PHONE_WIDTH, _WIDEST_PAIR = 44, 300  # characters; two columns stay side by side for longer


def fit_tables(body: str) -> str:
    """A wide table scrolls by itself, and not with the page. On a phone its rows are stacked."""
    return _TABLE.sub(lambda m: f'<div class="rb-scroll" tabindex="0">{_fitted(m[0])}</div>', body)


def _fitted(markup: str) -> str:
    [table] = etree.HTML(markup).iter("table")
    rows = [list(row) for row in table.iter("tr")]
    for cell in table.iter("td"):
        if _FIGURE.fullmatch(_text(cell)):
            _add_class(cell, "unbroken")
    is_grid = len(table.findall("thead/tr")) == 1 and len({len(row) for row in rows}) == 1
    if is_grid and _width(rows[1:]) > (_PHONE_WIDTH if len(rows[0]) > 2 else _WIDEST_PAIR):
        _add_class(table, "stacked")
        for row in rows[1:]:
            for heading, cell in zip(rows[0], row, strict=True):
                cell.set("data-label", _text(heading))
    return etree.tostring(table, encoding="unicode", method="html")


def _width(rows: list[list[etree._Element]]) -> int:
    columns = zip(*rows, strict=True)
    return sum(max(len(_text(cell)) for cell in column) + 2 for column in columns)


def _text(element: etree._Element) -> str:
    return " ".join(etree.tostring(element, encoding="unicode", method="text").split())


def _add_class(element: etree._Element, name: str) -> None:
    element.set("class", f"{element.get('class', '')} {name}".lstrip())
