"""Puts every pair of a universe to the tolerance relation, as the set-valued paper's reducers do.

Pairs are tested 64 at a time, against a tile of objects whose bit rows fit a fixed budget.
"""

import numpy as np

from rsreduce.arrays import Codes, Indices, Mask, Words
from rsreduce.relations.bit_kernels import popcount
from rsreduce.relations.jit import inlined, kernel
from rsreduce.relations.pair_kernels import FIRST_SET, Space

_BUDGET_WORDS = 1 << 20
_TILE_WORDS = 128


@kernel
def relate_all_pairs(
    space: Space, n_symbols: Indices, set_bases: Indices, universe: Indices, subsets: Indices
) -> tuple[Codes, Mask, Mask]:
    """Evaluate each row of `subsets` afresh.

    Returns subsets × objects of |T(x)| and of whether x is positive, and per subset whether its
    last attribute splits a pair that the others relate.
    """
    n_subsets, length = subsets.shape
    size = len(universe)
    sizes = np.zeros((n_subsets, size), np.int32)
    positive = np.ones((n_subsets, size), np.bool_)
    splits = np.zeros(n_subsets, np.bool_)
    n_classes = 0
    for x in universe:
        n_classes = max(n_classes, space.labels[x] + 1)
    # Rows: everyone, each class, then per attribute its sets (backwards), wildcard and symbols.
    zero_rows = np.empty(length, np.int64)
    rows = np.empty((size, length + 1), np.uint32)
    for s in range(n_subsets):
        n_rows = 1 + n_classes
        for i in range(length):
            a = subsets[s, i]
            zero_rows[i] = n_rows + set_bases[a + 1] - set_bases[a] + 1
            n_rows = zero_rows[i] + n_symbols[a]
        for place in range(size):
            rows[place, 0] = 0
            for i in range(length):
                cell = space.cells[universe[place], subsets[s, i]]
                offset = set_bases[subsets[s, i]] if cell <= FIRST_SET else 0
                rows[place, i + 1] = zero_rows[i] + cell + offset
        width = max(1, min((size + 63) // 64, _TILE_WORDS, _BUDGET_WORDS // n_rows))
        bits = np.empty((n_rows, width), np.uint64)
        related = np.empty(width, np.uint64)
        for tile in range(0, size, 64 * width):
            bits[:] = 0
            for place in range(tile, min(tile + 64 * width, size)):
                word, bit = (place - tile) >> 6, np.uint64(1) << np.uint64(place & 63)
                bits[1 + space.labels[universe[place]], word] |= bit
                for i in range(length + 1):
                    bits[rows[place, i], word] |= bit
            for i in range(length):
                a = subsets[s, i]
                _spread(space, bits, zero_rows[i], n_symbols[a], set_bases[a], set_bases[a + 1])
            for place in range(size):
                for word in range(width):
                    related[word] = bits[0, word]
                for i in range(1, length):
                    row = rows[place, i]
                    for word in range(width):
                        related[word] &= bits[row, word]
                last, own = rows[place, length], np.uint64(1 + space.labels[universe[place]])
                count, split, conflicts = 0, np.uint64(0), np.uint64(0)
                for word in range(width):
                    kept = related[word] & bits[last, word]
                    count += popcount(kept)
                    split |= related[word] ^ kept
                    conflicts |= kept & ~bits[own, word]
                sizes[s, place] += count
                positive[s, place] &= conflicts == 0
                splits[s] |= split != 0
    return sizes, positive, splits


@inlined
def _spread(space: Space, bits: Words, zero: int, n_symbols: int, first: int, stop: int) -> None:
    """Turn one attribute's rows from "has this cell" into "meets this cell"."""
    for s in range(first, stop):
        for member in space.members[space.set_starts[s] : space.set_starts[s + 1]]:
            _merge(bits, zero + member, zero + FIRST_SET - (s - first))
    for symbol in range(n_symbols):
        _merge(bits, zero + symbol, zero - 1)
    for s in range(first, stop):
        for member in space.members[space.set_starts[s] : space.set_starts[s + 1]]:
            _merge(bits, zero + FIRST_SET - (s - first), zero + member)
    _merge(bits, zero - 1, 0)


@inlined
def _merge(bits: Words, into: int, row: int) -> None:
    for word in range(bits.shape[1]):
        bits[into, word] |= bits[row, word]
