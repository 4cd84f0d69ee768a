"""Walks an object's conflicts and strikes out each candidate attribute that fails to end one."""

from typing import NamedTuple

import numpy as np

from rsreduce.arrays import Codes, Floats, Indices, Mask
from rsreduce.relations.bit_kernels import lowest_bit, unsigned
from rsreduce.relations.index_kernels import BLOCK, BLOCK_WORDS, Index
from rsreduce.relations.jit import inlined, kernel
from rsreduce.relations.pair_kernels import Space, exact_gap, gap_sum

# An object may walk this many conflicts, and what those before it in its chunk left unused.
PAIR_ALLOWANCE = 256
# No longer list is kept.
LIST_LENGTH = 256


class ConflictLists(NamedTuple):
    """All conflicts of some objects, one list after the other, with each pair's sum of gaps."""

    objects: Indices
    lengths: Indices
    partners: Codes
    sums: Floats


class Scores(NamedTuple):
    """`frees[x, a]`: adding a makes x positive, or for an `undecided` x, may do so.

    `gains[a]` adds up the `weights` of the decided objects that a frees.
    """

    weights: Indices
    frees: Mask
    undecided: Mask


@inlined
def _strike(space: Space, x: int, y: int, room: float, alive: Indices, n_alive: int) -> int:
    kept = 0
    for i in range(n_alive):
        attribute = alive[unsigned(i)]
        alive[unsigned(kept)] = attribute
        kept += exact_gap(space, unsigned(x), unsigned(y), unsigned(attribute)) > room
    return kept


@inlined
def _credit(scores: Scores, gains: Indices, x: int, alive: Indices, n_alive: int) -> None:
    weight = 0 if scores.undecided[x] else scores.weights[x]
    for i in range(n_alive):
        scores.frees[x, alive[i]] = True
        gains[alive[i]] += weight


@kernel
def search_conflicts(
    space: Space,
    index: Index,
    places: Indices,
    candidates: Indices,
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
    alive = np.empty(len(candidates), np.int64)
    listed, lengths = np.empty(len(places), np.int64), np.empty(len(places), np.int64)
    partners, sums = np.empty(list_room + 1, np.int32), np.empty(list_room + 1)
    hits = np.empty(BLOCK_WORDS, np.uint64)
    n_listed = n_pairs = measured = allowance = 0
    n_groups, n_rows = len(index.summary), index.rows.shape[1]
    for place in places:
        x, rows = index.objects[place], index.rows[place]
        n_alive, found, walking = len(candidates), 0, True
        for i in range(n_alive):
            alive[i] = candidates[i]
        allowance += PAIR_ALLOWANCE
        # The object's own block comes first: its conflicts are likeliest there.
        group, turn = place // BLOCK >> 6, np.uint64(place // BLOCK & 63)
        for _ in range(n_groups):
            blocks = index.summary[group, rows[0]]
            for f in range(1, n_rows):
                blocks &= index.summary[group, rows[f]]
                if f & 3 == 3 and not blocks:
                    break
            blocks = (blocks >> turn) | (blocks << (-turn & np.uint64(63)))
            while blocks and walking:
                block = unsigned(group * 64 + ((lowest_bit(blocks) + np.int64(turn)) & 63))
                blocks &= blocks - np.uint64(1)
                h0 = h1 = h2 = h3 = ~np.uint64(0)
                for f in range(n_rows):
                    h0 &= index.bits[block, rows[f], 0]
                    h1 &= index.bits[block, rows[f], 1]
                    h2 &= index.bits[block, rows[f], 2]
                    h3 &= index.bits[block, rows[f], 3]
                    if f & 7 == 7 and not h0 | h1 | h2 | h3:
                        break
                if not h0 | h1 | h2 | h3:
                    continue
                hits[0], hits[1], hits[2], hits[3] = h0, h1, h2, h3
                for word in range(BLOCK_WORDS):
                    hit = hits[word]
                    while hit and walking:
                        y = index.objects[np.int64(block) * BLOCK + word * 64 + lowest_bit(hit)]
                        hit &= hit - np.uint64(1)
                        measured += 1
                        total = gap_sum(space, x, y, index.unsettled)
                        if total > space.limit or space.labels[x] == space.labels[y]:
                            continue
                        slot = min(n_pairs + found, list_room)
                        partners[slot], sums[slot], witnesses[x] = y, total, y
                        found += 1
                        n_alive = _strike(space, x, y, space.limit - total, alive, n_alive)
                        walking = n_alive > 0 and found < allowance
            if not walking:
                break
            group = group + 1 if group + 1 < n_groups else 0
        allowance -= found
        if until_first and found:
            break
        if n_alive:
            scores.undecided[x] = not walking
            _credit(scores, gains, x, alive, n_alive)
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
    space: Space, lists: ConflictLists, added: int, candidates: Indices, scores: Scores
) -> tuple[Indices, int, Indices, Indices, Codes, Floats]:
    """As `search_conflicts`, from the last round's lists, which it shortens in place."""
    gains = np.zeros(space.cells.shape[1], np.int64)
    alive = np.empty(len(candidates), np.int64)
    listed, lengths, partners, sums = lists
    n_listed = n_pairs = read = 0
    for place in range(len(listed)):
        x, start = listed[place], n_pairs
        for pair in range(read, read + lengths[place]):
            y = partners[pair]
            total = sums[pair] + exact_gap(space, x, y, added)
            partners[n_pairs], sums[n_pairs] = y, total
            n_pairs += total <= space.limit
        read += lengths[place]
        if n_pairs == start:
            continue
        listed[n_listed], lengths[n_listed] = x, n_pairs - start
        n_listed += 1
        n_alive = len(candidates)
        for i in range(n_alive):
            alive[i] = candidates[i]
        for pair in range(start, n_pairs):
            n_alive = _strike(space, x, partners[pair], space.limit - sums[pair], alive, n_alive)
            if not n_alive:
                break
        _credit(scores, gains, x, alive, n_alive)
    return gains, read, listed[:n_listed], lengths[:n_listed], partners[:n_pairs], sums[:n_pairs]
