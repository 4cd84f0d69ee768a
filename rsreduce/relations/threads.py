"""Runs short GIL-free chunks of work on a thread pool, so that Ctrl-C gets through between them."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Result = TypeVar("Result")


def map_ranges(
    work: Callable[[int, int], Result], total: int, chunk: int, threads: int = 1
) -> list[Result]:
    """`work(start, stop)` for each run of `chunk` items of `total`, with the results in order."""
    starts = range(0, total, chunk)

    def run(start: int) -> Result:
        return work(start, min(start + chunk, total))

    if threads == 1 or len(starts) < 2:
        return [run(start) for start in starts]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(run, starts))
