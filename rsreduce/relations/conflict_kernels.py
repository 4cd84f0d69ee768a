"""Walks an object's conflicts and strikes out each candidate attribute that fails to end one."""

from typing import NamedTuple

import numpy as np

from rsreduce.arrays import Codes, Floats, Indices, Mask, Words
from rsreduce.relations.bit_kernels import LANES, lanes_apart, lowest_bit, unsigned
from rsreduce.relations.index_kernels import BLOCK, BLOCK_WORDS, Focus, Index
from rsreduce.relations.jit import helper, kernel
from rsreduce.relations.lookup_kernels import (
    blocks_in_group,
    hits_in_block,
    passing_any,
    sketch_distance,
)
from rsreduce.relations.pair_kernels import Space, exact_gap, gap_sum

# After this many conflicts a walk skips those that cannot strike a candidate, so it makes no list.
LIST_LENGTH = 48
# A walk may take this many steps, and what those before it in its chunk left unused.
_STEP_ALLOWANCE = 512
_STEPS_PER_CONFLICT = 4
# More than the rounding error of a distance in the sketch.
_SKETCH_ERROR = 1e-5


class ConflictLists(NamedTuple):
    """All conflicts of some objects, one list after the other, with each pair's sum of gaps."""

    objects: Indices
    lengths: Indices
    partners: Codes
    sums: Floats


class Scores(NamedTuple):
    """Bit a of `frees[x]`: adding a makes x positive, or for an `undecided` x, may do so.

    An attribute's gain adds up the `weights` of the decided objects that it frees.
    """

    weights: Indices
    frees: Words
    undecided: Mask


@helper
def _strike(space: Space, x: int, y: int, room: float, alive: Words) -> bool:
    """Clear the bit of each attribute that leaves x and y related; say whether any is left."""
    width, left = space.cells.shape[1], np.uint64(0)
    for word in range(len(alive)):
        rest, apart = alive[word], np.uint64(0)
        if space.irregular or not rest & (rest - np.uint64(1)):
            while rest:
                bit = unsigned(lowest_bit(rest))
                rest &= rest - np.uint64(1)
                gap = exact_gap(space, unsigned(x), unsigned(y), unsigned(word * 64) + bit)
                apart |= np.uint64(gap > room) << bit
        else:
            for a in range(word * 64, min(word * 64 + 64, width), LANES):
                lanes = lanes_apart(space.cells, x * width + a, y * width + a, room)
                apart |= lanes << np.uint64(a & 63)
        alive[word] &= apart
        left |= alive[word]
    return left != 0


@helper
def _credit(scores: Scores, gains: Indices, x: int, alive: Words) -> None:
    weight = 0 if scores.undecided[x] else scores.weights[x]
    for word in range(len(alive)):
        scores.frees[x, word] = rest = alive[word]
        while rest:
            gains[word * 64 + lowest_bit(rest)] += weight
            rest &= rest - np.uint64(1)


@kernel
def search_conflicts(
    space: Space,
    index: Index,
    focus: Focus,
    places: Indices,
    candidates: Words,
    scores: Scores,
    list_room: int,
    witnesses: Indices,
    until_first: bool,
) -> tuple[Indices, int, Indices, Indices, Codes, Floats]:
    """Score the candidates on the objects at `places` of the index, and note a witness for each.

    An object's walk ends once no candidate is alive, so without candidates this only finds
    witnesses; `until_first` then stops at the first. Returns the gains, the number of pairs
    measured, and the lists of objects whose walk was complete, up to `list_room` pairs.
    """
    gains = np.zeros(space.cells.shape[1], np.int64)
    alive = np.empty(len(candidates), np.uint64)
    listed, lengths = np.empty(len(places), np.int64), np.empty(len(places), np.int64)
    partners, sums = np.empty(list_room + 1, np.int32), np.empty(list_room + 1)
    rows = np.empty(len(focus.used), np.int64)
    hits = np.empty(BLOCK_WORDS, np.uint64)
    n_listed = n_pairs = measured = allowance = 0
    sketch_limit = (np.sqrt(space.limit) + _SKETCH_ERROR) ** 2.0
    # Each attribute's best filter; without one, the row of other classes, which every hit passes.
    columns = np.zeros(space.cells.shape[1], np.int64)
    for f in range(len(index.filtered), 0, -1):
        columns[index.filtered[f - 1]] = f
    for place in places:
        x = index.objects[place]
        for f in range(len(rows)):
            rows[f] = index.rows[unsigned(place), unsigned(focus.used[f])]
        for word in range(len(alive)):
            alive[word] = candidates[word]
        found, any_alive, walking = 0, len(alive) > 0, True
        allowance += _STEP_ALLOWANCE
        # The object's own block comes first: its conflicts are likeliest there.
        group, turn = place // BLOCK >> 6, np.uint64(place // BLOCK & 63)
        for _ in range(len(index.summary)):
            blocks = blocks_in_group(index, rows, group)
            blocks = (blocks >> turn) | (blocks << (-turn & np.uint64(63)))
            while blocks and walking:
                block = group * 64 + ((lowest_bit(blocks) + np.int64(turn)) & 63)
                blocks &= blocks - np.uint64(1)
                if not hits_in_block(index, rows, block, hits):
                    continue
                for word in range(BLOCK_WORDS):
                    hit = hits[word]
                    if hit and walking and found > LIST_LENGTH:
                        hit = passing_any(index, place, block, word, hit, alive, columns)
                        allowance -= 1
                        walking = allowance > 0
                    while hit and walking:
                        other = block * BLOCK + word * 64 + lowest_bit(hit)
                        hit &= hit - np.uint64(1)
                        measured += 1
                        if sketch_distance(index, focus, place, other) > sketch_limit:
                            continue
                        y = index.objects[unsigned(other)]
                        total = gap_sum(space, x, y, focus.unsettled)
                        if total > space.limit or space.labels[x] == space.labels[unsigned(y)]:
                            continue
                        slot = unsigned(min(n_pairs + found, list_room))
                        partners[slot], sums[slot], witnesses[x] = y, total, y
                        found += 1
                        allowance -= _STEPS_PER_CONFLICT
                        any_alive = _strike(space, x, y, space.limit - total, alive)
                        walking = any_alive and allowance > 0
            if not walking:
                break
            group = group + 1 if group + 1 < len(index.summary) else 0
        if until_first and found:
            break
        if any_alive:
            scores.undecided[x] = not walking
            _credit(scores, gains, x, alive)
            if walking and found <= min(LIST_LENGTH, list_room - n_pairs):
                listed[n_listed], lengths[n_listed] = x, found
                n_listed += 1
                n_pairs += found
    return (
        gains,
        measured,
        listed[:n_listed],
        lengths[:n_listed],
        partners[:n_pairs],
        sums[:n_pairs],
    )


@kernel
def rescore_lists(
    space: Space, lists: ConflictLists, added: int, candidates: Words, scores: Scores
) -> tuple[Indices, int, Indices, Indices, Codes, Floats]:
    """As `search_conflicts`, from the last round's lists, which it shortens in place."""
    gains = np.zeros(space.cells.shape[1], np.int64)
    alive = np.empty(len(candidates), np.uint64)
    listed, lengths, partners, sums = lists
    n_listed = n_pairs = read = 0
    for place in range(len(listed)):
        x, start = listed[place], n_pairs
        for pair in range(read, read + lengths[place]):
            y = int(partners[pair])
            total = sums[pair] + exact_gap(space, x, y, added)
            partners[n_pairs], sums[n_pairs] = y, total
            n_pairs += total <= space.limit
        read += lengths[place]
        if n_pairs == start:
            continue
        listed[n_listed], lengths[n_listed] = x, n_pairs - start
        n_listed += 1
        for word in range(len(alive)):
            alive[word] = candidates[word]
        for pair in range(start, n_pairs):
            if not _strike(space, x, int(partners[pair]), space.limit - sums[pair], alive):
                break
        _credit(scores, gains, x, alive)
    return gains, read, listed[:n_listed], lengths[:n_listed], partners[:n_pairs], sums[:n_pairs]
