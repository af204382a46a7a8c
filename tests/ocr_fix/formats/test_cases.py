"""Each made-up input of tests/cases that a reader once got wrong, with its right text."""

import gzip

import pytest

from ocr_fix.formats import InputError, read, read_bytes

DEAL = """Le banquier mêle les cartes et les donne
une à une, en commençant par la droite.
Chaque joueur met ensuite deux jetons
dans le panier qui est au milieu de la table.
Celui qui a le roi de carreau prend la mise,
et les autres lui payent chacun une fiche.
"""
COUNT = """Quand le talon est épuisé, on compte
les levées que chacun a devant soi.
Le perdant doit alors quitter sa place
et la céder à celui qui attend son tour.
On recommence ainsi jusqu'à la fin
du nombre de parties dont on est convenu.
"""
MISREAD = DEAL.replace("cartes", "caries").replace("Chaque", "Cbaque").replace("jetons", "jelons")
SCANNED = "Voici la page une. On passe le cornet au suivant."


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("03a-rotate90.pdf", DEAL),
        ("03b-rotate180.pdf", MISREAD),
        ("05-two-columns.pdf", DEAL + COUNT),
        ("06-double-layer.pdf", DEAL),
        ("08a-dropcap.page.xml", COUNT.replace("Quand", "QUAND")),
        ("08c-dropcap-image.hocr", "Les cartes\n"),
        ("12-mojibake.alto.xml", DEAL + COUNT),
        ("14-bytes-before-header.pdf", DEAL + COUNT),
        ("15-line-index.page.xml", DEAL),
        ("16-empty-reading.page.xml", DEAL),
        ("17-composed-block.alto.xml", f"{COUNT}\n{DEAL}"),
        ("19a_djvu.xml", DEAL),
        ("19b_abbyy.xml", DEAL),
        ("20a-idnext.alto.xml", "un\n\ndeux\n\ntrois\n"),
        ("20b-line-order.alto.xml", "un\ndeux\ntrois\n"),
        ("21-unread-word.hocr", "on paie […] jetons\n"),
    ],
)
@pytest.mark.parametrize("save", [bytes, gzip.compress])
def test_a_file_reads_as_its_page(cases, name, text, save):
    assert read_bytes(save((cases / name).read_bytes()), "jeu").text == text


@pytest.mark.parametrize(
    ("name", "opening"),
    [
        ("02-long-stamp.pdf", DEAL + "Numérisé par"),
        ("02b-scan-in-form.pdf", SCANNED + " Digitized by Google"),
        ("02c-scan-in-strips.pdf", SCANNED + " Digitized by Google"),
        ("02d-small-scan.pdf", SCANNED + " Digitized by Google"),
        ("22-user-unit.pdf", SCANNED),
    ],
)
def test_a_scan_is_read_whatever_its_stamp_and_its_place(cases, name, opening):
    assert read(cases / name).text.split()[: len(opening.split())] == opening.split()


def test_tei_gives_its_own_corrections_its_page_and_its_note_apart(cases):
    document = read(cases / "29-tei.xml")
    assert document.text.split("\n\n") == [
        "LOIX DU QUADRILLE",
        "VIII. Celui qui a demandé à joüer, est obligé de jouer.",
        "XI. Celui qui a les quatre Rois, peut appeller la Dame d'un de ses Rois.[*]",
        "Note de l'éditeur.\n",
    ]
    assert (document.format, document.page_numbers) == ("tei", {0: "45"})


def test_gzip_is_refused_if_cut_short_or_past_the_limit(monkeypatch):
    packed = gzip.compress(DEAL.encode() * 10_000)
    with pytest.raises(InputError, match="jeu: the gzip file is damaged or cut short"):
        read_bytes(packed[:-20], "jeu")
    monkeypatch.setattr("ocr_fix.formats.document.MAX_TEXT_BYTES", 10**6)
    with pytest.raises(InputError, match="limit of 1 MB"):
        read_bytes(packed, "jeu")
