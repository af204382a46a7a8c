"""Hold an edition to the ids of an earlier export, which readers may have cited."""

import io
import json
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from rules.edition.faults import EditionError, Fault, Place, shown
from rules.edition.model import Edition
from rules.edition.toml_reader import read_bytes

_TEI = "{http://www.tei-c.org/ns/1.0}"
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"


def lost_ids(edition: Edition, export: Path) -> list[Fault]:
    """A fault for each id of a JSON or TEI export that now leads nowhere."""
    earlier = _texts_by_id(export)
    if any(fault.kind == "unreadable" for fault in edition.faults):
        return []  # all the ids of that file would seem lost, and bury the cause
    heirs = {ground.text: ground for ground in edition.grounds.values() if ground.id not in earlier}
    faults = []
    for name, text in earlier.items():
        if edition.present_id(name) not in edition.grounds:
            heir = heirs.get(text)
            where = f"{heir.id}, which has its words" if heir else "what has taken its place"
            message = (
                f"{name} is in {shown(export)}, and has gone. "
                f'To keep its citations, add formerly = ["{name}"] to {where}'
            )
            faults.append(Fault(heir.place if heir else Place(export), "id-gone", message))
    return faults


def _texts_by_id(export: Path) -> dict[str, str]:
    faults: list[Fault] = []
    data = read_bytes(export, faults)
    if data is None:
        raise EditionError(f"{shown(export)}: {faults[0].message}")
    is_xml = data.lstrip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n").startswith(b"<")
    try:
        return dict(_in_tei(data) if is_xml else _in_json(data))
    except (ValueError, LookupError, TypeError, RecursionError, ElementTree.ParseError):
        raise EditionError(
            f"{shown(export)} is not a whole export of an edition, in JSON or TEI; "
            "`rulebook export --format json` writes one"
        ) from None


def _in_json(data: bytes) -> Iterator[tuple[str, str]]:
    document = json.loads(data)
    if document["format"] != 1:
        raise ValueError
    for ground in (*document["clauses"], *document["supplements"]):
        for name in (ground["id"], *ground.get("formerly", ())):
            yield str(name), str(ground["text"])


class _WithoutDoctype(ElementTree.TreeBuilder):
    """An export has none, and the entities of one could fill memory."""

    def doctype(self, *_declared: str | None) -> None:
        raise ValueError


def _in_tei(data: bytes) -> Iterator[tuple[str, str]]:
    parser = ElementTree.XMLParser(target=_WithoutDoctype())
    root = ElementTree.parse(io.BytesIO(data), parser).getroot()
    if root.find(f"{_TEI}teiHeader/{_TEI}encodingDesc[@n='format-1']") is None:
        raise ValueError
    for element in root.iter():
        is_note = element.get("type") in ("witness", "conjecture", "former-id")
        if (is_note or element.tag == f"{_TEI}seg") and _XML_ID in element.attrib:
            name = element.attrib[_XML_ID].removeprefix("_")
            yield name, " ".join("".join(_established(element)).split())


def _established(element: ElementTree.Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        name = child.tag.removeprefix(_TEI)
        if name not in ("sic", "reg", "rdg"):
            yield from " " if name == "fw" else _established(child)
        yield child.tail or ""
