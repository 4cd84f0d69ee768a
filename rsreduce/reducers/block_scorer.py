"""ONEPASS on single symbols: refine a partition, and keep only its blocks of mixed class."""

from collections.abc import Callable

import numpy as np

from rsreduce.arrays import Indices
from rsreduce.relations.pairwise import as_indices
from rsreduce.relations.partition_kernels import LANE_BITS, lane_gains, refine, stamped_gains
from rsreduce.relations.threads import map_ranges
from rsreduce.relations.tolerance import Tolerance

_CELLS_PER_CHUNK = 1 << 21


class BlockScorer:
    def __init__(self, relation: Tolerance) -> None:
        self._relation = relation
        self.positive_all = relation.positive(range(relation.n_attributes))
        self.count = 0
        # A narrow type makes the stable sort a radix sort.
        labels = relation.labels.astype(np.min_scalar_type(relation.labels.max()))
        self.unresolved = labels.argsort(kind="stable")
        self._bounds = as_indices([0, relation.n_objects])

    def gains(self, chosen: list[int], candidates: list[int]) -> Indices:
        """Per attribute of the table, how many more objects it would make positive."""
        relation = self._relation
        table = relation.cells, relation.labels, self.unresolved
        attributes = as_indices(candidates)
        many_valued = attributes[relation.n_symbols[attributes] > LANE_BITS]
        gains = np.zeros(relation.n_attributes, np.int64)
        if len(many_valued) < len(attributes):
            gains += self._sum_over_blocks(lambda bounds: lane_gains(*table, bounds))
        if len(many_valued):
            offsets = np.concatenate(([0], relation.n_symbols[many_valued].cumsum()))
            gains[many_valued] = self._sum_over_blocks(
                lambda bounds: stamped_gains(*table, bounds, many_valued, offsets)
            )
        gains[chosen] = 0
        return gains

    def add(self, attribute: int) -> None:
        relation = self._relation
        self.unresolved, self._bounds = refine(
            relation.cells,
            relation.labels,
            self.unresolved,
            self._bounds,
            attribute,
            int(relation.n_symbols[attribute]),
        )

    def _sum_over_blocks(self, score: Callable[[Indices], np.ndarray]) -> Indices:
        n_blocks = len(self._bounds) - 1
        n_chunks = len(self.unresolved) * self._relation.n_attributes // _CELLS_PER_CHUNK + 1
        chunks = map_ranges(
            lambda start, stop: score(self._bounds[start : stop + 1]),
            n_blocks,
            -(-n_blocks // n_chunks),
            self._relation.threads,
        )
        return sum(chunks[1:], chunks[0])
