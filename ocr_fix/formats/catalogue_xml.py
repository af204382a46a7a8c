"""Parse XML that lists or describes a book's files, and whose text is never written back."""

from collections.abc import Iterator

from lxml import etree

from ocr_fix.formats.document import InputError
from ocr_fix.formats.encoding import decode_exactly

Element = etree._Element


def parse(data: bytes, name: str) -> Element:
    """No entity is expanded, and nothing is fetched."""
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, no_network=True)
    source = decode_exactly(data, name).text.lstrip("\ufeff \t\r\n").rstrip("\x00\x1a")
    try:
        return etree.fromstring(source.encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{name}: broken XML: {error.msg}") from None


def named(root: Element, tag: str) -> Iterator[Element]:
    """The elements with this name, in any namespace."""
    return root.iter(f"{{*}}{tag}")


def attribute(element: Element, name: str) -> str:
    """Its value, in any namespace."""
    values = (value for key, value in element.items() if str(key).rpartition("}")[2] == name)
    return str(next(values, "")).strip()


def words(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(map(str, element.itertext())).split())
