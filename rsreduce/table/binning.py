"""Equal-width bins, learnt on one table and applied to any with its columns."""

from dataclasses import replace

import numpy as np

from rsreduce.arrays import Floats
from rsreduce.table.columns import MISSING, Column, NominalColumn, NumericColumn
from rsreduce.table.decision_table import DecisionTable

# A value this share of a bin below an edge is on it: rounding must not decide its bin.
_EDGE_SLACK = 1e-9


class Binner:
    """Cuts each numeric column with more than `bins` distinct values into bins of equal width.

    A bin holds its lower edge. Values outside the learnt range fall into the end bins.
    """

    def __init__(self, training: DecisionTable, bins: int) -> None:
        self._edges = [_inner_edges(column, bins) for column in training.columns]

    def apply(self, table: DecisionTable) -> DecisionTable:
        return replace(table, columns=tuple(map(_cut, table.columns, self._edges)))


def _inner_edges(column: Column, bins: int) -> Floats | None:
    if not isinstance(column, NumericColumn):
        return None
    numbers = np.unique(column.values[~column.missing])
    if len(numbers) <= bins:
        return None
    shares = (np.arange(1, bins) - _EDGE_SLACK) / bins
    return numbers[0] * (1 - shares) + numbers[-1] * shares


def _cut(column: Column, edges: Floats | None) -> Column:
    if edges is None or not isinstance(column, NumericColumn):
        return column
    codes = np.searchsorted(edges, column.values, side="right").astype(np.int32)
    codes[column.missing] = MISSING
    return NominalColumn(column.name, codes, tuple(f"bin{i + 1}" for i in range(len(edges) + 1)))
