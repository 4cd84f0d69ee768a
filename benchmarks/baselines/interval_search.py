"""AQR, LAQR and LMCR on SciPy's `cdist`, for numeric tables.

Like ours it keeps the running sum of squares, visits only the rows of the class in question, takes
no roots of the distances and computes entropy only for LMCR. Rows go in blocks that fit the cache.
"""

import numpy as np
from scipy.spatial.distance import cdist

from rsreduce.table.decision_table import DecisionTable

_BLOCK_DISTANCES = 2**16


class _Block:
    """Some objects, and their squared distances to all under the attributes chosen so far."""

    def __init__(self, points: np.ndarray, labels: np.ndarray, rows: np.ndarray) -> None:
        self._points, self._own_points = points, points[rows]
        self._selves = np.arange(len(rows)), rows
        self._foreign = labels[rows, None] != labels
        self.squares = np.zeros(self._foreign.shape)

    def extended(self, attributes: slice) -> np.ndarray:
        squares = cdist(self._own_points[:, attributes], self._points[:, attributes], "sqeuclidean")
        squares += self.squares
        return squares

    def totals(self, attributes: slice, delta: float, with_entropy: bool) -> tuple[int, float]:
        squares = self.extended(attributes)
        high = np.sqrt(squares.max(axis=1))
        squares[self._selves] = np.inf
        low = np.sqrt(squares.min(axis=1))
        near = squares <= (((low + delta * (high - low)) * (1 + 1e-9)) ** 2)[:, None]
        if not with_entropy:
            return len(near) - np.count_nonzero((near & self._foreign).any(axis=1)), 0.0
        size = _row_counts(near) + 1
        alike = size - _row_counts(near & self._foreign)
        return np.count_nonzero(alike == size), alike @ np.log(size / alike)


def _row_counts(mask: np.ndarray) -> np.ndarray:
    return np.bitwise_count(np.packbits(mask, axis=1)).sum(axis=1)


def search(
    table: DecisionTable, delta: float, label: int | None, with_entropy: bool
) -> tuple[int, ...]:
    points, labels = np.column_stack([column.values for column in table.columns]), table.labels
    rows = np.arange(len(labels)) if label is None else np.flatnonzero(labels == label)
    n_blocks = -(-len(rows) * len(labels) // _BLOCK_DISTANCES)
    blocks = [_Block(points, labels, part) for part in np.array_split(rows, n_blocks)]

    def measure(subsets: list[slice]) -> np.ndarray:
        totals = [[block.totals(s, delta, with_entropy) for s in subsets] for block in blocks]
        return np.sum(totals, axis=0).T / len(rows)

    quality_all, entropy_all = measure([slice(None)])[:, 0]
    unused, selected = list(range(table.n_attributes)), []
    while True:
        quality, entropy = measure([slice(a, a + 1) for a in unused])
        place = quality.argmax()
        if with_entropy:
            place = min(place, (entropy <= entropy.min() + 1e-12).argmax())
        selected.append(unused.pop(place))
        if quality[place] >= quality_all and entropy[place] <= entropy_all + 1e-12:
            return tuple(selected)
        for block in blocks:
            block.squares = block.extended(slice(selected[-1], selected[-1] + 1))
