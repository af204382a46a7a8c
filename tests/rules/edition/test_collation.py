"""Comparing two texts, apart from any edition."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.edition.collation import Transcript, compare
from rules.edition.collation.rows import rows

LAWS = [
    "Chacun met deux jetons au jeu avant que de commencer.",
    "Celui qui a la main fait tourner le toton sur la table.",
    "Celui qui amène le T prend tout, et le coup est fini.",
    "Celui qui le fait tomber à terre paye une fiche aux autres joueurs.",
    "On ne peut quitter la partie sans le consentement de la compagnie.",
    "Les spectateurs doivent garder le silence pendant tout le temps du jeu.",
]


def differences(first, other):
    first, other = Transcript(first), Transcript(other)
    variants = compare(first, other).variants
    return [(v.kind, first.read(v.span), other.read(v.other), *v.touches) for v in variants]


def french(words):
    return f"Il faut que le joueur {words} dans la partie."


def english(words):
    return f"It is the rule that the player {words} in the game."


@pytest.mark.parametrize(
    ("frame", "one", "other", "kind"),
    [
        (french, "étoit", "était", "accidental"),
        (french, "sçavoir", "savoir", "accidental"),
        (french, "engagez", "engagés", "accidental"),
        (french, "&", "et", "accidental"),
        (french, "Roi", "roi", "accidental"),
        (french, "ſept", "sept", "accidental"),
        (french, "par ce", "parce", "accidental"),
        (french, "vingt-quatre", "24", "accidental"),
        (french, "XIV", "14", "accidental"),
        (french, "fix", "six", "misreading"),
        (french, "cornpte", "compte", "misreading"),
        (french, "EUX", "Ceux", "misreading"),
        (french, "n", "à", "misreading"),
        (french, "ou", "on", "misreading"),
        (french, "j)our", "pour", "misreading"),
        (french, "8c", "&", "misreading"),
        (french, "l2", "12", "misreading"),
        (french, "posera", "donnera", "substantive"),
        (french, "mois", "mais", "substantive"),
        (french, "carte", "cartes", "substantive"),
        (english, "colours", "colors", "accidental"),
        (english, "shew", "show", "accidental"),
        (english, "&", "and", "accidental"),
        (english, "3", "three", "accidental"),
        (english, "-2", "−2", "accidental"),
        (english, "pat", "put", "misreading"),
        (english, "3'oung", "young", "misreading"),
        (english, "lose", "lost", "substantive"),
        (english, "counter", "counters", "substantive"),
    ],
)
def test_a_difference_has_its_kind_whichever_text_is_first(frame, one, other, kind):
    assert [found[0] for found in differences(frame(one), frame(other))] == [kind]
    assert [found[0] for found in differences(frame(other), frame(one))] == [kind]


@pytest.mark.parametrize(
    ("frame", "one", "other", "sense"),
    [
        (french, "ait six cartes", "ait dix cartes", "number"),
        (french, "ait fix cartes", "ait dix cartes", "number"),
        (french, "ait dcux cartes", "ait douze cartes", "number"),
        (french, "ait 3i points", "ait 35 points", "number"),
        (french, "ait 11 points", "ait 1 points", "number"),
        (french, "ait 1,5 points", "ait 15 points", "number"),
        (french, "ait vingt points", "ait vingt-deux points", "number"),
        (french, "suive la loi III", "suive la loi II", "number"),
        (french, "soit troisième", "soit treizième", "number"),
        (french, "ait ½ fiche", "ait ¼ fiche", "number"),
        (french, "ne coupe", "le coupe", "negation"),
        (french, "ne coupe", "coupe", "negation"),
        (french, "n'écarte", "écarte", "negation"),
        (french, "n'écarte", "l'écarte", "negation"),
        (french, "n écarte", "écarte", "negation"),
        (french, "n'y joue", "y joue", "negation"),
        (french, "joue sans atout", "joue dans atout", "negation"),
        (english, "wins five points", "wins nine points", "number"),
        (english, "deals sixty cards", "deals sixth cards", "number"),
        (english, "pays 2s. 6d.", "pays 2l. 6s.", "number"),
        (english, "pays 1l. down", "pays 1s. down", "number"),
        (english, "pays 5 l. down", "pays 5 s. down", "number"),
        (english, "pays 5_l._ down", "pays 5_s._ down", "number"),
        (english, "pays £5", "pays $5", "number"),
        (english, "scores +2", "scores -2", "number"),
        (english, "scores + 2", "scores - 2", "number"),
        (english, "scores 2", "scores −2", "number"),
        (english, "moves to e4", "moves to c4", "number"),
        (french, "paie 3 f. comptant", "paie 3 s. comptant", "number"),
        (english, "may not pass", "may now pass", "negation"),
        (english, "can't pass", "can pass", "negation"),
        (english, "Either passes", "Neither passes", "negation"),
        (english, "ever passes", "never passes", "negation"),
    ],
)
def test_a_changed_number_or_negation_is_never_taken_for_a_slip(frame, one, other, sense):
    for pair in ((one, other), (other, one)):
        found = differences(*map(frame, pair))
        assert any(kind == "substantive" and sense in rest[2:] for kind, *rest in found), found


def test_the_command_shows_a_changed_sum(cases, rulebook):
    shown = rulebook("collate", cases / "42-money-a.txt", cases / "42-money-b.txt", "--json")
    variants = json.loads(shown.out)["variants"]
    assert [(one["kind"], *one["readings"]) for one in variants] == [
        ("substantive", "2s. 6d", "2l. 6s"),
        ("substantive", "5l", "5s"),
    ]


def test_line_ends_and_the_shapes_of_marks_are_no_difference():
    assert differences("l'as ; le\nroi de cœur\xad", "l’as; le roi  de cœur") == []
    assert differences("la leve\u0301e", "la levée") == []


def test_punctuation_is_shown_with_its_word_and_dirt_is_a_misreading():
    assert differences("le roi, la dame | et l'as", "le roi ; la dame et l'as") == [
        ("accidental", "roi,", "roi ;"),
        ("misreading", "dame |", "dame"),
    ]


def test_a_running_head_in_the_middle_of_a_sentence_is_a_misreading():
    found = differences("the dealer gives\nPUT. 261\nthe cards", "the dealer gives the cards")
    assert found == [("misreading", "PUT. 261", "")]


@pytest.mark.parametrize("law", [1, 2, 3])
def test_a_passage_is_dropped_or_added_whole_though_its_neighbours_start_alike(law):
    whole, less = Transcript(" ".join(LAWS)), Transcript(" ".join(LAWS[:law] + LAWS[law + 1 :]))
    (dropped,), (added,) = compare(whole, less).variants, compare(less, whole).variants
    assert (dropped.change, whole.read(dropped.span)) == ("dropped", LAWS[law][:-1])
    assert (added.change, whole.read(added.other)) == ("added", LAWS[law][:-1])
    assert dropped.is_passage and not dropped.is_beyond


def test_a_moved_passage_is_one_variant_and_is_collated_within():
    moved = LAWS[1].replace("table", "nappe")
    first = Transcript(" ".join(LAWS))
    other = Transcript(" ".join([LAWS[0], *LAWS[2:5], moved, LAWS[5]]))
    found = [
        (v.change, first.read(v.span), other.read(v.other)) for v in compare(first, other).variants
    ]
    assert found == [("moved", LAWS[1][:-1], moved[:-1]), ("changed", "table", "nappe")]


def test_a_fragment_lacks_what_is_beyond_it_and_its_last_words_are_still_compared():
    first, other = Transcript(" ".join(LAWS)), Transcript(LAWS[2].replace("fini", "achevé"))
    found = [(v.is_beyond, other.read(v.other)) for v in compare(first, other).variants]
    assert found == [(True, ""), (False, "achevé"), (True, "")]


def test_a_chapter_is_found_in_a_book_though_both_start_with_one_word():
    filler = " ".join(f"mot{number}" for number in range(300))
    book = Transcript(f"Chacun {filler}. {' '.join(LAWS)} {filler} jeu.")
    assert [v.is_beyond for v in compare(Transcript(" ".join(LAWS)), book).variants] == [True, True]


def test_a_text_that_repeats_itself_is_still_lined_up():
    laws = LAWS * 40
    changed = [*laws[:120], laws[120].replace("deux", "trois"), *laws[121:]]
    assert differences(" ".join(laws), " ".join(changed)) == [
        ("substantive", "deux", "trois", "number")
    ]


def test_three_printings_share_a_row_and_a_dropped_passage_swallows_nothing():
    text = " ".join(LAWS)
    others = (
        text.replace("deux", "trois").replace("fiche", "bête"),
        text.replace("deux", "2").replace(LAWS[3], ""),
    )
    first = Transcript(text)
    found = rows([compare(first, Transcript(other)) for other in others])
    assert [[cell.words for cell in row.cells] for row in found] == [
        ["deux", "trois", "2"],
        [LAWS[3][:-1], LAWS[3][:-1].replace("fiche", "bête"), ""],
        ["fiche", "bête", ""],
    ]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.integers())
def test_every_word_is_in_a_variant_or_is_shared(seed):
    rng = random.Random(seed)
    laws = [rng.sample(LAWS, rng.randrange(7)) for _ in range(2)]
    pool = [*" ".join(LAWS).split(), "n'", "12", "&", "\n\nA\n\n", "|", "a v o ir"]
    texts = [" ".join(some).split() for some in laws]
    for words in texts:
        for _ in range(rng.randrange(6)):
            at = rng.randrange(len(words) + 1)
            words[at : at + rng.randrange(3)] = rng.sample(pool, rng.randrange(3))
    first, other = (Transcript(" ".join(words)) for words in texts)
    variants = compare(first, other).variants
    rest = []
    for text, spans in ((first, [v.span for v in variants]), (other, [v.other for v in variants])):
        kept = list(text.text)
        for start, end in spans:
            assert 0 <= start <= end <= len(kept)
            kept[start:end] = " " * (end - start)
        rest.append("".join(filter(str.isalnum, kept)))
    assert rest[0] == rest[1]


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    old = "Celui qui eft le premier pofera fix caries fur la table, & il étoit [b]maître.\n"
    new = "Celui qui est le premier donnera dix cartes sur la table, et il était [b]maître.\n"
    (tmp_path / "old.txt").write_text(old, "utf-8")
    (tmp_path / "new.txt").write_bytes(new.replace("\n", "\r\n").encode("utf-16"))
    return tmp_path


def test_the_command_corrects_files_before_it_compares_them(files, rulebook):
    result = json.loads(rulebook("collate", "old.txt", "new.txt", "--json").out)
    found = [(variant["kind"], *variant["readings"]) for variant in result["variants"]]
    assert result["format"] == 1
    assert [one for one in found if one[0] == "substantive"] == [
        ("substantive", "posera six", "donnera dix")
    ]
    assert {("misreading", "eft", "est"), ("accidental", "&", "et")} < set(found)


@pytest.mark.parametrize("width", ["120", "40"])
def test_the_command_shows_accidentals_only_when_asked(files, rulebook, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", width)
    plain, everything = (rulebook("collate", "old.txt", "new.txt", *x) for x in ((), ["--all"]))
    assert "[donnera" in plain.out and "! number" in plain.out and "[étoit]" not in plain.out
    assert "[étoit]" in everything.out and "[b]maître" in everything.out


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["old.txt"], "two or more"),
        (["old.txt", "nwe.txt"], "nwe.txt is neither a file nor a source"),
        (["old.txt", "blank.txt"], "blank.txt: no text was found"),
    ],
)
def test_the_command_names_what_is_wrong(files, rulebook, names, cause):
    (files / "blank.txt").write_text("* * *\n")
    status, _, said = rulebook("collate", *names)
    assert status == 2 and cause in said


def test_the_command_warns_of_two_different_texts(rulebook):
    assert "little in common" in rulebook("collate", "academie-ch60", "encyclopedie-poque").err
