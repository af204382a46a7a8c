"""A Word file as one web page, by mammoth."""

import hashlib
import io
import re
import zipfile
from typing import Any

import mammoth  # type: ignore[import-untyped]

from ocr_fix.blocks import About
from ocr_fix.formats import document as limits
from ocr_fix.formats.archive import Archive, WebBook
from ocr_fix.formats.document import InputError, check_size
from ocr_fix.formats.docx_numbers import with_numbers_written

_STYLES = "\n".join(
    [
        "p[style-name='Title'] => h1:fresh",
        # The first rule that fits is taken, and a heading may be numbered like a list.
        *(f"p[style-name='Heading {n}'] => h{min(n, 6)}:fresh" for n in range(1, 10)),
        *(f"p[style-name='{kind}Caption'] => p.caption:fresh" for kind in ("", "Image ")),
        "small-caps => span.smcap",
        "br[type='page'] => br",
        "br[type='column'] => br",
        "strike => del",
        # Their numbers are in their text by now.
        *(f"p:ordered-list({level}) => ul > li:fresh" for level in range(1, 10)),
    ]
)
_MARK = re.compile(r'<a href="#((?:foot|end)note-[^"]*)" id="[^"]*">')
_NOTE = re.compile(r'<li id="((?:foot|end)note-[^"]*)">')
_LINK_BACK = re.compile(r' ?<a href="#(?:foot|end)note-ref-[^"]*">↑</a>')
_HARMLESS = ("Unrecognised", "Image of type", "Paragraph style", "Run style", "Table style")
"""The starts of mammoth's messages that tell of no loss of text."""


def read_docx(archive: Archive) -> WebBook:
    pictures: dict[str, bytes] = {}

    def kept(image: Any) -> dict[str, str]:
        with image.open() as file:
            data = file.read()
        # Named by its content, so that those of several files do not clash.
        suffix = re.sub(r".*\W", "", image.content_type or "")
        name = f"{hashlib.sha256(data).hexdigest()[:16]}.{suffix or 'bin'}"
        pictures[name] = data
        return {"src": name}

    copy = _checked_copy(archive)
    try:
        result = mammoth.convert_to_html(
            copy,
            style_map=_STYLES,
            convert_image=mammoth.images.img_element(kept),
            include_embedded_style_map=False,
            external_file_access=False,
        )
    except Exception as error:  # mammoth has no error of its own for a damaged file
        raise InputError(f"{archive.name}: the Word file is damaged: {error}") from None
    page = _MARK.sub(r'<a href="#\1" role="doc-noteref">', _LINK_BACK.sub("", result.value))
    page = _NOTE.sub(r'<li id="\1" role="doc-footnote">', page)
    said = dict.fromkeys(message.message for message in result.messages)
    warnings = [message for message in said if not message.startswith(_HARMLESS)]
    if "word/comments.xml" in archive.files and b":comment " in archive.read("word/comments.xml"):
        warnings.append("the comments added to it were not read")
    # Its properties name whoever typed it, and say nothing of the printed book.
    return WebBook(page, pictures, About(), warnings)


def _checked_copy(archive: Archive) -> io.BytesIO:
    """Within the limits, and with the numbers of its lists written out."""
    size = sum(file.file_size for file in archive.files.values())
    check_size(archive.name, size, limits.MAX_MARKUP_BYTES, "once unpacked, it is ")
    files = {path: archive.read(path) for path in archive.files}
    markup = {path: data for path, data in files.items() if b"<" in data[:8]}
    size = sum(map(len, markup.values()))
    check_size(archive.name, size, limits.MAX_WORD_BYTES, "its markup is ")
    for path, data in markup.items():
        if b"<!ENTITY" in data.replace(b"\0", b"") and not path.endswith(".svg"):
            raise InputError(f"{archive.name}/{path}: it declares entities, which Word never does")
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as packed:
        for path, data in with_numbers_written(files, archive.name).items():
            packed.writestr(path, data)
    return copy
