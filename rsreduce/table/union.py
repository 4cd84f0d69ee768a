"""The union step, which turns a share of a table's cells into sets."""

from dataclasses import replace
from typing import Literal

import numpy as np

from rsreduce.arrays import Indices
from rsreduce.table.columns import MISSING, NominalColumn
from rsreduce.table.decision_table import DecisionTable

UnionMode = Literal["domain", "pair"]


def apply_union(
    table: DecisionTable, rate: float, seed: int, mode: UnionMode = "domain"
) -> DecisionTable:
    """Draw round(rate × cells) cells and widen each; numbers become symbols.

    `domain` widens a cell to all values of its attribute, `pair` by one other value. A missing cell
    stays missing.
    """
    generator = np.random.default_rng(seed)
    shape = (table.n_objects, table.n_attributes)
    n_cells = shape[0] * shape[1]
    drawn = np.zeros(n_cells, dtype=bool)
    drawn[generator.choice(n_cells, round(rate * n_cells), replace=False)] = True
    columns = tuple(
        _widen(column.as_nominal(), np.flatnonzero(is_drawn & ~column.missing), mode, generator)
        for column, is_drawn in zip(table.columns, drawn.reshape(shape).T, strict=True)
    )
    return replace(table, columns=columns)


def _widen(
    column: NominalColumn, rows: Indices, mode: UnionMode, generator: np.random.Generator
) -> NominalColumn:
    present = np.unique(column.codes[column.codes != MISSING]).tolist()
    domain = tuple(sorted({member for code in present for member in column.members(code)}))
    if len(domain) < 2 or not len(rows):
        return column
    code_of_set = {cell: len(column.symbols) + i for i, cell in enumerate(column.sets)}

    def encode(cell: tuple[int, ...]) -> int:
        return code_of_set.setdefault(cell, len(column.symbols) + len(code_of_set))

    codes = column.codes.copy()
    if mode == "domain":
        codes[rows] = encode(domain)
    else:
        narrow = [code for code in present if len(column.members(code)) < len(domain)]
        rows = rows[np.isin(codes[rows], narrow)]
        cells = list(map(column.members, codes[rows].tolist()))
        widened: list[int] = []
        # A draw that the cell already holds is passed over, and the next one is tried.
        while n_left := len(cells) - len(widened):
            for draw in generator.integers(len(domain), size=n_left).tolist():
                if domain[draw] not in (cell := cells[len(widened)]):
                    widened.append(encode(tuple(sorted((*cell, domain[draw])))))
        codes[rows] = widened
    return replace(column, codes=codes, sets=tuple(code_of_set))
