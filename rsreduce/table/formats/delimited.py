"""Text with a separator between cells: CSV, TSV and UCI's `.data` files.

The `csv` module finds the layout and reads irregular files, since it knows each row's line and
length. pandas reads regular ones, many times faster.
"""

import csv
import io
import re
import warnings
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from rsreduce.errors import InputError
from rsreduce.table import limits
from rsreduce.table.cells import MISSING_WORDS
from rsreduce.table.formats.frames import to_cells, whole
from rsreduce.table.formats.layout import Layout, Row, collect, find_layout, take_head, usual_width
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
# Stands after the last line. Only a quote that is never closed can draw it into a cell.
_END = "\uffff"
_THREADED_ROWS = 20_000


def read_delimited(data: bytes, options: TableOptions) -> Sheet:
    """`data` is UTF-8 with `\\n` line ends."""
    skip, sep = options.skip or 0, _SEPARATOR_NAMES.get(options.sep or "", options.sep)
    if hint := _EXCEL_HINT.match(data):
        skip, sep = max(skip, 1), sep or hint[1].decode()
    # A file has no more cells than bytes, so only a large one needs its lines counted.
    n_lines = data.count(b"\n") if len(data) > limits.MAX_CELLS else 0
    limits.check_shape(n_lines, 2)
    if sep is None:
        present = [mark for mark in _SEPARATORS if mark == " " or mark.encode() in data]
        sep = max(present, key=lambda candidate: _fit(_Text(data, candidate), skip))
    if len(sep) != 1 or sep in '"\r\n\0' or not sep.isascii():
        raise InputError(f"--sep {sep!r}: give one character, `tab` or `space`.")
    text = _Text(data, sep)
    head = take_head(text.rows(skip))
    layout = find_layout(head, options)
    limits.check_shape(n_lines - layout.data_line + 1, layout.width)
    sample = [row.cells for row in head if row.line >= layout.data_line]
    sheet = _read_regular(text, layout, sample, options)
    return replace(sheet or collect(text.rows(layout.data_line - 1), layout), sep=sep)


@dataclass(frozen=True)
class _Text:
    data: bytes
    sep: str

    def below(self, skip: int) -> io.BytesIO:
        stream = io.BytesIO(self.data)
        for _ in islice(stream, skip):
            pass
        return stream

    def rows(self, skip: int) -> Iterator[Row]:
        """The rows below the first `skip` lines. A set such as `{a, b}` needs no quotes."""
        lines = map(self._tidy, self.below(skip))
        reader = csv.reader(chain(lines, _END), delimiter=self.sep, skipinitialspace=True)
        line = skip + 1
        try:
            for cells in reader:
                if any(map(str.strip, cells)) and cells != [_END]:
                    if cells[-1].endswith(_END):
                        raise InputError(f"Line {line} opens a quote that is never closed.")
                    yield Row(line, cells)
                line = skip + reader.line_num + 1
        except csv.Error as error:
            raise InputError(f"Line {line} has an open quote or a huge cell: {error}.") from None

    def _tidy(self, raw: bytes) -> str:
        limits.check_line(len(raw))
        line = raw.decode()
        if self.sep == " ":
            line = line.replace("\t", " ").strip(" \n") + "\n"
        return self._sets.sub(lambda m: m[1] or f'"{m[2]}"', line) if "{" in line else line

    @cached_property
    def _sets(self) -> re.Pattern[str]:
        """Matches quoted text, or else a cell that is a set and holds the separator."""
        sep = re.escape(self.sep)
        a_set = rf'\{{[^{{}}"{sep}]*+{sep}[^{{}}"]*+\}}'
        return re.compile(rf'("[^"]*")|(?<![^{sep}]) *+({a_set})(?= *+$| *{sep})')

    def frame(self, skip: int, **how: Any) -> pd.DataFrame:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)  # Such columns are read again.
            return pd.read_csv(
                self.below(skip),
                sep=r"\s+" if self.sep == " " else self.sep,
                header=None,
                skipinitialspace=b" " in self.data,
                keep_default_na=False,
                **how,
            )


def _fit(text: _Text, skip: int) -> float:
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


def _read_regular(
    text: _Text, layout: Layout, sample: Sequence[Sequence[str]], options: TableOptions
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

    def line_of(row: int) -> int:
        return next(islice(text.rows(skip), row, None)).line

    typed = _typed_columns(frame)
    if mixed := set(frame.columns) - typed.keys():
        typed |= as_written(mixed)
    sheet = layout.sheet([typed[position] for position in range(layout.width)], line_of)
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


def _rows_are_whole(text: _Text, skip: int, frame: pd.DataFrame) -> bool:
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
