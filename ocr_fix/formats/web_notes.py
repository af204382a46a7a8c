"""Find a web page's notes by the links that lead to them."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from ocr_fix.formats.inline_text import label_of, take_label, texts_in
from ocr_fix.formats.markup_tree import Node, Text
from ocr_fix.formats.web_roles import BLOCK_TAGS, HEADING_TAGS
from ocr_fix.formats.web_tree import WebTree

_BACK = re.compile(
    r"\W*(?:retour|return|back|zurück|torna|volver)(?: \w+){0,3}\W*|\W*[↩↑⤴←^]\W*", re.IGNORECASE
)
_NOTE_NAME = re.compile(r"_?(?:sd)?(?:foot|end)?note|_?(?:fn|ftn|edn|nt)[\W_]*\d", re.IGNORECASE)
_NEAR = 8
"""How many neighbours are looked at, so that a run of empty elements costs little."""


class Note(NamedTuple):
    key: str
    label: str


class Notes:
    """`marks` are the links, and `bodies` the elements that hold the notes' text."""

    def __init__(self, tree: WebTree) -> None:
        self._tree = tree
        self.marks: dict[Node, Note] = {}
        self.bodies: dict[Node, Note] = {}
        self._can_hold: dict[Node, bool] = {}
        for link in tree.links:
            self._follow(link)
        self._gather()

    def leads_elsewhere(self, link: Node) -> bool:
        """Whether a link is neither a mark nor inside a note."""
        in_note = any(node in self.bodies for node in self._tree.ancestors(link))
        return link not in self.marks and not in_note and "://" not in link.get("href")

    def cleared(self, body: Node) -> Note:
        """A note's key and number, once that number and its links back are out of its text."""
        links = [link for link in body.find("a") if link not in self.marks and link.get("href")]
        for link in links:
            is_back = self._tree.looks.of(link).role == "back-link" or _BACK.fullmatch(
                link.text().strip()[:80]
            )
            if is_back and not label_of(link.text()):
                link.children = []
        if note := self.bodies.get(body):
            take_label(body, note.label)
            return note
        label = label_of(links[0].text()) if links else ""
        # Its mark may be in another file of the same book.
        names = (node.get("id") or node.get("name") for node in body.walk())
        is_apart = body.get("epub:type") or any(link.get("href")[0] != "#" for link in links[:1])
        key = next(filter(None, names), "") if is_apart else ""
        return Note(key, label if label and take_label(body, label) else "")

    def _follow(self, link: Node) -> None:
        tree = self._tree
        file, _, name = link.get("href").partition("#")
        name, text = unquote(name), link.text().strip()
        parent = tree.places[link][0]
        is_declared = any(tree.looks.of(node).role == "mark" for node in (link, parent))
        label = label_of(text) or (text.strip("[]()") if is_declared and len(text) < 12 else "")
        if not (label and name) or (not is_declared and self._block_opened_by(link)):
            return
        around = self._brackets_around(link)
        is_raised = any(
            "superscript" in tree.looks.of(x).emphasis.on for x in (parent, *link.walk())
        )
        is_declared |= bool(_NOTE_NAME.match(name))
        if not (is_declared or is_raised or around or text[0] == "[" or not label.isalnum()):
            return
        target = tree.named.get(name)
        body = self._body(target) if target else None
        if body and body not in tree.ancestors(link):
            self.marks[link] = Note(self.bodies.setdefault(body, Note(name, label)).key, label)
        elif file and is_declared and not target:
            self.marks[link] = Note(name, label)
        else:
            return
        if around:
            around[0].value = around[0].value.rstrip()[:-1]
            around[1].value = around[1].value.lstrip()[1:]

    def _brackets_around(self, link: Node) -> tuple[Text, Text] | None:
        parent, at = self._tree.places[link]
        if 0 < at < len(parent.children) - 1:
            before, after = parent.children[at - 1], parent.children[at + 1]
            if isinstance(before, Text) and isinstance(after, Text):
                pair = before.value.rstrip()[-1:] + after.value.lstrip()[:1]
                if pair == "[]" or (pair == "()" and parent.tag == "sup"):
                    return before, after
        return None

    def _block_opened_by(self, node: Node) -> Node | None:
        """The block that has no word before this element."""
        while node.tag not in BLOCK_TAGS and node in self._tree.places:
            node, at = self._tree.places[node]
            before = texts_in(node.children[:at] if at <= _NEAR else [])
            if at > _NEAR or any(text.value.strip().strip("[(") for text in before):
                return None
        return node

    def _body(self, target: Node) -> Node | None:
        """The element that holds the note at which a link points."""
        looks = self._tree.looks
        parent, at = self._tree.places[target]
        if target.tag in BLOCK_TAGS or looks.of(target).role in ("note", "side-note"):
            body: Node | None = target
        elif looks.of(parent).role == "note":
            body = parent
        else:
            after = parent.children[at + 1 : at + _NEAR]
            following = next((x for x in after if isinstance(x, Node) or x.value.strip()), None)
            is_before_block = isinstance(following, Node) and following.tag in ("p", "div", "aside")
            is_bare = is_before_block and not target.text().strip()
            body = following if isinstance(following, Node) and is_bare else None
            body = body or self._block_opened_by(target)
        if body and body not in self._can_hold:
            is_part = body.tag in ("", "body", *HEADING_TAGS) or any(body.find(*HEADING_TAGS))
            has_words = any(text.value.strip() for text in texts_in(body.children))
            self._can_hold[body] = has_words and (not is_part or looks.of(body).role == "note")
        return body if body and self._can_hold[body] else None

    def _gather(self) -> None:
        """Among notes, whatever follows one is part of it, as far as the next."""
        looks, places = self._tree.looks, self._tree.places
        for body in [body for body in self.bodies if body.tag in ("td", "dt")]:
            # The number has a cell or a term to itself, and the note stands beside it.
            parent, at = places[body]
            if label_of(body.text()) and (
                beside := _first_element(parent.children[at + 1 : at + 3])
            ):
                body.children, beside.children = (
                    [*body.children, Text(" ", 0, 0), *beside.children],
                    [],
                )
        for parent in dict.fromkeys(places[body][0] for body in self.bodies):
            if looks.of(parent).role not in ("note", "notes") or parent in self.bodies:
                continue
            group: Node | None = None
            children, parent.children = parent.children, []
            parent.attributes = {"class": "notes"}
            for child in children:
                if isinstance(child, Node) and child in self.bodies:
                    group = Node("div", {}, child.start)
                    self.bodies[group] = self.bodies.pop(child)
                    parent.children.append(group)
                    child.tag, child.attributes = "div", {}
                elif isinstance(child, Node) and (
                    child.tag in ("hr", *HEADING_TAGS) or looks.of(child).role == "note"
                ):
                    group = None
                (group or parent).children.append(child)


def _first_element(parts: list[Node | Text]) -> Node | None:
    return next((part for part in parts if isinstance(part, Node)), None)
