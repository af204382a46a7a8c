import re
import subprocess
import sys
import tomllib
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ocr_fix import apply_edits, modernize

ROOT = Path(__file__).parents[2]
CHANGED = """
étoit>était auroient>auraient connoître>connaître foible>faible anglois>anglais
différens>différents enfans>enfants tems>temps loix>lois bontez>bontés sçavoir>savoir
jettons>jetons appellée>appelée fidelle>fidèle maniere>manière piéce>pièce vû>vu
privileges>privilèges poëte>poète mesme>même autheur>auteur hazard>hasard roy>roi
asseoit>assoit auoir>avoir paſſe>passe long-tems>longtemps à-tout>atout Étoit>Était ÉTOIT>ÉTAIT
"""
LOOK_ALIKES = """
doit soit soient voit voient croit boit reçoit conçoit aperçoit emploient envoient droit endroit
étroit froid trois fois mois rois bois choix bourgeois chinois courtois dois vois
dans sans gens sens moyens anciens rubans plans viens tiens biens chez assez nez jouez
mettons jettent appelle dette dû sûr mûr cœur voix prix paix peut-être celui-ci mets-le
vingt-quatre lenturlu pamphile renvi cassetins XIV
"""


@pytest.mark.parametrize("pair", CHANGED.split())
def test_an_old_spelling_changes(pair):
    old, new = pair.split(">")
    assert modernize(old).text == new


@pytest.mark.parametrize("word", LOOK_ALIKES.split())
def test_a_look_alike_stays(word):
    assert modernize(f"et {word} ici").edits == ()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("roi & dame, &c.", "roi et dame, etc."),
        ("deux cens jettons", "deux cents jetons"),
        ("il paye le cens", "il paye le cens"),
        ("je parois contre les parois", "je parais contre les parois"),
        ("François parle aux François", "François parle aux Français"),
        ("très-long-tems", "très longtemps"),
        ("non-seulement", "non seulement"),
        ("l’as vaut jusques à dix", "l’as vaut jusqu’à dix"),
        ("un mo-\nmens", "un mo-\nmens"),
        ("c'est l)ien, il étoit(1)", "c'est l)ien, il était(1)"),
        ("&amp; &#233;", "&amp; &#233;"),
    ],
)
def test_context_decides(old, new):
    assert modernize(old).text == new


def test_listed_words_are_spared():
    assert modernize("le roy étoit là", words=["Roy"]).text == "le roy était là"


def test_decomposed_accents_give_the_same_words():
    old = unicodedata.normalize("NFD", "Il étoit à côté")
    assert unicodedata.normalize("NFC", modernize(old).text) == "Il était à côté"


def test_another_language_is_left_alone_with_a_warning():
    english = "The dealer & the eldest hand are to shew the piece of the pack."
    result = modernize(f"Il étoit le premier & le dernier de la table.\n\n{english}")
    assert result.text == f"Il était le premier et le dernier de la table.\n\n{english}"
    assert "French" in result.warnings[0]


# Written from the history of French spelling, without the lexicon.
OLD_LOOK = re.compile(
    r"[&ſëÿ]|\b\w+(?:oit|oient|ois|[aeé]ns|ems|oix)\b|oître|oibl|sç|\bvû|ég(?:e|es)\b"
    r"|\w*[eé](?:re|ce|ve|me|gle|fle)s?\b(?<!emme)|ett(?:on|er|é)|ell(?:é|er\b)"
    r"|\w[aou]y\b(?!\.)|très-|par-l|non-s|à-tout"
)
STILL_RIGHT = "doit soit reçoit voit droit trois fois rois dans sans ce me"


def old_spellings(text):
    return set(OLD_LOOK.findall(text.lower())) - set(STILL_RIGHT.split())


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("corpus/*/clauses.toml")), ids=lambda p: p.parent.name
)
def test_no_clause_keeps_an_old_spelling(path):
    texts = [clause["text"] for clause in tomllib.loads(path.read_text("utf-8"))["clause"]]
    assert any(map(old_spellings, texts))
    for text in texts:
        result = modernize(text)
        assert (old_spellings(result.text), result.warnings) == (set(), ())
        assert modernize(result.text).edits == ()


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(st.sampled_from([*CHANGED.split(), *" -'\n&"]) | st.text(max_size=3)))
def test_the_edits_make_the_text(pieces):
    text = "".join(pieces)
    result = modernize(text)
    assert apply_edits(text, result.edits) == result.text
    assert all(edit.before != edit.after for edit in result.edits)


def test_it_needs_only_the_standard_library():
    code = "import ocr_fix; print(ocr_fix.modernize('seroit').text)"
    run = subprocess.run([sys.executable, "-S", "-c", code], cwd=ROOT, capture_output=True)
    assert run.stdout.split() == [b"serait"]


def test_it_is_small_enough_for_a_browser():
    sizes = [path.stat().st_size for path in ROOT.glob("ocr_fix/languages/*/lexicon.txt.gz")]
    assert 0 < sum(sizes) < 1_200_000
