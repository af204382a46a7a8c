"""Made-up scans: page images, and OCR that knows where each word really is."""

from functools import cache
from html import escape

from PIL import Image, ImageDraw, ImageFont

from rules import style

SIZE = (900, 600)
_FONT_SIZE, _LEADING, _MARGIN = 36, 52, 60


@cache
def _font():
    fonts = style.FOLDER / "theme/fonts"
    return ImageFont.truetype(fonts / "eb-garamond.woff2", _FONT_SIZE)


def lines_of(page):
    """Each printed line as its words, with their boxes. A blank line parts paragraphs."""
    font = _font()
    for row, line in enumerate(page.splitlines()):
        left, top, words = _MARGIN, _MARGIN + row * _LEADING, []
        for word in line.split():
            right = left + round(font.getlength(word))
            words.append((word, (left, top, right, top + 46)))
            left = right + 14
        yield words


def picture(page):
    image = Image.new("L", SIZE, 245)
    for words in lines_of(page):
        for word, box in words:
            ImageDraw.Draw(image).text(box[:2], word, font=_font(), fill=20)
    return image


def _paragraphs(page):
    paragraphs = [[]]
    for words in lines_of(page):
        if words:
            paragraphs[-1].append(((*words[0][1][:2], *words[-1][1][2:]), words))
        else:
            paragraphs.append([])
    return filter(None, paragraphs)


def hocr(page, image=""):
    def span(kind, box, inside):
        return f"<span class='{kind}' title='bbox {' '.join(map(str, box))}'>{inside}</span>\n"

    def line(box, words):
        return span("ocr_line", box, "".join(span("ocrx_word", b, escape(w)) for w, b in words))

    body = "".join(f"<p>{''.join(line(*x) for x in lines)}</p>" for lines in _paragraphs(page))
    title = f'image "{image}"; bbox 0 0 {SIZE[0]} {SIZE[1]}'
    return f"<html><body><div class='ocr_page' title='{title}'>{body}</div></body></html>"


def alto(page, image="", unit=0.5):
    """In units that are not the image's pixels, as libraries give it."""

    def at(box):
        left, top, right, bottom = (side * unit for side in box)
        return f'HPOS="{left}" VPOS="{top}" WIDTH="{right - left}" HEIGHT="{bottom - top}"'

    def line(box, words):
        strings = "".join(f'<String CONTENT="{escape(w)}" {at(b)}/>' for w, b in words)
        return f"<TextLine {at(box)}>{strings}</TextLine>"

    blocks = ("".join(line(*x) for x in lines) for lines in _paragraphs(page))
    return (
        f"<alto><Description><sourceImageInformation><fileName>{image}</fileName>"
        f"</sourceImageInformation></Description><Layout><Page {at((0, 0, *SIZE))}><PrintSpace>"
        + "".join(f"<TextBlock>{block}</TextBlock>" for block in blocks)
        + "</PrintSpace></Page></Layout></alto>"
    )


def page_xml(page, image=""):
    """With boxes for its lines alone, as transcribers' tools give it."""

    def line(box, words):
        text = escape(" ".join(word for word, _ in words))
        points = "{0},{1} {2},{1} {2},{3} {0},{3}".format(*box)
        equiv = f"<TextEquiv><Unicode>{text}</Unicode></TextEquiv>"
        return f'<TextLine><Coords points="{points}"/>{equiv}</TextLine>'

    regions = ("".join(line(*x) for x in lines) for lines in _paragraphs(page))
    return (
        f'<PcGts><Page imageFilename="{image}" imageWidth="{SIZE[0]}" imageHeight="{SIZE[1]}">'
        + "".join(f"<TextRegion>{region}</TextRegion>" for region in regions)
        + "</Page></PcGts>"
    )


def write_scan(folder, pages, markup=hocr, misread=()):
    """p1.png and p1.xml, and so on. `misread` maps printed words to what the OCR has instead."""
    folder.mkdir(parents=True, exist_ok=True)
    for number, page in enumerate(pages, 1):
        picture(page).save(folder / f"p{number}.png", compress_level=1)
        if markup:
            text = markup(page, f"p{number}.png")
            for printed, scanned in dict(misread).items():
                text = text.replace(printed, scanned)
            (folder / f"p{number}.xml").write_text(text, encoding="utf-8")
    return folder
