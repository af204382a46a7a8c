"""Play trials in batches, in this process or in several."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from time import monotonic
from typing import TypeVar

from ocr_fix.processes import process_pool
from rules.study.sittings import Sitting, check_count
from rules.table import SetupError

Batch = TypeVar("Batch")
Progress = Callable[[int, int], None]
"""Told how many trials are done, and of how many."""

MOST_DEALS = 1_000_000_000
USUAL_DEALS = 2000
_DEALS_IN_A_BATCH, _GAMES_IN_A_BATCH = 200, 20
_MOST_JOBS = 1024
_SECONDS_TO_START = 0.75  # about twice what processes take to start and load an edition


def cores() -> int:
    """How many this process may use."""
    allowed = getattr(os, "sched_getaffinity", None)
    return min(_MOST_JOBS, len(allowed(0)) if allowed else os.cpu_count() or 1)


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
    each = table.length * sittings_in_a_trial
    size = _batch_size(table, _DEALS_IN_A_BATCH // each)
    return _trials(work, -(-deals // each), size, seed, jobs, progress)


def games_in_batches(
    work: Callable[[range], Batch],
    table: Sitting,
    *,
    games: int,
    seed: int,
    games_in_a_trial: int = 1,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Iterator[Batch]:
    """As `in_batches`, for enough trials to make up so many whole games."""
    check_count("games", games, MOST_DEALS)
    size = _batch_size(table, _GAMES_IN_A_BATCH // games_in_a_trial)
    return _trials(work, -(-games // games_in_a_trial), size, seed, jobs, progress)


def _batch_size(table: Sitting, usual: int) -> int:
    return 1 if "searcher" in table.bots else max(1, usual)


def _trials(
    work: Callable[[range], Batch],
    trials: int,
    size: int,
    seed: int,
    jobs: int,
    progress: Progress | None,
) -> Iterator[Batch]:
    check_count("jobs", jobs, _MOST_JOBS)
    if type(seed) is not int:
        raise SetupError(f"seed must be a whole number, not {seed!r}.")
    seeds = range(seed * MOST_DEALS, seed * MOST_DEALS + trials)
    starts = range(0, trials, size)
    batches = (seeds[at : at + size] for at in starts)
    # Each process costs memory, and those beyond the processors gain nothing.
    results = _here_at_first(work, batches, len(starts), min(jobs, max(2, cores())))
    for at, result in zip(starts, results, strict=True):
        if progress:
            progress(min(at + size, trials), trials)
        yield result


def _here_at_first(
    work: Callable[[range], Batch], batches: Iterator[range], count: int, jobs: int
) -> Iterator[Batch]:
    """Play in this process, until its pace shows that others would repay the cost of starting."""
    began = monotonic()
    for done, batch in enumerate(batches, 1):
        yield work(batch)
        left = count - done
        if (workers := min(jobs, left)) > 1:
            alone = (monotonic() - began) / done * left
            if alone - alone / workers >= _SECONDS_TO_START:
                yield from _in_processes(work, batches, workers)
                return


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
