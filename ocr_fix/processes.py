"""Pools of processes, made alike on every system."""

import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

_MOST_ON_WINDOWS = 61  # Python refuses more there


def process_pool(jobs: int, initializer: Callable[[], object] | None = None) -> ProcessPoolExecutor:
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_ON_WINDOWS)
    # Forking would copy a progress bar's thread in whatever state it is in.
    return ProcessPoolExecutor(jobs, get_context("spawn"), initializer)
