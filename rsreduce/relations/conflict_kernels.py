"""Walks an object's conflicts and strikes out each candidate attribute that fails to end one."""

from typing import Any, NamedTuple

import numpy as np

from rsreduce.arrays import Codes, Floats, Indices, Mask, Words
from rsreduce.relations.bit_kernels import (
    BYTE_LANES,
    LANES,
    lanes_apart,
    lowest_bit,
    popcount,
    unsigned,
)
from rsreduce.relations.index_kernels import BLOCK, BLOCK_WORDS, MAX_KEYS, Focus, Index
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
# Conflicts are struck in batches, which keeps the inner loops tight.
_BATCH = 8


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
def _strike(
    space: Space, x: int, partners: Codes, sums: Floats, start: int, stop: int, alive: Words
) -> bool:
    """Clear the bit of each attribute that leaves one of these conflicts; true if any is left."""
    width, left = space.cells.shape[1], np.uint64(0)
    lanes = 1 if space.irregular else BYTE_LANES if len(space.byte_cells) else LANES
    group = np.uint64((1 << lanes) - 1)
    for word in range(len(alive)):
        rest = kept = alive[word]
        while rest:
            # The lowest living candidate, with the others that one comparison covers.
            shift = lowest_bit(rest) & -lanes
            a, apart = word * 64 + shift, group
            for pair in range(start, stop):
                y, room = int(partners[unsigned(pair)]), space.limit - sums[unsigned(pair)]
                if lanes == BYTE_LANES:
                    apart &= lanes_apart(space.byte_cells, x * width + a, y * width + a, room)
                elif lanes == LANES:
                    apart &= lanes_apart(space.cells, x * width + a, y * width + a, room)
                else:
                    apart &= np.uint64(exact_gap(space, x, y, a) > room)
            rest &= ~(group << np.uint64(shift))
            kept &= ~((group ^ apart) << np.uint64(shift))
        alive[word] = kept
        left |= kept
    return left != 0


@helper
def _measure(
    space: Space,
    index: Index,
    focus: Focus,
    place: int,
    first: int,
    hit: Any,
    partners: Codes,
    sums: Floats,
    filled: int,
    enough: int,
) -> tuple[Any, int]:
    """Move conflicts from `hit`, whose bit 0 is at place `first`, to the lists, up to `enough`."""
    x = index.objects[unsigned(place)]
    exact = len(focus.unsettled) == 0 and space.labels[x] < MAX_KEYS - 1
    while hit and filled < enough:
        other = first + lowest_bit(hit)
        hit &= hit - np.uint64(1)
        total = 0.0
        if not exact and sketch_distance(index, focus, place, other) > focus.sketch_limit:
            continue
        y = index.objects[unsigned(other)]
        if not exact:
            total = gap_sum(space, x, y, focus.unsettled)
            if total > space.limit or space.labels[x] == space.labels[unsigned(y)]:
                continue
        partners[unsigned(filled)], sums[unsigned(filled)] = y, total
        filled += 1
    return hit, filled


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
    # A walk writes behind the lists kept so far, whether or not its own will be kept.
    partners = np.empty(list_room + LIST_LENGTH + 1 + _BATCH, np.int32)
    sums = np.empty(len(partners))
    batch = _BATCH if len(candidates) else 1
    rows = np.empty(len(focus.used), np.int64)
    hits = np.empty(BLOCK_WORDS, np.uint64)
    n_listed = n_pairs = measured = allowance = 0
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
        filled, too_long = n_pairs, n_pairs + LIST_LENGTH
        any_alive, walking = len(alive) > 0, True
        allowance = max(allowance, 0) + _STEP_ALLOWANCE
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
                struck = filled
                for word in range(BLOCK_WORDS):
                    hit, first = hits[word], block * BLOCK + word * 64
                    if hit and walking and filled > too_long:
                        hit = passing_any(index, place, block, word, hit, alive, columns)
                        allowance -= 1
                    while walking:
                        measured += popcount(hit)
                        hit, filled = _measure(
                            space,
                            index,
                            focus,
                            place,
                            first,
                            hit,
                            partners,
                            sums,
                            filled,
                            struck + batch,
                        )
                        measured -= popcount(hit)
                        if filled == struck + batch or (
                            filled > struck and word == BLOCK_WORDS - 1
                        ):
                            witnesses[x] = partners[struck]
                            any_alive = _strike(space, x, partners, sums, struck, filled, alive)
                            allowance -= _STEPS_PER_CONFLICT * (filled - struck)
                            struck = filled = min(filled, too_long + 1)
                            walking = any_alive
                        if not hit:
                            break
                walking &= allowance > 0
            if not walking:
                break
            group = group + 1 if group + 1 < len(index.summary) else 0
        if until_first and filled > n_pairs:
            break
        if any_alive:
            scores.undecided[x] = not walking
            _credit(scores, gains, x, alive)
            if walking and filled <= min(too_long, list_room):
                listed[n_listed], lengths[n_listed] = x, filled - n_pairs
                n_listed, n_pairs = n_listed + 1, filled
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
        _strike(space, x, partners, sums, start, n_pairs, alive)
        _credit(scores, gains, x, alive)
    return gains, read, listed[:n_listed], lengths[:n_listed], partners[:n_pairs], sums[:n_pairs]
