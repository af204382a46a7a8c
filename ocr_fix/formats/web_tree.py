"""A web page's tree, cleared of what a reader does not see, with an index of what is left."""

import re
from collections.abc import Iterable, Iterator

from ocr_fix.formats.markup_tree import Node, Text
from ocr_fix.formats.web_roles import Looks

PAGE_BREAK = "#page"
"""The tag that a page number is given. No file can have it."""

_UNSEEN_TAGS = {"title", "script", "style", "del", "template", "noscript", "nav"}
_PAGE_WORD = re.compile(r"^[\W_]*(?:page|seite|pg|p|s)?[\W_]*", re.IGNORECASE)
_PAGE_NUMBER = re.compile(r"(\d{1,5}[a-z]?|[ivxlcdm]{1,9})(?![^\W_])", re.IGNORECASE)
_LONGEST_PAGE_LABEL = 30
_FEWEST_ENTRIES = 5
_USUAL_ENTRY = 60


class WebTree:
    def __init__(self, root: Node) -> None:
        self.root = root
        about = list(root.find("style", "title", "meta", "svg"))
        self.head = [node for node in about if node.tag in ("title", "meta")]
        sheets = (x.text() for x in about if x.tag == "style" and x.get("media") != "print")
        self.looks = Looks("\n".join(sheets))
        self.places: dict[Node, tuple[Node, int]] = {}
        """Each element's parent, and its place among the children."""
        self.named: dict[str, Node] = {}
        self.links: list[Node] = []
        self.images = self.deleted = self.hidden = self.letters = 0
        self._clear(root)

    def ancestors(self, node: Node) -> Iterator[Node]:
        while node in self.places:
            node = self.places[node][0]
            yield node

    def lists_of_links(self, links: Iterable[Node]) -> set[Node]:
        """The lists and tables whose short entries lead into the book: its contents and index."""
        linked: dict[Node, set[Node]] = {}
        for link in links:
            above = (x for x in self.ancestors(link) if x.tag in ("li", "tr", "ul", "ol", "table"))
            entry, whole = next(above, None), next(above, None)
            if entry and whole and entry.tag in ("li", "tr"):
                linked.setdefault(whole, set()).add(entry)
        return {whole for whole, entries in linked.items() if _leads_into_book(whole, entries)}

    def _clear(self, parent: Node) -> None:
        kept: list[Node | Text] = []
        for child in parent.children:
            if isinstance(child, Text):
                self.letters += len(child.value)
            elif not self._is_kept(child):
                continue
            else:
                self.places[child] = parent, len(kept)
                self._clear(child)
            kept.append(child)
        parent.children = kept

    def _is_kept(self, node: Node) -> bool:
        look = self.looks.of(node)
        if look.role == "page" and len(node.text().strip()) <= _LONGEST_PAGE_LABEL:
            node.tag, node.attributes, node.children = PAGE_BREAK, {"n": _page_number(node)}, []
            return True
        if node.tag in _UNSEEN_TAGS and not (node.tag == "nav" and look.role == "contents"):
            self.deleted += node.tag == "del"
            return False
        # A note may be hidden until its mark is touched.
        if (look.is_hidden or "hidden" in node.attributes) and look.role not in ("note", "notes"):
            self.hidden += bool(node.text().strip())
            return False
        self.images += node.tag == "img"
        if node.tag == "a" and "#" in node.get("href"):
            self.links.append(node)
        for name in filter(None, (node.get("id"), node.get("name"))):
            self.named.setdefault(name, node)
        return True


def _leads_into_book(whole: Node, linked: set[Node]) -> bool:
    if len(linked) < _FEWEST_ENTRIES or 2 * len(linked) <= len(list(whole.find("li", "tr"))):
        return False
    lengths = sorted(len(" ".join(entry.text().split())) for entry in linked)
    return lengths[len(lengths) // 2] <= _USUAL_ENTRY


def _page_number(node: Node) -> str:
    names = ("data-page-number", "aria-label", "title", "id", "name")
    for label in (node.text(), *(inner.get(name) for inner in node.walk() for name in names)):
        if found := _PAGE_NUMBER.match(_PAGE_WORD.sub("", label)):
            return found[1]
    return ""
