"""The default rules for which column is the class, and which are mere identifiers."""

import math
import re
from typing import Any

import numpy as np
import pyarrow as pa

from rsreduce.arrays import Codes
from rsreduce.table.cells import CellReader
from rsreduce.table.columns import Column, NominalColumn
from rsreduce.table.numbers import to_number
from rsreduce.table.sheet import Sheet, count_distinct, is_numeric

_CLASS_NAME = re.compile(r"(class|classes|label|target|decision|diagnosis|outcome|status)", re.I)
_IDENTIFIER_NAME = re.compile(
    r"id( .*)?|(.* )?(id|uuid|guid|identifier|key|name|no|nr|number|#)"
    r"|index|idx|row|rowid|object|obs|case|u|unnamed \d+"
)
_TOTALS = re.compile(r"\s*(grand total|totals?|sum):?\s*", re.I)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W_]+|#")
_LABEL = re.compile(r"([^\W\d][^\d]*)(\d{1,9})")
_DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}([ T]\d\d?:.*)?")
_ENOUGH_ROWS = 20
_PROBED_ROWS = 1_000
_FEWEST_LABELS = 4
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


def class_suggestions(sheet: Sheet, reader: CellReader) -> str:
    """A sentence that names the columns most likely to be the class."""
    counts = [reader.count_values(position) for position in range(len(sheet.columns) - 1)]
    likely = [p for p, count in enumerate(counts) if 2 <= count <= most_classes(sheet.n_rows)]
    likely.sort(key=lambda p: (not named_like_class(sheet.name(p)), p > 0, counts[p]))
    listed = ", ".join(f"{sheet.describe(p)} ({counts[p]} values)" for p in likely[:3])
    return "--target names another class" + (f"; likely: {listed}." if likely else ".")


def plain_identifier_reason(sheet: Sheet, position: int, reader: CellReader) -> str | None:
    """Why a column is an identifier, if that shows without the cost of encoding its cells."""
    cells = sheet.columns[position]
    if _named_like_identifier(sheet, position):
        known = reader.known_cells(position)
        # A refractive index or a Mach number is a measurement.
        is_measured = any(to_number(str(cell), m) % 1 > 0 for cell in _first(known) for m in ".,")
        if count_distinct(known) == len(known) > max(2, len(cells) / 2) and not is_measured:
            return "it is named like one and differs in every row"
    if is_numeric(cells):
        return None
    first = _first(cells)
    if position == 0 and _FEWEST_LABELS <= len(cells) < _ENOUGH_ROWS:
        return _row_label_reason([str(cell).strip() for cell in first])
    is_text = all(cell and cell[0].isalpha() for cell in first)
    if is_text and len(set(first)) > len(first) / 2 and _is_varied(cells[:_PROBED_ROWS]):
        known = reader.known_cells(position)
        return _mostly_distinct(count_distinct(known), len(known))
    return None


def _is_varied(cells: pa.Array) -> bool:
    return count_distinct(cells) > len(cells) / 2


def _row_label_reason(words: list[str]) -> str | None:
    """A short table has too few rows to tell by distinct values, but D1, D2, … or dates show."""
    if label := _LABEL.fullmatch(words[0]):
        prefix, start = label.groups()
        numbers = (str(int(start) + row).zfill(len(start)) for row in range(len(words)))
        if words == [prefix + number for number in numbers]:
            return "it counts the rows"
    if len(set(words)) == len(words) and all(map(_DATE.fullmatch, words)):
        return "it gives each row a date of its own"
    return None


def may_name_rows(column: Column) -> bool:
    """Whether every row has a symbol, or a place in a count from 1, of its own."""
    if not isinstance(column, NominalColumn):
        return len(column.values) >= _FEWEST_LABELS and _counts_from(1, column.values)
    return not column.sets and len(column.symbols) == len(column.codes) >= _FEWEST_LABELS


def _first(cells: pa.Array) -> list[Any]:
    first = cells[:_ENOUGH_ROWS]
    return (first.dictionary_decode() if pa.types.is_dictionary(first.type) else first).to_pylist()


def _named_like_identifier(sheet: Sheet, position: int) -> bool:
    if sheet.header is None:
        return False
    name = sheet.header[position]
    # Row names come first, and may have an empty header cell above them.
    words = " ".join(_WORD.findall(name)).lower()
    return bool(_IDENTIFIER_NAME.fullmatch(words)) if name else position == 0


def _mostly_distinct(n_values: int, n_known: int) -> str | None:
    if n_known >= _ENOUGH_ROWS and n_values >= _DISTINCT_SHARE * n_known:
        return f"it is text with {n_values:,} values in {n_known:,} rows"
    return None


def identifier_reason(column: Column, labels: Codes, is_first: bool) -> str | None:
    """Why a column's values mark it as an identifier, if they do."""
    if not isinstance(column, NominalColumn):
        return "it counts the rows" if _counts_rows(column.values, is_first) else None
    if column.sets or len(column.symbols) < _DISTINCT_SHARE * _ENOUGH_ROWS:
        return None
    known = ~column.missing
    n_values = len(column.symbols)
    if reason := _mostly_distinct(n_values, int(np.count_nonzero(known))):
        return reason
    if n_values > most_classes(len(labels)) and labels.min() < labels.max():
        class_of = np.empty(n_values, dtype=labels.dtype)
        class_of[column.codes[known]] = labels[known]
        if (class_of[column.codes[known]] == labels[known]).all():
            return f"it is text with {n_values:,} values that alone settle the class"
    return None


def _counts_rows(values: np.ndarray, is_first: bool) -> bool:
    """In a short table, only a first column of 1, 2, 3, … is taken for a counter."""
    if len(values) < _ENOUGH_ROWS:
        return is_first and len(values) >= _SHORTEST_COUNTER and _counts_from(1, values)
    first = values[:_ENOUGH_ROWS].tolist()
    if len({value for value in first if value.is_integer()}) < len(first):
        return False
    lowest = values.min()
    return values.max() == lowest + len(values) - 1 and _counts_from(lowest, np.sort(values))


def _counts_from(start: float, values: np.ndarray) -> bool:
    ends_fit = values[0] == start and values[-1] == start + len(values) - 1
    return bool(ends_fit and (np.diff(values) == 1).all())
