"""Questions about all the bytes of a file, answered faster than `bytes` and `re` can."""

from collections.abc import Iterator
from mmap import mmap

import numpy as np
import pyarrow as pa

from rsreduce.table.threads import reading_threads
from rsreduce.threads import map_in_order

# A large file may be mapped. Both kinds can be searched with `find`, and sliced into bytes.
Bytes = bytes | mmap

# Small enough for the work on a block to stay in the processor's cache.
_BLOCK_BYTES = 2**18


def holds(data: Bytes, byte: bytes, start: int = 0) -> bool:
    return data.find(byte, start) >= 0


def is_utf8(data: Bytes) -> bool:
    def is_valid(bounds: tuple[int, int]) -> bool:
        buffers = [None, pa.py_buffer(np.array(bounds, np.int64)), pa.py_buffer(data)]
        try:
            pa.Array.from_buffers(pa.large_string(), 1, buffers).validate(full=True)
        except pa.ArrowInvalid:
            return False
        return True

    middle = data.find(b"\n", len(data) // 2) + 1
    halves = [(0, middle), (middle, len(data))]
    return all(map_in_order(is_valid, halves, reading_threads(len(data) > 16 * _BLOCK_BYTES)))


def has_lone_return(data: Bytes) -> bool:
    """Whether a carriage return stands without a line feed after it."""
    cr, lf = b"\r\n"
    pairs = _neighbours(data, data.find(b"\r"))
    return data[-1:] == b"\r" or any(((a == cr) & (b != lf)).any() for a, b in pairs)


def has_padded_cell(data: Bytes, start: int, sep: str) -> bool:
    """Whether a space stands first in a line or after a separator, from the line at `start` on."""
    space, lf, separator = f" \n{sep}".encode()
    first = data.find(b" ", start)
    pairs = _neighbours(data, first - 1)
    return first == start or any(
        ((b == space) & ((a == separator) | (a == lf))).any() for a, b in pairs
    )


def count_byte(data: Bytes, start: int, byte: str) -> int:
    view = np.frombuffer(data, np.uint8)
    blocks = (view[at : at + _BLOCK_BYTES] for at in range(start, len(view), _BLOCK_BYTES))
    return sum(int(np.count_nonzero(block == ord(byte))) for block in blocks)


def _neighbours(data: Bytes, start: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Blocks of bytes from `start` on, each with the bytes that follow. None if it is negative."""
    view = np.frombuffer(data, np.uint8)[start:] if start >= 0 else np.empty(0, np.uint8)
    for at in range(0, len(view), _BLOCK_BYTES):
        block = view[at : at + _BLOCK_BYTES + 1]
        yield block[:-1], block[1:]
