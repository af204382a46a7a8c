"""Find a fraction or a note's number that is spread over several elements, and take it out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ocr_fix.formats.markup_tree import Node, Text

_LABEL = re.compile(r"\d{1,4}[a-z]?|[^\W\d_]|[a-z]{2}|[ivxlc]{2,6}|[*†‡§‖¶#+]{1,4}|[¹²³⁰⁴-⁹]{1,4}")
_DENOMINATOR = re.compile(r"([⁄/∕])(\d{1,4})(?!\d)")


def texts_in(parts: Iterable[Node | Text]) -> Iterator[Text]:
    for part in parts:
        if isinstance(part, Text):
            yield part
        else:
            yield from texts_in(part.children)


def label_of(mark: str) -> str:
    """A note's number or sign without its brackets, or nothing if this is no such thing.

    >>> label_of(" [12] "), label_of("(*)"), label_of("see below")
    ('12', '*', '')
    """
    bare = mark.strip().strip("[](){}.").strip()
    return bare if _LABEL.fullmatch(bare) else ""


def take_label(note: Node, label: str) -> bool:
    """Remove the number with which a note opens. One that is its first word stays."""
    texts = list(islice((text for text in texts_in(note.children) if text.value), 12))
    opening = "".join(text.value[:200] for text in texts)
    pattern = r"\s*((?:foot)?note\s*)?([\[({]\s*)?(\w+|[*†‡§‖¶#+]+)(\s*[\])}])?(\s*[.:](?!\d))?"
    found = re.match(pattern, opening, re.IGNORECASE)
    alone = next((text.value.strip() for text in texts if text.value.strip()), "") == label
    if found and found[3] == label and (not found[2] or found[4]):
        is_word = label.isalnum() and not (alone or found[1] or found[4] or found[5])
        if not is_word:
            _cut(texts, found.end())
        return not is_word
    if alone:
        _cut(texts, opening.find(label) + len(label))
    return alone


def take_fraction(
    siblings: Sequence[Node | Text], at: int, *, is_raised: bool
) -> tuple[str, str] | None:
    """The two figures of a fraction whose numerator is the element `siblings[at]`."""
    node = siblings[at]
    if not isinstance(node, Node) or len(node.children) != 1:
        return None
    only = node.children[0]
    above = only.value if isinstance(only, Text) else only.text() if is_raised else ""
    if not (len(above) < 5 and above.strip().isdecimal()):
        return None
    texts = list(islice(texts_in(siblings[at + 1 : at + 3]), 2))
    found = _DENOMINATOR.match("".join(text.value[:8] for text in texts))
    if not found or not (is_raised or found[1] == "⁄"):
        return None
    _cut(texts, found.end())
    return above.strip(), found[2]


def _cut(texts: Iterable[Text], count: int) -> None:
    for text in texts:
        text.value, count = text.value[count:], max(count - len(text.value), 0)
