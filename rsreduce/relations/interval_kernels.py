"""The interval neighbourhood of each object, under many subsets that differ in one attribute.

Coordinates are attributes × objects, with the objects sorted by class. A block of objects of one
class is judged at once, one to a SIMD lane, so every inner loop only walks the other objects.
"""

from typing import Any

import numpy as np

from rsreduce.arrays import Floats, Indices, Mask
from rsreduce.relations.jit import inlined, kernel
from rsreduce.relations.lane_kernels import (
    LANES,
    add,
    at_most,
    greater,
    lesser,
    load,
    multiply,
    repeat,
    store,
    subtract,
)

# The rows of the scratch array through which lanes are written and read one at a time.
_CENTRES, _FOREIGN, _LEAST, _GREATEST, _LIMIT, _ALIKE, _UNLIKE = range(7)


@inlined
def _squares(view: Any, y: int) -> Any:
    """The block's squared distances to y: those in `base` plus one more attribute's."""
    base, values, centres, nominal = view
    difference = subtract(repeat(values[np.uint64(y)]), centres)
    step = multiply(difference, difference)
    return add(load(base, y), lesser(step, repeat(1.0)) if nominal else step)


@inlined
def _extremes(view: Any, start: int, stop: int, least: Any, greatest: Any) -> tuple[Any, Any]:
    for y in range(start, stop):
        squares = _squares(view, y)
        least, greatest = lesser(least, squares), greater(greatest, squares)
    return least, greatest


@inlined
def _count_within(view: Any, start: int, stop: int, limit: Any) -> Any:
    count = repeat(0.0)
    for y in range(start, stop):
        count = add(count, at_most(_squares(view, y), limit))
    return count


@inlined
def _view(base: Floats, values: Floats, nominal: bool, x: int, end: int, scratch: Floats) -> Any:
    """One attribute as the block x..end sees it. Spare lanes repeat the block's last object."""
    for lane in range(LANES):
        scratch[_CENTRES, lane] = values[min(x + lane, end - 1)]
    return base, values, load(scratch, _CENTRES), nominal


@kernel
def judge_objects(
    coordinates: Floats,
    nominal: Mask,
    class_starts: Indices,
    delta: float,
    slack: float,
    not_self: Floats,
    chosen: Indices,
    candidates: Indices,
    start: int,
    stop: int,
    with_entropy: bool,
) -> tuple[Mask, Floats]:
    """Per candidate a and object x of start..stop, under chosen + a: is x positive; its entropy.

    `not_self` is LANES × LANES: infinite on the diagonal and 0 elsewhere.
    """
    n = coordinates.shape[1]
    positive = np.empty((len(candidates), stop - start), dtype=np.bool_)
    entropy = np.empty((len(candidates), stop - start))
    base, scratch = np.empty((n, LANES)), np.empty((_UNLIKE + 1, LANES))
    label, x = 0, start
    while x < stop:
        while class_starts[label + 1] <= x:
            label += 1
        first, last = class_starts[label], class_starts[label + 1]
        end = min(x + LANES, last, stop)
        for y in range(n):
            store(base, y, repeat(0.0))
        for a in chosen:
            view = _view(base, coordinates[a], nominal[a], x, end, scratch)
            for y in range(n):
                store(base, y, _squares(view, y))

        for place, a in enumerate(candidates):
            view = _view(base, coordinates[a], nominal[a], x, end, scratch)
            foreign, greatest = _extremes(view, 0, first, repeat(np.inf), repeat(0.0))
            foreign, greatest = _extremes(view, last, n, foreign, greatest)
            least, greatest = _extremes(view, first, x, foreign, greatest)
            least, greatest = _extremes(view, end, last, least, greatest)
            for y in range(x, end):
                squares = _squares(view, y)
                least = lesser(least, add(squares, load(not_self, y - x)))
                greatest = greater(greatest, squares)
            store(scratch, _FOREIGN, foreign)
            store(scratch, _LEAST, lesser(least, greatest))  # a lone object has no nearest
            store(scratch, _GREATEST, greatest)

            mixed = False
            for lane in range(end - x):
                low, high = np.sqrt(scratch[_LEAST, lane]), np.sqrt(scratch[_GREATEST, lane])
                radius = (low + delta * (high - low)) * slack
                scratch[_LIMIT, lane] = radius * radius
                is_positive = scratch[_FOREIGN, lane] > radius * radius
                positive[place, x + lane - start] = is_positive
                entropy[place, x + lane - start] = 0.0
                mixed |= not is_positive

            if with_entropy and mixed:
                limit = load(scratch, _LIMIT)
                before, after = (
                    _count_within(view, 0, first, limit),
                    _count_within(view, last, n, limit),
                )
                store(scratch, _UNLIKE, add(before, after))
                store(scratch, _ALIKE, _count_within(view, first, last, limit))
                for lane in range(end - x):
                    alike, unlike = scratch[_ALIKE, lane], scratch[_UNLIKE, lane]
                    entropy[place, x + lane - start] = alike * np.log((alike + unlike) / alike)
        x = end
    return positive, entropy
