import pytest

from ocr_fix.formats import InputError, read_bytes


def tei(body):
    source = f"<TEI><teiHeader><title>Titre</title></teiHeader><text>{body}</text></TEI>"
    return read_bytes(source.encode(), "jeu.xml")


@pytest.mark.parametrize(
    ("body", "text", "warning"),
    [
        ("<hi>L</hi>e\n   <hi>roi</hi> <hi>paie</hi>", "Le roi paie", ""),
        ("<choice>\n<reg>était</reg>\n<orig>étoit</orig></choice>,", "étoit,", ""),
        ("<choice><expan>livres</expan><abbr>l.</abbr></choice>", "l.", ""),
        ("<choice><sic>rio</sic><corr>roi</corr></choice> <sic>pai</sic>", "roi pai", "own corr"),
        ("<app><rdg>deux</rdg><lem>trois</lem></app>", "trois", "variants"),
        ("<subst><del>deux</del><add>trois</add></subst>", "trois", "deleted"),
        ("joueu<supplied>r</supplied>", "joueu[r]", "square brackets"),
        ("on paie <gap><desc>tache</desc></gap> jetons", "on paie […] jetons", "unread"),
        ('roi<note resp="#ed">Ou dame.</note>.', "roi.", "editor's notes were left out"),
        ("le roi<note>Ou dame.</note> paie", "le roi[*] paie\n\nOu dame.", "notes are set after"),
        ('je\n  <lb break="no"/>ton<lb/>du je-<lb break="no"/>ton', "jeton\ndu je-\nton", ""),
        ('je<g ref="char:EOLhyphen"/>ton', "jeton", ""),
        ("<table><row><cell>as</cell><cell>4</cell></row><row>roi</row></table>", "as\t4\nroi", ""),
    ],
)
def test_tei_gives_the_book_and_tells_what_it_chose(body, text, warning):
    document = tei(f"<p>{body}</p>")
    assert document.text == text + "\n"
    assert [warning in said for said in document.warnings] == [True] * bool(warning)


def test_tei_has_pages_and_furniture():
    document = tei(
        '<p>Avis.<pb n="xii"/>les au<fw type="catch">tres</fw><pb n="1" break="no"/>'
        '<fw type="pageNum">1</fw>tres paient</p>'
    )
    assert document.text == "Avis.\n\fles au-\ntres\n\f1\ntres paient\n"
    assert document.page_numbers == {1: "xii", 2: "1"}
    assert [(piece.kind, piece.page) for piece in document.furniture] == [
        ("catchword", None),
        ("page-number", 1),
    ]


def test_a_transcription_is_read_if_there_is_no_text():
    surface = "<surface><zone><line>un</line><line>deux</line></zone></surface>"
    source = f"<TEI><sourceDoc>{surface * 2}</sourceDoc></TEI>"
    assert read_bytes(source.encode(), "jeu").text == "un\ndeux\n\fun\ndeux\n"


def test_abbyy_gives_one_reading_of_each_letter_and_a_line_for_each_row():
    def line(words):
        variant = "<charRecVariants><charRecVariant>x</charRecVariant></charRecVariants>"
        letters = "".join(f"\n <charParams>{variant}{x}</charParams>" for x in words)
        others = "<wordRecVariants><variantText>os</variantText></wordRecVariants>"
        return f"<text><par><line><formatting>{others}{letters}\n</formatting></line></par></text>"

    table = f"<block><row><cell>{line('as')}</cell><cell>{line('4')}</cell></row></block>"
    source = f"<document><page><block>{line('un as')}</block></page><page/><page>{table}</page>"
    document = read_bytes(f"{source}</document>".encode(), "jeu")
    assert (document.text, document.warnings) == ("un as\n\f\fas\t4\n", ())


def test_djvu_keeps_a_blank_page_in_its_place():
    page = (
        "<OBJECT><HIDDENTEXT><LINE><WORD>un </WORD>\n<WORD>as</WORD></LINE></HIDDENTEXT></OBJECT>"
    )
    source = f"<DjVuXML><BODY>{page}<OBJECT/>{page}</BODY></DjVuXML>"
    assert read_bytes(source.encode(), "jeu").text == "un as\n\f\fun as\n"


def test_another_kind_of_document_is_not_taken_for_abbyy():
    with pytest.raises(InputError, match="root is <document>"):
        read_bytes(b'<?xml version="1.0"?><document><section/></document>', "jeu")
