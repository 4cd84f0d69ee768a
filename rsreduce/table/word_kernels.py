"""Numbers the distinct words of a long column, in a hash table keyed by their first 16 bytes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rsreduce.arrays import Indices, Mask, Words
from rsreduce.jit import helper, kernel

HEAD_BYTES = 16
# The table stays so sparse that a look-up seldom meets another word.
MOST_WORDS = 2**12
_SLOT_BITS = 16
_FREE = MOST_WORDS
# A key is the two halves of a head, the size, and one unused number.
_KEY = 4

_Text = NDArray[np.uint8]
_Codes = NDArray[np.uint16]
_signed: Any = np.int64
_unsigned: Any = np.uint64
_MIX = _unsigned(0x9E3779B97F4A7C15)
# For each size of a head, the bits that it fills in its first and in its second eight bytes.
_FILLED = np.array([divmod(256**n - 1, 2**64)[::-1] for n in range(HEAD_BYTES + 1)], np.uint64)


@helper
def _eight_bytes(text: _Text, start: int) -> int:
    """The loop compiles to one load."""
    value = _unsigned(0)
    for i in range(8):
        value |= _unsigned(text[_unsigned(start) + _unsigned(i)]) << _unsigned(8 * i)
    return value


@helper
def _span(starts: Indices, known: Mask, row: int) -> tuple[int, int]:
    start = starts[_unsigned(row)]
    return start, (starts[_unsigned(row + 1)] - start) * known[_unsigned(row)]


@helper
def _head(text: _Text, start: int, size: int) -> tuple[int, int]:
    """Up to 16 bytes as two numbers, found with no branch on the size."""
    n = min(_unsigned(size), _unsigned(HEAD_BYTES))
    return _eight_bytes(text, start) & _FILLED[n, 0], _eight_bytes(text, start + 8) & _FILLED[n, 1]


@helper
def _digest(low: int, high: int) -> int:
    return (low * _MIX + high + (high >> _unsigned(29))) * _MIX


@helper
def _slot(digest: int) -> int:
    return _signed(digest >> _unsigned(64 - _SLOT_BITS))


@helper
def _with_tail(digest: int, text: _Text, start: int, size: int) -> int:
    at = HEAD_BYTES
    while at < size:
        low, high = _head(text, start + at, size - at)
        digest, at = _digest(low ^ digest ^ (digest >> _unsigned(32)), high), at + HEAD_BYTES
    return digest


@helper
def _same_tails(text: _Text, start: int, other: int, size: int) -> bool:
    at = HEAD_BYTES
    while at < size and _head(text, start + at, size - at) == _head(text, other + at, size - at):
        at += HEAD_BYTES
    return at >= size


@helper
def _has_key(keys: Words, code: int, low: int, high: int, size: int) -> bool:
    at = _KEY * code
    return keys[at] == low and keys[at + 1] == high and keys[at + 2] == _unsigned(size)


@helper
def _code_run(
    text: _Text, starts: Indices, known: Mask, slots: _Codes, keys: Words, codes: _Codes, row: int
) -> int:
    """Codes short words that lie in their own slot, and returns the first row with another word.

    Nearly all rows are such, and on its own this loop fits into the processor's registers.
    """
    while row < len(codes):
        start, size = _span(starts, known, row)
        low, high = _head(text, start, size)
        code = slots[_slot(_digest(low, high))]
        if size > HEAD_BYTES or not _has_key(keys, code, low, high, size):
            break
        codes[_unsigned(row)] = code
        row += 1
    return row


@kernel
def number_words(
    text: _Text, starts: Indices, known: Mask, codes: _Codes, first_rows: Indices
) -> int:
    """Fills `codes` and each code's first row, and counts the words: -1 if there are too many.

    A row that is not `known` holds the empty word. `text` ends in `HEAD_BYTES` spare bytes.
    """
    slots = np.full(2**_SLOT_BITS, _FREE, np.uint16)
    keys = np.empty(_KEY * (_FREE + 1), np.uint64)
    keys[_KEY * _FREE + 2] = _MIX  # No word has this size.
    n_words, row = 0, 0
    while True:
        row = _code_run(text, starts, known, slots, keys, codes, row)
        if row == len(codes):
            return n_words
        start, size = _span(starts, known, row)
        low, high = _head(text, start, size)
        slot = _slot(_with_tail(_digest(low, high), text, start, size))
        while slots[slot] != _FREE and not (
            _has_key(keys, slots[slot], low, high, size)
            and _same_tails(text, start, starts[first_rows[slots[slot]]], size)
        ):
            slot = (slot + 1) % len(slots)
        if slots[slot] == _FREE:
            if n_words == MOST_WORDS:
                return -1
            slots[slot], first_rows[n_words], at = n_words, row, _KEY * n_words
            keys[at], keys[at + 1], keys[at + 2] = low, high, _unsigned(size)
            n_words += 1
        codes[row] = slots[slot]
        row += 1
