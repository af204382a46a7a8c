"""Play trials in batches, in this process or in several."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import TypeVar

from ocr_fix.processes import process_pool
from rules.study.sittings import Sitting, check_count
from rules.table import SetupError

Batch = TypeVar("Batch")
Progress = Callable[[int, int], None]
"""Told how many trials are done, and of how many."""

MOST_DEALS = 1_000_000_000
_DEALS_IN_A_BATCH = 200


def in_batches(
    work: Callable[[range], Batch],
    table: Sitting,
    *,
    deals: int,
    seed: int,
    sittings_in_a_trial: int = 1,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Iterator[Batch]:
    """What `work` makes of each batch of seeds, for enough trials to make up `deals`.

    A trial's seed comes from `seed` and its own number alone, whichever process plays it.
    """
    check_count("deals", deals, MOST_DEALS)
    check_count("jobs", jobs, 1024)
    if type(seed) is not int:
        raise SetupError(f"seed must be a whole number, not {seed!r}.")
    each = table.length * sittings_in_a_trial
    trials = -(-deals // each)
    seeds = range(seed * MOST_DEALS, seed * MOST_DEALS + trials)
    size = 1 if "searcher" in table.bots else max(1, _DEALS_IN_A_BATCH // each)
    starts = range(0, trials, size)
    batches = (seeds[at : at + size] for at in starts)
    # Each process costs memory, and those beyond the processors gain nothing.
    jobs = min(jobs, len(starts), max(2, os.cpu_count() or 1))
    results = map(work, batches) if jobs == 1 else _in_processes(work, batches, jobs)
    for at, result in zip(starts, results, strict=True):
        if progress:
            progress(min(at + size, trials), trials)
        yield result


def _in_processes(
    work: Callable[[range], Batch], batches: Iterator[range], jobs: int
) -> Iterator[Batch]:
    # Executor.map would queue every batch at once, so memory would grow with the deals.
    waiting: deque[Future[Batch]] = deque()
    pool = process_pool(jobs, initializer=_leave_interrupts_to_parent)
    try:
        for batch in batches:
            waiting.append(pool.submit(work, batch))
            if len(waiting) > 4 * jobs:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _leave_interrupts_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
