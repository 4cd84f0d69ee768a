"""DataFrames, and Parquet files by way of them."""

import io
from collections.abc import Collection

import numpy as np
import pandas as pd
import pyarrow as pa

from rsreduce.errors import InputError
from rsreduce.table.limits import check_bytes, check_shape
from rsreduce.table.sheet import Sheet

_SET_TYPES = (set, frozenset, list, tuple, np.ndarray)


def read_frame(frame: pd.DataFrame) -> Sheet:
    """Categorical columns are symbols. A Python set or list is a set-valued cell."""
    check_shape(*frame.shape)
    series = [column for _, column in frame.items()]
    rows = np.arange(len(frame))
    if series and series[-1].hasnans:
        rows = rows[frame.notna().any(axis=1).to_numpy()]
        series = [column.iloc[rows] for column in series]

    def where(row: int) -> str:
        return "the header" if row < 0 else f"row {rows[row] + 1}"

    return Sheet(
        header=[str(name).strip() for name in frame.columns],
        columns=[_cells(column) for column in series],
        where=where,
        nominal=frozenset(p for p, column in enumerate(series) if column.dtype == "category"),
        typed=True,
    )


def read_parquet(data: bytes) -> Sheet:
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(io.BytesIO(data))
        size = file.metadata
        check_shape(size.num_rows, size.num_columns)
        check_bytes(sum(size.row_group(i).total_byte_size for i in range(size.num_row_groups)))
        frame = file.read().to_pandas(integer_object_nulls=True)
    except InputError:
        raise
    except Exception as error:  # A damaged file fails in many ways, pandas' metadata included.
        raise InputError(f"This Parquet file cannot be read: {error}") from error
    return read_frame(frame)


def _cells(column: pd.Series) -> pa.Array:
    if column.dtype.kind in "iuf" or isinstance(column.dtype, pd.StringDtype):
        cells = pa.array(column, from_pandas=True)
        cells = cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells
        return cells if column.dtype.kind in "iuf" else cells.cast(pa.string())
    try:
        codes, distinct = pd.factorize(column)
    except TypeError:  # Sets and lists cannot be hashed.
        codes, distinct = pd.factorize(column.map(_text, na_action="ignore"))
    words = pa.array([_text(cell) for cell in distinct], pa.string())
    return words.take(pa.array(codes, mask=codes < 0))


def _text(cell: object) -> str:
    return _set_text(cell) if isinstance(cell, _SET_TYPES) else str(cell)


def _set_text(members: Collection[object]) -> str:
    return "{" + "|".join(sorted(map(str, members))) + "}"
