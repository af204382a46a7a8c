"""Write the book's pages for Typst. They reach it as data, so that no text is read as markup."""

import pickle
import shutil
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from docutils import nodes
from sphinx.builders.dummy import DummyBuilder

from rules.site.book import pieces
from rules.site.book.typesetting import Typesetter
from rules.site.directives.domain import site_data_of
from rules.site.plain.page_nodes import printable

_WRITTEN = "book.pickle"
_UNSEEN = (nodes.comment, nodes.raw, nodes.substitution_definition, nodes.system_message)
_KEPT = ("language", "start", "alt", "cols", "morecols", "morerows")


class TypstBuilder(DummyBuilder):
    """Writes each page as JSON, and keeps none of them in memory."""

    name = format = "typst"
    supported_image_types = ["image/svg+xml", "image/png", "image/jpeg", "image/gif"]  # noqa: RUF012
    supported_remote_images = True  # they are linked to, and never fetched

    def init(self) -> None:
        self._parts: dict[str, list[pieces.Part]] = {}
        self._folder = Path(self.srcdir, ".book")
        self._folder.mkdir()

    def get_target_uri(self, docname: str, typ: str | None = None) -> str:
        return docname

    def get_relative_uri(self, from_: str, to: str, typ: str | None = None) -> str:
        return to

    def write_doc(self, docname: str, doctree: nodes.document) -> None:
        self.post_process_images(doctree)
        [chapter] = self._data(doctree, docname)
        assert isinstance(chapter, dict)
        stem = self._folder / str(len(self._parts))
        self._parts[docname] = list(pieces.saved(chapter, stem))

    def finish(self) -> None:
        order = self.env.toctree_includes.get(self.config.root_doc, [])
        edition = site_data_of[self.env].edition
        about = ("title", "version", "editor", "provenance", "url", "year")
        facts = {
            "title": self.config.project,
            "booklet": self.config.rulebook_for_players,
            "edition": {name: printable(str(getattr(edition, name) or "")) for name in about},
        }
        parts = [part for name in order for part in self._parts[name]]
        Path(self.outdir, _WRITTEN).write_bytes(pickle.dumps((self._folder, facts, parts)))

    def _data(self, node: nodes.Node, docname: str) -> Iterator[pieces.Node | str]:
        if not isinstance(node, nodes.Element):
            yield printable(node.astext().replace("\n", " "))
            return
        data = {key: node[key] for key in _KEPT if key in node}
        data["tag"] = "admonition" if isinstance(node, nodes.Admonition) else node.tagname
        data["classes"] = [name.removeprefix("rb-") for name in node["classes"]]
        data["labels"] = [_label(docname, name) for name in node["ids"]]
        if isinstance(node, nodes.document):
            data["labels"].append(_label(docname, ""))
        elif isinstance(node, nodes.title) and isinstance(node.parent, nodes.section):
            label = _label(docname, node.parent["ids"][0] + "#title")
            data["heading"] = pieces.Heading(_depth(node), printable(node.astext()), label)
        if isinstance(node, nodes.FixedTextElement | nodes.literal) and not isinstance(
            node, _UNSEEN
        ):
            data |= {"tag": "literal" if isinstance(node, nodes.Inline) else "literal_block"}
            data["children"] = [printable(node.astext())]
        else:
            children = () if isinstance(node, _UNSEEN) else node.children
            data["children"] = [part for child in children for part in self._data(child, docname)]
        if isinstance(node, nodes.reference | nodes.footnote_reference):
            data |= self._destination(node, docname)
        elif isinstance(node, nodes.image):
            data |= self._image(node["uri"])
        yield data

    def _image(self, uri: str) -> dict[str, str]:
        if uri not in self.images:
            return {"address" if ":" in uri else "file": uri}
        # Typst reads only within the project, and a clause's figure lies in the corpus.
        shutil.copyfile(Path(self.srcdir, uri), Path(self.srcdir, f".{self.images[uri]}"))
        return {"file": f".{self.images[uri]}"}

    def _destination(self, link: nodes.Element, docname: str) -> dict[str, str]:
        address = link.get("refuri") or f"#{link.get('refid', '')}"
        if "refuri" in link and not link.get("internal"):
            return {"address": address}
        page, _, name = address.partition("#")
        return {"to": _label(page or docname, name)}


def _label(docname: str, name: str) -> str:
    """In ASCII, since a link between pieces has it in its address."""
    return quote(f"{docname}#{name}", safe="/#")


def _depth(node: nodes.Element) -> int:
    """How many sections it is in."""
    return isinstance(node, nodes.section) + (_depth(node.parent) if node.parent else 0)


def written(outdir: Path) -> Typesetter:
    """For what the builder wrote there."""
    return Typesetter(*pickle.loads((outdir / _WRITTEN).read_bytes()))
