"""Evaluates subsets under tolerance the way the set-valued paper does, and counts the pairs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rsreduce.arrays import Codes, Indices, Mask
from rsreduce.relations.all_pairs_kernels import relate_all_pairs
from rsreduce.relations.pairwise import as_indices
from rsreduce.relations.threads import map_ranges
from rsreduce.relations.tolerance import Tolerance

_PAIRS_PER_CHUNK = 1 << 28


class Evaluated(NamedTuple):
    """Per subset: each object's |T(x)| and positivity, and whether its last attribute splits."""

    sizes: Codes
    positive: Mask
    splits: Mask


class AllPairs:
    def __init__(self, relation: Tolerance) -> None:
        self.relation = relation
        self.everyone = np.arange(relation.n_objects)
        self.count = 0

    def subset(self, attributes: Sequence[int]) -> tuple[Codes, Mask]:
        """Each object's |T(x)| and positivity."""
        sizes, positive, _ = self._evaluate(as_indices(attributes)[np.newaxis], self.everyone)
        return sizes[0], positive[0]

    def n_positive(self, attributes: Sequence[int]) -> int:
        return int(self.subset(attributes)[1].sum())

    def without_each(self) -> Iterator[tuple[Codes, Mask]]:
        """`subset` of C - a, for every a."""
        attributes = list(range(self.relation.n_attributes))
        return (self.subset(attributes[:a] + attributes[a + 1 :]) for a in attributes)

    def with_each(self, chosen: list[int], candidates: list[int], universe: Indices) -> Evaluated:
        subsets = np.empty((len(candidates), len(chosen) + 1), np.int64)
        subsets[:, :-1], subsets[:, -1] = chosen, candidates
        return self._evaluate(subsets, universe)

    def _evaluate(self, subsets: Indices, universe: Indices) -> Evaluated:
        relation, size = self.relation, len(universe)
        self.count += len(subsets) * (size * (size - 1) // 2)
        chunks = map_ranges(
            lambda start, stop: relate_all_pairs(
                relation.space,
                relation.n_symbols,
                relation.set_bases,
                universe,
                subsets[start:stop],
            ),
            len(subsets),
            _PAIRS_PER_CHUNK // (size * size + 1) + 1,
            relation.threads,
        )
        return Evaluated(*map(np.concatenate, zip(*chunks, strict=True)))
