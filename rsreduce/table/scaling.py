"""Min-max scaling and imputation, learnt on one table and applied to any with its columns."""

from dataclasses import dataclass, replace

import numpy as np

from rsreduce.errors import InputError
from rsreduce.table.columns import Column, NominalColumn, NumericColumn
from rsreduce.table.decision_table import DecisionTable


@dataclass(frozen=True)
class _ColumnScale:
    fill: float
    low: float = 0.0
    high: float = 0.0


class Scaler:
    """Maps numbers to [0, 1]. A missing cell takes the mean, or the most frequent symbol."""

    def __init__(self, training: DecisionTable) -> None:
        self._scales = [_learn(column) for column in training.columns]

    def apply(self, table: DecisionTable) -> DecisionTable:
        columns = tuple(map(_apply, table.columns, self._scales))
        return replace(table, columns=columns, scaled=True)


def scale(table: DecisionTable) -> DecisionTable:
    """The table scaled on itself, unless it is scaled already."""
    return table if table.scaled else Scaler(table).apply(table)


def _learn(column: Column) -> _ColumnScale:
    if isinstance(column, NominalColumn):
        if column.sets:
            raise InputError(
                f"Column {column.name!r} holds sets, which have no distance. "
                "Use the tolerance relation."
            )
        known_codes = column.codes[~column.missing]
        if not len(known_codes):
            return _ColumnScale(fill=0)
        # Of equally frequent symbols, the one met first.
        return _ColumnScale(fill=known_codes[np.bincount(known_codes)[known_codes].argmax()])
    known = column.values[~column.missing]
    if not len(known):
        return _ColumnScale(fill=0)
    return _ColumnScale(fill=(known / len(known)).sum(), low=known.min(), high=known.max())


def _apply(column: Column, learnt: _ColumnScale) -> Column:
    if isinstance(column, NominalColumn):
        codes = np.where(column.missing, np.int32(learnt.fill), column.codes)
        return replace(column, codes=codes, symbols=column.symbols or ("?",))
    if learnt.high == learnt.low:
        return NumericColumn(column.name, np.zeros_like(column.values))
    values = np.where(column.missing, learnt.fill, column.values)
    # Halving is exact, and keeps the span of huge numbers finite.
    span = learnt.high / 2 - learnt.low / 2
    return NumericColumn(column.name, (values / 2 - learnt.low / 2) / span)
