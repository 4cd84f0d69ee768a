"""Shares work that is mostly free of the GIL, such as that on long columns, between threads."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import pyarrow as pa

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_THREADS = 4


def map_in_order(
    work: Callable[[Item], Result], items: Iterable[Item], threaded: bool
) -> list[Result]:
    """If the work fails on several items, the first one's error is raised."""
    if not threaded:
        return list(map(work, items))
    with ThreadPoolExecutor(min(pa.cpu_count(), _MOST_THREADS)) as pool:
        return list(pool.map(work, items))
