"""The interval neighbourhood of each object, under many subsets that differ in one attribute.

Coordinates are attributes × objects with the objects sorted by class, so that every inner loop
runs along a row of one kind of object and becomes SIMD. Unsigned indices spare it the wrap-around.
"""

import numpy as np

from rsreduce.arrays import Floats, Indices, Mask
from rsreduce.relations.jit import inlined, kernel
from rsreduce.relations.points import RADIUS_SLACK


@inlined
def _step(value: float, centre: float, cap: float) -> float:
    square = (value - centre) * (value - centre)
    return square if square < cap else cap


@inlined
def _extremes(
    base: Floats, values: Floats, centre: float, cap: float, start: int, stop: int
) -> tuple[float, float]:
    """The least and greatest squared distance to objects start..stop."""
    least, greatest = np.inf, 0.0
    for y in range(np.uint64(start), np.uint64(stop)):
        square = base[y] + _step(values[y], centre, cap)
        least = square if square < least else least
        greatest = square if square > greatest else greatest
    return least, greatest


@inlined
def _count_within(
    base: Floats, values: Floats, centre: float, cap: float, start: int, stop: int, limit: float
) -> int:
    count = 0
    for y in range(np.uint64(start), np.uint64(stop)):
        count += base[y] + _step(values[y], centre, cap) <= limit
    return count


@kernel
def judge_objects(
    coordinates: Floats,
    caps: Floats,
    class_starts: Indices,
    delta: float,
    chosen: Indices,
    candidates: Indices,
    start: int,
    stop: int,
    with_entropy: bool,
) -> tuple[Mask, Floats]:
    """Per candidate a and object x of start..stop, under chosen + a: is x positive; its entropy."""
    n = coordinates.shape[1]
    positive = np.empty((len(candidates), stop - start), dtype=np.bool_)
    entropy = np.zeros((len(candidates), stop - start))
    base = np.empty(n)
    label = 0
    for x in range(start, stop):
        while class_starts[label + 1] <= x:
            label += 1
        first, last = class_starts[label], class_starts[label + 1]
        for y in range(n):
            base[y] = 0.0
        for a in chosen:
            values, centre, cap = coordinates[a], coordinates[a, x], caps[a]
            for y in range(n):
                base[y] += _step(values[y], centre, cap)

        for place, a in enumerate(candidates):
            values, centre, cap = coordinates[a], coordinates[a, x], caps[a]
            low1, high1 = _extremes(base, values, centre, cap, 0, first)
            low2, high2 = _extremes(base, values, centre, cap, first, x)
            low3, high3 = _extremes(base, values, centre, cap, x + 1, last)
            low4, high4 = _extremes(base, values, centre, cap, last, n)
            nearest_foreign = min(low1, low4)
            high = np.sqrt(max(high1, high2, high3, high4))
            low = min(np.sqrt(min(nearest_foreign, low2, low3)), high)
            limit = ((low + delta * (high - low)) * RADIUS_SLACK) ** 2
            positive[place, x - start] = nearest_foreign > limit
            if with_entropy and nearest_foreign <= limit:
                alike = _count_within(base, values, centre, cap, first, last, limit)
                foreign = _count_within(base, values, centre, cap, 0, first, limit)
                foreign += _count_within(base, values, centre, cap, last, n, limit)
                entropy[place, x - start] = alike * np.log((alike + foreign) / alike)
    return positive, entropy
