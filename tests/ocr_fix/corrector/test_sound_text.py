"""The corrector mends misreadings and nothing else: no old spelling, notation or proofread word."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ocr_fix import correct
from ocr_fix.formats import read

PROSE = {
    "en": "The dealer gives three cards to each player, and turns up the next. He who holds {} "
    "must show it to the others, and may then take the whole of the pool.\n\n",
    "fr": "Le banquier mêle les cartes et les donne une à une. Celui qui a {} doit le montrer aux "
    "autres, et prend alors tout ce qui est dans le panier.\n\n",
}
MISREAD = {
    "en": "Tbe first plaver leads a card, aud the otbers must follow suit if thcy can. Tlie "
    "higliest card wins, and wlien all are plaved the tricks are couuted.\n\n",
    "fr": "Cbaque joueur met ensuile deux jelons dans le panier qui est au rnilieu de la lable, et "
    "les aulres lui payent cbacun une fiche.\n\n",
}


def after_a_scan(text, language):
    """What becomes of a text in a document whose other words are plainly misread."""
    result = correct(MISREAD[language] + text, language=language)
    assert len(result.edits) > 4
    return result.text.partition("\n\n")[2]


@pytest.mark.parametrize("number", [30, 31, 33, 34, 54, 55, 56])
def test_sound_text_is_unchanged_alone_and_in_a_scan(cases, number):
    text = read(next(cases.glob(f"{number}-*"))).text
    assert correct(text).edits == correct(text, language="en").edits == ()
    assert after_a_scan(text, "en") == text


def test_a_table_with_a_cell_on_each_line_stays_whole(cases):
    text = (cases / "32-cell-a-line.txt").read_text("utf-8")
    table = text[text.index("Pair") : text.index("He that")]
    assert f"must be marked at once.\n\n{table}He that first" in correct(text).text
    table = "Paire\n2\nPaire royale\n6\nQuinze\n2\n\nOn les marque."
    assert after_a_scan(table, "fr") == table


def joined(items, least, most, glue=" "):
    return st.lists(items, min_size=least, max_size=most).map(glue.join)


def filled(form, *parts):
    return st.tuples(*parts).map(lambda drawn: form.format(*drawn))


def one_of(words):
    return st.sampled_from(words.split())


def notation(language):
    number = st.integers(0, 999).map(str)
    courts, link, coin = {
        "en": ("A K Q J Kn", "to TO against", "l. s. d."),
        "fr": ("A R D V", "contre à CONTRE", "l. s. fr."),
    }[language]
    card = one_of(f"{courts} 10 9 8 7 2 x")
    square = one_of("QR3 KKt5 QB8 K2 e4 h8 c1")
    item = st.one_of(
        number,
        filled("{}{}", one_of("+ - − £"), number),
        filled("{}{}", number, one_of("½ /2 -15 x22 .5")),
        joined(filled("{}{}", number, one_of(coin)), 1, 3),
        filled("{}{}", one_of(f"{courts} 10"), one_of("♠ ♡ H S")),
        square,
        one_of("P-K4 Kt-KB3 PxP BxQ Nf3 e2-e4 O-O Qxd5+"),
    )
    hand = st.one_of(joined(card, 2, 7), joined(card, 2, 5, ", "), joined(card, 2, 5, "-"))
    phrase = st.one_of(item, hand, filled("{} {} {}", number, one_of(link), number))
    rows = [joined(st.one_of(item, card), 2, 5, glue) for glue in (" | ", "|", "     ", "\t")]
    table = st.sampled_from(rows).flatmap(lambda row: joined(row, 2, 5, "\n"))
    return st.one_of(
        phrase, filled("\n\n{}\n\n", st.one_of(phrase, table, joined(item, 2, 5, "\n")))
    )


@pytest.mark.parametrize("language", ["en", "fr"])
@settings(max_examples=40, derandomize=True, deadline=None)
@given(data=st.data())
def test_no_hand_odds_sum_or_table_is_changed(language, data):
    pieces = data.draw(st.lists(notation(language), min_size=1, max_size=5))
    text = "".join(map(PROSE[language].format, pieces))
    assert correct(text).text == text
    assert after_a_scan(text, language) == text


def test_a_number_that_may_be_a_word_is_only_suggested():
    result = correct(MISREAD["fr"] + "Le coup est fini. 11 faut alors payer.")
    assert result.text.endswith("11 faut alors payer.")
    assert ("11", "Il") in [(edit.before, edit.after) for edit in result.suggestions]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("fr", "Mon pèr' m'a donné un mari ; v'nez voir les p'tits enfants, nous f'rons la ronde."),
        ("fr", "Il y auoit vn ieu où l'on pouuoit iouer auec trois cartes, & il estoit fort beau."),
        ("en", "He ne'er was lov'd by those who were goin' to play, and o'er the table he call'd."),
        ("en", "It was entred into a Booke for future memorie, as the Company had ordered."),
        ("en", "The Iudge of the Citie shall giue vs leaue to speake, and wee will doe it."),
        ("en", "It is a two-\nor three-handed game, for five- to seven-card hands."),
    ],
)
def test_elisions_old_spelling_and_hanging_hyphens_stay_in_a_scan(language, text):
    assert after_a_scan(text, language) == text


def test_a_scan_in_old_spelling_is_mended_into_that_spelling_and_not_doubted(cases):
    text = (cases / "56-old-spelling.txt").read_text("utf-8")
    assert (correct(text).suggestions, [d for d in correct(text).doubts if d.chance > 0.2]) == (
        (),
        [],
    )
    scan = text.replace("speake", "fpeake").replace("sse", "ffe").replace("must", "muft")
    assert correct(scan.replace("rest", "reft").replace("shall", "fhall")).text == text


def test_a_proofread_book_gets_suggestions_and_no_change():
    book = (PROSE["en"].format("the best card") * 150) + "Each plaver then pays one counter."
    result = correct(book)
    assert result.edits == ()
    assert [(edit.before, edit.after) for edit in result.suggestions] == [("plaver", "player")]
    assert correct(book, threshold=0.3).text.endswith("Each player then pays one counter.")
    assert correct(book, known=[("tbe pack", "the pack")]).text.count("plaver") == 0


@pytest.mark.parametrize(
    ("scanned", "meant"),
    [
        ("Celui (|iii a le roi", "Celui qui a le roi"),
        ("Quand il a n»êlé les cartes", "Quand il a mêlé les cartes"),
        ("Il faut hien jouer", "Il faut bien jouer"),
        ("Il 6tait le dernier", "Il était le dernier"),
        ("La baron— ne a gagné", "La baronne a gagné"),
    ],
)
def test_a_piece_of_a_damaged_word_is_no_number_or_negation(scanned, meant):
    result = correct(MISREAD["fr"] + scanned)
    assert result.text.endswith(meant)
    assert not {"number", "negation"}.intersection(*[[f for e in result.edits for f in e.flags]])
