"""The default rules for which column is the class, and which are mere identifiers."""

import math
import re

import numpy as np
import pyarrow.compute as pc

from rsreduce.arrays import Codes
from rsreduce.table.columns import Column, NominalColumn
from rsreduce.table.numbers import to_number
from rsreduce.table.sheet import Sheet, count_distinct

_CLASS_NAME = re.compile(r"(class|classes|label|target|decision|diagnosis|outcome|status)", re.I)
_IDENTIFIER_NAME = re.compile(
    r"id( .*)?|(.* )?(id|uuid|guid|identifier|key|name|no|nr|number|#)"
    r"|index|idx|row|rowid|object|obs|case|u|unnamed \d+|"
)
_TOTALS = re.compile(r"\s*(grand total|totals?|sum):?\s*", re.I)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W_]+|#")
_ENOUGH_ROWS = 20
_SHORTEST_COUNTER = 8
_DISTINCT_SHARE = 0.9


def most_classes(n_rows: int) -> float:
    return max(30, math.sqrt(n_rows))


def is_unlikely_class(column: NominalColumn) -> bool:
    """Too many values or, where a short table cannot have that many, mostly distinct fractions."""
    n_values, n_rows = len(column.symbols), len(column.codes)
    is_measured = n_values > max(5, n_rows / 2) and any(
        to_number(s) % 1 > 0 for s in column.symbols
    )
    return n_values > most_classes(n_rows) or is_measured


def ends_in_totals(sheet: Sheet) -> bool:
    """Whether the last row, and no other, starts with a word such as Total."""
    first = sheet.columns[0]
    last = first[-1].as_py()
    return bool(_TOTALS.fullmatch(str(last))) and first.to_pylist().count(last) == 1


def named_like_class(name: str) -> bool:
    return bool(_CLASS_NAME.fullmatch(name))


def class_suggestions(sheet: Sheet) -> str:
    """A sentence that names the columns most likely to be the class."""
    counts = [count_distinct(cells) for cells in sheet.columns[:-1]]
    likely = [p for p, count in enumerate(counts) if 2 <= count <= most_classes(sheet.n_rows)]
    likely.sort(key=lambda p: (not named_like_class(sheet.name(p)), p > 0, counts[p]))
    listed = ", ".join(f"{sheet.describe(p)} ({counts[p]} values)" for p in likely[:3])
    return "--target names another class" + (f"; likely: {listed}." if likely else ".")


def is_named_identifier(sheet: Sheet, position: int) -> bool:
    """Whether a column named like an id differs in every row. Its cells may be of any kind."""
    if sheet.header is None:
        return False
    name = " ".join(_WORD.findall(sheet.header[position])).lower()
    # A header cell may be empty above row names, which come first.
    if not _IDENTIFIER_NAME.fullmatch(name) or (not name and (position or sheet.header[0])):
        return False
    cells = sheet.columns[position]
    if sheet.n_rows < 3 or count_distinct(cells) < sheet.n_rows:
        return False
    # A refractive index or a Mach number is a measurement.
    fractions = pc.match_substring_regex(cells.cast("string"), r"^\s*-?\d*[.,]\d*[1-9]\d*\s*$")
    return not pc.any(fractions).as_py()


def identifier_reason(column: Column, labels: Codes, is_first: bool) -> str | None:
    """Why a column's values mark it as an identifier, if they do."""
    if not isinstance(column, NominalColumn):
        return "it counts the rows" if _counts_rows(column.values, is_first) else None
    if column.sets or len(column.symbols) < _DISTINCT_SHARE * _ENOUGH_ROWS:
        return None
    known = ~column.missing
    n_values, n_known = len(column.symbols), int(known.sum())
    if n_known >= _ENOUGH_ROWS and n_values >= _DISTINCT_SHARE * n_known:
        return f"it is text with {n_values:,} values in {n_known:,} rows"
    if n_values > most_classes(len(labels)) and labels.min() < labels.max():
        class_of = np.empty(n_values, dtype=labels.dtype)
        class_of[column.codes[known]] = labels[known]
        if (class_of[column.codes[known]] == labels[known]).all():
            return f"it is text with {n_values:,} values that alone settle the class"
    return None


def _counts_rows(values: np.ndarray, is_first: bool) -> bool:
    """In a short table, only a first column of 1, 2, 3, … is taken for a counter."""
    steps = np.arange(len(values))
    if len(values) < _ENOUGH_ROWS:
        return is_first and len(values) >= _SHORTEST_COUNTER and np.array_equal(values, steps + 1)
    lowest = values.min()
    spans_rows = values.max() == lowest + steps[-1] and lowest % 1 == 0
    return bool(spans_rows) and np.array_equal(np.sort(values), lowest + steps)
