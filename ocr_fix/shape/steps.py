"""The steps of inference, each on what the earlier ones have left."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ocr_fix.blocks import About, Block, Span
from ocr_fix.folding import with_round_s
from ocr_fix.formats.document import Document
from ocr_fix.furniture import Furniture, find_furniture
from ocr_fix.languages import Language
from ocr_fix.shape.contents import find_contents
from ocr_fix.shape.headings import with_headings
from ocr_fix.shape.notes import find_figures, find_notes
from ocr_fix.shape.paragraphs import find_paragraphs
from ocr_fix.shape.plates import find_plates
from ocr_fix.shape.tables import find_tables
from ocr_fix.shape.wrappers import find_wrappers, read_about
from ocr_fix.stretches import Stretch, Stretches, blanked


@dataclass(frozen=True)
class Shape:
    """Each is in order. Emphasis that is typed, as with underscores, is not among the `spans`."""

    blocks: Sequence[Block]
    spans: Sequence[Span]
    furniture: Sequence[Furniture]
    about: About

    def moved(self, by: int) -> "Shape":
        return replace(
            self,
            blocks=[block.moved(by) for block in self.blocks],
            spans=[span.moved(by) for span in self.spans],
            furniture=[piece.moved(by) for piece in self.furniture],
        )


def shape_of(document: Document, language: Language) -> Shape:
    text = with_round_s(document.text)
    matter = [block for block in document.blocks if block.kind == "matter"]
    wrappers = find_wrappers(text, [block for block in document.blocks if block.kind == "wrapper"])
    marked = [b for b in Stretches(wrappers).outside(document.blocks) if b.kind != "matter"]
    prose = [block for block in marked if block.kind in ("paragraph", "item", "heading")]
    apart = [block for block in marked if block.kind not in ("paragraph", "item", "heading")]

    body = blanked(text, wrappers)
    known = Stretches(wrappers).outside(document.furniture)
    # A file that marks its paragraphs was typed, and has no furniture but what it marks.
    is_keyed = any(block.kind == "paragraph" for block in marked)
    furniture = known if is_keyed else _furniture(body, known, marked, language)
    for page, figure, scraps in () if is_keyed else find_plates(blanked(body, furniture), apart):
        apart = [*(x for x in apart if not page.start <= x.start <= page.end), figure]
        prose = Stretches([page]).outside(prose)
        furniture = [*Stretches(scraps).outside(furniture), *scraps]
    furniture.sort(key=lambda piece: piece.start)
    apart += Stretches(apart).outside(find_figures(body))
    notes, marks = find_notes(body, furniture, apart, Stretches(wrappers).outside(document.spans))
    apart = [*(block for block in apart if block.kind != "note"), *notes]

    rest = _without(body, apart)
    printed = [piece for piece in furniture if piece.is_at_page_edge or piece.kind == "figure"]
    contents = find_contents(blanked(rest, printed), language.cues, [*prose, *apart])
    tables = find_tables(_without(rest, [*printed, *prose, *contents]))
    cells = Stretches([*tables, *(block for block in apart if block.kind == "figure")])
    furniture = [x for x in furniture if x.is_at_page_edge or not cells.touch(x)]
    apart = [*Stretches(contents).outside(apart), *contents, *tables]

    running = _without(body, [*apart, *furniture])
    prose = Stretches(contents).outside(prose)
    paragraphs = find_paragraphs(running, body, prose, apart, language)
    blocks = with_headings(running, body, paragraphs, apart, language)
    blocks += [*matter, *wrappers, *apart]
    spans = [*(span for span in document.spans if span.kind != "note-mark"), *marks]
    return Shape(
        sorted(blocks, key=lambda block: (block.start, block.kind != "matter", block.end)),
        sorted(Stretches(wrappers).outside(spans), key=lambda span: span.start),
        furniture,
        document.about if document.about.title else read_about(document.text, wrappers),
    )


def _furniture(
    text: str, known: list[Furniture], marked: list[Block], language: Language
) -> list[Furniture]:
    """What a file marks as something else is no furniture."""
    # A file starts and ends with a page, so a numbered line set apart there is the printer's.
    lines = text.strip().split("\n")
    before, after = ("\f" * (len(lines) > 2 and not lines[n].strip()) for n in (1, -2))
    shifted = [piece.moved(len(before)) for piece in known]
    found = find_furniture(before + text + after, known=shifted, language=language)
    others, given = Stretches(block for block in marked if block.kind != "heading"), set(known)
    pieces = (piece.moved(-len(before)) for piece in found)
    return [piece for piece in pieces if piece in given or not others.touch(piece)]


def _without(text: str, stretches: Iterable[Stretch]) -> str:
    return blanked(text, Stretches(stretches).merged)
