"""What ALTO, PAGE and hOCR say of a page's layout, and the text that they keep in odd places."""

import pytest

from ocr_fix.formats import read_bytes


def read(source):
    return read_bytes(source.encode(), "page")


def furniture(document):
    return [(document.text[f.start : f.end], f.kind, f.page) for f in document.furniture]


def alto(*blocks):
    labels = ["DropCapitalZone", "DropCapitalLine", "RunningTitleZone", "QuireMarksZone:catchwords"]
    tags = "".join(f'<OtherTag ID="t{n}" LABEL="{label}"/>' for n, label in enumerate(labels))
    return f"<alto><Tags>{tags}</Tags><Layout><Page>{''.join(blocks)}</Page></Layout></alto>"


def block(*lines, attributes=""):
    return f"<TextBlock {attributes}>{''.join(lines)}</TextBlock>"


def line(words, left=0, top=0, size=(900, 40), attributes=""):
    box = f'HPOS="{left}" VPOS="{top}" WIDTH="{size[0]}" HEIGHT="{size[1]}"'
    return f'<TextLine {box} {attributes}><String CONTENT="{words}"/></TextLine>'


def page(*regions):
    return f"<PcGts><Page>{''.join(regions)}</Page></PcGts>"


def stored(words):
    return f"<TextEquiv><Unicode>{words}</Unicode></TextEquiv>"


def region(*lines, attributes="", whole=""):
    inside = "".join(f"<TextLine>{stored(words)}</TextLine>" for words in lines)
    return f"<TextRegion {attributes}>{inside}{stored(whole)}</TextRegion>"


def test_a_drop_capital_joins_the_line_beside_it_wherever_the_file_lists_it():
    text = block(line("Fin du coup.", 0, 0), line("UAND on", 90, 100), line("donne", 90, 150))
    capital = block(line("Q", 0, 100, (80, 90)), attributes='TAGREFS="t0"')
    for blocks in ((text, capital), (capital, text)):
        assert read(alto(*blocks)).text == "Fin du coup.\nQUAND on\ndonne\n"


@pytest.mark.parametrize(
    ("capital", "rest", "text"),
    [
        ("Q", "QUAND on", "QUAND on"),
        ("L", "'ON joue", "L'ON joue"),
        ("A", "VANT de", "AVANT de"),
        ("A", "U jeu", "AU jeu"),
        ("A", "LA fin", "A LA fin"),
    ],
)
def test_a_drop_capital_comes_once_and_may_be_a_word(capital, rest, text):
    typed = 'type="drop-capital"'
    assert read(page(region(capital, attributes=typed), region(rest))).text == text + "\n"
    assert (
        read(alto(block(line(capital, attributes='TAGREFS="t1"'), line(rest)))).text == text + "\n"
    )


def test_a_drop_capital_with_no_line_after_it_is_kept():
    assert read(page(region("Fin."), region("Q", attributes='type="drop-capital"'))).text == (
        "Fin.\n\nQ\n"
    )


def test_a_drop_capital_in_hocr_joins_its_word():
    words = "<span class='ocrx_word ocr_dropcap'>L</span>\n<span class=ocrx_word>es</span>"
    assert read(f"<html><span class=ocr_line>{words}</span>").text == "Les\n"


def test_typed_zones_are_furniture():
    head = block(line("12 Loix du jeu."), attributes='TAGREFS="t2"')
    foot = block(line("tres"), attributes='TAGREFS="t3"')
    assert furniture(read(alto(head, block(line("les au-")), foot))) == [
        ("12 Loix du jeu.", "running-head", 12),
        ("tres", "catchword", None),
    ]
    transkribus = region("( 7 )", attributes='custom="structure {type:page-number;}"')
    heading = region("DU JEU", attributes='type="heading"')
    assert furniture(read(page(transkribus, heading))) == [("( 7 )", "page-number", 7)]
    hocr = "<html><div class=ocr_page><span class=ocr_pageno>8</span> on paie</div>"
    assert furniture(read(hocr)) == [("8", "page-number", 8)]


def test_a_paragraph_wrongly_typed_as_a_head_is_not_furniture():
    assert furniture(read(page(region(*["on joue"] * 4, attributes='type="header"')))) == []


@pytest.mark.parametrize(
    ("links", "text"),
    [({"a": "c", "c": "a"}, "b a c"), ({"c": "a"}, "b c a"), ({"a": "elsewhere"}, "a b c")],
)
def test_no_block_is_lost_to_a_loop_or_a_loose_end_of_idnext(links, text):
    blocks = (block(line(x), attributes=f'ID="{x}" IDNEXT="{links.get(x, "")}"') for x in "abc")
    assert read(alto(*blocks)).text.split() == text.split()


def test_idnext_may_chain_composed_blocks():
    first = f'<ComposedBlock IDNEXT="c">{block(line("un"))}{block(line("deux"))}</ComposedBlock>'
    last = f'<ComposedBlock ID="c">{block(line("trois"))}</ComposedBlock>'
    assert read(alto(first, block(line("fin")), last)).text.split() == [
        "un",
        "deux",
        "trois",
        "fin",
    ]


def test_transkribus_orders_lines_in_its_own_attribute():
    lines = "".join(
        f'<TextLine custom="readingOrder {{index:{n};}}">{stored(words)}</TextLine>'
        for n, words in [(10, "deux"), (9, "un")]
    )
    assert read(page(f"<TextRegion>{lines}</TextRegion>")).text == "un\ndeux\n"


@pytest.mark.parametrize(
    "source",
    [
        alto(line("un"), '<TextBlock><String CONTENT="deux"/></TextBlock>'),
        page(region("un"), f"<TextLine>{stored('deux')}</TextLine>"),
        page(region("un", "", whole="un\ndeux")),
        page(region("un"), region("deux").replace("Unicode", "PlainText")),
    ],
)
def test_text_in_an_odd_place_is_read(source):
    document = read(source)
    assert (document.text.split(), document.warnings) == (["un", "deux"], ())


@pytest.mark.parametrize(
    "source",
    [
        alto(block(line("un"), "<Note>deux</Note>")),
        alto(block(line("un"))).replace("</Layout>", line("deux") + "</Layout>"),
        page(region("un"), f"<Border>{stored('deux')}</Border>"),
        page(region("un", whole="deux\nun")),
        "<DjVuXML><BODY><OBJECT/><WORD>deux</WORD></BODY></DjVuXML>",
        "<document><page><line><formatting>deux</formatting></line></page></document>",
        "<TEI><text><p>un</p></text><standOff><p>deux</p></standOff></TEI>",
    ],
)
def test_text_that_was_not_read_is_told(source):
    assert "was not read: 'deux" in read(source).warnings[0]


def test_the_images_of_a_web_page_are_told():
    document = read("<!doctype html><p><img alt=L src=l.png>e jeu<img src=page.jpg>")
    assert (document.text, document.warnings) == (
        "Le jeu\n",
        ("the page's images were not read (1 in all)",),
    )


def test_garbled_accents_are_mended_in_every_format(samples, kind):
    document = read(samples[kind].decode().replace("é", "Ã©"))
    assert document.text == read(samples[kind].decode()).text
    assert "garbled" in document.warnings[0]
