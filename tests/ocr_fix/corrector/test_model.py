import shutil

import numpy as np
import pytest

from ocr_fix.corrector import compiled, correct, fingerprint, model_for, own_folder
from ocr_fix.corrector.engine import decode
from ocr_fix.corrector.layout.running_text import lay_out
from ocr_fix.corrector.model.trained import ModelError
from ocr_fix.corrector.scoring.evidence import Evidence
from ocr_fix.corrector.scoring.proposals import propose
from ocr_fix.languages import language_of, packs

FRENCH = language_of("fr")
FOLDER = own_folder(FRENCH)


def test_the_shipped_models_are_small_enough():
    sizes = [sum(path.stat().st_size for path in own_folder(pack).iterdir()) for pack in packs()]
    assert all(0 < size <= 25_000_000 for size in sizes)
    assert sum(sizes) <= 40_000_000


@pytest.mark.parametrize("fault", ["missing", "cut short", "later format", "incomplete"])
def test_a_faulty_model_is_named(tmp_path, monkeypatch, fault):
    shipped = fingerprint()
    shutil.copy(FOLDER / "errors.npz", tmp_path)
    if fault == "cut short":
        (tmp_path / "language.npz").write_bytes((FOLDER / "errors.npz").read_bytes()[:999])
    elif fault != "missing":
        np.savez(tmp_path / "language.npz", format=99 if fault == "later format" else 1)
    monkeypatch.setenv("OCR_FIX_MODEL", str(tmp_path))
    assert fingerprint() != shipped
    with pytest.raises(ModelError, match=tmp_path.name):
        correct("Un mot.")


def test_loops_still_run_where_no_cache_can_be_written(monkeypatch):
    monkeypatch.setattr("numba.core.caching.CacheImpl._locator_classes", [])

    def double(number):
        return 2 * number

    assert compiled.compiled(double)(21) == 42


# What the gate of a folder that was retrained with the first release asks for.
FIRST_FACTS = """
    chance stands margin rivals span offered chance_elsewhere rough_gain language_gain intact_ratio
    context_gain old_words old_unknown old_standing old_rarity old_rough old_form old_per_letter
    old_capitalized old_capitals old_name old_oldness old_intact old_mended old_boost new_words
    new_unknown new_standing new_rarity new_rough new_form new_per_letter new_capitalized
    new_capitals new_name new_oldness new_intact new_mended new_boost channel misreadings
    respellings dearest usually_dearest dearer_than_usual confirmed also_old_spelling is_speck
    length growth word_growth same_words accents_only accent_gain same_head same_tail tail_left
    digits digit_growth inner_marks mark_growth ends_in_stop is_broken capital_growth s_for_f
    plural_only old_echo new_echo echo_gain document_noise document_sure_noise
    document_real_word_noise document_mendable document_age noise_2 left_odd_2 noise_12 left_odd_12
    noise_150 left_odd_150 sure_noise_40 capitals_3 closed_6 opens_sentence last_has_capital
    next_has_capital last_rarity next_rarity last_stands next_stands
"""


def test_every_fact_that_an_older_gate_reads_is_still_given():
    model = model_for(FRENCH)
    [decoder] = decode(model, lay_out(model, "Il donne les caries à cbaque joueur."), ())
    proposals, stands = propose(decoder)
    assert Evidence(decoder, stands).of_proposals(proposals).keys() >= set(FIRST_FACTS.split())
