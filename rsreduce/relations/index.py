"""Chooses the filters for a set of attributes and builds their index."""

import numpy as np

from rsreduce.arrays import Indices, Mask
from rsreduce.relations.index_kernels import (
    ATTRIBUTE,
    BLOCK,
    BLOCK_WORDS,
    MAX_KEYS,
    N_BUCKETS,
    N_SETS,
    Filters,
    Index,
    sample_passes,
    write_bits,
    write_keys,
)
from rsreduce.relations.pair_kernels import Space
from rsreduce.relations.threads import map_ranges

# More filters than this rule out too little more to pay for their memory.
_MAX_FILTERS = 32
_BLOCKS_PER_CHUNK = 64


def build_index(
    space: Space,
    all_filters: Filters,
    attributes: Indices,
    objects: Indices,
    threads: int,
) -> Index:
    """Index `objects`, of which there is at least one, under `attributes`. See `focus`."""
    wanted = _as_mask(attributes, space.cells.shape[1])
    filters = _pick(all_filters, wanted[all_filters.layout[:, ATTRIBUTE]].nonzero()[0])
    passes = sample_passes(space, filters, objects)
    filters = _pick(filters, passes.argsort(kind="stable")[:_MAX_FILTERS])
    filtered = filters.layout[:, ATTRIBUTE].copy()

    # With a majority class kept apart, its objects skip each other's blocks.
    class_sizes = np.bincount(space.labels[objects])
    majority = int(class_sizes.argmax()) if 2 * class_sizes.max() >= len(objects) else -1
    keys = np.empty((len(objects), len(filtered) + 1), np.uint8)
    ranks = np.empty(len(objects), np.int64)
    map_ranges(
        lambda start, stop: write_keys(space, filters, objects, majority, keys, ranks, start, stop),
        len(objects),
        _BLOCKS_PER_CHUNK * BLOCK,
        threads,
    )
    ranks.sort()
    order = ranks % len(objects)

    row_counts = filters.layout[:, N_BUCKETS] + 1 + filters.layout[:, N_SETS]
    first_rows = np.concatenate(([0, min(len(class_sizes), MAX_KEYS)], row_counts)).cumsum()
    n_blocks = -(-len(objects) // BLOCK)
    index = Index(
        objects[order],
        np.empty(keys.shape, np.uint16),
        np.empty((n_blocks, first_rows[-1], BLOCK_WORDS), np.uint64),
        np.zeros((-(-n_blocks // 64), first_rows[-1]), np.uint64),
        filtered,
        used=np.zeros(1, np.int64),
        unsettled=attributes,
    )
    map_ranges(
        lambda start, stop: write_bits(
            filters, space.set_starts, space.members, keys, order, first_rows, index, start, stop
        ),
        n_blocks,
        _BLOCKS_PER_CHUNK,
        threads,
    )
    return index


def focus(index: Index, attributes: Indices, settled: Mask) -> Index:
    """The index set to search under `attributes`, which may be fewer than it was built for.

    `settled` marks the attributes that have one filter, which lets no unrelated pair through.
    """
    unsettled = _as_mask(attributes, len(settled))
    used = np.concatenate(([True], unsettled[index.filtered])).nonzero()[0]
    unsettled[index.filtered] &= ~settled[index.filtered]
    return index._replace(used=used, unsettled=unsettled.nonzero()[0])


def _as_mask(attributes: Indices, n_attributes: int) -> Mask:
    mask = np.zeros(n_attributes, dtype=bool)
    mask[attributes] = True
    return mask


def _pick(filters: Filters, which: Indices) -> Filters:
    return Filters(filters.layout[which], filters.scales[which])
