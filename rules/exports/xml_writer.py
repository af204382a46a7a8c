"""Write XML in which users' text stays text, and white space stays as it is."""

import re
from xml.sax.saxutils import escape, quoteattr

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# XML allows these, but a terminal would obey them.
_REFERENCES = {chr(code): f"&#{code};" for code in (13, *range(0x7F, 0xA0))}


def text(words: str) -> str:
    r"""Text as markup. A character that XML forbids is given by its number.

    >>> text("a < b\x07")
    'a &lt; b<g n="U+0007"/>'
    """
    escaped = escape(words, _REFERENCES)
    return _NOT_XML.sub(lambda found: f'<g n="U+{ord(found[0]):04X}"/>', escaped)


def tag(name: str, /, *content: str, **attributes: str) -> str:
    """An element around markup. `xml_id` is written ``xml:id``; empty attributes are left out."""
    start = name + "".join(
        f" {key.replace('_', ':')}={quoteattr(_NOT_XML.sub(' ', value), _REFERENCES)}"
        for key, value in attributes.items()
        if value
    )
    return f"<{start}>{''.join(content)}</{name}>" if any(content) else f"<{start}/>"


def leaf(name: str, words: str, /, **attributes: str) -> str:
    """An element around plain text, or nothing if there is no text."""
    return tag(name, text(words), **attributes) if words else ""


def block(name: str, /, *children: str, **attributes: str) -> str:
    """An element with a child on each line, or nothing if it has no children."""
    lines = [f"\n{child}" for child in children if child]
    return tag(name, *lines, "\n", **attributes) if lines else ""


def xml_id(name: str) -> str:
    """An id of the edition as an id of XML, which cannot start with a digit."""
    return f"_{name}" if name[:1].isdigit() else name


def pointers(*names: str, prefix: str = "") -> str:
    return " ".join(f"#{xml_id(prefix + name)}" for name in names if name)
