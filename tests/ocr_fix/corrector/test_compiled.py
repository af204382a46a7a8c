"""The cache of machine code. Each fresh import of a module stands for a new run."""

import importlib
import sys

import pytest

from ocr_fix.corrector import compiled

LOOP = """
from ocr_fix.corrector.compiled import compiled
from made_up_constants import STEP

@compiled
def step(number):
    return number + STEP
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr("numba.config.CACHE_DIR", "")
    (tmp_path / "made_up_loop.py").write_text(LOOP)
    (tmp_path / "made_up_constants.py").write_text("STEP = 1")

    def afresh():
        """The loop's answer, and whether its code came from the cache."""
        compiled._digest_of.cache_clear()
        step = importlib.import_module("made_up_loop").step
        answer = step(10), bool(step.stats.cache_hits)
        del sys.modules["made_up_loop"], sys.modules["made_up_constants"]
        return answer

    assert afresh() == (11, False)
    return afresh


def test_it_is_used_until_a_constant_beside_it_changes(run, tmp_path):
    assert run() == (11, True)
    (tmp_path / "made_up_constants.py").write_text("STEP = 2")
    assert [run(), run()] == [(12, False), (12, True)]


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda data: data[:99], lambda data: data[:99] + bytes(64) + data[163:]],
    ids=["emptied", "cut short", "overwritten"],
)
def test_it_mends_itself(run, tmp_path, suffix, damage):
    [file] = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(damage(file.read_bytes()))
    assert [run(), run()] == [(11, False), (11, True)]
