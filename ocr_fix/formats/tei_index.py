"""What must be known of a whole TEI file before its text is read: what points at what."""

import re
import unicodedata
from collections import Counter

from ocr_fix.formats.inline_text import label_of
from ocr_fix.formats.markup_tree import Node
from ocr_fix.formats.styles import Emphasis, declarations, emphasis

_AUTHOR = re.compile(r"#?(?:auth?|author(?:ial)?|auteur|autor|orig(?:inal)?)\b", re.IGNORECASE)
_ITALIC_TAGS = ("hi", "emph")
_NO_EMPHASIS = Emphasis()


class TeiIndex:
    def __init__(self, root: Node) -> None:
        self._named: dict[str, Node] = {}
        self._emphases: dict[tuple[str, ...], Emphasis] = {}
        nodes = list(root.walk())
        for node in nodes:
            if name := name_of(node):
                self._named.setdefault(name, node)
        self.is_export = "pipeline" in self._named and any(
            node.tag == "encodingDesc" and node.get("n").startswith("format-") for node in nodes
        )
        """Whether this toolkit wrote the file, whose back matter is then all its editor's."""
        unread = root.find("teiHeader", "standOff", *["back"] * self.is_export)
        self._unread = {note for part in unread for note in part.walk() if note.tag == "note"}
        self.marks: dict[Node, Node] = {}
        """The note of each element that is its mark, or that its mark must follow."""
        self.labels: dict[Node, str] = {}
        """The notes that have such an element, with their numbers."""
        for node in nodes:
            if node.tag in ("ref", "ptr", "anchor", "note"):
                self._tie(node)
        editions = Counter(_edition(node) for node in nodes if node.tag == "pb")
        # Pages that name no edition are the book's own. If all name one, the commonest is taken.
        own = "" if "" in editions or not editions else editions.most_common(1)[0][0]
        self._own_edition = set(own.split())
        self._other_editions = {name for names in editions for name in names.split()}
        self.includes = [node.get("href") for node in nodes if node.tag == "include"]

    def _target(self, pointers: str) -> Node | None:
        return self._named.get(next(iter(pointers.split()), "").removeprefix("#"))

    def _tie(self, node: Node) -> None:
        target = self._target(node.get("target") or node.get("corresp"))
        mark, note = (target, node) if node.tag == "note" else (node, target)
        if not (mark and note and note.tag == "note") or mark in self.marks or note in self._unread:
            return
        words = mark.text().strip() if mark.tag == "ref" else ""
        if mark.tag in ("ref", "ptr", "anchor", "seg") and (not words or label_of(words)):
            self.marks[mark] = note
            label = label_of(words) or (note.get("n") or mark.get("n")).strip("[]() ")
            self.labels.setdefault(note, label)

    def is_editors(self, note: Node) -> bool:
        kind, who = note.get("type"), note.get("resp")
        person = self._target(who)
        is_authors = (
            _AUTHOR.match(who) or _AUTHOR.match(kind) or (person and self._is_author(person))
        )
        return kind.startswith("editor") or bool(who and not is_authors)

    def _is_author(self, person: Node) -> bool:
        return person.tag == "author" or bool(_AUTHOR.match(person.get("role")))

    def is_of_another_edition(self, node: Node) -> bool:
        names = set(_edition(node).split())
        return bool(names & self._other_editions) and not names & self._own_edition

    def character(self, glyph: Node) -> str:
        """What the header gives for an empty <g>. A private character is the last choice."""
        declared = self._target(glyph.get("ref"))
        mappings = [x.text().strip() for x in declared.elements("mapping")] if declared else []
        signs = [_from_code(mapping) for mapping in mappings if mapping]
        return min(signs, key=lambda sign: unicodedata.category(sign[0]) == "Co", default="")

    def emphasis(self, node: Node) -> Emphasis:
        if not node.attributes and node.tag not in _ITALIC_TAGS:
            return _NO_EMPHASIS
        key = _, rend, rendition, style = (node.tag, *map(node.get, ("rend", "rendition", "style")))
        if key not in self._emphases:
            declared = filter(None, map(self._target, rendition.split()))
            css = ";".join([*(x.text() for x in declared), rend, style])
            names = [*re.split(r"[\s(),;]+", rend), rend, *rendition.split()]
            is_bare = node.tag in _ITALIC_TAGS and not (rend or rendition or style)
            self._emphases[key] = emphasis(["italic"] if is_bare else names, declarations(css))
        return self._emphases[key]


def name_of(node: Node) -> str:
    return node.get("xml:id") or node.get("id")


def _edition(node: Node) -> str:
    return (node.get("ed") or node.get("edRef")).replace("#", "").strip()


def _from_code(mapping: str) -> str:
    """
    >>> _from_code("U+2660"), _from_code("½")
    ('♠', '½')
    """
    code = re.fullmatch(r"U\+([0-9A-Fa-f]{4,5})", mapping)
    sign = chr(int(code[1], 16)) if code else " ".join(mapping.split())
    return mapping if unicodedata.category(sign[0]) in ("Cs", "Cc") or sign.isspace() else sign
