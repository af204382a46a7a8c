"""Write out the numbers that Word gives to paragraphs.

mammoth would start every list at 1, and again after any other paragraph, and so renumber laws.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from lxml import etree

from ocr_fix.formats.catalogue_xml import Element, attribute, named, parse

MAIN_PART = re.compile(r"word/document[0-9]*\.xml")
_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}


class _Level(NamedTuple):
    start: int = 1
    form: str = "none"
    label: str = ""
    """Such as ``Law %1.%2``."""


def with_numbers_written(files: dict[str, bytes], name: str) -> dict[str, bytes]:
    path = next(filter(MAIN_PART.fullmatch, files), None)
    if not path or "word/numbering.xml" not in files:
        return files
    body, numbering, styles = (
        parse(files.get(part, b"<none/>"), f"{name}/{part}")
        for part in (path, "word/numbering.xml", "word/styles.xml")
    )
    lists = _Lists(numbering)
    by_id = {attribute(style, "styleId"): style for style in named(styles, "style")}
    for paragraph in list(named(body, "p")):
        is_deleted = paragraph.find("{*}pPr/{*}rPr/{*}del") is not None
        if not is_deleted and (label := lists.next_label(*_place_in_list(paragraph, by_id))):
            prefix = paragraph.tag.removesuffix("p")
            paragraph.insert(1, run := etree.Element(f"{prefix}r"))
            etree.SubElement(run, f"{prefix}t").text = f"{label} "
    return files | {path: etree.tostring(body, encoding="utf-8")}


def _value(element: Element, *steps: str) -> str:
    found = element.find("/".join(f"{{*}}{step}" for step in steps))
    return "" if found is None else attribute(found, "val")


def _number(text: str, default: int) -> int:
    return int(text) if re.fullmatch("[0-9]{1,5}", text) else default


def _place_in_list(paragraph: Element, styles: dict[str, Element]) -> tuple[str, int]:
    """Its list and its level, which its style may give, or the style that that is based on."""
    holders, style = [paragraph], _value(paragraph, "pPr", "pStyle")
    while style in styles and styles[style] not in holders:
        holders.append(styles[style])
        style = _value(styles[style], "basedOn")
    key, level = (
        next(filter(None, (_value(one, "pPr", "numPr", tag) for one in holders)), "")
        for tag in ("numId", "ilvl")
    )
    return key, _number(level, 0)


class _Lists:
    """Lists with the same definition count on from one another, unless one gives its own start."""

    def __init__(self, numbering: Element) -> None:
        shared = {attribute(one, "abstractNumId"): one for one in named(numbering, "abstractNum")}
        by_style = {_value(one, "styleLink"): one for one in shared.values()}
        self._levels: dict[str, dict[int, _Level]] = {}
        self._counts: dict[str, dict[int, int]] = {}
        self._restarts: dict[tuple[str, int], int] = {}
        counts: defaultdict[Element, dict[int, int]] = defaultdict(dict)
        for one in named(numbering, "num"):
            key, definition = attribute(one, "numId"), shared.get(_value(one, "abstractNumId"), one)
            if style := _value(definition, "numStyleLink"):
                definition = by_style.get(style, definition)
            self._counts[key] = counts[definition]
            self._levels[key] = {
                _number(attribute(level, "ilvl"), 0): _Level(
                    _number(_value(level, "start"), 1),
                    _value(level, "numFmt") or "decimal",
                    _value(level, "lvlText")[:100],
                )
                for level in (*named(definition, "lvl"), *named(one, "lvl"))
            }
            for change in named(one, "lvlOverride"):
                if start := _value(change, "startOverride"):
                    self._restarts[key, _number(attribute(change, "ilvl"), 0)] = _number(start, 1)

    def next_label(self, key: str, depth: int) -> str:
        levels = self._levels.get(key, {})
        if depth not in levels:
            return ""
        counts = self._counts[key]
        following = counts[depth] + 1 if depth in counts else levels[depth].start
        counts[depth] = self._restarts.pop((key, depth), following)
        for deeper in [level for level in counts if level > depth]:
            del counts[deeper]

        def filled(blank: re.Match[str]) -> str:
            level = levels.get(at := int(blank[1]) - 1, _Level())
            return _spelt(counts.get(at, level.start), level.form)

        is_bullet = levels[depth].form == "bullet"
        return "" if is_bullet else re.sub("%([1-9])", filled, levels[depth].label).strip()


def _spelt(number: int, form: str) -> str:
    """
    >>> _spelt(14, "upperRoman"), _spelt(28, "lowerLetter"), _spelt(3, "decimal")
    ('XIV', 'bb', '3')
    """
    text = "" if form == "none" else str(number)
    if form.endswith("Letter") and 0 < number < 780:
        text = chr(ord("a") + (number - 1) % 26) * ((number - 1) // 26 + 1)
    elif form.endswith("Roman") and number:
        text = ""
        for letters, worth in _ROMAN.items():
            times, number = divmod(number, worth)
            text += letters * times
    return text.upper() if form.startswith("upper") else text
