"""Text with a separator between cells: CSV, TSV and UCI's `.data` files."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from rsreduce.errors import InputError
from rsreduce.table.formats.layout import Layout, Row, collect, find_layout, take_head, usual_width
from rsreduce.table.limits import MAX_CELLS, check_shape
from rsreduce.table.numbers import is_number
from rsreduce.table.options import TableOptions
from rsreduce.table.sheet import Sheet

# In order of preference. A space stands for any run of spaces and tabs.
_SEPARATORS = (",", "\t", ";", "|", " ")
_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
_HAS_SEPARATOR = re.compile(r"[,\t;|]")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\n')
_LINE = re.compile(r".*\n|.+")
_QUOTED_OR_SET = re.compile(r'("[^"]*")|(\{[^{}"\n]*\})')
_LONGEST_HEAD = 2**24
_BLOCK_BYTES = 2**24


def read_delimited(text: str, options: TableOptions) -> Sheet:
    """`text` has `\\n` line ends."""
    skip, sep = options.skip or 0, _SEPARATOR_NAMES.get(options.sep or "", options.sep)
    if hint := _EXCEL_HINT.match(text):
        skip, sep = max(skip, 1), sep or hint[1]
    if sep is None:
        sep = max(_SEPARATORS, key=lambda candidate: _fit(text, candidate, skip))
    elif len(sep) != 1 or sep in '"\r\n\0' or not sep.isascii():
        raise InputError(f"--sep {sep!r}: give one character, `tab` or `space`.")
    layout = find_layout(take_head(split_rows(text, sep, skip)), options)
    if len(text) > MAX_CELLS / 10:
        check_shape(text.count("\n") - layout.data_line + 1, layout.width)
    sheet = _read_regular(text, sep, layout)
    return replace(sheet or collect(split_rows(text, sep, layout.data_line - 1), layout), sep=sep)


def split_rows(text: str, sep: str, skip: int) -> Iterator[Row]:
    """The rows below the first `skip` lines. A set such as `{a, b}` needs no quotes."""
    lines: Iterator[str] = (match[0] for match in islice(_LINE.finditer(text), skip, None))
    if sep == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    lines = (_quote_sets(line) if "{" in line else line for line in lines)
    reader = csv.reader(lines, delimiter=sep, skipinitialspace=True)
    line = skip + 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield Row(line, cells)
            line = skip + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"Line {line} cannot be read, or leaves a quote open: {error}.") from None


def _quote_sets(line: str) -> str:
    return _QUOTED_OR_SET.sub(lambda match: match[1] or f'"{match[2]}"', line)


def _fit(text: str, sep: str, skip: int) -> float:
    """How well a separator makes rows of one width, whose cells hold no other separator."""
    try:
        head = take_head(split_rows(text[:_LONGEST_HEAD], sep, skip))
    except InputError:
        return 0.01
    width = usual_width(head)
    if width == 1:
        return 0
    rows = [row.cells for row in head if len(row.cells) == width]
    cells = [cell.strip() for row in rows[-20:] for cell in row[:50]]
    unsplit = [c for c in cells if _HAS_SEPARATOR.search(c) and c[0] != "{" and not is_number(c)]
    return len(rows) / len(head) * (1 - 0.9 * len(unsplit) / len(cells))


def _read_regular(text: str, sep: str, layout: Layout) -> Sheet | None:
    """Arrow reads a regular file many times faster. None leaves the file to `split_rows`."""
    padded_quotes = '"' in text and sep != " " and (f'{sep} "' in text or '  "' in text)
    if padded_quotes or (sep == " " and any(run in text for run in ("  ", "\t", " \n", "\n "))):
        return None
    start = next(islice(_LINE.finditer(text), layout.data_line - 1, None)).start()
    data = pa.py_buffer(text.encode())[len(text[:start].encode()) :]
    names = [str(position) for position in range(layout.width)]
    with suppress(pa.ArrowInvalid):
        table = pyarrow.csv.read_csv(
            data,
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=_BLOCK_BYTES),
            pyarrow.csv.ParseOptions(delimiter=sep, newlines_in_values='"' in text),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()), check_utf8=False
            ),
        )

        def line_of(row: int) -> int:
            return next(islice(split_rows(text, sep, layout.data_line - 1), row, None)).line

        columns = [column.combine_chunks() for column in _without_empty_rows(table).columns]
        return layout.sheet(columns, line_of)
    return None


def _without_empty_rows(table: pa.Table) -> pa.Table:
    empty = pa.scalar(True)
    for column in reversed(table.columns):
        empty = pc.and_(empty, pc.equal(pc.utf8_trim_whitespace(column), ""))
        if not pc.any(empty).as_py():
            return table
    return table.filter(pc.invert(empty))
