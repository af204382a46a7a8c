"""Move what is marked in a document, so that it still fits when text is put before it or cut."""

from dataclasses import replace

from ocr_fix.formats.document import Document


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
    )
