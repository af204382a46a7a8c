"""Keep in step the parts of a file that describe a corrected value, so that it stays valid.

In ALTO these are a word's glyphs and their confidences. In PAGE they are the plain copy of a
text, and the offsets of the tags that Transkribus puts on it.
"""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from xml.sax.saxutils import escape

from ocr_fix.formats.marked_text import Store
from ocr_fix.formats.markup_tree import Node, Text

Change = tuple[int, int, str]
"""A span of the source, and the markup that replaces it."""

_UNSURE = "9"
_TAG = re.compile(r"\{[^{}]*\}")
_EXTENT = re.compile(r"\b(offset|length)(:\s*)(\d{1,9})\b")


def escaped(old: Text, value: str, source: str) -> Change:
    quotes = {'"': {'"': "&quot;"}, "'": {"'": "&#39;"}}.get(source[old.start - 1], {})
    written = escape(value, quotes)
    if "\r\n" in source[old.start : old.end] and "\r" not in written:
        written = written.replace("\n", "\r\n")
    return old.start, old.end, written


def kept_in_step(store: Store, new: str, source: str) -> Iterator[Change]:
    """What else must change when a stored value becomes `new`."""
    if not (node := store.owner):
        return
    if node.tag == "String":
        yield from _glyphs(node, new, source)
        yield from _confidences(node, store.saved, new, source)
    else:
        yield from _plain_text(node, store, new, source)
        yield from _tags(node, store.saved, new, source)


def _shares(old: list[str], new: str) -> list[str]:
    """The letters of `new` that fall to each of the old ones.

    >>> _shares(list("demier"), "dernier")
    ['d', 'e', 'rn', 'i', 'e', 'r']
    """
    shares = [""] * len(old)
    matcher = SequenceMatcher(None, old, list(new), autojunk=False)
    for verb, first, last, new_first, new_last in matcher.get_opcodes():
        # A letter that is added belongs to the word that it touches.
        leads = (
            verb == "insert" and first < len(old) and not "".join(old[first - 1 : first]).strip()
        )
        for step, letter in enumerate(new[new_first:new_last]):
            shares[first if leads else min(first + step, last - 1)] += letter
    return shares


def _glyphs(string: Node, new: str, source: str) -> Iterator[Change]:
    """A glyph holds one character. One that is added has no box, since none is known."""
    if not (glyphs := string.elements("Glyph")):
        return
    shares = _shares([glyph.get("CONTENT") for glyph in glyphs], new)
    for glyph, share in zip(glyphs, shares, strict=True):
        content, end = glyph.attribute_text("CONTENT", source), glyph.end(source)
        if not share:
            yield glyph.start, end, ""
        elif content and share[0] != content.value:
            yield escaped(content, share[0], source)
        if share[1:]:
            opening = source[glyph.start : source.index("Glyph", glyph.start)]
            letters = (escape(letter, {'"': "&quot;"}) for letter in share[1:])
            yield end, end, "".join(f'{opening}Glyph CONTENT="{letter}"/>' for letter in letters)


def _confidences(string: Node, old: str, new: str, source: str) -> Iterator[Change]:
    """CC has a figure for each character. The engine never saw one that is added."""
    if not (stored := string.attribute_text("CC", source)):
        return
    space = " " * (" " in stored.value.strip())
    figures = stored.value.split() if space else list(stored.value)
    if len(figures) == len(old) != len(new):
        pairs = zip(figures, _shares(list(old), new), strict=True)
        kept = (_UNSURE if n else figure for figure, share in pairs for n in range(len(share)))
        yield stored.start, stored.end, space.join(kept)


def _plain_text(node: Node, store: Store, new: str, source: str) -> Iterator[Change]:
    """The plain copy may lack accents or a long s, so only the words that changed are replaced."""
    for reading in node.elements("TextEquiv"):
        texts = {x.tag: x.children[0] for x in reading.elements() if x.children}
        plain, unicode = texts.get("PlainText"), texts.get("Unicode")
        if isinstance(plain, Text) and unicode and unicode.start == store.text.start:
            old, copy, fresh = (re.split(r"(\s+)", x) for x in (store.saved, plain.value, new))
            if len(copy) == len(old):
                for block in SequenceMatcher(None, old, fresh, False).get_matching_blocks():
                    fresh[block.b : block.b + block.size] = copy[block.a : block.a + block.size]
            yield escaped(plain, "".join(fresh), source)


def _tags(node: Node, old: str, new: str, source: str) -> Iterator[Change]:
    """``person {offset:52; length:6;}`` stays on the same words."""
    custom = node.attribute_text("custom", source)
    if not custom or "offset" not in custom.value:
        return
    shares = _shares(list(old), new)

    def moved(tag: re.Match[str]) -> str:
        extent = {key: int(figure) for key, _, figure in _EXTENT.findall(tag[0])}
        if len(extent) < 2:
            return tag[0]
        start, end = extent["offset"], extent["offset"] + extent["length"]
        now = {"offset": len("".join(shares[:start])), "length": len("".join(shares[start:end]))}
        return _EXTENT.sub(lambda found: f"{found[1]}{found[2]}{now[found[1]]}", tag[0])

    yield custom.start, custom.end, _TAG.sub(moved, source[custom.start : custom.end])
