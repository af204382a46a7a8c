import os
import subprocess
import sys
import unicodedata

import pytest

from ocr_fix import apply_edits, correct

NOISY = (
    "Le niarchand ouvrit sa boutique dès le rnatin , et rangea sur le comptoir les étoffes qu'il "
    "avait reçues la veille. Plusieurs fcmmes entrèrent ; elles demandèrent le prix de cbaque "
    "pièce, et sortirent sans rien acbeter. "
)
LONG_S = (
    "Il eft certain que les hommes ne font pas toujours auffi fages qu'ils le difent, & que la "
    "raifon n'avoit fur eux qu'un foible empire. Ce prince étoit fi fenfible, qu'il ne pouvoit "
    "refufer fon fecours aux habitans."
)


def changes(result):
    return {edit.before: edit.after for edit in result.edits}


@pytest.mark.parametrize(
    ("read", "meant"),
    [
        ("Il a perdu tout ce (ju'il avait gagné.", "Il a perdu tout ce qu'il avait gagné."),
        ("Elle s'assit au bord du che min.", "Elle s'assit au bord du chemin."),
        ("Il se mit à courir detoutes ses forces.", "Il se mit à courir de toutes ses forces."),
        ("Elle etait deja tres fatiguee.", "Elle était déjà très fatiguée."),
        (
            "Nous irons nous promener dans la forêt dcmain.",
            "Nous irons nous promener dans la forêt demain.",
        ),
        ("Il lit un pas en arrière.", "Il fit un pas en arrière."),
        ("C'est le seul moyen de lui j>laire.", "C'est le seul moyen de lui plaire."),
        ("Que voulez—vous, dit—il ?", "Que voulez-vous, dit-il ?"),
        ("Qucl malheur ! LA FIN DU MONDF.", "Quel malheur ! LA FIN DU MONDE."),
    ],
)
def test_each_kind_of_error_is_mended(read, meant):
    assert correct(NOISY + read).text.endswith(meant)


def test_long_s_is_mended_and_the_old_spelling_stays():
    assert correct(LONG_S).text == (
        "Il est certain que les hommes ne sont pas toujours aussi sages qu'ils le disent, & que la "
        "raison n'avoit sur eux qu'un foible empire. Ce prince étoit si sensible, qu'il ne pouvoit "
        "refuser son secours aux habitans."
    )


@pytest.mark.parametrize(
    "text",
    [
        "Le poëte avoit assés de talens, & ses enfans étoient très-contens de leur zône.",
        "M. de Kergariou et Mme Vaucresson, venus de Ploërmel le 12 oct. 1784, logent au nº 7.",
        "Il répétait : Quod licet Jovi non licet bovi, et s'en allait.",
        "Le dentiste a soigné deux caries, et le malade lit un livre.",
        "Voyez t. II, p. 317, fig. 4, etc. ; il en coûte 3 fr. 50 c.",
    ],
)
def test_sound_text_is_left_alone(text):
    assert correct(text).edits == ()


def test_a_confusion_that_the_document_shows_is_trusted_more():
    def confidence(text):
        result = correct(text + "Il ferma la porle.", threshold=0)
        return next(edit.confidence for edit in result.edits if edit.before == "porle")

    sound = "Toute la ville était en fête, et le petit enfant restait contre la table. "
    worn = "Toule la ville élait en fêle, et le pelit enfant reslait conlre la lable. "
    assert confidence(worn) > confidence(sound)


def test_a_name_that_the_document_uses_mends_its_misreading():
    story = "Alors Trévanec prit la parole. On écouta Trévanec, car Trévanec était le maître. " * 2
    assert changes(correct(NOISY + story + "Mais Trévanoc se tut."))["Trévanoc"] == "Trévanec"


def test_listed_words_are_spared_and_offered():
    assert "cbaque" in changes(correct(NOISY))
    assert "cbaque" not in changes(correct(NOISY, words=["Cbaque"]))
    text = NOISY + "On joue alors le quinolard, puis le quinolarcl."
    assert changes(correct(text, words=["quinolard"]))["quinolarcl"] == "quinolard"


def test_edits_below_the_threshold_are_only_suggested():
    usual, strict = correct(NOISY), correct(NOISY, threshold=1)
    assert (strict.text, strict.edits) == (NOISY, ())
    assert set(usual.edits) <= set(strict.suggestions)


def test_edits_that_change_the_sense_are_flagged():
    text = NOISY + "Il n'a jarnais eu plus de qualre cartes, ni le valct de pique."
    flags = {edit.after: edit.flags for edit in correct(text, watch=["Valet"]).edits}
    assert flags["jamais"] == ("negation",)
    assert flags["quatre"] == ("number",)
    assert flags["valet"] == ("watched",)
    assert flags["chaque"] == ()


@pytest.mark.parametrize(
    "text",
    [
        "The dealer gives five cards to each player , and turns up the next for tru-\nmps.",
        "Der Geber mischt die Karten und gibt jedem Spieler fünf, die er nicht zeigen darf.",
        "Gallia est omnis divisa in partes tres, quarum unam incolunt Belgae, aliam Aquitani, qui "
        "ipsorum lingua Celtae appellantur; hi omnes inter se differunt.",
        "Li rois fu moult liez quant il ot oï cele novele, et dist ke onques mès ne fu tel jor.",
        "Сдающий даёт каждому игроку по пять карт.",
    ],
)
def test_another_language_is_left_alone_with_a_warning(text):
    result = correct(text, language="fr")
    assert (result.text, result.suggestions) == (text, ())
    assert "left alone" in result.warnings[0]


def test_a_word_in_another_script_is_not_taken_for_debris():
    text = NOISY + "Il disait λόγος et ἐν ou 漢字 pour parler du demi-Гита."
    result = correct(text, threshold=0)
    assert result.text.endswith(text[len(NOISY) :])


def test_a_foreign_passage_does_not_stop_the_rest():
    english = "It is the cuftom of the place that they who lofe shall pay for the cards."
    result = correct(f"{NOISY}\n\n{english}\n\n{NOISY}")
    assert english in result.text
    assert result.text.count("chaque") == 2
    assert "line 3" in result.warnings[0]


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("'", "’"),
    ],
)
def test_the_encoding_changes_no_word_and_is_kept(encode):
    text = NOISY + "\nL'été der-\nnier, il a repondu qu'il n'avait pas d'argcnt.\n"
    assert correct(encode(text)).text == encode(correct(text).text)


BROKEN = (
    NOISY
    + "Il vien-\ndra peut-\nêtre avec sa fa-\nrnille, et nous pour-\n\n12 HISTOIRE\n\nrons partir."
)


def test_broken_words_are_joined_across_lines_and_pages():
    result = correct(BROKEN)
    assert result.text.endswith("Il viendra peut-être avec sa famille, et nous pourrons partir.")
    assert [edit.before.strip() for edit in result.edits if edit.kind == "furniture"] == [
        "12 HISTOIRE"
    ]


def test_dirt_in_the_margin_does_not_keep_a_word_apart():
    assert correct("Il était misé-* \n» rable et seul.").text == "Il était misérable et seul."


def test_a_hanging_hyphen_joins_nothing():
    assert correct("Il donne les soins avant- et après-dîner.").edits == ()


@pytest.mark.parametrize(
    ("labels", "meant"),
    [
        ("i z 3", "1 2 3"),
        ("i s", "1 2"),
        ("9 io 1l 12", "9 10 11 12"),
        ("a b", "a b"),
        ("I II", "I II"),
    ],
)
def test_the_numbers_of_laws_are_mended_from_their_order(labels, meant):
    def laws(numbers):
        return "\n\n".join(f"{number}. Celui qui joue paie un jeton." for number in numbers.split())

    assert correct(laws(labels)).text == laws(meant)


def test_layout_can_be_kept():
    assert correct(BROKEN, keep_layout=True).text.endswith(
        "Il vien-\ndra peut-\nêtre avec sa fa-\nmille, et nous pour-\n\n12 HISTOIRE\n\nrons partir."
    )


def test_spacing_and_ligatures():
    assert correct("Il vint , et ( dit-on ) ﬁnit,puis l' autre.").text == (
        "Il vint, et (dit-on) finit, puis l'autre."
    )


def test_a_long_document_is_read_in_stretches(monkeypatch):
    monkeypatch.setattr("ocr_fix.corrector.engine.LONGEST_STRETCH", 80)
    text, shares = NOISY * 6, []
    result = correct(text, progress=shares.append)
    assert apply_edits(text, result.edits) == result.text
    assert result.text.count("chaque") == 6
    assert len(shares) > 2
    assert shares == sorted(shares)
    assert shares[-1] == 1


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"text": b"octets"}, TypeError),
        ({"text": "", "words": "atout"}, TypeError),
        ({"text": "", "threshold": 50}, ValueError),
        ({"text": "", "threshold": float("nan")}, ValueError),
    ],
)
def test_wrong_arguments_are_refused(options, error):
    with pytest.raises(error, match="must"):
        correct(**options)


def test_another_process_agrees_and_importing_is_cheap():
    expected = ascii(correct(NOISY + LONG_S, words={"atout", "talon"}))
    program = (
        "import sys, ocr_fix.corrector as c; c.fingerprint(); assert 'numpy' not in sys.modules;"
        f"print(ascii(c.correct({NOISY + LONG_S!a}, words={{'talon', 'atout'}})))"
    )
    done = subprocess.run(
        [sys.executable, "-c", program],
        env=os.environ | {"PYTHONHASHSEED": "7"},
        capture_output=True,
        text=True,
    )
    assert done.stdout.strip() == expected, done.stderr


def test_a_word_beyond_repair_is_kept_and_its_removal_only_suggested():
    result = correct("Il donue les caries à cbaque joueur , el xq;zk puis il preud le talon.")
    assert "et xq;zk puis" in result.text
    assert ("xq;zk ", "") in [(edit.before, edit.after) for edit in result.suggestions]
