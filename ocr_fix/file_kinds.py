"""Tell whether a file may be an earlier output, or is plainly something else."""

import codecs
import re
from pathlib import Path
from typing import NamedTuple

_SAMPLE_BYTES = 1 << 16
_PLAIN = "plain text"
_CODE_SUFFIXES = re.compile(r"\.(?:py[iw]?|[cm]?js|css|sh|bat|ps1|r|c|h|toml|ya?ml|ini|cfg)", re.I)
# The first that matches the start of a file describes it.
_DESCRIPTIONS = {
    "a PDF": r"%PDF-",
    "an image or other binary data": r"\x89PNG|\xff\xd8\xff|GIF8|P[1-6]\s+[\d#]|.{0,2000}\x00\x00"
    r"|PK\x03\x04|\x1f\x8b|BZh\d|\xfd7zXZ|RIFF|II\*\x00|MM\x00\*",
    "XML or HTML": r"(?i)<(?:\?xml|!doctype|!--|(?:\w+:)?(?:html|svg|alto|pcgts|tei|djvuxml)\b)",
    "JSON": r'(?:\[\s*)?\{\s*["}]',
    "a document in RTF": r"\{\\rtf",
    "code": r"#!/",
}


class Kind(NamedTuple):
    """What a command writes.

    `sign` is a pattern that matches the start of every file of the kind. Plain text may also be
    one, if its name ends in one of the `suffixes`; "" stands for any name.
    """

    name: str
    sign: str = r"(?!)"
    suffixes: tuple[str, ...] = ()

    def mismatch(self, path: Path) -> str:
        """What the file is, if plainly not of this kind. Otherwise, or if it is absent, nothing."""
        if not path.is_file():
            return ""
        sample = _sample(path)
        if re.match(self.sign, sample, re.DOTALL):
            return ""
        if _CODE_SUFFIXES.fullmatch(path.resolve().suffix):
            return "code or settings"
        matches = (name for name, sign in _DESCRIPTIONS.items() if re.match(sign, sample, re.S))
        found = next(matches, _PLAIN)
        is_named_so = path.name.lower().endswith(self.suffixes)
        return "" if not sample or (found == _PLAIN and is_named_so) else found


TEXT = Kind("plain text", suffixes=("",))


def _sample(path: Path) -> str:
    """The start of a file, past any white space, and its end, where a PDF names its maker."""
    with path.open("rb") as file:
        data = file.read(_SAMPLE_BYTES)
        file.seek(max(len(data), path.stat().st_size - _SAMPLE_BYTES))
        data += file.read(_SAMPLE_BYTES)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        is_wide = data.startswith(codecs.BOM_UTF32_LE)
        return data.decode("utf-32" if is_wide else "utf-16", "replace").lstrip()
    return data.removeprefix(codecs.BOM_UTF8).lstrip().decode("latin-1")
