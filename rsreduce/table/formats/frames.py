"""DataFrames, and Parquet files by way of them."""

import io
from collections.abc import Collection

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rsreduce.errors import InputError
from rsreduce.table.limits import check_bytes, check_shape
from rsreduce.table.sheet import Sheet, float_cells
from rsreduce.table.words import whole

_SET_TYPES = (set, frozenset, list, tuple, np.ndarray)


def read_frame(frame: pd.DataFrame) -> Sheet:
    """Categorical columns are symbols. A Python set or list is a set-valued cell."""
    check_shape(*frame.shape)
    series = [column for _, column in frame.items()]
    nominal = frozenset(p for p, column in enumerate(series) if column.dtype == "category")
    for position in nominal:
        series[position] = series[position].cat.remove_unused_categories()
    rows = np.arange(len(frame))
    if series and series[-1].hasnans:
        rows = rows[frame.notna().any(axis=1).to_numpy()]
        series = [column.iloc[rows] for column in series]

    def where(row: int) -> str:
        return "the header" if row < 0 else f"row {rows[row] + 1}"

    def as_written(positions: Collection[int]) -> dict[int, pa.Array]:
        return {p: _as_text(series[p]) for p in positions if series[p].dtype.kind == "m"}

    return Sheet(
        header=[str(name).strip() for name in frame.columns],
        columns=[to_cells(column) for column in series],
        where=where,
        nominal=nominal,
        typed=True,
        reread=as_written,
    )


def read_parquet(data: bytes) -> Sheet:
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(io.BytesIO(data))
        size = file.metadata
        check_shape(size.num_rows, size.num_columns)
        check_bytes(sum(size.row_group(i).total_byte_size for i in range(size.num_row_groups)))
        # One stored text can fill all cells, so text is measured before it is spelt out.
        schema = file.schema_arrow
        text = [leaf.path for leaf in file.schema if leaf.logical_type.type == "STRING"]
        table = pq.ParquetFile(io.BytesIO(data), read_dictionary=text).read()
        check_bytes(sum(_text_bytes(chunk) for column in table for chunk in column.chunks))
        frame = table.cast(schema).to_pandas(integer_object_nulls=True)
    except InputError:
        raise
    except Exception as error:  # A damaged file fails in many ways, pandas' metadata included.
        raise InputError(f"This Parquet file cannot be read: {error}") from error
    return read_frame(frame)


def _text_bytes(cells: pa.Array) -> int:
    """The size of the coded text in an array, or in its lists and structs, once spelt out."""
    if isinstance(cells, pa.StructArray):
        return sum(map(_text_bytes, cells.flatten()))
    if pa.types.is_nested(cells.type):
        return _text_bytes(cells.values)
    if not isinstance(cells, pa.DictionaryArray):
        return 0
    return pc.sum(pc.binary_length(cells.dictionary).take(cells.indices), min_count=0).as_py()


def to_cells(column: pd.Series) -> pa.Array:
    """Numbers stay numbers, durations become seconds, and all else becomes text."""
    if isinstance(column.dtype, pd.SparseDtype):
        column = column.sparse.to_dense()
    if column.dtype.kind == "m":
        column = column.dt.total_seconds()
    if isinstance(column.dtype, np.dtype) and not column.dtype.isnative:
        column = column.astype(column.dtype.newbyteorder())
    if isinstance(column.dtype, pd.CategoricalDtype):
        return _coded(column.array.codes, column.array.categories)
    if column.dtype.kind == "f":
        return float_cells(column.to_numpy(np.float64, na_value=np.nan))
    if column.dtype.kind in "iu" or isinstance(column.dtype, pd.StringDtype):
        cells = whole(pa.array(column, from_pandas=True))
        return cells if column.dtype.kind in "iu" else cells.cast(pa.string())
    return _as_text(column)


def _as_text(column: pd.Series) -> pa.Array:
    try:
        return _coded(*pd.factorize(column)).dictionary_decode()
    except (TypeError, pa.ArrowNotImplementedError):  # Sets and lists cannot be hashed.
        texts = column.astype(object).map(_text, na_action="ignore")
        return _coded(*pd.factorize(texts)).dictionary_decode()


def _coded(codes: np.ndarray, distinct: pd.Index) -> pa.DictionaryArray:
    words = pa.array([_text(cell) for cell in distinct.tolist()], pa.string())
    gaps = codes < 0
    return pa.DictionaryArray.from_arrays(codes, words, gaps if gaps.any() else None, safe=False)


def _text(cell: object) -> str:
    if isinstance(cell, dict):
        raise InputError(f"The cell {str(cell)[:60]} is a dict. Give each key a column of its own.")
    return _set_text(cell) if isinstance(cell, _SET_TYPES) else str(cell)


def _set_text(members: Collection[object]) -> str:
    words = sorted(map(str, members))
    text = "|".join(words)
    if text.count("|") >= len(words) > 0:
        raise InputError(f"A member of the set {str(words)[:60]} holds |, which separates members.")
    # Without a bar, a comma in the one member would be read as a separator.
    return "{" + text + "|" * (len(words) == 1 and ("," in text or ";" in text)) + "}"
