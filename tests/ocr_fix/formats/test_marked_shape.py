"""The headings, lists, tables, notes, figures and emphasis that a file marks are kept."""

import random
import re
import time

import pytest

from ocr_fix import Edit
from ocr_fix.blocks import About
from ocr_fix.formats import InputError, read, read_bytes, write_back
from ocr_fix.formats.scans import Box


def parsed(source):
    """Every document that a test reads is also held to what `Block` and `Span` promise."""
    document = read_bytes(source.encode(), "book")
    text, done = document.text, 0
    for marks in (document.blocks, document.spans):
        assert [x.start for x in marks] == sorted(x.start for x in marks)
        assert all(text[x.start : x.end] == text[x.start : x.end].strip() for x in marks)
    leaves = [block for block in document.blocks if block.kind != "matter"]
    for block in leaves:
        assert done <= block.start <= block.end <= len(text)
        assert all(block.start <= cell.start < cell.end <= block.end for cell in block.cells)
        done = block.end
    if document.format in ("html", "tei") and not document.furniture:
        assert "".join(text[x.start : x.end] for x in leaves).count("a") == text.count("a")
        for span in document.spans:
            assert any(x.start <= span.start < span.end <= x.end for x in leaves)
    return document


def web(body, head=""):
    return parsed(f"<!doctype html><html><head>{head}</head><body>{body}</body></html>")


def tei(text, header=""):
    return parsed(f"<TEI><teiHeader>{header}</teiHeader><text>{text}</text></TEI>")


def blocks(document):
    return [(x.kind, document.text[x.start : x.end]) for x in document.blocks]


def spans(document):
    return [(x.kind, document.text[x.start : x.end]) for x in document.spans]


def cells(document):
    [table] = [block for block in document.blocks if block.kind == "table"]
    return {(x.row, x.column): document.text[x.start : x.end] for x in table.cells}


def notes(document):
    """Each mark, with the note that has its key."""
    keyed = {x.key: document.text[x.start : x.end] for x in document.blocks if x.key}
    return [(document.text[x.start : x.end], keyed[x.key]) for x in document.spans if x.key]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "35a-note-mark.html",
            "The game is won by the player who first makes 61[2] holes. The odds against the "
            "dealer are 2½ to 1.\n\n[2] Some play twice round the board.",
        ),
        ("35b-note-mark.tei.xml", "The game is won at 31[2] points.\n\n[2] Some play to forty."),
        (
            "36-page-spans.html",
            "The dealer must\n\fnot look at the bottom\n\fcard. If he does, each player takes\n"
            "\f3 counters from him.",
        ),
        (
            "37-numbered-list.html",
            "THE LAWS.\n\n14. The lowest card deals.\n\n15. The dealer shuffles last.\n\n"
            "16. A breach of Law 15 costs three tricks.",
        ),
        (
            "43-glyphs.tei.xml",
            "Lead the Queen of ♠ and keep the Ace of ♥; the stake is 2½ counters.",
        ),
        (
            "44-empty-cells.tei.xml",
            "| Hand | Dealer pays | Dealer takes |\n| Pair | | 2 |\n| Flush | 2 | |",
        ),
        ("45-expansion.tei.xml", "The holder of the Kn. takes two counters from the Dr at once."),
        (
            "46-authors-note.tei.xml",
            "He that renounces shall pay two counters[*] to the pool.\n\n"
            "[*] Unless he recall his card before the trick is turned.",
        ),
        ("47-entities.tei.xml", "The dealer—if he chuse—may stake £5 on the second card."),
        ("60-include.tei.xml", "Chapitre premier.\n\nChapitre trois."),
        ("61-lemma.tei.xml", "On donne trois cartes."),
        ("62-other-pages.tei.xml", "On donne trois cartes à chaque joueur.\n\f\nFin."),
        ("63-apparatus.tei.xml", "On donne trois cartes."),
        ("64-variants.abbyy.xml", "On donne trois cartes."),
    ],
)
def test_a_case_reads_as_its_book(cases, name, text):
    assert parsed((cases / name).read_text()).text == text + "\n"


def test_the_cases_have_their_pages_and_their_warning(cases):
    assert read(cases / "36-page-spans.html").page_numbers == {1: "12", 2: "13", 3: "14"}
    assert read(cases / "62-other-pages.tei.xml").page_numbers == {0: "1", 1: "2"}
    assert "ch2.xml" in read(cases / "60-include.tei.xml").warnings[0]


def test_regions_typed_as_notes_stay_in_their_place(cases):
    assert blocks(read(cases / "38-notes-page")) == [
        ("note", "* In the country they give six, and lay out one."),
        ("note", "Of the revoke."),
    ]


@pytest.mark.parametrize(
    ("name", "image", "right", "words"),
    [
        ("65-zones.tei.xml", "https://example.org/iiif/f1/full/max/0/default.jpg", 900, 0),
        ("66_djvu.xml", "x_0001.djvu", 750, 4),
        ("64-variants.abbyy.xml", "", 900, 0),
    ],
)
def test_boxes_and_addresses_are_kept(cases, name, image, right, words):
    scans = []
    document = read(cases / name, on_scan=scans.append)
    [scan] = scans
    [line] = scan.lines
    assert (scan.leaf, scan.image_name, scan.frame) == (0, image, Box(0, 0, 1000, 1700))
    assert (line.text + "\n", line.box) == (document.text, Box(50, 50, right, 90))
    assert len(line.words) == words


def test_a_web_page_has_blocks_that_do_not_overlap():
    document = web(
        "<h2>LOO<br><br>Limited</h2>loose<br><br>text<p class=chapter>WHIST</p>"
        "<ul><li><p>one</p><p>more</p><ol><li>inner</ol>after</ul>"
        "<div class=poem><div class=stanza><p>a line</p><p>another</p></div></div>"
        "<pre>typed\nlines\n\napart</pre>"
    )
    assert blocks(document) == [
        ("heading", "LOO\nLimited"),
        *[("paragraph", "loose"), ("paragraph", "text"), ("heading", "WHIST")],
        *[("item", "one\n\nmore"), ("item", "1. inner"), ("paragraph", "after")],
        *[("paragraph", "a line\nanother"), ("paragraph", "typed\nlines"), ("paragraph", "apart")],
    ]
    assert [x.level for x in document.blocks if x.kind == "heading"] == [2, 0]


@pytest.mark.parametrize(
    ("opening", "numbers"),
    [
        ("<ol><li value=7>", "7. 8."),
        ("<ol reversed><li>", "2. 1."),
        ("<ol type=I start=9><li>", "IX. X."),
        ("<ol type=a><li>", "a. b."),
        ("<ul class=laws><li>", "i. ii."),
        ("<ol style='list-style: none'><li>", ""),
        ("<ul><li>", ""),
    ],
)
def test_a_list_is_numbered_as_a_browser_would(opening, numbers):
    style = "<style>ul.laws {list-style-type: lower-roman}</style>"
    assert web(f"{opening}<p>LAW<li>LAW", style).text.replace("LAW", "").split() == numbers.split()


def test_tei_headings_are_as_deep_as_their_divisions():
    document = tei(
        "<body><div><head>I</head><head>Loo</head><list><head>Laws</head>"
        '<item n="14">Deal.</item><item n="15">15. Cut.</item><label>Pam</label> <item>knave</item>'
        "</list><div><head>Play</head><p>So:<floatingText><body><head>Song</head>"
        "<lg><l>one</l><l>two</l></lg></body></floatingText></p></div></div></body>"
    )
    assert [x.level for x in document.blocks if x.kind == "heading"] == [1, 1, 2, 2, 3]
    items = [text for kind, text in blocks(document) if kind == "item"]
    assert items == ["14. Deal.", "15. Cut.", "Pam knave"]
    assert blocks(document)[-1] == ("paragraph", "one\ntwo")


def test_matter_holds_other_blocks_and_contents_do_not():
    document = tei(
        '<front><div type="preface"><p>Reader</p></div>'
        '<div type="table_of_contents"><head>Table</head><list><item>Loo</item></list></div>'
        '</front><body><div><div type="introduction"><p>Loo is old</p></div></div></body>'
    )
    assert blocks(document) == [
        ("matter", "Reader\n\nTable\n\nLoo"),
        *[("paragraph", "Reader"), ("contents", "Table\n\nLoo"), ("paragraph", "Loo is old")],
    ]


def test_a_web_pages_wrapper_and_contents():
    entries = "".join(f'<li><a href="#c{n}">Game {n}</a>' for n in range(5))
    document = web(
        "<section id=pg-header><h2>Free</h2></section><div class=transnote>Typos</div>"
        f"<nav>Home</nav><nav epub:type=toc>Loo</nav><ul>{entries}</ul>"
        f"<div id=contents><p>{'The whole book. ' * 20}</p></div>"
    )
    kinds = ["wrapper", "wrapper", "contents", "contents", "paragraph"]
    assert [block.kind for block in document.blocks] == kinds


def test_a_full_table_has_tabs_and_one_row_to_a_line():
    document = web(
        "<table><caption>Scores</caption><tr><th colspan=2>Hand<tr><td><p>Pair<p>royal"
        "<td><i>6</i><span class=pagenum>9</span> holes<tr><td>Run<td>3</table>"
    )
    assert document.text == "Scores\n\nHand\nPair royal\t6 holes\n\fRun\t3\n"
    assert (cells(document)[1, 1], spans(document)) == ("6 holes", [("italic", "6")])


@pytest.mark.parametrize(
    "document",
    [
        lambda: web("<table><tr><td rowspan=2>a<td colspan=2>b<td>c<tr><td>d<td>e<td>f</table>"),
        lambda: tei(
            '<table><row><cell rows="2">a</cell><cell cols="2">b</cell><cell>c</cell></row>'
            "<row><cell>d</cell><cell>e</cell><cell>f</cell></row></table>"
        ),
    ],
)
def test_a_cell_that_spans_leaves_the_others_in_their_columns(document):
    assert document().text == "| a | b | | c |\n| | d | e | f |\n"
    assert list(cells(document())) == [(0, 0), (0, 1), (0, 3), (1, 1), (1, 2), (1, 3)]


def test_a_span_cannot_ask_for_an_endless_row():
    row = "<tr><td colspan=99999999 rowspan=99999999>a<td>b"
    assert len(web(f"<table>{row * 100}</table>").text) < 20_000


@pytest.mark.parametrize(
    ("rows", "kinds"),
    [
        (f"<tr><td>{'word ' * 50}<td>more", ["paragraph", "paragraph"]),
        ("<tr><td><img src=a><td><img src=b>", ["figure", "figure"]),
        ("<tr><td><table><tr><td>a<td>1</table><td><table><tr><td>b<td>2</table>", ["table"] * 2),
    ],
)
def test_a_table_for_layout_is_no_table(rows, kinds):
    assert [block.kind for block in web(f"<p>x<table>{rows}</table>").blocks][1:] == kinds


@pytest.mark.parametrize(
    ("mark", "note"),
    [
        (
            '<a id=a href="#n" class=fnanchor>[2]</a>',
            '<div class=footnote><p><a id=n></a><a href="#a">[2]</a> 2 cards.</div>',
        ),
        (
            ' <a href="#n"><sup>2</sup></a>',
            '<div><a name=n><b>Note 2: </b></a><a href="#a">(retour)</a> 2 cards.</div>',
        ),
        ('[<a href="#n">2</a>]', '<ol><li id=n>2 cards. <a href="#a">↩</a></ol>'),
        ('<a epub:type=noteref href="#n">2</a>', "<aside id=n><p><sup>2</sup>2 cards.</aside>"),
        ('<sup><a href="#n">(2)</a></sup>', "<a name=n></a><p>(2) 2 cards."),
        ('<a href="#n">[2]</a>', "<dl><dt id=n>2</dt><dd>2 cards.</dd></dl>"),
    ],
)
def test_a_note_is_found_by_its_link(mark, note):
    for body in (f"<p>at 31{mark} points</p>{note}", f"{note}<p>at 31{mark} points</p>"):
        document = web(body)
        assert ("paragraph", "at 31[2] points") in blocks(document)
        assert notes(document) == [("[2]", "[2] 2 cards.")]


def test_a_note_runs_on_to_the_next():
    document = web(
        '<p>a<a href="#n1">[1]</a> b<a href="#n2">[2]</a><div class=notes><h3>Notes</h3>'
        "<p id=n1>[1] One.<p>More.<p id=n2>[2] Two.</div>"
    )
    assert notes(document) == [("[1]", "[1] One.\n\nMore."), ("[2]", "[2] Two.")]


def test_a_link_to_a_law_or_a_page_is_no_note():
    document = web(
        '<p>See Law <a href="#l3">3</a>, page <a href="#p9">[9]</a>, <a href="#h">[4]</a>.'
        "<p id=l3>3. Deal.<h2 id=h>Loo</h2><p><span class=pagenum id=p9>9</span>Play."
    )
    assert "note" not in dict(blocks(document))


def test_a_note_inside_a_sentence_is_set_after_it():
    for document in (
        web("<p>he <span class=sidenote>Revoke.</span>pays<span class=footnote>Twice.</span> all"),
        tei('<p>he <note place="margin">Revoke.</note>pays <note>Twice.</note> all</p>'),
    ):
        assert document.text == "he pays[*] all\n\nRevoke.\n\nTwice.\n"
        assert notes(document) == [("[*]", "Twice.")]


def test_a_tei_note_may_point_at_its_place_or_stand_in_a_cell():
    document = tei(
        '<p>a<anchor xml:id="a"/> b<ptr target="#e"/></p><note target="#a" n="1">1. One.</note>'
        '<note xml:id="e" resp="#ed">Ours.</note>'
        '<table><row><cell>c</cell><cell>4<note n="2">Two.</note></cell></row></table>'
    )
    assert document.text == "a[1] b\n\n[1] One.\n\nc\t4[2]\n\n[2] Two.\n"
    assert notes(document) == [("[1]", "[1] One."), ("[2]", "[2] Two.")]


def test_a_note_by_the_author_whom_the_header_names_is_read():
    header = '<fileDesc><titleStmt><author xml:id="cc">Cotton</author></titleStmt></fileDesc>'
    assert "Mine" in tei('<p>a<note resp="#cc">Mine.</note></p>', header).text


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("2<sup>3</sup>&frasl;<sub>16</sub> in.", "2 3/16 in."),
        ("2<sup>3</sup>/4 in.", "2¾ in."),
        ("2<span>1</span>&frasl;<span>2</span>", "2½"),
        ("31<sup>2</sup> on the 2<sup>nd</sup>", "31² on the 2nd"),
        ("<sup>2</sup>31", "2 31"),
        ("<b>3</b>/4", "3/4"),
    ],
)
def test_a_raised_figure_does_not_run_into_another(body, text):
    assert web(body).text == text + "\n"


def test_a_fraction_in_tei():
    assert tei('<p>2<hi rend="sup">1</hi>⁄<hi rend="sub">2</hi></p>').text == "2½\n"


def test_a_figure_is_its_caption_and_cuts_no_sentence():
    document = web(
        "<div class=figcenter><img src=a.png alt=Board>The board.</div><p>he <img src=b.png>pays"
        "<p><img src=c.png><p class=caption>Tableau.<p>A <img src=s.png alt=♠><img width=2 src=r>"
    )
    assert document.text == "The board.\n\nhe pays\n\nTableau.\n\nA ♠\n"
    figures = [x for x in document.blocks if x.kind == "figure"]
    shown = [(x.picture.name, document.text[x.start : x.end]) for x in figures]
    assert shown == [("a.png", "The board."), ("b.png", ""), ("c.png", "Tableau.")]


def test_a_tei_figure():
    figure = '<figure><graphic url="a.png"/><head>Board</head><figDesc>Wood</figDesc></figure>'
    document = tei(f"<p>he {figure}pays</p>")
    assert blocks(document) == [("paragraph", "he pays"), ("figure", "Board")]
    assert document.blocks[1].picture.name == "a.png"


def test_emphasis_stays_within_a_block():
    style = "<style>.k {font-weight: bold} .r {font-style: normal}</style>"
    document = web(
        "<i><p>a <b>b</b></p><p>c <span class='r smcap'>d</span></p></i><p class=k>e", style
    )
    assert spans(document) == [
        *[("italic", "a b"), ("bold", "b"), ("italic", "c")],
        *[("small-capitals", "d"), ("bold", "e")],
    ]
    document = tei('<p><hi>a </hi>b <hi rend="sc">c</hi> <hi rendition="#b">d</hi></p>')
    assert spans(document) == [("italic", "a"), ("small-capitals", "c"), ("bold", "d")]


def test_what_a_page_hides_is_not_read_unless_it_is_a_page_number():
    style = "span.hid, .pagenum {visibility: hidden} @media print {.law {display: none}}"
    document = web(
        "<p class=law>9 to <span class=hid>0</span>1<b style='display:none'>0</b>"
        "<p><span class=pagenum>{xii}</span>a<span role=doc-pagebreak title=13></span> b",
        f"<style>{style}</style>",
    )
    assert (document.text, document.page_numbers) == ("9 to 1\n\f\na\n\fb\n", {1: "xii", 2: "13"})
    assert "hidden passages were not read (2 in all)" in document.warnings[0]


def test_the_book_is_told_from_the_file():
    own = (
        "<titleStmt><title>Etext</title><author>Cotton, Charles, 1630-1687.</author></titleStmt>"
        "<publicationStmt><publisher>Library</publisher><date>2003</date></publicationStmt>"
    )
    book = (
        "<bibl><title>The gamester.</title><pubPlace>London :</pubPlace>"
        '<publisher>R. Cutler,</publisher><date when="1674"/></bibl>'
    )
    authors = ("Cotton, Charles",)
    assert tei("a", f"<fileDesc>{own}</fileDesc>").about == About("Etext", authors)
    about = tei("a", f"<fileDesc>{own}<sourceDesc>{book}</sourceDesc></fileDesc>").about
    assert about == About("The gamester", authors, "1674", "R. Cutler", "London")
    head = "<title>The Project Gutenberg eBook of Loo, by A. Pam.</title>"
    head += "<meta name=dc.date content=2009>"
    assert web("a", head).about == About("Loo", ("A. Pam",))


@pytest.mark.parametrize(
    "doctype",
    [
        'SYSTEM "tei2.dtd"',
        'SYSTEM "tei2.dtd" [<!ENTITY % TEI.XML "INCLUDE"><!ENTITY % lat SYSTEM "lat.ent">%lat;]',
        '[<!ENTITY % a SYSTEM "a.ent">%a;<!ENTITY % b SYSTEM "b.ent">%b;<!ENTITY frac12 "½">]',
    ],
)
def test_standard_entities_are_read_without_their_dtd(doctype):
    text = '<text><pb n="&eacute;"/><p>d&eacute; &frac12; &lt;</p></text>'
    document = parsed(f"<!DOCTYPE TEI.2 {doctype}><TEI.2>{text}</TEI.2>")
    assert (document.text, document.page_numbers) == ("dé ½ <\n", {0: "é"})


@pytest.mark.parametrize(
    "declared", ['<!ENTITY b "x"><!ENTITY a "&b;&b;">', "<!ENTITY % p \"<!ENTITY a 'xx'>\">%p;"]
)
def test_an_entity_that_could_swell_is_refused(declared):
    with pytest.raises(InputError, match="such entities are not read"):
        parsed(f"<!DOCTYPE TEI [{declared}]><TEI><text>&a;</text></TEI>")


def test_the_commentary_of_our_own_export_is_not_the_book():
    header = '<respStmt xml:id="pipeline"/><encodingDesc n="format-1"/>'
    back = '<back><ab>One deals.</ab><note type="page" target="#a">205</note></back>'
    document = tei(f'<body><ab><seg xml:id="a">On donne.</seg></ab></body>{back}', header)
    assert (document.text, len(document.warnings)) == ("On donne.\n", 1)


def alto_block(words, attributes="", style=""):
    strings = "".join(f'<String CONTENT="{word}" {style}/>' for word in words.split())
    return f"<TextBlock {attributes}><TextLine>{strings}</TextLine></TextBlock>"


def test_alto_keeps_its_labels_pictures_and_styles():
    labels = ["heading", "MarginTextZone", "caption"]
    tags = "".join(f'<OtherTag ID="{x}" LABEL="{x}"/>' for x in labels)
    body = [
        alto_block("LOO", 'TAGREFS="heading"'),
        alto_block("he pays", 'STYLEREFS="it"'),
        '<Illustration HPOS="0" VPOS="100" WIDTH="50" HEIGHT="50"/>',
        '<Illustration HPOS="0" VPOS="0" WIDTH="100" HEIGHT="2"/>',
        alto_block("Board", 'TAGREFS="caption"'),
        alto_block("Revoke", 'TAGREFS="MarginTextZone"', 'STYLE="bold"'),
        f'<ComposedBlock TYPE="table">{alto_block("Pair")}{alto_block("2")}</ComposedBlock>',
    ]
    document = parsed(
        f'<alto><Styles><TextStyle ID="it" FONTSTYLE="italics"/></Styles><Tags>{tags}</Tags>'
        f'<Page WIDTH="100" HEIGHT="200"><PrintSpace>{"".join(body)}</PrintSpace></Page></alto>'
    )
    assert blocks(document) == [
        *[("heading", "LOO"), ("figure", ""), ("figure", "Board")],
        *[("note", "Revoke"), ("table", "Pair\n\n2")],
    ]
    assert document.blocks[1].picture.box == (0, 0.5, 0.5, 0.75)
    assert document.text[: document.blocks[1].start].endswith("pays")
    assert spans(document) == [("italic", "he pays"), ("bold", "Revoke")]


def page_line(words, attributes=""):
    return f"<TextLine {attributes}><TextEquiv><Unicode>{words}</Unicode></TextEquiv></TextLine>"


@pytest.mark.parametrize(
    "cell",
    [
        '<TableCell row="{}" col="{}">{}</TableCell>',
        '<TextRegion><Roles><TableCellRole rowIndex="{}" columnIndex="{}"/></Roles>{}</TextRegion>',
    ],
)
def test_a_page_table_has_cells_and_is_written_back(cell):
    filled = [(1, 1, page_line("2")), (0, 0, page_line("Pair") + page_line("royai"))]
    table = "".join(cell.format(*one) for one in filled)
    source = f"<PcGts><Page><TableRegion>{table}</TableRegion></Page></PcGts>"
    document = parsed(source)
    assert document.text == "| Pair royai | |\n| | 2 |\n"
    assert cells(document) == {(0, 0): "Pair royai", (1, 1): "2"}
    files, left_out = write_back(document, [Edit(7, 12, "royai", "royal", 1)])
    assert (files["book"].decode(), left_out) == (source.replace("royai", "royal"), ())


def test_page_keeps_a_picture_on_its_own_page_and_the_styles_of_transkribus():
    line = page_line("he pays all", 'custom="textStyle {offset:3; length:5; italic:true;}"')
    picture = '<ImageRegion><Coords points="0,0 50,100"/></ImageRegion>'
    page = '<Page imageWidth="100" imageHeight="100">{}</Page>'.format
    document = parsed(f"<PcGts>{page(f'<TextRegion>{line}</TextRegion>')}{page(picture)}</PcGts>")
    [figure] = document.blocks
    assert (document.text[figure.start - 1], figure.picture.box) == ("\f", (0, 0, 0.5, 1))
    assert spans(document) == [("italic", "pays")]


def test_hocr_keeps_pictures_captions_and_emphasis():
    document = parsed(
        "<html><div class='ocr_page' title='bbox 0 0 100 100; lpageno 7'><h2>LOO</h2>"
        "<div class='ocr_photo' title='bbox 0 0 50 50'></div><p class=ocr_par>"
        "<span class=ocr_caption>The</span><span class=ocr_caption>board</span></p>"
        "<span class=ocr_line><span class=ocrx_word><em>31</em><sup>2</sup></span></span></div>"
    )
    assert blocks(document) == [("heading", "LOO"), ("figure", ""), ("figure", "The\nboard")]
    assert (document.text.split()[-2:], document.page_numbers) == (["31", "2"], {0: "7"})
    assert spans(document) == [("italic", "31"), ("superscript", "2")]


def test_abbyy_keeps_pictures_and_empty_cells():
    def cell(words):
        return f'<cell><par><line><formatting bold="1">{words}</formatting></line></par></cell>'

    document = parsed(
        '<document><page width="9" height="9"><block blockType="Picture" l="0" t="0" r="5" b="5"/>'
        f"<block><row>{cell('Pair')}{cell('')}{cell('2')}</row></block></page></document>"
    )
    assert blocks(document) == [("figure", ""), ("table", "| Pair | | 2 |")]
    assert spans(document) == [("bold", "Pair"), ("bold", "2")]


WEB_TAGS = (
    "p,p id=n,div,h2,ol,li,table,tr,td,td,td rowspan=2,caption,i,sup,pre,figure,figcaption,br,"
    "img src=a,a href=#n class=fnanchor,span class=pagenum,span class=footnote,div class=footnote,"
    "div class=stanza,div class=toc,div class=preface,p class=caption,dt id=n,dd"
)
TEI_TAGS = (
    'p,div,head,list,item n="1",label,table,row,cell,cell,hi,hi rend="sup",lg,l,figure,graphic,'
    'note,note xml:id="n",ref target="#n",pb,lb break="no",front,floatingText,choice,gap,fw,'
    'div type="index",g ref="EOL"'
)


@pytest.mark.parametrize(("reader", "tags"), [(web, WEB_TAGS), (tei, TEI_TAGS)], ids=["web", "tei"])
def test_any_nesting_gives_sound_blocks(reader, tags):
    rng = random.Random(0)

    def content(depth):
        if not depth or rng.random() < 0.25:
            return rng.choice(["a", " a a ", "1", " ", ""])
        tag = rng.choice(tags.split(","))
        inside = "".join(content(depth - 1) for _ in range(rng.randint(0, 4)))
        return f"<{tag}>{inside}</{tag.split()[0]}>"

    for _ in range(400):
        reader(f"<p>a</p>{content(5)}")


@pytest.mark.parametrize(
    ("reader", "opening"),
    [
        (web, "<div>"),
        (web, "<table><tr><td>a</td><td>"),
        (web, "<span class=footnote>a note"),
        (tei, "<div>"),
        (tei, "<note>"),
        (tei, "<fw>"),
        (tei, "<table><row><cell>a</cell><cell>"),
    ],
)
def test_the_deepest_nesting_that_is_allowed_is_read(reader, opening):
    tags = [x for x in re.findall(r"<(\w+)", opening.replace("a</", "")) if x not in ("td", "cell")]
    tags += re.findall(r"<(td|cell)>$", opening)
    times, closing = 195 // len(tags), "".join(f"</{tag}>" for tag in reversed(tags))
    assert "deep" in reader(f"{opening * times}deep{closing * times}").text


def test_reading_takes_time_in_proportion():
    def seconds(count):
        marks = "".join(f'<i>a</i><a href="#n{n}">[1]</a> ' for n in range(count))
        bodies = "".join(f"<p id=n{n}>[1] Note." for n in range(count))
        source = f"<html><p>{marks}<div class=notes>{bodies}</div><ol>{'<li>a' * count}</ol>"
        began = time.process_time()
        read_bytes(source.encode(), "book")
        return time.process_time() - began

    assert seconds(4000) < 25 * seconds(500)
