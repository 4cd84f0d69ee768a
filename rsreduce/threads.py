"""Runs short GIL-free chunks of work on a thread pool, so that Ctrl-C gets through between them."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def map_in_order(
    work: Callable[[Item], Result], items: Sequence[Item], threads: int
) -> list[Result]:
    """If the work fails on several items, the first one's error is raised."""
    if threads == 1 or len(items) < 2:
        return list(map(work, items))
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, items))


def map_ranges(
    work: Callable[[int, int], Result], total: int, chunk: int, threads: int = 1
) -> list[Result]:
    """`work(start, stop)` for each run of `chunk` items of `total`, with the results in order."""
    starts = range(0, total, chunk)
    return map_in_order(lambda start: work(start, min(start + chunk, total)), starts, threads)
