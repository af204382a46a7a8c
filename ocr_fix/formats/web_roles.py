"""What an element of a web page is, by its tag, its classes, its role and its style."""

import re
from typing import Literal, NamedTuple

from ocr_fix.formats.markup_tree import Node
from ocr_fix.formats.styles import Emphasis, declarations, emphasis, simple_rules

Role = Literal[
    "",
    "page",
    "mark",
    "back-link",
    "note",
    "side-note",
    "notes",
    "wrapper",
    "contents",
    "matter",
    "figure",
    "caption",
    "heading",
    "stanza",
    "poem",
]

BLOCK_TAGS = frozenset(
    "p div h1 h2 h3 h4 h5 h6 hr pre table ul ol dl li dt dd tr td th caption blockquote section "  # noqa: SIM905
    "article aside figure figcaption header footer main nav center address body".split()
)
HEADING_TAGS = ("h1", "h2", "h3", "h4", "h5", "h6")

# Classes, ARIA's roles and EPUB's types, as small letters and figures alone. The first match wins.
_NAMES: dict[Role, str] = {
    "page": r"(?:xebookmaker|ws)?page(?:num|no|number)[a-z]?|docpagebreak|epubpagebreak",
    "wrapper": r"pg(?:boilerplate|header|footer|machineheader)|tn|tnotes?|transnotes?"
    r"|transcribers?(?:notes?)?",
    "mark": r"(?:doc|epub)?(?:foot|end)?note(?:ref|anchor|call|link|tag)|fn(?:anchor|ref)"
    r"|sd(?:foot|end)noteanc",
    "back-link": r"(?:doc|epub|mwcite)?backlink|(?:footnote|fn)back(?:ref|link)?|reversefootnote",
    "note": r"(?:doc|epub)?(?:foot|end|rear)note|epubnote|fn|fnote",
    "side-note": r"sidenote|margin(?:al)?note|marginalia",
    "notes": r"(?:doc|epub)?(?:foot|end|rear)notes|notes?",
    "contents": r"(?:doc|epub)?(?:toc|index)|(?:tableof)?contents|tabledesmatires",
    "matter": r"(?:doc|epub)?(?:(?:front|back)matter|preface|foreword|introduction|dedication"
    r"|titlepage|halftitlepage|copyrightpage|colophon|errata|acknowledgments)",
    "figure": r"fig(?:ure|center|centre|left|right)?|illus(?:tration)?|illo\w*|image|img|plate",
    "caption": r"(?:fig|image)?caption|legende",
    "stanza": r"stanza|lg|strophe",
    "poem": r"poem|poetry",
    "heading": r"chap(?:ter|itre)?|(?:chap|chapter|sec|section|sub)(?:title|head|heading)"
    r"|heading\d?|h[1-6]",
}
_PATTERNS = {role: re.compile(names) for role, names in _NAMES.items()}
_BY_ID: tuple[Role, ...] = ("wrapper", "contents")
_BY_TAG: dict[str, Role] = {"figure": "figure", "figcaption": "caption"}
_EMPHATIC_TAGS = {"i", "em", "cite", "var", "dfn", "b", "strong", "sup"}


class Look(NamedTuple):
    role: Role
    emphasis: Emphasis
    is_hidden: bool
    is_line: bool
    """Its style sets it on a line of its own."""
    list_style: str


class Looks:
    """Most elements of a page look like many others, so each look is worked out once."""

    def __init__(self, sheet: str) -> None:
        self._rules = simple_rules(sheet)
        self._known: dict[tuple[str, ...], Look] = {}

    def of(self, node: Node) -> Look:
        key: tuple[str, ...] = (node.tag,)
        if node.attributes:
            get = node.attributes.get
            names = get("class", ""), get("role", ""), get("epub:type", "")
            is_named = node.tag in BLOCK_TAGS and node.tag not in HEADING_TAGS
            title = get("summary") or get("id", "") if is_named else ""
            key += (*names, get("style", ""), _role([title], _BY_ID) if title else "")
        if key not in self._known:
            self._known[key] = self._look(*key)
        return self._known[key]

    def _look(
        self,
        tag: str,
        classes: str = "",
        role: str = "",
        epub: str = "",
        style: str = "",
        by_id: str = "",
    ) -> Look:
        names = classes.lower().split()
        for_tag = self._rules.get(tag, {})
        properties = {name: value for name, value in for_tag.items() if name.startswith("list")}
        for selector in [f"{prefix}.{name}" for prefix in ("", tag) for name in names]:
            properties |= self._rules.get(selector, {})
        properties |= declarations(style)
        roles = [*names, *role.split(), *(f"epub{name}" for name in epub.split())]
        other = next((name for name in _BY_ID if name == by_id), _BY_TAG.get(tag, ""))
        return Look(
            _role(roles, tuple(_PATTERNS)) or other,
            emphasis([*names, *[tag] * (tag in _EMPHATIC_TAGS)], properties),
            properties.get("display") == "none" or properties.get("visibility") == "hidden",
            properties.get("display") == "block",
            properties.get("list-style-type") or properties.get("list-style", ""),
        )


def _role(names: list[str], roles: tuple[Role, ...]) -> Role:
    bare = [re.sub("[^a-z0-9]", "", name.lower()) for name in names]
    return next((role for role in roles if any(map(_PATTERNS[role].fullmatch, bare))), "")
