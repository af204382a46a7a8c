"""Join the documents of a book's pages into one, with all that is marked in them."""

from dataclasses import replace

from ocr_fix.blocks import About
from ocr_fix.formats import document as limits
from ocr_fix.formats.document import Document, check_size


class Joined:
    """`leaves` counts the pages so far, of which one file may hold several."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._pages: list[Document] = []
        self._numbers: dict[int, str] = {}
        self._length = self._held = self.leaves = 0

    def add(self, page: Document, number: str = "") -> None:
        """`number` is taken for that of its first page, whatever the page itself says."""
        text = page.text.removesuffix("\f")
        text += "\n" * (text[-1:] not in "\n")
        parts = tuple(part._replace(start=self._length) for part in page.parts)
        page = moved(page, self._length, f"{len(self._pages) + 1}-")
        self._pages.append(replace(page, text=text, parts=parts))
        numbers = {**page.page_numbers, 0: number} if number else page.page_numbers
        self._numbers |= {self.leaves + leaf: said for leaf, said in numbers.items()}
        self.leaves += text.count("\f") + 1
        self._length += len(text) + 1
        self._held += sum(map(len, [*(part.data for part in parts), *page.pictures.values()]))
        check_size(self._name, self._length, limits.MAX_TEXT_BYTES)
        check_size(self._name, self._held, limits.MAX_FILE_BYTES)

    def document(self, warnings: list[str], about: About) -> Document:
        """Its format is empty if no page could be read. An empty `about` yields to a page's."""
        pages = self._pages
        kinds = {page.format for page in pages} - {""}
        unread = tuple(message for page in pages for message in page.unread)
        return Document(
            "\f".join(page.text for page in pages),
            "mixed" if len(kinds) > 1 else "".join(kinds),
            (*warnings, *unread),
            "".join(page.header for page in pages),
            unread,
            tuple(part for page in pages for part in page.parts),
            tuple(piece for page in pages for piece in page.furniture),
            self._numbers,
            tuple(block for page in pages for block in page.blocks),
            tuple(span for page in pages for span in page.spans),
            {name: data for page in pages for name, data in page.pictures.items()},
            next(filter(any, [about, *(page.about for page in pages)]), about),
            tuple(sight for page in pages for sight in page.sights),
        )


def moved(document: Document, by: int, prefix: str = "") -> Document:
    """Its marks, `by` characters further on, with `prefix` before the key of each note.

    What would then start before the text is dropped.
    """
    blocks = (
        replace(block.moved(by), key=block.key and prefix + block.key) for block in document.blocks
    )
    spans = (span.moved(by)._replace(key=span.key and prefix + span.key) for span in document.spans)
    furniture = (piece.moved(by) for piece in document.furniture)
    return replace(
        document,
        blocks=tuple(block for block in blocks if block.start >= 0),
        spans=tuple(span for span in spans if span.start >= 0),
        furniture=tuple(piece for piece in furniture if piece.start >= 0),
        sights=tuple(sight.moved(by) for sight in document.sights),
    )
