"""Turn bytes into text, however they were saved, or say why they are not text."""

import codecs
import re
import unicodedata
from typing import NamedTuple

import chardet
import ftfy

from ocr_fix.formats.document import InputError, place

GARBLED = "accents were garbled by a wrong encoding, and have been mended"

_USUAL = "cp1252"
_NEAR_TIE = 0.02
"""In chardet's confidence. A few accents fit many encodings, and the usual one is likeliest."""
_NEEDS_NO_WARNING = re.compile(r"ascii|utf-(?!7).*|cp1252|iso8859-1")
_NOT_TEXT = {
    b"PK\x03\x04": "a Word, OpenDocument, EPUB or ZIP file; unpack it, or save it as plain text",
    b"\xd0\xcf\x11\xe0": "an old Word file; save it as plain text",
    b"{\\rtf": "an RTF file; save it as plain text",
    b"\x1f\x8b": "compressed with gzip; unpack it",
    b"\xfd7zXZ": "compressed with xz; unpack it",
    b"BZh9": "compressed with bzip2; unpack it",
    b"7z\xbc\xaf": "a 7-Zip archive; unpack it",
    b"AT&TFORM": "a DjVu file; take out its text with djvutxt",
    b"version https://git-lfs": "only a Git LFS pointer; fetch the file with git lfs pull",
}
_DECLARED = re.compile(
    r"""\s*<(?:\?xml[^>]*?encoding|(?s:.*?)meta[^>]*?charset)\s*=\s*["']?([\w.:-]+)""", re.I
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b]")
# A stray control character is OCR noise, and does not make a file binary.
_WITHOUT_STRAYS = bytes.maketrans(bytes([*range(1, 9), *range(14, 32)]), b" " * 26)
_CAPITAL_AND_MARK = re.compile(r"[A-Z][Ç-ËÎÏÔÙÛÜ][¹²³†‡§¶°¼-¾]")
"""ftfy would take the end of ``CARRÉ¹`` for one garbled letter."""
_LINE_END = re.compile(r"\r\r?\n|[\r\v\x85\u2028]")


class Decoded(NamedTuple):
    """Text exactly as saved."""

    text: str
    encoding: str
    warnings: tuple[str, ...] = ()


def decode(data: bytes, name: str, *, encoding: str | None = None) -> str:
    r"""The text of a file, with LF line ends and composed accents. `name` is for messages.

    >>> decode(b"d\xe9j\xe0\r\n", "jeu.txt")
    'déjà\n'
    """
    return tidy(decode_exactly(data, name, encoding).text, name)[0]


def decode_exactly(data: bytes, name: str, encoding: str | None = None) -> Decoded:
    for signature, what in _NOT_TEXT.items():
        if data.startswith(signature):
            raise InputError(f"{name}: this is {what}")
    codec = encoding or _detect(data)
    if not codec:
        raise _binary(data[:200_000].decode("latin-1"), name)
    text = _strictly(data, codec, name)
    codec = codecs.lookup(codec).name
    if encoding or _NEEDS_NO_WARNING.fullmatch(codec) or declared_encoding(text[:2000]) == codec:
        return Decoded(text, codec)
    warning = f"not UTF-8, so read as {codec}; if accents look wrong, name the encoding"
    return Decoded(text, codec, (warning,))


def _detect(data: bytes) -> str | None:
    """chardet heeds a byte-order mark, and the declaration of XML or HTML."""
    is_declared = declared_encoding(data[:2000].decode("latin-1"))
    guesses = chardet.detect_all(
        data.translate(_WITHOUT_STRAYS),
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        # It would read the ½ of Latin-1 as the œ of ISO 8859-15.
        exclude_encodings=None if is_declared else ["iso8859-15"],
        compat_names=False,
    )
    best = max(guesses, key=lambda one: one["confidence"] + _NEAR_TIE * (one["encoding"] == _USUAL))
    return best["encoding"]


def encode_like(text: str, encoding: str, saved: bytes) -> bytes:
    """Python would write a byte-order mark, and all that follows it, in this machine's order."""
    if encoding in ("utf-16", "utf-32"):
        is_big_endian = saved.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE))
        return f"\ufeff{text}".encode(encoding + ("-be" if is_big_endian else "-le"))
    return text.encode(encoding)


def peek(data: bytes) -> str:
    """The start of a file as text, near enough to tell its format."""
    start = data[: 1 << 16]
    return start.decode(_detect(start[:4000]) or "utf-8", "replace")


def declared_encoding(start: str) -> str | None:
    """The encoding that XML or HTML says it has, if Python knows it."""
    found = _DECLARED.match(start)
    return known_encoding(found[1]) if found else None


def known_encoding(label: str) -> str | None:
    try:
        "a".encode(label)
    except (LookupError, ValueError):
        return None
    name = codecs.lookup(label).name
    return None if "escape" in name or name in ("idna", "punycode") else name


def mended(text: str) -> str:
    """The text with its garbled accents put right, and composed.

    >>> mended("on mÃªle")
    'on mêle'
    """
    if text.isascii() or _CAPITAL_AND_MARK.search(text):
        return text
    return unicodedata.normalize("NFC", ftfy.fix_encoding(text, decode_inconsistent_utf8=False))


def tidy(text: str, name: str) -> tuple[str, tuple[str, ...]]:
    """One form for all the ways of saving the same text, and warnings of damage."""
    text = text.rstrip("\x00\x1a").replace("\ufeff", "")  # DOS padding; files joined with cat
    if "\x00" in text or len(_CONTROL.findall(text, 0, 4000)) > 1 + min(len(text), 4000) // 50:
        raise _binary(text, name)
    saved = unicodedata.normalize("NFC", _LINE_END.sub("\n", text).replace("\u2029", "\n\n"))
    # Line by line, since a text may have been garbled in part.
    text = "\n".join(map(mended, saved.split("\n")))
    warnings = []
    if text != saved:
        at = next((n for n, (a, b) in enumerate(zip(text, saved, strict=False)) if a != b), 0)
        warnings.append(f"{place(saved, at)}: {GARBLED}")
    if (lost := text.find("\ufffd")) >= 0:
        warnings.append(f"{place(text, lost)}: a letter was lost (\ufffd) when the file was saved")
    return text.lstrip("\ufeff"), tuple(warnings)


def _binary(text: str, name: str) -> InputError:
    if control := _CONTROL.search(text):
        where = place(text, control.start())
        return InputError(f"{name}, {where}: binary data (byte 0x{ord(control[0]):02X}), not text")
    return InputError(f"{name}: this does not look like text; if it is, name its encoding")


def _strictly(data: bytes, encoding: str, name: str) -> str:
    if not known_encoding(encoding):
        raise InputError(f"{name}: {encoding!r} is not the name of an encoding")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        good = error.object[: error.start].decode(encoding, "replace")
        cause = (
            "the file is cut short in the middle of a character"
            if re.search("end of data|truncated", error.reason)
            else "the file is damaged, or mixes encodings"
        )
        raise InputError(
            f"{name}, {place(good, len(good))}: "
            f"byte 0x{error.object[error.start]:02X} is not {encoding.upper()}: {cause}"
        ) from None
