"""The tables that the suites run on."""

from dataclasses import replace

import numpy as np

from rsreduce.catalogue.source import load_source
from rsreduce.table.cells import with_missing_as_value
from rsreduce.table.columns import NominalColumn, NumericColumn
from rsreduce.table.decision_table import DecisionTable
from rsreduce.table.options import TableOptions
from rsreduce.table.scaling import scale
from rsreduce.table.union import apply_union

# Options of `synthetic` that make a table awkward.
TRAITS = {
    "100 classes": {"classes": 100},
    "1% minority": {"minority": 0.01},
    "20% noisy labels": {"noise": 0.2},
    "1,000 distinct rows": {"distinct_rows": 1_000},
}


def symbols(name: str) -> DecisionTable:
    """A data set with every value a symbol, `?` included."""
    table = load_source(name, TableOptions(missing_as_value=True)).table
    return replace(
        table, columns=tuple(with_missing_as_value(c).as_nominal() for c in table.columns)
    )


def points(name: str) -> DecisionTable:
    return scale(load_source(name).table)


def with_union(name: str) -> DecisionTable:
    return apply_union(load_source(name).table, 0.1, seed=0)


def synthetic(
    kind: str,
    rows: int,
    columns: int,
    classes: int = 2,
    minority: float | None = None,
    noise: float = 0.0,
    distinct_rows: int | None = None,
    many_values: int | None = None,
) -> DecisionTable:
    """A table of `numbers` (normal), `symbols` (five each) or `sets` (those after a 10% union).

    The class is a band of the sum of five columns, and `noise` the share of labels drawn anew.
    `many_values` gives the last column that many symbols, with 1% of its cells missing.
    """
    generator = np.random.default_rng(0)
    values = generator.standard_normal((columns, distinct_rows or rows))
    score = values[:: max(1, columns // 5)][:5].sum(axis=0)
    shares = [minority] if minority else np.arange(1, classes) / classes
    labels = np.searchsorted(np.quantile(score, shares), score).astype(np.int32)
    noisy = generator.random(len(labels)) < noise
    labels[noisy] = generator.integers(classes, size=noisy.sum())
    table = DecisionTable(
        tuple(_column(kind, f"a{i + 1}", column) for i, column in enumerate(values)),
        labels,
        tuple(map(str, range(classes))),
    )
    if kind == "sets":
        table = apply_union(table, 0.1, seed=0)
    if distinct_rows:
        table = table.take(generator.integers(distinct_rows, size=rows))
    if many_values:
        codes = (generator.permutation(rows) % many_values).astype(np.int32)
        codes[generator.random(rows) < 0.01] = -1
        column = NominalColumn(f"a{columns}", codes, tuple(map(str, range(many_values))))
        table = replace(table, columns=(*table.columns[:-1], column))
    return scale(table) if kind == "numbers" else table


def _column(kind: str, name: str, values: np.ndarray) -> NominalColumn | NumericColumn:
    if kind == "numbers":
        return NumericColumn(name, values)
    codes = np.searchsorted([-0.84, -0.25, 0.25, 0.84], values).astype(np.int32)
    return NominalColumn(name, codes, tuple("abcde"))
