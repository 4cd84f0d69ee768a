"""Equivalence classes: where every cell is one symbol, no pair needs comparing."""

import numpy as np

from rsreduce.arrays import Codes, Indices
from rsreduce.relations.bit_kernels import unsigned
from rsreduce.relations.jit import kernel

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_MIXED = -1
# An attribute with no more values than this has a bit for each in one SIMD lane.
LANE_BITS = 32


@kernel
def first_equal(cells: Codes, objects: Indices, attributes: Indices) -> Indices:
    """For each of `objects`, the place among them of the first with the same cells."""
    factors = np.empty(len(attributes), np.uint64)
    factor = _GOLDEN
    for i in range(len(factors)):
        factor = (factor ^ (factor >> np.uint64(29))) * _GOLDEN + np.uint64(i)
        factors[i] = factor | np.uint64(1)
    bits = 1
    while 1 << bits < 2 * len(objects):
        bits += 1
    digests = np.empty(len(objects), np.uint64)
    for place in range(len(objects)):
        row, digest = cells[objects[place]], np.uint64(0)
        for i in range(len(attributes)):
            digest += np.uint64(np.uint32(row[unsigned(attributes[i])])) * factors[i]
        digests[place] = (digest ^ (digest >> np.uint64(32))) * _GOLDEN
    slots = np.zeros(1 << bits, np.int32)
    first = np.empty(len(objects), np.int64)
    for place in range(len(objects)):
        slot = np.int64(digests[place] >> np.uint64(64 - bits))
        while slots[slot]:
            other = slots[slot] - 1
            if digests[other] == digests[place]:
                differences = 0
                for attribute in attributes:
                    differences |= (
                        cells[objects[place], attribute] ^ cells[objects[other], attribute]
                    )
                if not differences:
                    break
            slot = (slot + 1) & (len(slots) - 1)
        if not slots[slot]:
            slots[slot] = place + 1
        first[place] = slots[slot] - 1
    return first


@kernel
def group_witnesses(first: Indices, objects: Indices, labels: Codes) -> Indices:
    """For each of `objects`, one of another class in its group (see `first_equal`), or -1."""
    witnesses = np.empty(len(objects), np.int64)
    witnesses[:] = -1
    for place in range(len(objects)):
        if labels[objects[place]] != labels[objects[first[place]]]:
            witnesses[place] = objects[first[place]]
            witnesses[first[place]] = objects[place]
    for place in range(len(objects)):
        if witnesses[place] < 0:
            witnesses[place] = witnesses[first[place]]
    return witnesses


@kernel
def lane_gains(cells: Codes, labels: Codes, objects: Indices, bounds: Indices) -> Codes:
    """Per attribute, the objects it makes positive; right only up to LANE_BITS values.

    Block b is `objects[bounds[b]:bounds[b + 1]]`, with each class in one run.
    """
    width = cells.shape[1]
    gains = np.zeros(width, np.int32)
    this_class = np.zeros(width, np.uint32)
    earlier = np.zeros(width, np.uint32)
    mixed = np.zeros(width, np.uint32)
    for block in range(len(bounds) - 1):
        start, stop = bounds[block], bounds[block + 1]
        for place in range(start, stop):
            row = cells[objects[place]]
            for a in range(width):
                this_class[a] |= np.uint32(1) << np.uint32(row[a] & 31)
            if place + 1 == stop or labels[objects[place + 1]] != labels[objects[place]]:
                for a in range(width):
                    mixed[a] |= earlier[a] & this_class[a]
                    earlier[a] |= this_class[a]
                    this_class[a] = 0
        any_pure = np.uint32(0)
        for a in range(width):
            earlier[a] ^= mixed[a]
            any_pure |= earlier[a]
        for place in range(start, stop if any_pure else start):
            row = cells[objects[place]]
            for a in range(width):
                gains[a] += np.int32((earlier[a] >> np.uint32(row[a] & 31)) & 1)
        for a in range(width):
            earlier[a] = mixed[a] = 0
    return gains


@kernel
def stamped_gains(
    cells: Codes,
    labels: Codes,
    objects: Indices,
    bounds: Indices,
    attributes: Indices,
    offsets: Indices,
) -> Indices:
    """As `lane_gains`, for any number of values; attribute i owns slots from `offsets[i]` on."""
    gains = np.zeros(len(attributes), np.int64)
    # Per value: the last place it was seen at (from 1), and while it is pure, in how many objects.
    slots = np.zeros((offsets[-1], 2), np.int32)
    for block in range(len(bounds) - 1):
        start = class_start = bounds[block]
        for place in range(start, bounds[block + 1]):
            x = objects[place]
            if labels[x] != labels[objects[class_start]]:
                class_start = place
            for i in range(len(attributes)):
                slot = unsigned(offsets[i] + cells[x, unsigned(attributes[i])])
                last = slots[slot, 0]
                before = slots[slot, 1] * (last > start)
                pure = (last <= start) | ((last > class_start) & (before > 0))
                after = (before + 1) * pure
                gains[i] += after - before
                slots[slot, 0], slots[slot, 1] = place + 1, after
    return gains


@kernel
def refine(
    cells: Codes, labels: Codes, objects: Indices, bounds: Indices, attribute: int, n_values: int
) -> tuple[Indices, Indices]:
    """Split the blocks by an attribute, keeping their order and only the parts of mixed class."""
    refined = np.empty(len(objects), np.int64)
    new_bounds = np.zeros(len(objects) // 2 + 1, np.int64)
    sizes = np.zeros(n_values, np.int64)
    owners = np.empty(n_values, np.int64)
    cursors = np.empty(n_values, np.int64)
    values = np.empty(len(objects), np.int32)
    for place in range(len(objects)):
        values[place] = cells[objects[place], attribute]
    n_blocks = 0
    for block in range(len(bounds) - 1):
        for place in range(bounds[block], bounds[block + 1]):
            value, label = values[place], labels[objects[place]]
            owners[value] = label if sizes[value] == 0 or owners[value] == label else _MIXED
            sizes[value] += 1
        for place in range(bounds[block], bounds[block + 1]):
            value = values[place]
            if owners[value] == _MIXED:
                if sizes[value]:
                    cursors[value] = new_bounds[n_blocks]
                    new_bounds[n_blocks + 1] = new_bounds[n_blocks] + sizes[value]
                    n_blocks += 1
                refined[cursors[value]] = objects[place]
                cursors[value] += 1
            sizes[value] = 0
    return refined[: new_bounds[n_blocks]], new_bounds[: n_blocks + 1]
