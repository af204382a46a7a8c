"""The numbers that a browser would put before the items of a list."""

import re

from ocr_fix.formats.markup_tree import Node
from ocr_fix.formats.web_roles import Looks

_TYPES = {
    **{"decimal": "1", "decimal-leading-zero": "1", "lower-roman": "i", "upper-roman": "I"},
    **{"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A"},
    **dict.fromkeys(["none", "disc", "circle", "square"], "none"),
}
_ROMAN = [
    *[(1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l")],
    *[(40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")],
]


def item_labels(whole: Node, looks: Looks) -> dict[Node, str]:
    items = [node for node in whole.find("li", "ol", "ul") if node.tag == "li"]
    step = -1 if "reversed" in whole.attributes else 1
    number = _integer(whole.get("start"), len(items) if step < 0 else 1)
    usual = _type(whole, looks) or ("1" if whole.tag == "ol" else "none")
    labels = {}
    for item in items:
        number = _integer(item.get("value"), number)
        if (kind := _type(item, looks) or usual) != "none":
            labels[item] = f"{_written(number, kind)}."
        number += step
    return labels


def _integer(written: str, default: int) -> int:
    found = re.match(r"\s*([-+]?\d{1,9})", written)
    return int(found[1]) if found else default


def _type(node: Node, looks: Looks) -> str:
    styled = (_TYPES[name] for name in looks.of(node).list_style.split() if name in _TYPES)
    return next(styled, node.get("type") if node.get("type") in _TYPES.values() else "")


def _written(number: int, kind: str) -> str:
    """
    >>> _written(14, "I"), _written(27, "a"), _written(0, "i")
    ('XIV', 'aa', '0')
    """
    if kind == "1" or not 0 < number < 4000:
        return str(number)
    letters = ""
    if kind in "iI":
        for value, sign in _ROMAN:
            count, number = divmod(number, value)
            letters += sign * count
    while number:
        number, last = divmod(number - 1, 26)
        letters = chr(ord("a") + last) + letters
    return letters.upper() if kind.isupper() else letters
