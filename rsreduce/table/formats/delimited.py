"""Text with a separator between cells: CSV, TSV and UCI's `.data` files.

The `csv` module finds the layout and reads irregular files, since it knows each row's line and
length. Regular ones are read many times faster: by Arrow if they are mostly bare words, else by
pandas, which knows decimal commas.
"""

import re
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from rsreduce.errors import InputError
from rsreduce.table import limits
from rsreduce.table.cells import MISSING_WORDS
from rsreduce.table.formats.bare import read_bare
from rsreduce.table.formats.frames import to_cells, whole
from rsreduce.table.formats.layout import Layout, collect, find_layout, take_head, usual_width
from rsreduce.table.formats.text import Text
from rsreduce.table.numbers import is_number
from rsreduce.table.options import TableOptions
from rsreduce.table.sheet import Sheet

# In order of preference. A space stands for any run of spaces and tabs.
_SEPARATORS = (",", "\t", ";", "|", " ")
_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
_HAS_SEPARATOR = re.compile(r"[,\t;|]")
_EXCEL_HINT = re.compile(rb'"?sep=([\t -~])"?\n')
# A float holds any whole number of up to 15 digits; longer ones are left to `CellReader`.
_LONG = re.compile(r"\d{16}")
_WORD = re.compile(r" *(\{|[^\W\d])")
_SEPARATOR_WITHIN = 2**20
_THREADED_ROWS = 20_000


def read_delimited(data: bytes, options: TableOptions, file: Path | None) -> Sheet:
    """`data` is UTF-8 with `\\n` line ends, and the content of `file` if there is one."""
    skip, sep = options.skip or 0, _SEPARATOR_NAMES.get(options.sep or "", options.sep)
    if hint := _EXCEL_HINT.match(data):
        skip, sep = max(skip, 1), sep or hint[1].decode()
    # A file has no more cells than bytes, so only a large one needs its lines counted.
    n_lines = data.count(b"\n") if len(data) > limits.MAX_CELLS else 0
    limits.check_shape(n_lines, 2)
    if sep is None:
        end = Text(data, " ").below(skip).tell() + _SEPARATOR_WITHIN
        present = [s for s in _SEPARATORS if s == " " or data.find(s.encode(), 0, end) >= 0]
        sep = max(present, key=lambda candidate: _fit(Text(data, candidate), skip))
    if len(sep) != 1 or sep in '"\r\n\0' or not sep.isascii():
        raise InputError(f"--sep {sep!r}: give one character, `tab` or `space`.")
    text = Text(data, sep, file)
    head = take_head(text.rows(skip))
    layout = find_layout(head, options)
    limits.check_shape(n_lines - layout.data_line + 1, layout.width)
    sample = [row.cells for row in head if row.line >= layout.data_line]
    sheet = _read_words(text, layout, sample) or _read_regular(text, layout, sample, options)
    if sheet is None and (tidied := text.tidied()) != text:
        sheet = _read_regular(tidied, layout, sample, options)
    return replace(sheet or collect(text.rows(layout.data_line - 1), layout), sep=sep)


def _fit(text: Text, skip: int) -> float:
    """How well a separator makes rows of one width, whose cells hold no other separator."""
    try:
        head = take_head(text.rows(skip))
    except InputError:
        return 0.5  # If no other fits, this error is the one to report.
    width = usual_width(head)
    if width == 1:
        return 0
    rows = [row.cells for row in head if len(row.cells) == width]
    cells = [cell.strip() for row in rows[-20:] for cell in row[:50]]
    unsplit = [c for c in cells if _HAS_SEPARATOR.search(c) and c[0] != "{" and not is_number(c)]
    return len(rows) / len(head) * (1 - 0.9 * len(unsplit) / len(cells))


def _read_words(text: Text, layout: Layout, sample: Sequence[Sequence[str]]) -> Sheet | None:
    """None unless most columns hold recurring words, with no quotes and no empty row."""
    skip = layout.data_line - 1
    start = text.below(skip).tell()
    if text.sep == " " or any(len(cells) != layout.width for cells in sample):
        return None
    recurring = [
        bool(_WORD.match(cells[0])) and len(set(cells)) <= len(cells) / 2
        for cells in zip(*sample, strict=True)
    ]
    if sum(recurring) <= layout.width / 2 or text.data.find(b'"', start) >= 0:
        return None
    columns = read_bare(memoryview(text.data)[start:], text.sep, recurring)
    if columns is None or not all(map(str.strip, columns[-1].unique().to_pylist())):
        return None
    return layout.sheet(columns, text.line_finder(skip))


def _read_regular(
    text: Text, layout: Layout, sample: Sequence[Sequence[str]], options: TableOptions
) -> Sheet | None:
    """None if a row may be empty or of another length."""
    skip, missing = layout.data_line - 1, MISSING_WORDS.union(map(str, options.missing))
    if any(len(cells) != layout.width for cells in sample):
        return None
    long = {p: str for cells in sample[:8] for p, cell in enumerate(cells) if _LONG.match(cell)}
    try:
        frame = text.frame(
            skip,
            dtype=long or None,
            na_values=missing,
            decimal=options.decimal or layout.decimal or ".",
        )
    except (ValueError, TypeError, OverflowError):
        return None
    if frame.shape[1] != layout.width or not _rows_are_whole(text, skip, frame):
        return None

    def as_written(positions: Collection[int]) -> dict[int, pa.Array]:
        again = text.frame(skip, usecols=list(positions), dtype=str, na_filter=False)
        return {position: to_cells(column) for position, column in again.items()}

    typed = _typed_columns(frame)
    if mixed := set(frame.columns) - typed.keys():
        typed |= as_written(mixed)
    sheet = layout.sheet(
        [typed[position] for position in range(layout.width)], text.line_finder(skip)
    )
    return replace(sheet, reread=as_written)


def _typed_columns(frame: pd.DataFrame) -> dict[int, pa.Array]:
    """The columns that pandas read as numbers throughout, or as text throughout."""
    numbers, words = {}, {}
    for position, column in frame.items():
        if column.dtype.kind in "iuf":
            numbers[position] = to_cells(column)
        elif pd.api.types.infer_dtype(column) == "string":
            words[position] = pa.array(column, from_pandas=True)
    # Finding the distinct words costs as much as parsing, and Arrow does it free of the GIL.
    with ThreadPoolExecutor(min(pa.cpu_count(), 4)) as pool:
        each = pool.map if len(frame) > _THREADED_ROWS else map
        encoded = each(lambda cells: whole(cells.dictionary_encode()), words.values())
        return numbers | dict(zip(words, encoded, strict=True))


def _rows_are_whole(text: Text, skip: int, frame: pd.DataFrame) -> bool:
    """pandas pads a short row and keeps an empty one. Either shows as a gap in the last column."""
    last = frame.iloc[:, -1]
    gaps = last.isna()
    if last.dtype.kind not in "iuf":
        gaps |= last.isin([cell for cell in last.dropna().unique() if not str(cell).strip()])
    if not gaps.any():
        return True
    start = text.below(skip).tell()
    if text.sep == " " or text.data.find(b'"', start) >= 0:
        return False
    n_separators = np.count_nonzero(np.frombuffer(text.data, np.uint8)[start:] == ord(text.sep))
    is_empty = frame[gaps].iloc[:, :-1].isna().all(axis=1)
    return n_separators == frame.size - len(frame) and not is_empty.any()
