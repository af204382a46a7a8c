"""ZIP, METS, EPUB and Word: the files that hold other files."""

import io
import shutil
import zipfile

import pytest
from PIL import Image
from typer.testing import CliRunner

from ocr_fix.blocks import About
from ocr_fix.cli.command import app
from ocr_fix.formats import InputError, read, read_bytes
from tests import scanning

ORDER = ["First", "Next", "Last"]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as packed:
        for name, data in files.items():
            packed.writestr(name, data)
    return file.getvalue()


def first_words(document):
    return [line.split()[0] for line in document.text.splitlines() if line.strip()]


def texts(document, marks, kind):
    return [document.text[one.start : one.end] for one in marks if one.kind == kind]


def png():
    Image.new("L", (4, 4)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


@pytest.mark.parametrize(
    ("case", "kind", "form_feeds"),
    [
        ("48-mets", "alto", 2),
        ("49a-pages.zip", "text", 2),
        ("49b-book.epub", "epub", 0),
        ("49c-typed.docx", "docx", 0),
    ],
)
def test_the_book_is_read_in_its_own_order(cases, case, kind, form_feeds):
    book = read(cases / case)
    assert (first_words(book), book.format, book.warnings) == (ORDER, kind, ())
    assert book.text.count("\f") == form_feeds


@pytest.mark.parametrize("case", ["49a-pages.zip", "49b-book.epub", "49c-typed.docx"])
def test_a_container_that_is_cut_short_is_refused(cases, case):
    data = (cases / case).read_bytes()
    with pytest.raises(InputError, match=r"^jeu: .* damaged or cut short"):
        read_bytes(data[: len(data) // 2], "jeu")


def test_a_zip_is_read_as_a_folder_and_its_faults_name_it():
    files = {"a\\b\\10.txt": "dix", "a/b/9.xml": "<alto>", "__MACOSX/._a": "\0", "a/b/1.txt": "un"}
    book = read_bytes(zipped(files | {"a/b/more.zip": zipped({"1.txt": "x"})}), "jeu.zip")
    assert book.text.split("\f") == ["un\n", "", "dix\n"]
    assert book.unread[0].replace("\\", "/").startswith("jeu.zip/a/b/9.xml, line 1")
    assert "more.zip is a ZIP file, and was passed over" in book.warnings


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (zipped({"../1.txt": "un"}), "outside the ZIP's own folder"),
        (zipped({"/1.txt": "un"}), "outside the ZIP's own folder"),
        (zipped({"C:\\1.txt": "un"}), "outside the ZIP's own folder"),
        (zipped({"1.txt": "un", "./1.txt": "deux"}), "in it twice"),
        (zipped({"a": "un", "a/1.txt": "deux"}), "cannot be unpacked"),
        (zipped({"1.txt": "un"}, zipfile.ZIP_BZIP2), "rare method"),
        (zipped({}), "no page"),
        (zipped({"META-INF/manifest.xml": ""}), "OpenDocument"),
        (zipped({"word/document.xml": "<w"}), "the Word file is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_zip_is_refused_with_the_cause(data, message):
    with pytest.raises(InputError, match=f"^jeu.zip: .*{message}"):
        read_bytes(data, "jeu.zip")


@pytest.mark.parametrize(("limit", "most"), [("MAX_FILES", 2), ("MAX_FILE_BYTES", 2000)])
def test_a_zip_has_limits(monkeypatch, limit, most):
    monkeypatch.setattr(f"ocr_fix.formats.document.{limit}", most)
    with pytest.raises(InputError, match="limit of"):
        read_bytes(zipped(dict.fromkeys("abc", "un " * 1000)), "jeu.zip")


def test_a_zip_is_not_written_back(tmp_path, samples):
    (path := tmp_path / "jeu.zip").write_bytes(zipped({"1.xml": samples["alto"]}))
    result = CliRunner().invoke(app, [str(path), "--write-back", "--no-correct"])
    assert (result.exit_code, "unpack it first" in result.output) == (1, True)


def test_a_manifest_is_no_book(cases, tmp_path):
    with pytest.raises(InputError, match=r"IIIF manifest.*--iiif"):
        read(cases / "50-manifest.json")
    shutil.copy(cases / "50-manifest.json", tmp_path)
    (tmp_path / "1.txt").write_text("un")
    assert (read(tmp_path).text, read(tmp_path).unread) == ("un\n", ())


def mets(*pages, head=""):
    """Each page is its ORDER, its ORDERLABEL and the links to its files."""
    files = "".join(
        f'<file ID="{link}"><FLocat x:href="{link}"/></file>' for page in pages for link in page[2:]
    )
    divisions = "".join(
        f'<div TYPE="page" ORDER="{order}" ORDERLABEL="{label}">'
        + "".join(f'<fptr><area FILEID="{link}"/></fptr>' for link in links)
        + "</div>"
        for order, label, *links in pages
    )
    return (
        f'<mets xmlns="http://www.loc.gov/METS/" xmlns:x="http://www.w3.org/1999/xlink">{head}'
        f'<fileSec>{files}</fileSec><structMap TYPE="physical"><div>{divisions}</div></structMap>'
        "</mets>"
    )


def test_a_mets_file_numbers_the_pages_and_is_no_book_itself(cases):
    assert read(cases / "48-mets").page_numbers == {0: "17", 1: "18", 2: "19"}
    with pytest.raises(InputError, match=r"METS.*Give the folder"):
        read(cases / "48-mets/mets.xml")


def test_a_mets_file_finds_its_pages_below_it_and_nowhere_else(tmp_path):
    (tmp_path / "outside.txt").write_text("dehors")
    (folder := tmp_path / "book/ocr").mkdir(parents=True)
    for name in ("a", "b c", "stray"):
        (folder / f"{name}.txt").write_text(name)
    pages = [(10, " - ", "https://example.org/ocr/a.txt"), (9, "v", "../outside.txt")]
    (folder.parent / "x.xml").write_text(mets(*pages, (2, "iv", "file://./ocr/b%20c.txt")))
    book = read(folder.parent)
    assert (book.text.split("\f"), book.page_numbers) == (["b c\n", "", "a\n"], {0: "iv", 1: "v"})
    assert book.warnings == (
        "x.xml lists pages that are not here: 2",
        "passed over, since x.xml omits them: stray.txt",
    )


def test_a_zip_with_mets_gives_the_images_and_the_books_details():
    head = """<mods><titleInfo><title>Jeux</title></titleInfo><name><namePart>Un, A.</namePart>
    </name><originInfo eventType="digitization"><dateIssued>2010</dateIssued></originInfo>
    <originInfo><dateIssued>[1750?]</dateIssued></originInfo></mods>"""
    listing = mets((1, "3", "img/x.png", "alto/y.xml"), head=head)
    files = {"mets.xml": listing, "img/x.png": png(), "alto/y.xml": scanning.alto("On joue.")}
    scans = []
    book = read_bytes(zipped(files), "jeu.zip", on_scan=scans.append)
    assert (book.text, book.about) == ("On joue.\n", About("Jeux", ("Un, A.",), "[1750?]"))
    assert [scan.picture.size for scan in scans] == [(4, 4)]


def test_pages_below_a_mets_file_are_written_back_in_their_folders(tmp_path, samples):
    (folder := tmp_path / "book/alto").mkdir(parents=True)
    (folder / "1.xml").write_bytes(samples["alto"])
    (folder.parent / "mets.xml").write_text(mets((1, "", "alto/1.xml")))
    command = [str(folder.parent), "--write-back", "--no-correct", "-o"]
    assert "is an input" in CliRunner().invoke(app, [*command, str(folder.parent)]).output
    assert CliRunner().invoke(app, [*command, str(tmp_path / "out")]).exit_code == 0
    assert (tmp_path / "out/alto/1.xml").read_bytes() == samples["alto"]


def epub(bodies, metadata="", **more):
    items = "".join(f'<item id="{x}" href="text/{x}.xhtml"/>' for x in bodies)
    spine = "".join(f'<itemref idref="{x}"/>' for x in bodies)
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="o/p.opf"/></container>',
            "o/p.opf": f"<package>{metadata}{items}{spine}</package>",
            **{
                f"o/text/{name}.xhtml": f"<html><head><title/></head><body>{body}</body></html>"
                for name, body in bodies.items()
            },
            **more,
        }
    )


def test_an_ebooks_notes_are_tied_across_its_files():
    def calling(words, file):
        return f'<p>{words}<a epub:type="noteref" href="{file}.xhtml#n1">1</a></p>'

    def note(words):
        return f'<aside epub:type="footnote" id="n1"><p>{words}</p></aside>'

    bodies = {"a": calling("Deal", "y"), "b": calling("Play", "x")}
    book = read_bytes(epub(bodies | {"x": note("Of play."), "y": note("Of dealing.")}), "jeu")
    notes = {one.key: book.text[one.start : one.end] for one in book.blocks if one.kind == "note"}
    called = [notes[span.key] for span in book.spans if span.kind == "note-mark"]
    assert [words.split()[-1] for words in called] == ["dealing.", "play."]


def test_an_ebooks_style_sheet_gives_its_italics():
    data = epub(
        {"a": '<p>A <span class="c1">vole</span>.</p>'}, **{"s.css": ".c1{font-style:italic}"}
    )
    book = read_bytes(data, "jeu")
    assert texts(book, book.spans, "italic") == ["vole"]


def test_an_ebooks_figures_have_their_pictures():
    body = '<p>Deal.</p><figure><img src="../i/a%20b.png" alt=""/></figure><img src="lost.png"/>'
    book = read_bytes(epub({"a": body}, **{"o/i/a b.png": png(), "o/i/unused.png": png()}), "jeu")
    figure = next(block for block in book.blocks if block.kind == "figure")
    assert book.pictures == {figure.picture.name: png()}
    assert "lost.png" in book.warnings[0]


@pytest.mark.parametrize(
    ("dates", "printed"),
    [
        ("<date>2012-05-01</date>", ""),
        ("<date>0101-01-01T00:00:00</date>", ""),
        ("<date>1909-01-01</date>", "1909"),
        ('<date>2012</date><date event="original-publication">1985</date>', "1985"),
        ("<date>2012</date><source>London: Reed, 1791</source>", "1791"),
        ("<source>https://example.org/files/1791/1791-h.htm</source>", ""),
    ],
)
def test_an_ebook_gives_the_printed_books_date_and_never_its_own(dates, printed):
    names = '<creator file-as="Harker, T.">T. Harker</creator><creator role="ill">Cruik</creator>'
    book = read_bytes(epub({"a": "Deal."}, f"<title>Loo</title>{names}{dates}"), "jeu")
    assert book.about == About("Loo", ("Harker, T.",), printed)


def test_drm_is_refused_but_not_an_obfuscated_font():
    def locked(method):
        said = f'<encryption><EncryptionMethod Algorithm="{method}"/></encryption>'
        return epub({"a": "Deal."}, **{"META-INF/encryption.xml": said})

    assert read_bytes(locked("http://www.idpf.org/2008/embedding"), "jeu").text == "Deal.\n"
    with pytest.raises(InputError, match="jeu: this e-book is locked by DRM"):
        read_bytes(locked("http://www.w3.org/2001/04/xmlenc#aes128-cbc"), "jeu")


OFFICE = "http://schemas.openxmlformats.org"
NAMES = (
    f'xmlns:w="{OFFICE}/wordprocessingml/2006/main" xmlns:v="urn:schemas-microsoft-com:vml" '
    f'xmlns:r="{OFFICE}/officeDocument/2006/relationships" '
    f'xmlns:a="{OFFICE}/drawingml/2006/main" xmlns:pic="{OFFICE}/drawingml/2006/picture" '
    f'xmlns:wp="{OFFICE}/drawingml/2006/wordprocessingDrawing"'
)


def docx(body, image="", **parts):
    link = f'<Relationship Id="i" Type="image" Target="{image}"/>'
    parts["document"] = f"<w:body>{body}</w:body>"
    return zipped(
        {
            **{f"word/{x}.xml": f"<w:{x} {NAMES}>{xml}</w:{x}>" for x, xml in parts.items()},
            "word/_rels/document.xml.rels": (
                f'<Relationships xmlns="{OFFICE}/package/2006/relationships">{link}</Relationships>'
            ),
            "word/media/a.png": png(),
        }
    )


def paragraph(words, properties="", more=""):
    return f"<w:p><w:pPr>{properties}</w:pPr><w:r><w:t>{words}</w:t></w:r>{more}</w:p>"


def drawing(how):
    return (
        "<w:p><w:r><w:drawing><wp:inline><a:graphic><a:graphicData><pic:pic><pic:blipFill>"
        f'<a:blip r:{how}="i"/></pic:blipFill></pic:pic></a:graphicData></a:graphic></wp:inline>'
        "</w:drawing></w:r></w:p>"
    )


def test_a_word_file_keeps_its_shape():
    cells = "".join(f"<w:tc>{paragraph(words)}</w:tc>" for words in ("Pair", "2"))
    body = (
        paragraph("Loo", '<w:pStyle w:val="Heading2"/>')
        + paragraph("Game is 31", more='<w:r><w:footnoteReference w:id="5"/></w:r>')
        + f"<w:tbl><w:tr>{cells}</w:tr><w:tr>{cells}</w:tr></w:tbl>{drawing('embed')}"
    )
    notes = f'<w:footnote w:id="5">{paragraph("Or forty.")}</w:footnote>'
    book = read_bytes(docx(body, "media/a.png", footnotes=notes), "jeu")
    blocks = {block.kind: block for block in book.blocks}
    [mark] = [span for span in book.spans if span.kind == "note-mark"]
    assert (texts(book, book.blocks, "heading"), blocks["heading"].level) == (["Loo"], 2)
    assert (len(blocks["table"].cells), mark.key) == (4, blocks["note"].key)
    assert texts(book, book.blocks, "note") == ["[1] Or forty."]
    assert ("31[1]" in book.text, book.warnings) == (True, ())
    assert book.pictures == {blocks["figure"].picture.name: png()}


def test_a_word_files_laws_keep_their_numbers():
    levels = "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="{start}"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{label}"/></w:lvl>'
        for n, (start, form, label) in enumerate(
            [(14, "decimal", "%1."), (1, "lowerRoman", "(%2)")]
        )
    )
    numbering = f"""<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>
    <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>"""
    law, part = (f'<w:numPr><w:ilvl w:val="{n}"/><w:numId w:val="1"/></w:numPr>' for n in range(2))
    said = [("Cut.", law), ("Low.", part), ("So.", ""), ("Deal.", law), ("Five.", part)]
    said.append(("Revokes", f'<w:pStyle w:val="Titre1"/>{law}'))
    styles = '<w:style w:type="paragraph" w:styleId="Titre1"><w:name w:val="heading 1"/></w:style>'
    body = "".join(paragraph(*x) for x in said)
    book = read_bytes(docx(body, numbering=numbering, styles=styles), "jeu")
    assert " ".join(book.text.split()) == "14. Cut. (i) Low. So. 15. Deal. (i) Five. 16. Revokes"
    assert texts(book, book.blocks, "heading") == ["16. Revokes"]


def test_a_word_file_reads_no_file_outside_it(tmp_path):
    (outside := tmp_path / "outside.png").write_bytes(png())
    book = read_bytes(docx(paragraph("Deal.") + drawing("link"), outside.as_uri()), "jeu")
    assert (book.pictures, "outside.png" in book.warnings[0]) == ({}, True)


def test_the_notes_of_a_folders_files_are_not_confused(tmp_path):
    page = """<!doctype html><p>Deal<a role="doc-noteref" href="#n">1</a></p>
    <aside role="doc-footnote" id="n">So.</aside>"""
    for name in "ab":
        (tmp_path / f"{name}.html").write_text(page)
    book = read(tmp_path)
    keys = [block.key for block in book.blocks if block.kind == "note"]
    assert keys == [span.key for span in book.spans if span.kind == "note-mark"]
    assert len(set(keys)) == 2
    assert [note[-3:] for note in texts(book, book.blocks, "note")] == ["So.", "So."]
