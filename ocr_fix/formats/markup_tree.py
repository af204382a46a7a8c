"""Parse XML and HTML into a tree that remembers where each piece of text stands in the source.

lxml would lose those places, and with them the means to change a file's text and no other byte.
Expat is given no way to fetch anything, and only entities of one character are read.
"""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.entities import html5
from html.parser import HTMLParser
from sys import intern
from xml.parsers import expat

from ocr_fix.formats import document as limits
from ocr_fix.formats.document import MAX_DEPTH, InputError, check_size, place

TEI_ROOTS = ("TEI", "TEI.2", "teiCorpus")

# Coordinates are most of a file. They stay in the source, where `Node.written` finds them.
_WANTED = frozenset(
    "CONTENT SUBS_TYPE SUBS_CONTENT ID IDNEXT REF TAGREFS TYPE LABEL PRINTED_IMG_NR "  # noqa: SIM905
    "STYLE STYLEREFS FONTSTYLE id index regionRef type custom n ref resp break blockType "
    "imageFilename italic bold smallcaps smallCaps superscript colSpan rowSpan xml:id target "
    "corresp rend rendition place facs url cols rows ed edRef href when role".split()
)
_WANTED_IN_TEI = _WANTED | {"style"}
_WANTED_IN_HTML = frozenset(
    "id class alt name href src style role epub:type type start value reversed colspan rowspan "  # noqa: SIM905
    "content property media hidden summary width height aria-label aria-level "
    "data-page-number".split()
)
_MERGED = {"charParams"}
"""ABBYY has an element for each letter. Its text goes to its parent, which saves much memory."""
_TAG_NAME = re.compile(r"<[^\s/>]+")
_START_TAG = re.compile(r"""<(?:[^>"']|"[^"]*"|'[^']*')*+>""")
_ATTRIBUTE = re.compile(r"""\s+([^\s=]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_ENDED_EARLY = {expat.errors.XML_ERROR_NO_ELEMENTS, expat.errors.XML_ERROR_UNCLOSED_TOKEN}
_VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "wbr"}
_ENDS = {
    **dict.fromkeys(["p", "div", "table", "ul", "ol", "dl", "blockquote", "pre", "hr"], ("p",)),
    **dict.fromkeys(["h1", "h2", "h3", "h4", "h5", "h6"], ("p",)),
    **dict.fromkeys(["td", "th"], ("p", "td", "th")),
    **dict.fromkeys(["dt", "dd"], ("p", "dt", "dd")),
    **dict.fromkeys(["tbody", "tfoot"], ("p", "td", "th", "tr", "thead", "tbody", "colgroup")),
    "tr": ("p", "td", "th", "tr", "caption", "colgroup"),
    "li": ("p", "li"),
    "option": ("option",),
}
"""The open elements that a start tag ends, where their end tags were left out."""
_DECLARED = re.compile(r"<!ENTITY\s+([\w.-]+)")
_ONE_CHARACTER = re.compile(r".|&#\d{1,7};|&#x[0-9a-fA-F]{1,6};", re.DOTALL)
_REFERENCE = re.compile(r"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:]]>|\Z)|&(\w[\w.-]*);", re.DOTALL)
_PREDEFINED = {None, "amp", "lt", "gt", "quot", "apos"}
_CHUNK = 1 << 20
_ENTITY_RULE = "such entities are not read; write the characters themselves"


@dataclass(slots=True)
class Text:
    """``source[start:end]`` reads `value`, once its escapes are undone."""

    value: str
    start: int
    end: int


@dataclass(slots=True, eq=False)
class Node:
    """An element, named without its prefix, whose start tag is at `start` in the source."""

    tag: str
    attributes: dict[str, str]
    start: int
    children: list["Node | Text"] = field(default_factory=list)
    is_read: bool = False
    """A reader has dealt with it, and with all that it holds."""

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute, "")

    def elements(self, *tags: str) -> list["Node"]:
        """The children with one of these names, or with any."""
        nodes = (child for child in self.children if isinstance(child, Node))
        return [node for node in nodes if not tags or node.tag in tags]

    def find(self, *tags: str) -> Iterator["Node"]:
        """The outermost descendants with one of these names."""
        for child in self.children:
            if isinstance(child, Text):
                continue
            if child.tag in tags:
                yield child
            elif child.children:
                yield from child.find(*tags)

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += [x for x in reversed(node.children) if isinstance(x, Node)]

    def text(self) -> str:
        """All the text inside it."""
        return "".join(x.value if isinstance(x, Text) else x.text() for x in self.children)

    def end(self, source: str) -> int:
        """Where an XML element ends, if it holds no other of its name."""
        tag = _START_TAG.match(source, self.start)
        if tag and tag[0].endswith("/>"):
            return tag.end()
        closing = re.compile(rf"</(?:[\w.-]+:)?{self.tag}\s*>").search(source, self.start)
        return closing.end() if closing else self.start

    def attribute_text(self, wanted: str, source: str) -> Text | None:
        """The value of an XML attribute, with its place."""
        found = _TAG_NAME.match(source, self.start)
        while found and (found := _ATTRIBUTE.match(source, found.end())):
            if found[1] == wanted:
                start, end = found.span(found.lastindex or 0)
                return Text(self.attributes.get(wanted, source[start:end]), start, end)
        return None

    def written(self, attribute: str, source: str) -> str:
        """The value of any XML attribute, such as a coordinate."""
        found = self.attribute_text(attribute, source)
        return found.value if found else ""


class _Tree:
    def __init__(self, source: str, name: str, wanted: frozenset[str]) -> None:
        self.source, self.name, self.wanted = source, name, wanted
        self.open = [Node("", {}, 0)]
        self._pieces = self._letters = 0
        # Counting signs is far quicker than parsing up to the limit.
        pieces = source.count("<") - source.count("</") + source.count(" CONTENT=")
        self._check_pieces(max(pieces, source.count("\n")))

    def _check_pieces(self, pieces: int) -> None:
        if pieces > limits.MAX_PIECES:
            most = f"{limits.MAX_PIECES:,} pieces of markup"
            raise InputError(f"{self.name}: past the limit of {most}; split it up")

    def check_unparsed(self, length: int, at: int) -> None:
        """A parser holds back a tag or a comment until it is whole."""
        if length > limits.MAX_TAG_BYTES:
            most = limits.MAX_TAG_BYTES // 10**6
            raise self.error(at, f"a tag, comment or script is longer than the limit of {most} MB")

    def check_text(self, coming: int) -> None:
        if (size := self._letters + coming) > limits.MAX_TEXT_BYTES:
            check_size(self.name, size, limits.MAX_TEXT_BYTES, "its text is ")

    def add(self, child: Node | Text) -> None:
        if isinstance(child, Node):
            self._pieces += 1 + len(child.attributes)
            value = child.attributes.get("CONTENT", "")
        else:
            self._pieces += 1
            value = "" if child.value.isspace() else child.value
        self._letters += len(value)
        if self._pieces > limits.MAX_PIECES or self._letters > limits.MAX_TEXT_BYTES:
            self._check_pieces(self._pieces)
            self.check_text(0)
        self.open[-1].children.append(child)

    def error(self, at: int, cause: str) -> InputError:
        return InputError(f"{self.name}, {place(self.source, at)}: {cause}")

    def cut_short(self) -> InputError:
        inside = f"inside <{self.open[-1].tag}>" if self.open[1:] else "before its first element"
        return self.error(len(self.source), f"the file is cut short: it ends {inside}")

    def start(self, tag: str, attributes: dict[str, str], at: int) -> None:
        if len(self.open) > MAX_DEPTH:
            raise self.error(at, f"elements are nested past the limit of {MAX_DEPTH} deep")
        kept = {key: attributes[key] for key in self.wanted.intersection(attributes)}
        node = Node(intern(tag.rpartition(":")[2]), kept, at)
        self.add(node)
        self.open.append(node)


class _XmlTree(_Tree):
    """An element's text is taken whole, with any CDATA. Only that of a leaf has a true place."""

    def __init__(self, source: str, name: str) -> None:
        super().__init__(source, name, _WANTED)
        self.data = source.encode(errors="replace").rstrip(b"\x00\x1a")
        self.bytes_done = self.done = self.merged = self.waiting = 0
        self.pieces: list[str] = []
        self.letter: list[str] = []
        self.parser = expat.ParserCreate("utf-8")
        self.parser.buffer_text = True
        self.parser.specified_attributes = True  # a DTD's default would be copied to each element
        self.parser.StartElementHandler = self.begin
        self.parser.EndElementHandler = self.end
        self.parser.CharacterDataHandler = self.text
        self.entities: set[str | None] = set(_PREDEFINED)
        self.has_standard_entities = False
        self.parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_ALWAYS)
        self.parser.ExternalEntityRefHandler = self.stand_in_for_dtd
        self.parser.EntityDeclHandler = self.declare
        self.parser.EndDoctypeDeclHandler = self.refuse_references

    def here(self) -> int:
        index = self.parser.CurrentByteIndex
        self.done += len(self.data[self.bytes_done : index].decode(errors="ignore"))
        self.bytes_done = index
        return self.done

    def text(self, value: str) -> None:
        # ABBYY's letters may each stand on a line of the file, and one may be a space.
        is_indent = self.open[-1].tag == "formatting" and "\n" in value and value.isspace()
        if self.merged == 1:
            self.letter.append(value)
            self.waiting += len(value)
            self.check_text(self.waiting)
        elif not (self.merged or is_indent):
            self.pieces.append(value)
            self.waiting += len(value)
            self.check_text(self.waiting)

    def begin(self, tag: str, attributes: dict[str, str]) -> None:
        if self.merged or tag in _MERGED:
            self.merged += 1
            return
        self.end_text(is_leaf=False)
        self.start(tag, attributes, self.here())
        if len(self.open) == 2 and self.is_prose:
            self.wanted = _WANTED_IN_TEI

    def end(self, _tag: str) -> None:
        if self.merged:
            self.merged -= 1
            if not self.merged and self.letter:
                # A letter may be indented around its other readings. White space alone is a space.
                self.pieces.append("".join(self.letter).strip() or " ")
                self.letter.clear()
            return
        self.end_text(is_leaf=not self.open[-1].children)
        self.open.pop()

    def end_text(self, *, is_leaf: bool) -> None:
        value, node = "".join(self.pieces), self.open[-1]
        self.pieces.clear()
        self.waiting = 0
        if value.strip() or (value and (is_leaf or self.is_prose)):
            tag = _START_TAG.match(self.source, node.start) if is_leaf else None
            self.add(Text(value, tag.end() if tag else self.here(), self.here()))

    @property
    def is_prose(self) -> bool:
        """Whether white space between elements counts."""
        return len(self.open) > 1 and self.open[1].tag in TEI_ROOTS

    def declare(self, entity: str, is_parameter: bool, value: str | None, *more: object) -> None:
        """No entity may be longer than its name, or hold another, so none can swell the file."""
        if is_parameter:
            is_safe = value is None or value in ("INCLUDE", "IGNORE")
        elif value is None:
            is_safe = more[-1] is not None  # it names a picture, and is never expanded
        else:
            is_safe = bool(_ONE_CHARACTER.fullmatch(value))
            self.entities.add(entity)
        if not is_safe:
            raise self.error(self.here(), f"it uses the entity &{entity}; but {_ENTITY_RULE}")

    def stand_in_for_dtd(self, context: str | None, *_where: str | None) -> int:
        """Whatever DTD a file names, it is given the standard characters that it uses."""
        names: set[str] = set()
        if not self.has_standard_entities:
            self.has_standard_entities = True
            names = {found[1] for found in _REFERENCE.finditer(self.source)} - self.entities
            names -= set(_DECLARED.findall(self.source))
        signs = {name: html5.get(f"{name};", "") for name in names}
        dtd = (f'<!ENTITY {x} "&#38;#{ord(sign)};">' for x, sign in signs.items() if len(sign) == 1)
        self.parser.ExternalEntityParserCreate(context).Parse("".join(dtd), True)
        return 1

    def refuse_references(self) -> None:
        """Once a file names a DTD, Expat drops unknown entities from attributes without a word."""
        for found in _REFERENCE.finditer(self.source, self.here()):
            if found[1] not in self.entities:
                raise self.error(found.start(), f"it uses the entity {found[0]} but {_ENTITY_RULE}")


def parse_xml(source: str, name: str) -> Node:
    """The root element."""
    tree = _XmlTree(source, name)
    # A blank line before the declaration is a slip that changes nothing.
    tree.done = len(source) - len(source.lstrip(" \t\r\n\ufeffï»¿"))
    tree.data = tree.data[len(source[: tree.done].encode()) :]
    try:
        for at in range(0, len(tree.data), _CHUNK):
            tree.check_unparsed(at - tree.parser.CurrentByteIndex, tree.done)
            tree.parser.Parse(tree.data[at : at + _CHUNK])
        tree.parser.Parse(b"", True)
    except expat.ExpatError as error:
        cause = expat.errors.messages[error.code]
        if cause in _ENDED_EARLY:
            raise tree.cut_short() from None
        raise tree.error(tree.here(), f"broken XML: {cause}") from None
    return tree.open[0].elements()[0]


class _HtmlParser(HTMLParser):
    def __init__(self, tree: _Tree) -> None:
        super().__init__()
        self.tree = tree
        self.line_starts = [0, *(end.end() for end in re.finditer("\n", tree.source))]
        self.text_from: int | None = None

    def here(self) -> int:
        line, column = self.getpos()
        return self.line_starts[line - 1] + column

    def end_text(self) -> None:
        if self.text_from is not None:
            start, end, self.text_from = self.text_from, self.here(), None
            self.tree.check_text(end - start)
            value = html.unescape(self.tree.source[start:end])
            self.tree.add(Text(value, start, end))

    def handle_data(self, data: str) -> None:
        if self.text_from is None:
            self.text_from = self.here()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.end_text()
        while self.tree.open[-1].tag in _ENDS.get(tag, ()):
            self.tree.open.pop()
        self.tree.start(tag, {key: value or "" for key, value in attrs}, self.here())
        if tag in _VOID:
            self.tree.open.pop()

    def handle_endtag(self, tag: str) -> None:
        self.end_text()
        tag = tag.rpartition(":")[2]
        for depth in range(len(self.tree.open) - 1, 0, -1):
            if self.tree.open[depth].tag == tag:
                del self.tree.open[depth:]
                break

    def handle_decl(self, decl: str) -> None:
        if "<!ENTITY" in decl:
            raise self.tree.error(self.here(), f"it declares an entity, but {_ENTITY_RULE}")
        self.end_text()

    def unknown_decl(self, data: str) -> None:
        self.end_text()
        if data.startswith("CDATA["):
            value = data.removeprefix("CDATA[")
            end = self.here() + len(f"<![CDATA[{value}]]>")
            self.tree.add(Text(value, self.here(), end))

    def handle_comment(self, data: str) -> None:
        self.end_text()

    def handle_pi(self, data: str) -> None:
        self.end_text()


def parse_html(source: str, name: str) -> Node:
    """The whole document. End tags may be left out where HTML allows it."""
    # In hOCR every word has a title, which holds its box.
    tree = _Tree(source, name, _WANTED_IN_HTML | (set() if "bbox " in source else {"title"}))
    parser = _HtmlParser(tree)
    try:
        for at in range(0, len(source), _CHUNK):
            parser.feed(source[at : at + _CHUNK])
            tree.check_unparsed(len(parser.rawdata), parser.here())
        # The parser takes quadratic time over what is left after a tag that never ends.
        if parser.rawdata.startswith("<"):
            raise tree.cut_short()
        parser.close()
        parser.end_text()
    except InputError:
        raise
    except (AssertionError, ValueError):
        raise tree.error(parser.here(), "broken HTML") from None
    needs_end = source.lstrip().startswith("<?xml")
    if any(needs_end or node.tag in ("div", "span") for node in tree.open[1:]):
        raise tree.cut_short()
    return tree.open[0]
