"""Language packs, the choice of language, and English."""

import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from ocr_fix import correct, modernize
from ocr_fix.cli.command import app
from ocr_fix.corrector import fingerprint, model_for, own_folder
from ocr_fix.corrector.model.alphabet import KIND_OF, Alphabet
from ocr_fix.formats import InputError, read
from ocr_fix.furniture import find_furniture
from ocr_fix.languages import language_of, packs
from ocr_fix.languages.detection import choose
from ocr_fix.languages.lexicon import unaccented
from tests import scanning

ENGLISH, FRENCH = language_of("en"), language_of("fr")
CLEAN = """\
The game is played by two persons with a whole pack, and the cards rank as at whist, except that
the tray is the highest and the deuce the next. The dealer gives three cards to each player, who may
throw up his hand if he does not like it. He that takes no trick is looed, and must pay the price of
the deal into the pool. Pam is the knave of clubs, and when the ace of trumps is led, it is usual
for the holder of the player's card to let it pass; he can't then be call'd upon to shew it.
"""
MISREAD = {
    "two": "twro",
    "whist": "w7hist",
    "may": "mav",
    "played": "plaved",
    "highest": "higliest",
    "dealer": "dcaler",
    "price": "pricc",
    "when": "wlien",
}
GERMAN = "Der Geber mischt die Karten und gibt jedem drei, wenn er nicht zu spät kommt."
FRENCH_TEXT = "Il donne les caries à cbaque joueur, et le dernier est celui qui coupe."


def noisy():
    text = CLEAN
    for right, wrong in MISREAD.items():
        text = text.replace(f" {right}", f" {wrong}")
    return text


def test_english_is_mended_and_the_terms_of_its_games_are_left():
    result = correct(noisy(), language="en")
    assert (result.text, result.warnings) == (CLEAN, ())
    assert next(edit.flags for edit in result.edits if edit.after == "two") == ("number",)


def test_clean_english_gets_no_edit():
    assert correct(CLEAN, language="en").edits == ()


def test_the_long_s_is_mended_and_old_spelling_kept():
    old = "He that hath the beft Cards muft firft fhew them, and may chufe to ftand or pafs, as he "
    old += "pleafes; but if he is oblig'd to lofe, the reft of the publick Stake is fet afide."
    assert correct(old, language="en").text == (
        "He that hath the best Cards must first shew them, and may chuse to stand or pass, as he "
        "pleases; but if he is oblig'd to lose, the rest of the publick Stake is set aside."
    )


def test_an_english_negation_is_flagged_and_a_ruined_word_doubted():
    text = noisy().replace("does not", "does uot").replace("knave", "xqzwk")
    result = correct(text, language="en")
    assert [edit.after for edit in result.edits if "negation" in edit.flags] == ["not"]
    assert "xqzwk" in [result.text[doubt.start : doubt.end] for doubt in result.doubts[:3]]


def test_a_letter_that_breaks_alike_all_through_a_book_is_learnt():
    text = """
        Every player may try to carry away the money. They play by daylight, and they rarely stay.
        Any party may lay down a heavy stake, and the lady usually pays very early in the day. The
        young may easily say that they only play for company, yet they always pay dearly for it.
    """
    worn = text.replace("y", "v%", 28)
    assert correct(worn, language="en").text.count("v%") < worn.count("v%") / 4


def test_a_named_language_governs_and_the_warning_names_the_right_one():
    result = correct(noisy(), language="fr")
    assert result.text == noisy()
    assert "--language en" in result.warnings[0]
    assert "--language fr" in correct(FRENCH_TEXT, language="en").warnings[0]
    assert "--language en" in modernize(CLEAN, language="fr").warnings[0]


@pytest.mark.parametrize(
    ("text", "code"), [(noisy(), "en"), (FRENCH_TEXT, "fr"), (GERMAN, "de"), ("12", "fr")]
)
def test_auto_chooses(text, code):
    assert choose(text).code == code
    assert correct(text) == correct(text, language="auto") == correct(text, language=code)


@pytest.mark.parametrize("step", [correct, modernize])
@pytest.mark.parametrize(
    "text",
    [
        "57a-short-english.txt",
        "57b-short-english.txt",
        "Elder hand declares first.",
        "Ogni giocatore riceve cinque carte; vince chi fa tre prese.",
        "Każdy gracz dostaje pięć kart, a kto ma najwięcej lew, ten wygrywa. To jest koniec.",
        "Hver spiller faar fem kort, og den der har flest stik, vinder potten.",
    ],
)
def test_a_text_is_not_taken_for_french_for_want_of_little_words(cases, step, text):
    text = (cases / text).read_text("utf-8") if text.endswith(".txt") else text
    assert step(text).text == text


def test_a_toss_up_is_left_alone_and_the_user_told_only_if_french_would_change_it():
    text = "Repique, capot, point, dealer, sixieme, septieme, huitieme, trump, deuce, cbance."
    assert correct(text, language="fr").text != text
    result = correct(text)
    assert (result.text, "--language fr or --language en" in result.warnings[0]) == (text, True)
    assert correct("Whist , piquet, point.").warnings == ()


@pytest.mark.parametrize("step", [correct, modernize])
def test_a_language_with_no_pack_is_left_alone_and_the_user_told(step):
    result = step(GERMAN, language="de")
    assert (result.text, result.edits) == (GERMAN, ())
    assert "no pack for German" in result.warnings[0]
    with pytest.raises(ValueError, match="'English' is not a language's code"):
        step(CLEAN, language="English")


@pytest.mark.parametrize("code", ["en", "EN", "eng", "en-GB", "en_US"])
def test_a_code_may_be_written_in_several_ways(code):
    assert language_of(code) is ENGLISH


def test_a_french_quotation_in_english_is_left_alone():
    quoted = "Le jeu est fait pour les dames, et celui qui donne ne peut pas voir sur le talon."
    result = correct(f"{noisy()}\n{quoted}\n\n{noisy()}", language="en")
    assert result.text == f"{CLEAN}\n{quoted}\n\n{CLEAN}"
    assert "modern English" in result.warnings[0]


def test_a_french_run_does_not_load_the_english_model():
    code = (
        "import sys, ocr_fix; opened = []\n"
        "sys.addaudithook(lambda event, args: event == 'open' and opened.append(str(args[0])))\n"
        "ocr_fix.correct('Cbaque joueur met les jetons dans le panier.')\n"
        "print(*(path for path in opened if path.endswith(('.npz', '.gz'))), sep='\\n')"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert str(own_folder(FRENCH)) in run.stdout
    assert str(ENGLISH.folder) not in run.stdout


def test_a_retrained_model_serves_only_its_own_language(monkeypatch):
    monkeypatch.setenv("OCR_FIX_MODEL", str(own_folder(FRENCH)))
    assert [model_for(pack).language for pack in packs()] == list(packs())
    assert fingerprint("en") != fingerprint("fr")


@pytest.mark.parametrize("own", ["", "äöüß", "áéíñóúü", ENGLISH.letters])
def test_any_alphabet_keeps_its_letters_apart_and_its_marks_in_place(own):
    alphabet, text = Alphabet(own), f"aZ{own}'7 -("
    glyphs, _ = alphabet.encode([text])
    assert alphabet.decode(glyphs) == text
    assert len(alphabet.glyphs) == len(set(alphabet.glyphs)) == len(KIND_OF)
    assert list(glyphs[-5:]) == list(Alphabet("").encode(["'7 -("])[0])


@pytest.mark.parametrize("pack", packs(), ids=lambda pack: pack.code)
def test_a_pack_lists_its_words_as_they_are_looked_up(pack):
    words = pack.vocabulary.numbers | pack.vocabulary.negations | pack.cards.ranks.keys()
    assert all(word == unaccented(word.lower()) for word in words)
    assert sorted(set(pack.cards.ranks.values())) == list(range(1, 14))
    assert (pack.folder / "LICENSE.txt").is_file()


@pytest.mark.parametrize(
    ("old", "modern"),
    [
        ("shew chuse compleat", "show choose complete"),
        ("The Publick ſhewn an Errour", "The Public shown an Error"),
        ("call'd, try’d, stop'd, oblig'd, loo'd", "called, tried, stopped, obliged, looed"),
        ("tho' he wou'd play it self, &c.", "though he would play itself, etc."),
        ("By-standers to-day", "Bystanders today"),
    ],
)
def test_english_is_modernized(old, modern):
    assert modernize(old, language="en").text == modern


def test_the_spelling_of_1600_is_modernized(cases):
    assert modernize((cases / "56-old-spelling.txt").read_text("utf-8")).text == (
        "When the Cards have been dealt, he that sitteth next unto the Dealer shall look upon his "
        "own Game, and if it be too weak, he may throw it up; but he must always pay into the "
        "Pool, unless the rest do agree to forgive him. Every Gamester ought to keep his Cards out "
        "of the open Air, and to speak but once.\n"
    )
    old = "Hee giueth vs a Bee, and the Iudge of the Citie filleth it in warre; wee doe so."
    assert modernize(old).text == (
        "He giveth us a Bee, and the Judge of the City filleth it in war; we do so."
    )


def test_modernizing_leaves_grammar_terms_and_both_spellings_of_today():
    text = (
        "He'd say 'tis Pam that hath the tray or deuce; looed, re-deal, colour, color, Mr. Smyth."
    )
    assert modernize(text, language="en").edits == ()


def test_each_language_has_its_own_headings():
    text = "he takes all the\n\f{} 37\n\ncards that are left.\n\nLAW 4\n\nThe dealer pays."
    found = find_furniture(text.format("AN ESSAY ON WHIST"), language=ENGLISH)
    assert [(piece.kind, piece.page) for piece in found] == [("running-head", 37)]


def test_roman_numerals_are_mended_from_their_order():
    laws = (
        "RULES\n\n{}. Deal the cards.\n\n{}. Play them.\n\n{}. Pay the stake.\n\nIV. Begin again."
    )
    result = correct(laws.format("L", "IT", "Ill"), language="en")
    assert result.text == laws.format("I", "II", "III")
    assert all("number" in edit.flags for edit in result.edits)
    later = laws.format("XL", "XLI", "XLII").replace("IV.", "XLIII.")
    assert correct(noisy() + later).text == CLEAN + later


def test_the_command_chooses_for_each_book(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text(noisy())
    (tmp_path / "b.txt").write_text(FRENCH_TEXT, encoding="utf-8")
    arguments = ["a.txt", "b.txt", "--json", "--modernize", "--language"]
    english, french = json.loads(CliRunner().invoke(app, [*arguments, "auto"]).stdout)["books"]
    assert (english["language"], english["text"], french["language"]) == ("en", CLEAN, "fr")
    assert "called upon to show" in english["then"]["text"]
    refused = CliRunner().invoke(app, [*arguments, "english"])
    assert (refused.exit_code, "'en' for English" in refused.output) == (2, True)


def test_an_image_is_read_in_its_language(tmp_path, tesseract):
    page = "Le dernier qui a mêlé les cartes est\ncelui à qui le défi est porté."
    scanning.picture(page).save(path := tmp_path / "page.png")
    assert "mêlé" in read(path, language="auto", reader="tesseract").text
    assert "mêlé" not in read(path, language="en", reader="tesseract").text
    with pytest.raises(InputError, match="tesseract-ocr-xx"):
        read(path, language="xx")
