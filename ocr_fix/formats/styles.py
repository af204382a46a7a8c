"""Emphasis by its usual names, and what a file's own style sheet says of its classes."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ocr_fix.blocks import SpanKind
from ocr_fix.formats.marked_text import PLAIN, Styles

_NAMES: dict[SpanKind, str] = {
    "italic": "i it ital italic italics italique em emph cite var dfn oblique kursiv",
    "bold": "b bold strong gras fett",
    "small-capitals": "sc smcap smcaps allsmcap smallcap smallcaps smallcapitals scaps",
    "superscript": "sup super superscript supscript exposant",
}
_KINDS = {name: kind for kind, names in _NAMES.items() for name in names.split()}
_UPRIGHT = {"roman", "rom", "normal", "upright"}
_PROPERTIES: list[tuple[str, SpanKind, re.Pattern[str]]] = [
    ("font-style", "italic", re.compile("italic|oblique")),
    ("font-weight", "bold", re.compile("bold|[6-9]00")),
    ("font-variant", "small-capitals", re.compile("(?:all-)?small-caps")),
    ("vertical-align", "superscript", re.compile("super")),
]
_USED = {"display", "visibility", "list-style", "list-style-type", *(x[0] for x in _PROPERTIES)}
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->|<!\[CDATA\[|]]>", re.DOTALL)
_SIMPLE_SELECTOR = re.compile(r"\w*(?:\.[\w-]+)?")


class Emphasis(NamedTuple):
    """What an element turns on, and what it turns off."""

    on: Styles = PLAIN
    off: Styles = PLAIN

    def over(self, styles: Styles) -> Styles:
        return styles - self.off | self.on if self.on or self.off else styles


def emphasis(names: Iterable[str], properties: Mapping[str, str] | None = None) -> Emphasis:
    """From the names of a tag, classes or renditions, and from properties of CSS.

    >>> sorted(emphasis(["#small-caps"], {"font-style": "italic"}).on)
    ['italic', 'small-capitals']
    """
    bare = {re.sub("[^a-z0-9]", "", name.lower().rpartition(":")[2]) for name in names}
    on = {_KINDS[name] for name in bare if name in _KINDS}
    off: set[SpanKind] = {"italic"} if bare & _UPRIGHT else set()
    for name, kind, value in _PROPERTIES:
        if properties and value.match(properties.get(name, "")):
            on.add(kind)
        elif properties and properties.get(name) == "normal":
            on.discard(kind)
            off.add(kind)
    return Emphasis(frozenset(on), frozenset(off))


def switched_on(flags: Mapping[str, str]) -> Styles:
    """From attributes such as ``italic="true"``, which PAGE and ABBYY both have."""
    names = [name.lower() for name, value in flags.items() if value.strip() in ("true", "1")]
    return frozenset(_KINDS[name] for name in names if name in _KINDS)


def declarations(style: str) -> dict[str, str]:
    """
    >>> declarations("DISPLAY: none !important; color:red")
    {'display': 'none', 'color': 'red'}
    """
    pairs = (piece.partition(":") for piece in style.lower().split(";"))
    return {name.strip(): value.partition("!")[0].strip() for name, colon, value in pairs if colon}


def simple_rules(sheet: str) -> dict[str, dict[str, str]]:
    """The rules for ``.a``, ``p.a`` and ``p``. Those for some media alone are passed over.

    >>> simple_rules("p.a, p .b {display: none} @media print {.c {display: none}}")
    {'p.a': {'display': 'none'}}
    """
    rules: dict[str, dict[str, str]] = {}
    pieces = re.split("([{}])", _COMMENT.sub("", sheet))
    depth, selectors = 0, ""
    for text, brace in zip(pieces[::2], pieces[1::2], strict=False):
        if brace == "{":
            selectors = "" if depth else text.rpartition(";")[2].lower()
            depth += 1
            continue
        depth = max(depth - 1, 0)
        said = {name: value for name, value in declarations(text).items() if name in _USED}
        for selector in map(str.strip, selectors.split(",")):
            if selector and said and _SIMPLE_SELECTOR.fullmatch(selector):
                rules.setdefault(selector, {}).update(said)
        selectors = ""
    return rules
