import shutil

import numpy as np
import pytest

from ocr_fix.corrector import compiled, correct, fingerprint
from ocr_fix.corrector.model import FOLDER, ModelError


def test_the_shipped_model_is_small_enough():
    assert 0 < sum(path.stat().st_size for path in FOLDER.iterdir()) <= 25_000_000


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
