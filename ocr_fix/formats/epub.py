"""An EPUB as one web page: the files of its spine in order, with their links still tied."""

import html
import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from ocr_fix.formats import document as limits
from ocr_fix.formats.archive import Archive, WebBook
from ocr_fix.formats.catalogue_xml import Element, attribute, named, parse
from ocr_fix.formats.document import InputError, check_size, listed
from ocr_fix.formats.encoding import decode_exactly
from ocr_fix.formats.epub_about import about

CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"
_FONT_OBFUSCATION = ("http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC")
_MOST_STYLE = 1_000_000
_BODY_START = re.compile(r"<body\b[^<>]*>", re.IGNORECASE)
_BODY_END = re.compile(r"</body\s*>", re.IGNORECASE)
_TAG = re.compile(r"<([a-zA-Z][\w:]*+)\s[^<>]*+>")
_ATTRIBUTE = re.compile(r"""(?<=\s)(id|name|href|xlink:href|src)\s*=\s*("[^"]*"|'[^']*')""")
_ELSEWHERE = re.compile(r"[a-zA-Z][\w+.-]*:|//")


def read_epub(archive: Archive, encoding: str | None) -> WebBook:
    _refuse_if_locked(archive)
    roots = named(_parsed(archive, CONTAINER), "rootfile")
    if not (path := next((attribute(root, "full-path") for root in roots), "")):
        raise InputError(f"{archive.name}: its {CONTAINER} names no package file")
    package = _parsed(archive, unquote(path))
    book = _Book(archive)
    for file, kind in dict(_spine(package, unquote(path), archive.name)).items():
        if "html" in kind or file.lower().endswith(("html", "htm")):
            book.add(file, encoding)
        else:
            book.warnings.append(f"{file} is no web page, and was not read")
    bodies = "".join(f"<div>{book.relinked(file)}</div>\n" for file in book.bodies)
    page = f"<head><style>{_style_sheets(archive)}</style></head>{bodies}"
    if book.lost:
        book.warnings.append(f"these images are missing from it: {listed(sorted(book.lost), 3)}")
    size = sum(archive.files[file].file_size for file in book.shown)
    check_size(archive.name, size, limits.MAX_MARKUP_BYTES, "its images are ")
    pictures = {file: archive.read(file) for file in sorted(book.shown)}
    return WebBook(page, pictures, about(package), book.warnings)


def _parsed(archive: Archive, path: str) -> Element:
    return parse(archive.read(path, limits.MAX_TEXT_BYTES), f"{archive.name}/{path}")


def _style_sheets(archive: Archive) -> str:
    """They may be all that marks italics. A book that has vast ones is read without them."""
    sheets = [path for path in archive.files if path.lower().endswith(".css")]
    if sum(archive.files[path].file_size for path in sheets) > _MOST_STYLE:
        return ""
    return b"\n".join(map(archive.read, sheets)).decode("ascii", "ignore").replace("<", "")


def _refuse_if_locked(archive: Archive) -> None:
    methods = []
    if _ENCRYPTION in archive.files:
        methods = list(named(_parsed(archive, _ENCRYPTION), "EncryptionMethod"))
    if any(attribute(method, "Algorithm") not in _FONT_OBFUSCATION for method in methods):
        raise InputError(f"{archive.name}: this e-book is locked by DRM; find a copy without it")


def _spine(package: Element, path: str, name: str) -> Iterator[tuple[str, str]]:
    """The path and the media type of each file, in reading order."""
    items = {attribute(item, "id"): item for item in named(package, "item")}
    for reference in named(package, "itemref"):
        if (item := items.get(key := attribute(reference, "idref"))) is None:
            raise InputError(f"{name}: its spine names {key!r}, which is not among its files")
        yield _resolved(attribute(item, "href"), path), attribute(item, "media-type")


def _resolved(link: str, base: str) -> str:
    path = posixpath.join(posixpath.dirname(base), unquote(link))
    return posixpath.normpath(path).lstrip("/") if link else base


class _Book:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self.bodies: dict[str, str] = {}
        self.warnings: list[str] = []
        self.shown: set[str] = set()
        self.lost: set[str] = set()
        self._length = 0
        self._numbers: dict[str, int] = {}
        self._first_with: dict[str, str] = {}

    def add(self, file: str, encoding: str | None) -> None:
        data, name = self._archive.read(file), f"{self._archive.name}/{file}"
        self._length += len(data)
        check_size(self._archive.name, self._length, limits.MAX_MARKUP_BYTES, "its pages are ")
        source, _, warnings = decode_exactly(data, name, encoding)
        self.warnings += [f"{file}: {said}" for said in warnings]
        start = _BODY_START.search(source)
        if start and start[0].endswith("/>"):
            return
        if not (start and (end := _BODY_END.search(source, start.end()))):
            raise InputError(f"{name}: the page is cut short, or has no body")
        self.bodies[file] = source[start.start() : end.end()]
        self._numbers[file] = len(self.bodies)
        for tag in _TAG.finditer(self.bodies[file]):
            for key, value in _ATTRIBUTE.findall(tag[0]):
                if key in ("id", "name"):
                    self._first_with.setdefault(html.unescape(value[1:-1]), file)

    def relinked(self, file: str) -> str:
        """Its body, with links that lead within the joined page, and images named from the root."""

        def rewritten(tag: re.Match[str]) -> str:
            # A cover is often an SVG around one image.
            is_image = tag[1].lower() in ("img", "image", "svg:image")

            def changed(found: re.Match[str]) -> str:
                key, value = found[1], html.unescape(found[2][1:-1])
                if key in ("id", "name"):
                    value = self._id(file, value)
                elif is_image:
                    key, value = "src", self._picture(file, value)
                elif not _ELSEWHERE.match(value):
                    link, _, anchor = value.partition("#")
                    value = "#" + self._id(_resolved(link, file), unquote(anchor))
                return f'{key}="{html.escape(value)}"'

            rest = _ATTRIBUTE.sub(changed, tag[0][len(tag[1]) + 1 :])
            return f"<{'img' if is_image else tag[1]}{rest}"

        return _TAG.sub(rewritten, self.bodies[file])

    def _id(self, file: str, anchor: str) -> str:
        """Each file may have its own note 1. An id stays if it can, since it may say what it is."""
        is_own = self._first_with.get(anchor, file) == file
        return anchor if is_own else f"{anchor}-in-file-{self._numbers.get(file, 0)}"

    def _picture(self, file: str, link: str) -> str:
        if _ELSEWHERE.match(link):
            return link
        path = _resolved(link, file)
        if path in self._archive.files:
            self.shown.add(path)
            return path
        self.lost.add(link)
        return ""
