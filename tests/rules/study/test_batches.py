"""When other processes are started. The clock is a fake, so nothing here is timed."""

from itertools import count

import pytest

from rules.study import batches
from rules.study.findings import plan
from rules.study.simulation import simulate
from rules.study.sittings import sitting


@pytest.fixture
def started(monkeypatch):
    """For each pool that would have been started, its processes and the batches left to it."""
    pools = []

    def in_processes(work, left, jobs):
        left = list(left)
        pools.append((jobs, len(left)))
        return map(work, left)

    monkeypatch.setattr(batches, "_in_processes", in_processes)
    monkeypatch.setattr(batches, "cores", lambda: 3)
    monkeypatch.setattr(batches, "_DEALS_IN_A_BATCH", 2)
    return pools


def each_batch_takes(monkeypatch, seconds):
    monkeypatch.setattr(batches, "monotonic", count(step=seconds).__next__)


@pytest.mark.parametrize(
    ("seconds", "deals", "pools"),
    [(0.01, 20, []), (1, 20, [(3, 9)]), (1, 6, [(2, 2)]), (100, 4, [])],
)
def test_processes_start_only_if_the_rest_is_worth_it(monkeypatch, started, seconds, deals, pools):
    each_batch_takes(monkeypatch, seconds)
    seeds = batches.in_batches(list, sitting("poque"), deals=deals, seed=0, jobs=8)
    assert [seed for batch in seeds for seed in batch] == list(range(deals))
    assert started == pools


@pytest.mark.parametrize(
    "line",
    [
        "simulate poque --deals 20",
        "simulate poque --games 80",
        "compare poque bluffing --deals 20",
        "findings --only opera --scale 0.001 --out {}",
    ],
)
def test_the_commands_use_every_core(rulebook, monkeypatch, tmp_path, started, line):
    each_batch_takes(monkeypatch, 1)
    monkeypatch.setattr(plan, "fingerprint", lambda kind: "now")
    monkeypatch.setattr("rules.study.findings.page.draw", lambda *_: None)
    monkeypatch.chdir(tmp_path)
    assert rulebook(line.format("docs"), "--jobs", 1)[0] == 0 and not started
    assert rulebook(line.format("docs"))[0] == 0 and {jobs for jobs, _ in started} == {3}


def test_python_uses_one_process_unless_asked(monkeypatch, started):
    each_batch_takes(monkeypatch, 1)
    assert simulate(sitting("poque"), deals=20).deals == 20 and not started
