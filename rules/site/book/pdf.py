"""Set the book's pages with Typst. They reach it as data, so that no text can be read as markup."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typst
from docutils import nodes
from sphinx.builders.dummy import DummyBuilder

from rules.edition import EditionError
from rules.site.directives.domain import site_data_of
from rules.site.plain.page_nodes import printable

CONTENT = "content.json"
SIGNATURE = "%Exported by Historical Rulebook"

_STYLE_FILES = ("book.typ", "style.typ", "code.tmTheme")
_UNSEEN = (nodes.comment, nodes.raw, nodes.substitution_definition, nodes.system_message)
_KEPT = ("language", "start", "alt", "cols", "morecols", "morerows")

_Data = str | dict[str, Any]


class TypstBuilder(DummyBuilder):
    """Writes every page to one JSON file, as a tree of `tag`, `classes` and `children`."""

    name = format = "typst"
    supported_image_types = ["image/svg+xml", "image/png", "image/jpeg", "image/gif"]  # noqa: RUF012
    supported_remote_images = True  # they are linked to, and never fetched

    def init(self) -> None:
        self._trees: dict[str, nodes.document] = {}

    def get_target_uri(self, docname: str, typ: str | None = None) -> str:
        return docname

    def get_relative_uri(self, from_: str, to: str, typ: str | None = None) -> str:
        return to

    def write_doc(self, docname: str, doctree: nodes.document) -> None:
        self.post_process_images(doctree)
        self._trees[docname] = doctree

    def finish(self) -> None:
        order = self.env.toctree_includes.get(self.config.root_doc, [])
        self._labels = {f"{docname}#" for docname in order} | {
            f"{docname}#{name}"
            for docname in order
            for node in self._trees[docname].findall(nodes.Element)
            for name in node["ids"]
        }
        edition = site_data_of[self.env].edition
        facts = ("title", "version", "editor", "provenance", "url", "year")
        content = {
            "title": self.config.project,
            "booklet": self.config.rulebook_for_players,
            "edition": {name: printable(str(getattr(edition, name) or "")) for name in facts},
            "pages": [page for name in order for page in self._data(self._trees[name], name)],
        }
        Path(self.outdir, CONTENT).write_text(json.dumps(content, ensure_ascii=False), "utf-8")

    def _data(self, node: nodes.Node, docname: str) -> Iterator[_Data]:
        if not isinstance(node, nodes.Element):
            yield printable(node.astext().replace("\n", " "))
            return
        data = {key: node[key] for key in _KEPT if key in node}
        data["tag"] = "admonition" if isinstance(node, nodes.Admonition) else node.tagname
        data["classes"] = [name.removeprefix("rb-") for name in node["classes"]]
        data["labels"] = [f"{docname}#{name}" for name in node["ids"]]
        if isinstance(node, nodes.document):
            data["labels"].append(f"{docname}#")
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
        label = f"{page or docname}#{name}"
        return {"to": label} if label in self._labels else {}


def typeset(content: Path, source: Path) -> bytes:
    """The PDF for what the builder wrote. `source` is the Sphinx project, which has the images."""
    folder = source / ".book"
    folder.mkdir()
    for path in (content, *map(Path(__file__).with_name, _STYLE_FILES)):
        shutil.copy(path, folder)
    try:
        pdf = typst.compile(str(folder / _STYLE_FILES[0]), root=str(source), format="pdf")
    except typst.TypstError as error:
        raise EditionError(f"the book could not be set: {error.message}") from None
    assert isinstance(pdf, bytes)
    body, keyword, end = pdf.rpartition(b"startxref")  # no offset counts what follows the body
    return body + SIGNATURE.encode() + b"\n" + keyword + end
