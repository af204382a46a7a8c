"""Make nodes for one page: links, the places that they lead to, and words in their language."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import quote

from docutils import nodes
from sphinx.builders import Builder
from sphinx.errors import NoUri
from sphinx.util.nodes import make_refnode

from rules.edition import Citation, Ground, Work
from rules.site.content.site_data import SiteData
from rules.site.directives.domain import domain_of, in_language
from rules.site.directives.views import Target, anchor
from rules.site.live.html_parts import QUOTATION, curly, spaced

Content = str | nodes.Node | None | Iterable["Content"]

_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    r"""Text that XML and a typesetter accept.

    >>> printable("a\x07")
    'a<U+0007>'
    """
    return _UNPRINTABLE.sub(lambda found: f"<U+{ord(found[0]):04X}>", text.replace("\f", " "))


def flat(content: Content) -> Iterator[nodes.Node]:
    if isinstance(content, nodes.Node):
        yield content
    elif isinstance(content, str):
        yield from [nodes.Text(printable(content))] * bool(content)
    else:
        for part in content or ():
            yield from flat(part)


def _classes(names: str) -> list[str]:
    return [f"rb-{name}" for name in names.split()]


def box(classes: str, *content: Content) -> nodes.container:
    return nodes.container("", *flat(content), classes=_classes(classes))


def line(classes: str, *content: Content) -> nodes.paragraph:
    return nodes.paragraph("", "", *flat(content), classes=_classes(classes))


def span(classes: str, *content: Content) -> nodes.inline:
    return nodes.inline("", "", *flat(content), classes=_classes(classes))


def strong(*content: Content) -> nodes.strong:
    return nodes.strong("", "", *flat(content))


def emphasis(*content: Content) -> nodes.emphasis:
    return nodes.emphasis("", "", *flat(content))


def outside_link(address: str, *content: Content) -> nodes.reference:
    return nodes.reference("", "", *flat(content), refuri=quote(address, safe="%/:?#@!$&'()*+,;="))


def joined(parts: Iterable[Content], between: str) -> Iterator[nodes.Node]:
    """The parts that are not empty, with something between them."""
    for number, part in enumerate(filter(None, (list(flat(part)) for part in parts))):
        yield from flat([between if number else "", part])


class Sheet:
    """What the views may ask, on one page."""

    def __init__(self, site_data: SiteData, builder: Builder, docname: str) -> None:
        self.site_data = site_data
        self.edition = site_data.edition
        self.builder = builder
        self.places = domain_of(builder.env).places
        self.for_players: bool = builder.config.rulebook_for_players
        if self.for_players:  # a borrowed rule brings its readings with it
            self.places = self.places | {
                ("reading", reading.id): docname
                for (kind, name), docname in self.places.items()
                for reading in site_data.readings.get(name, ())
                if kind == "ground" and ("reading", reading.id) not in self.places
            }
        self.is_printed = builder.format == "typst"
        self._docname = docname
        self._placed: set[Target] = set()

    def place(self, kind: str, name: str) -> list[nodes.Node]:
        """Where links to a thing arrive, if that is on this page and has not yet been given."""
        if self.places.get((kind, name)) != self._docname or (kind, name) in self._placed:
            return []
        self._placed.add((kind, name))
        return [nodes.target(ids=[anchor(kind, name)])]

    def link(self, kind: str, name: str, *content: Content, paged: bool = False) -> nodes.Element:
        """A link, or only its words if it would lead nowhere. In print it may give its page."""
        words = nodes.inline("", "", *flat(content))
        if (docname := self.places.get((kind, name))) is None:
            return words
        try:
            link = make_refnode(self.builder, self._docname, docname, anchor(kind, name), words)
        except NoUri:  # the page is in another of the project's LaTeX documents
            return words
        link["classes"] += ["rb-paged"] * paged
        return link

    def image(self, file: Path, description: str) -> nodes.image:
        """Sphinx has gathered the project's images by now, so this one is added to them."""
        path = file.as_posix()
        self.builder.env.images.add_file(self._docname, path)
        return nodes.image(uri=path, candidates={"*": path}, alt=description)

    def ground_link(self, name: str) -> Content:
        """An id, which says so if it is not the book's word."""
        ground = self.edition.grounds.get(name)
        basis = f"{ground.basis} " if ground and ground.basis != "text" else ""
        return basis, self.link("ground", name, span("id", name), paged=True)

    def work_link(self, work: Work) -> Content:
        return self.link("work", work.id, self.prose(work.short))

    def foreign(self, *content: Content, language: str = "") -> in_language:
        """Words in the language of the book."""
        return in_language("", "", *flat(content), language=language or self.edition.language)

    def prose(self, text: str) -> Content:
        """The editor's prose, in which words between guillemets are the book's."""
        parts = enumerate(QUOTATION.split(re.sub(r"[ \t\r\n]+", " ", text)))
        return [self.foreign(spaced(part)) if odd % 2 else curly(part) for odd, part in parts]

    def words_of(self, ground: Ground) -> Content:
        """The book's words between guillemets, and ours without."""
        if ground.basis == "text":
            return self.foreign(spaced(f"« {Citation(self.edition, ground).quote} »"))
        return self.prose(ground.text)
