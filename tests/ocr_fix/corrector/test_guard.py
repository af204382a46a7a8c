"""The corrector may leave an error, but never loses a word, nor changes the sense unmarked."""

import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ocr_fix import Edit, correct
from ocr_fix.corrector import model_for
from ocr_fix.corrector.layout.running_text import lay_out
from ocr_fix.corrector.output.collector import Collector
from ocr_fix.corrector.output.guard import Guard
from ocr_fix.languages import language_of

NOISY = (
    "Le banquier mêle les caries et les donne\nune à une, en cornmençant par la droile.\n"
    "Cbaque joueur met ensuile deux jelons\ndans le panier qui est au rnilieu de la lable.\n"
    "Celui qui a le roi de carreau prend la mise,\net les aulres lui payent cbacun une fiche.\n"
)
MARKUP = ["<i>", "</i>", '<pb n="12"/>', "joueu[r]", "[sic]", "[les caries]", "&amp;", "⟨dc⟩"]
SENSE = {"number": ["deux", "six", "12", "XIV", "½"], "negation": ["ne", "pas", "jamais", "ni"]}
DAMAGED = ["dcux", "jarnais", "pas.", "l2", "nc", "caries", "cbaque", "ii", "x", "q;", "ee", "-\n"]
SOUND = ["le", "joueur", "prend", "de", "la", "carte", "et", "il", "a", "son", ",", ".", "\n\n"]
PIECES = [*MARKUP, *SENSE["number"], *SENSE["negation"], *DAMAGED, *SOUND * 2]


def tokens(text):
    return re.findall(r"[^\W_]+", text)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40), st.sampled_from([0, 0.5]))
def test_whatever_the_text_and_the_threshold_nothing_is_lost_unmarked(pieces, threshold):
    text = NOISY + " ".join(pieces)
    result = correct(text, threshold=threshold)
    for piece in [*MARKUP, "½"]:
        assert result.text.count(piece) == text.count(piece)
    for edit in result.edits:
        old, new = Counter(tokens(edit.before)), Counter(tokens(edit.after))
        if edit.kind == "word":
            for flag, words in SENSE.items():
                assert flag in edit.flags or all(old[word] == new[word] for word in words)
            if old and not new:
                assert "deletion" in edit.flags
                assert len("".join(old.elements())) <= 3


def through_the_guard(text, *changes, confidence=0.9):
    """What comes of edits that a worse model might propose."""
    model = model_for(language_of("fr"))
    guard = Guard(model, lay_out(model, text), frozenset(), 0.5)
    found = Collector(len(text), guard, 0.5)
    for before, after in changes:
        start = text.index(before)
        found.add([Edit(start, start + len(before), before, after, confidence)])
    return found.finish()


@given(
    st.lists(st.sampled_from(["roi", "de", "le", "jeu", "joueur", "pas"]), min_size=2, unique=True)
)
@settings(max_examples=40, derandomize=True, deadline=None)
def test_a_run_of_words_is_never_deleted_however_sure_the_model(words):
    changes = [(f" {word}", "") for word in words]
    text = "".join(before for before, _ in changes)
    for line in (text, f"{text} xq zk qq wx kx zz"):
        applied, suggested = through_the_guard(line, *changes, confidence=0.999)
        assert not applied
        assert all("deletion" in edit.flags for edit in suggested)


@pytest.mark.parametrize(
    ("text", "before", "after", "flags"),
    [
        ("il a huil cartes", "huil", "huit", ("number",)),
        ("il a dcux cartes", "dcux", "doux", ("number",)),
        ("chapitre xlj", "xlj", "xij", ("number",)),
        ("il a qua-\nlre cartes", "lre", "tre", ("number",)),
        ("il joue pius tard", "pius", "puis", ("negation",)),
        ("il u'y joue", "u'y", "n'y", ("negation", "real-word")),
        ("il nont joué", "nont", "n'ont", ("negation",)),
        ("on fait la bête", "fait", "sait", ("real-word",)),
        ("on joue xq-la carte", "xq-la", "la", ("deletion",)),
        ("il prend fon jeu", "fon", "son", ()),
        ("il prend cbaque jeu", "cbaque", "chaque", ()),
    ],
)
def test_what_may_change_the_sense_is_flagged(text, before, after, flags):
    [edit], _ = through_the_guard(text, (before, after))
    assert edit.flags == flags


@pytest.mark.parametrize(
    ("before", "after"), [("AGATHE,A", "AGATHE,"), ("qu'i", "qu'"), ("e", "?")]
)
def test_what_is_left_of_a_word_is_not_dropped_from_its_sentence(before, after):
    applied, suggested = through_the_guard(f"on lit {before} la fin", (before, after))
    assert (len(applied), len(suggested)) == (0, 1)


def test_a_good_word_is_replaced_unflagged_only_when_that_is_nearly_sure():
    [edit], _ = through_the_guard("on fait la bête", ("fait", "sait"), confidence=0.99)
    assert edit.flags == ()


@pytest.mark.parametrize(
    ("text", "before", "is_deleted"),
    [
        ("Il donne les cartes.\n\nee PR mr TT\n\nIl joue.", "PR ", True),
        ("Il donne les cartes x\nà chaque joueur.", " x", True),
        ("Il plaisante sur Îà religion des autres.", "Îà ", False),
        ("Il donne à 4 joueurs les cartes.", "4 ", False),
        ("Il donne.\n\nX 1 V.\nOn joue.", "X ", False),
        ("Il donne.\n\nIX\n\nOn joue.", "IX", False),
        ("AGATHE.\nJe joue.\n" * 8 + "TIM on.\nVous avez suivi la règle.", "TIM ", False),
        ("Il donne.\n\nZOK A AGATHE.\n\nOn joue.", "ZOK ", False),
        ("Il joue mieux que\n\nmor\n\nOn donne.", "mor", False),
        ("Aides-toi-qui.es:mon ang£ sou", "ang£ ", False),
        ("Il le dit, et qu'il ÿ\nmet deux jetons.", " ÿ", False),
        ("Il donne.\n7 en'ai point votre force.", "7 ", False),
        ("Il est la vic-\n». t'ime di joueurs Wir !\n\nIl joue.", "di ", False),
        ("Chez le libraire,\n\nN°. 12. °\n\nIl joue.", "N°. ", False),
        ("Chez le libraire.\n\n. 8. 1800r..\n\nIl joue.", "8. ", False),
    ],
)
def test_only_dirt_is_deleted(text, before, is_deleted):
    applied, suggested = through_the_guard(text, (before, ""))
    assert (len(applied), len(suggested)) == (is_deleted, not is_deleted)


@pytest.mark.parametrize(
    ("text", "before", "after", "suggestions"),
    [
        ("Les points :\n\n3 4 7\n\nIl joue.", "4 ", "", 0),
        ("voyez le chapitre xij", "xij", "xi", 1),
        ("il prend dix cartes", "dix", "des", 1),
        ("il joue le V et gagne", "V", "Y", 1),
    ],
)
def test_a_good_number_or_card_stays_however_sure_the_model(text, before, after, suggestions):
    applied, suggested = through_the_guard(text, (before, after), confidence=0.999)
    assert (len(applied), len(suggested)) == (0, suggestions)


@pytest.mark.parametrize(
    ("read", "meant"),
    [
        ("\nC H A P I T R E  I I.\n\nD U  P I Q U E T.\n", "\nCHAPITRE II.\n\nDU PIQUET.\n"),
        ("\nA R T I C L E X I V.\n", "\nARTICLE XIV.\n"),
        ("\nL E  J E U  D E  L'H O M B R E.\n", "\nLE JEU DE L'HOMBRE.\n"),
        ("\nP R É F A CE.\n", "\nPRÉFACE.\n"),
        (
            "Celui qui a t r o i s rois ne doit j a m a i s les montrer.",
            "Celui qui a trois rois ne doit jamais les montrer.",
        ),
        ("Il le dit à M. de K e r g a r i o u.", "Il le dit à M. de Kergariou."),
        ("Il y a à la table A B C D, et il y en a un.", None),
    ],
)
def test_letter_spaced_words_are_closed_up(read, meant):
    assert correct(NOISY + read).text.endswith(meant or read)


def test_a_negation_that_lost_its_apostrophe_is_mended_and_flagged():
    result = correct(NOISY + "Ceux qui n onf cn rnain que des basses caries ne paient rien.")
    assert "qui n'ont en main" in result.text
    assert ["negation" in edit.flags for edit in result.edits if "n'" in edit.after] == [True]


@pytest.mark.parametrize("context", ["", NOISY])
@pytest.mark.parametrize("amount", ["½", "¼", "2 ½", "1/2", "⅓"])
def test_a_fraction_stays(context, amount):
    text = f"Le second prend {amount} fiche au corbillon."
    assert correct(context + text).text.endswith(text)


@pytest.mark.parametrize(
    ("read", "meant"),
    [
        ("<i>Du jeu</i>\nIl donne à cbaque joueur.", "<i>Du jeu</i>\nIl donne à chaque joueur."),
        ("Il donne à <b>cbaque</b> joueu[r].", "Il donne à <b>chaque</b> joueu[r]."),
        ("Il donne à _cbaque_ joueur [cbaque].", "Il donne à _chaque_ joueur [cbaque]."),
        ('Il donne les car-<pb n="12"/>\ntes, et <b>Q</b>uand il a fini [...].', None),
        ("Il donne toutes les\n\n[ILLISIBLE]\n\ncartes du talon.", None),
        ("Il le [)rend ])ar la main.", "Il le prend par la main."),
    ],
)
def test_markup_and_brackets_stay_while_the_words_among_them_are_mended(read, meant):
    assert correct(NOISY + read).text.endswith(meant or read)
