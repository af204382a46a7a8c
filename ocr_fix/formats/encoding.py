"""Turn bytes into text, however they were saved, or say why they are not text."""

import codecs
import re
import unicodedata
from typing import NamedTuple

from ocr_fix.formats.document import InputError, place

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_LEGACY = {
    "cp1252": "Windows-1252",
    "iso8859-15": "ISO 8859-15",
    "mac-roman": "Mac Roman",
    "cp850": "DOS code page 850",
}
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
    b"+/v8": "UTF-7; save it as UTF-8",
}
_DECLARED = re.compile(
    r"""\s*<(?:\?xml[^>]*?encoding|(?s:.*?)meta[^>]*?charset)\s*=\s*["']?([\w.:-]+)""", re.I
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]|\x1b")
_LINE_END = re.compile(r"\r\r?\n|[\r\v\x85\u2028]")
_UTF8_LETTER = re.compile(rb"\xc3[\xa0-\xbc]|\xc5\x93|\xe2\x80[\x93-\xa6]")
_FRENCH = re.compile(r"[a-z'’ ][àâçéèêëîïôùûœ]|[a-z]’[a-z]|«\s|\s»|\bÉ[a-z]")
_NOT_FRENCH = re.compile(r"[a-z][^\x00-\x7fàâçéèêëîïôùûœüäö’\xa0\xad»”…—–°]|[‚ƒ„†‡ˆ‰ŠŽ½][a-z]")
_NOT_A_CHARACTER = re.compile(r"[\x80-\x9f\ufffd]")
_READ_AS_WINDOWS = re.compile("Ã[©¨ª§´¢®»¹\xa0]|â€™")
# Windows reads five bytes that its code page leaves undefined as control characters.
_WINDOWS = "".join(bytes([n]).decode("cp1252", "ignore") or chr(n) for n in range(256))
_WINDOWS_BYTES = str.maketrans(_WINDOWS, "".join(map(chr, range(256))))


class Decoded(NamedTuple):
    """Text exactly as saved, less its byte-order mark."""

    text: str
    encoding: str
    mark: bytes = b""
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
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    body = data[len(mark) :]
    if known := _MARKS.get(mark) or encoding or _wide_encoding(body):
        return Decoded(_strictly(body, known, name), known, mark)
    try:
        return Decoded(body.decode(), "utf-8")  # whatever it declares: nothing else looks like it
    except UnicodeDecodeError as error:
        is_cut_short = error.reason == "unexpected end of data" and not body[:-3].isascii()
    declared = declared_encoding(body[:2000].decode("latin-1"))
    _refuse_binary(body.rstrip(b"\x00\x1a").decode("latin-1"), name)
    if declared and not declared.startswith("utf"):
        declared = "cp1252" if declared in ("iso8859-1", "ascii") else declared
        return Decoded(_strictly(body, declared, name), declared)
    if is_cut_short or _UTF8_LETTER.search(body):
        _strictly(body, "utf-8", name)
    guess = max(_LEGACY, key=lambda legacy: _frenchness(body[:200_000].decode(legacy, "replace")))
    warning = f"not UTF-8, so read as {_LEGACY[guess]}; if accents look wrong, name the encoding"
    is_expected = guess == "cp1252" and not declared
    return Decoded(_strictly(body, guess, name), guess, b"", () if is_expected else (warning,))


def peek(data: bytes) -> str:
    """The start of a file as text, near enough to tell its format."""
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    encoding = _MARKS.get(mark) or _wide_encoding(data) or "utf-8"
    return data[len(mark) : 1 << 16].decode(encoding, "replace")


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


def tidy(text: str, name: str) -> tuple[str, tuple[str, ...]]:
    """One form for all the ways of saving the same text, and warnings of damage."""
    text = text.rstrip("\x00\x1a").replace("\ufeff", "")  # DOS padding; files joined with cat
    _refuse_binary(text, name)
    warnings = []
    if garbled := _READ_AS_WINDOWS.search(text):
        fault = f"{place(text, garbled.start())}: {garbled[0]!r} is UTF-8 misread as Windows-1252"
        try:
            text = text.translate(_WINDOWS_BYTES).encode("latin-1").decode()
            warnings.append(f"{fault}; this was undone throughout")
        except UnicodeError:
            warnings.append(f"{fault}; this could not be undone")
    text = _LINE_END.sub("\n", text).replace("\u2029", "\n\n")
    if (lost := text.find("\ufffd")) >= 0:
        warnings.append(f"{place(text, lost)}: a letter was lost (\ufffd) when the file was saved")
    return unicodedata.normalize("NFC", text), tuple(warnings)


def _refuse_binary(text: str, name: str) -> None:
    """A stray control character is OCR noise; a NUL, or many, is not."""
    controls = _CONTROL.findall(text, 0, 4000)
    if "\x00" in text:
        at = text.index("\x00")
    elif len(controls) > 1 + min(len(text), 4000) // 50:
        at = text.index(controls[0])
    else:
        return
    raise InputError(
        f"{name}, {place(text, at)}: binary data (byte 0x{ord(text[at]):02X}), not text"
    )


def _wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32 without a mark: Latin letters leave zeros at regular places."""
    start = data[:4000]
    zeros = tuple(start[n::4].count(0) > 0.7 * len(start[n::4]) for n in range(4))
    patterns: dict[tuple[int, ...], str] = {
        (0, 1, 0, 1): "utf-16-le",
        (1, 0, 1, 0): "utf-16-be",
        (0, 1, 1, 1): "utf-32-le",
        (1, 1, 1, 0): "utf-32-be",
    }
    return patterns.get(zeros)


def _frenchness(text: str) -> int:
    faults = _NOT_FRENCH.findall(text) + _NOT_A_CHARACTER.findall(text)
    return len(_FRENCH.findall(text)) - len(faults)


def _strictly(data: bytes, encoding: str, name: str) -> str:
    if not known_encoding(encoding):
        raise InputError(f"{name}: {encoding!r} is not the name of an encoding")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        good = data[: error.start].decode(encoding, "replace")
        cause = (
            "the file is cut short in the middle of a character"
            if error.end == len(data) and re.search("end of data|truncated", error.reason)
            else "the file is damaged, or mixes encodings"
        )
        raise InputError(
            f"{name}, {place(good, len(good))}: "
            f"byte 0x{data[error.start]:02X} is not {encoding.upper()}: {cause}"
        ) from None
