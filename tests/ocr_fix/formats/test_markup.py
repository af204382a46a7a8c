import unicodedata

import pytest

from ocr_fix.formats import InputError, read_bytes

PAGE = "Celui qui étoit le prcmier\nprend les caries & les dés.\n\n12\n"


def text_of(source):
    return read_bytes(source.encode(), "page").text


def alto(*blocks, order=""):
    """Each block is a list of lines."""
    between = "</TextLine><TextLine>"
    body = "".join(
        f'<TextBlock ID="b{n}"><TextLine>{between.join(lines)}</TextLine></TextBlock>'
        for n, lines in enumerate(blocks)
    )
    return f"<alto>{order}<Layout><Page><PrintSpace>{body}</PrintSpace></Page></Layout></alto>"


def string(content, half=0, whole=""):
    subs = f'SUBS_TYPE="HypPart{half}" SUBS_CONTENT="{whole}"' if half else ""
    return f'<String CONTENT="{content}" {subs}/>'


def test_the_format_is_known_by_content(samples, kind):
    document = read_bytes(samples[kind], "misnamed.txt")
    assert (document.format, document.text, document.warnings) == (kind, PAGE, ())


@pytest.mark.parametrize(
    "save",
    [
        lambda source: source.encode("utf-8-sig"),
        lambda source: source.replace("UTF-8", "UTF-16").encode("utf-16"),
        lambda source: source.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
        lambda source: source.replace("UTF-8", "ISO-8859-1").encode("utf-8-sig"),
        lambda source: source.encode("cp1252"),
        lambda source: b"\xef\xbb\xbf" + source.encode("cp1252"),
        lambda source: source.encode("ascii", "xmlcharrefreplace"),
        lambda source: source.replace("\n", "\r\n").encode(),
        lambda source: unicodedata.normalize("NFD", source).encode(),
        lambda source: b"\n" + source.encode(),
    ],
)
def test_every_way_of_saving_gives_the_same_text(samples, kind, save):
    assert read_bytes(save(samples[kind].decode()), "page").text == PAGE


@pytest.mark.parametrize(
    "namespace",
    [
        "",
        "http://schema.ccs-gmbh.com/ALTO",
        "http://www.loc.gov/standards/alto/ns-v2#",
        "http://www.loc.gov/standards/alto/ns-v3#",
        "http://bibnum.bnf.fr/ns/alto_prod",
    ],
)
def test_alto_in_any_namespace(samples, namespace):
    source = samples["alto"].decode()
    assert text_of(source.replace("http://www.loc.gov/standards/alto/ns-v4#", namespace)) == PAGE


@pytest.mark.parametrize(
    ("first", "second", "text"),
    [
        (string("je-", 1, "jeton"), string("ton", 2, "jeton"), "jeton\n"),
        (string("je", 1), string("ton", 2), "jeton\n"),
        (string("peut", 1, "peut-être"), string("être", 2, "peut-être"), "peut-être\n"),
        (string("jc", 1, "jeton"), string("ton", 2, "jeton"), "jeton\n"),
        (string("je") + '<HYP CONTENT="¬"/>', string("ton"), "je-\nton\n"),
        (string("je-") + '<HYP CONTENT="-"/>', string("ton"), "je-\nton\n"),
    ],
)
def test_a_broken_alto_word_comes_out_once(first, second, text):
    assert text_of(alto([first, second])) == text


def test_a_word_broken_between_alto_blocks_comes_out_once():
    assert text_of(alto([string("je", 1, "jeton")], [string("ton", 2, "jeton")])) == "je-\n\nton\n"


def test_alto_follows_its_reading_order_and_drops_no_block():
    order = '<ReadingOrder><ElementRef REF="b2"/><ElementRef REF="b0"/></ReadingOrder>'
    blocks = [[string(word)] for word in ("deux", "trois", "un")]
    assert text_of(alto(*blocks, order=order)).split() == ["un", "deux", "trois"]


def test_a_region_missing_from_the_reading_order_is_kept(samples):
    source = samples["page"].replace(b'<RegionRefIndexed index="10" regionRef="foot"/>', b"")
    document = read_bytes(source, "page")
    assert sorted(document.text.split()) == sorted(PAGE.split())
    assert "omits foot" in document.warnings[0]


def test_page_takes_the_reading_with_the_lowest_index():
    readings = "".join(
        f'<TextEquiv index="{n}"><Unicode>{word}</Unicode></TextEquiv>'
        for n, word in [(2, "roi"), (1, "<![CDATA[<as>]]>")]
    )
    assert text_of(f"<PcGts><Page><TextRegion>{readings}</TextRegion></Page></PcGts>") == "<as>\n"


def test_hocr_has_pages_and_one_reading_of_each_word():
    word = "<span class=alternatives><ins class=alt>as</ins><del class=alt>os</del></span>"
    page = f"<div class=ocr_page><p><span class=ocr_line>un {word}</span><br></div>"
    assert text_of(f"<html><body>{page}{page}") == "un as\n\fun as\n"


def test_a_web_page_gives_its_visible_text():
    source = "<!doctype html><script>x()</script><p>le  d&eacute;<br>l'as<p>&lt;b&gt;"
    assert text_of(source) == "le dé\nl'as\n\n<b>\n"


def test_a_file_cut_anywhere_is_refused(samples, kind):
    whole = samples[kind].rstrip()
    for length in range(10, len(whole), 23):
        with pytest.raises(InputError, match=r"^page, line \d+, column \d+: .*cut short"):
            read_bytes(whole[:length], "page")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("<alto>\n<Page></alto>", "line 2, column 9: broken XML: mismatched tag"),
        ('<?xml version="1.0"?><score/>', "root is <score>"),
        ("<alto>" + "<a>" * 201, "nested past the limit of 200"),
        ("<html>" + "<b>" * 201, "nested past the limit of 200"),
        ('<!DOCTYPE alto [<!ENTITY a "as">]><alto>&a;</alto>', "entities are not read"),
        ('<!DOCTYPE alto [<!ENTITY a SYSTEM "a.txt">]><alto>&a;</alto>', "entities are not read"),
        ('<!DOCTYPE alto SYSTEM "a.dtd"><alto>&a;</alto>', "entities are not read"),
        ('<!DOCTYPE html [<!ENTITY a "as">]><html>&a;</html>', "entities are not read"),
        ('<!DOCTYPE alto SYSTEM "a.dtd">' + alto([string("d&own;")]), "entities are not read"),
    ],
)
def test_bad_markup_gets_the_place_and_the_cause(source, message):
    with pytest.raises(InputError, match=message):
        text_of(source)
