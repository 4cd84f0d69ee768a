"""Delimited text whose rows all have the same length, which pandas reads quickly."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from rsreduce.table.cells import EXACT_BELOW, MISSING_WORDS
from rsreduce.table.formats.frames import to_cells
from rsreduce.table.formats.layout import Layout
from rsreduce.table.formats.scans import count_byte, holds
from rsreduce.table.formats.text import Text
from rsreduce.table.options import TableOptions
from rsreduce.table.sheet import Sheet, float_values
from rsreduce.table.threads import reading_threads
from rsreduce.table.words import LONG_COLUMN, coded
from rsreduce.threads import map_in_order

_WORD = re.compile(r"\{|[^\W\d]")
_FIRST_ROWS = 8
_TRUTH_SPELLINGS = (["False", "True"], ["FALSE", "TRUE"], ["false", "true"])

Sample = Sequence[Sequence[str]]


def read_regular(text: Text, layout: Layout, sample: Sample, options: TableOptions) -> Sheet | None:
    """None if a row may be empty or of another length, or a cell may hold a carriage return."""
    skip = layout.data_line - 1
    if any(len(cells) != layout.width for cells in sample):
        return None
    try:
        frame = text.frame(
            skip,
            na_values=_gaps_to_find(sample[:_FIRST_ROWS], options),
            decimal=options.decimal or layout.decimal or ".",
        )
    except (ValueError, TypeError, OverflowError):
        return None
    if frame.shape[1] != layout.width or _may_hold_return(text, skip, len(frame)):
        return None
    typed = _typed_columns(frame, sample, match_case=options.ignore_case is False)
    if not _rows_are_whole(text, skip, frame, typed.get(layout.width - 1)):
        return None

    def as_written(positions: Collection[int]) -> dict[int, pa.Array]:
        # The file may have changed by the time that this is called.
        as_read = replace(text, file=None)
        again = as_read.frame(skip, usecols=list(positions), dtype=str, na_filter=False)
        return {position: to_cells(column) for position, column in again.items()}

    if mixed := set(frame.columns) - typed.keys():
        typed |= as_written(mixed)
    columns = [typed[position] for position in range(layout.width)]
    return replace(layout.sheet(columns, text.line_finder(skip)), reread=as_written)


def _gaps_to_find(sample: Sample, options: TableOptions) -> object:
    """Only numbers need pandas to find their gaps, which slows it down in a table of words."""
    missing = MISSING_WORDS.union(map(str, options.missing))
    known = (set(cells) - missing for cells in zip(*sample, strict=True))
    others = [p for p, cells in enumerate(known) if not any(map(_WORD.match, cells))]
    return dict.fromkeys(others, missing) if len(others) <= len(sample[0]) / 2 else missing


def _typed_columns(frame: pd.DataFrame, sample: Sample, match_case: bool) -> dict[int, pa.Array]:
    """The columns that pandas read throughout as numbers, as text, or as true and false."""
    typed, words = {}, {}
    for position, column in frame.items():
        if column.dtype.kind in "iuf":
            if not _may_be_rounded(cells := to_cells(column)):
                typed[position] = cells
        elif (kind := pd.api.types.infer_dtype(column)) == "string":
            words[position] = pa.array(column, from_pandas=True)
        elif kind == "boolean" and not match_case and (spelt := _truth_words(sample, position)):
            truths = pa.array(column, from_pandas=True).cast(pa.int8())
            typed[position] = pa.DictionaryArray.from_arrays(truths, spelt)
    encoded = map_in_order(coded, [*words.values()], reading_threads(len(frame) >= LONG_COLUMN))
    return typed | dict(zip(words, encoded, strict=True))


def _may_be_rounded(cells: pa.Array) -> bool:
    """A gap turns whole numbers into floats, in which long codes fall together."""
    return cells.type == pa.float64() and np.fmax.reduce(float_values(cells)) >= EXACT_BELOW


def _truth_words(sample: Sample, position: int) -> list[str] | None:
    """pandas takes true and false in any letter case and keeps none, so the sample must tell it."""
    written = {cells[position] for cells in sample}
    fitting = [words for words in _TRUTH_SPELLINGS if written.intersection(words)]
    return fitting[0] if len(fitting) == 1 else None


def _may_hold_return(text: Text, skip: int, n_rows: int) -> bool:
    """Only a quoted cell can hold a line end, and then there are more lines than rows."""
    if not (holds(text.data, b"\r") and holds(text.data, b'"')):
        return False
    n_ends = count_byte(text.data, text.below(skip).tell(), "\n")
    return n_ends + (text.data[-1:] != b"\n") > n_rows


def _rows_are_whole(text: Text, skip: int, frame: pd.DataFrame, last: pa.Array | None) -> bool:
    """pandas pads a short row and keeps an empty one. Either shows as a gap in the last column.

    `last` is that column, if it is typed.
    """
    column = frame.iloc[:, -1]
    gaps = column.isna()
    if column.dtype.kind not in "iuf":
        distinct = column.unique() if last is None else last.dictionary.to_pylist()
        if blanks := [cell for cell in distinct if not str(cell).strip()]:
            gaps |= column.isin(blanks)
    if not gaps.any():
        return True
    start = text.below(skip).tell()
    if text.sep == " " or holds(text.data, b'"', start):
        return False
    before = frame[gaps].iloc[:, :-1]
    is_empty = (before.isna() | before.isin([""])).all(axis=1)
    return count_byte(text.data, start, text.sep) == frame.size - len(frame) and not is_empty.any()
