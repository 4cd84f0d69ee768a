"""How many threads share the work of reading."""

import pyarrow as pa

_MOST_THREADS = 4


def reading_threads(is_large: bool) -> int:
    return min(pa.cpu_count(), _MOST_THREADS) if is_large else 1
