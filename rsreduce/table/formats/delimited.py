"""Text with a separator between cells: CSV, TSV and UCI's `.data` files.

The `csv` module finds the layout and reads irregular files, since it knows each row's line and
length. Regular ones are read many times faster by pandas.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path

from rsreduce.errors import InputError
from rsreduce.table import limits
from rsreduce.table.formats.layout import Row, collect, find_layout, take_head, usual_width
from rsreduce.table.formats.regular import read_regular
from rsreduce.table.formats.scans import Bytes, count_byte
from rsreduce.table.formats.text import Text
from rsreduce.table.numbers import is_number
from rsreduce.table.options import TableOptions
from rsreduce.table.sheet import Sheet

# In order of preference. A space stands for any run of spaces and tabs.
_SEPARATORS = (",", "\t", ";", "|", " ")
_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
_HAS_SEPARATOR = re.compile(r"[,\t;|]")
_EXCEL_HINT = re.compile(rb'(?:\xef\xbb\xbf)?"?sep=([\t -~])"?\r?\n')
_SEPARATOR_WITHIN = 2**20

# The first rows, as a separator splits them.
_Heads = Callable[[str], list[Row]]


def read_delimited(data: Bytes, options: TableOptions, file: Path | None) -> Sheet:
    """`data` is UTF-8 with LF or CRLF line ends, and the content of `file` if there is one."""
    skip, sep = options.skip or 0, _SEPARATOR_NAMES.get(options.sep or "", options.sep)
    if hint := _EXCEL_HINT.match(data):
        skip, sep = max(skip, 1), sep or hint[1].decode()
    # A file has no more cells than bytes, so only a large one needs its lines counted.
    n_lines = count_byte(data, 0, "\n") if len(data) > limits.MAX_CELLS else 0
    limits.check_shape(n_lines, 2)
    head_under = cache(lambda separator: take_head(Text(data, separator).rows(skip)))
    if sep is None:
        sep = _best_separator(data, skip, head_under)
    if len(sep) != 1 or sep in '"\r\n\0' or not sep.isascii():
        raise InputError(f"--sep {sep!r}: give one character, `tab` or `space`.")
    text, head = Text(data, sep, file), head_under(sep)
    layout = find_layout(head, options)
    limits.check_shape(n_lines - layout.data_line + 1, layout.width)
    sample = [row.cells for row in head if row.line >= layout.data_line]
    sheet = read_regular(text, layout, sample, options)
    if sheet is None and (tidied := text.tidied()):
        sheet = read_regular(tidied, layout, sample, options)
    return replace(sheet or collect(text.rows(layout.data_line - 1), layout), sep=sep)


def _best_separator(data: Bytes, skip: int, head_under: _Heads) -> str:
    end = Text(data, " ").below(skip).tell() + _SEPARATOR_WITHIN
    fits = {}
    for sep in _SEPARATORS:
        if sep == " " or data.find(sep.encode(), 0, end) >= 0:
            fits[sep] = _fit(sep, head_under)
            if fits[sep] == 1:
                break
    return max(fits, key=fits.__getitem__)


def _fit(sep: str, head_under: _Heads) -> float:
    """How well a separator makes rows of one width, whose cells hold no other separator."""
    try:
        head = head_under(sep)
    except InputError:
        return 0.5  # If no other fits, this error is the one to report.
    width = usual_width(head)
    if width == 1:
        return 0
    rows = [row.cells for row in head if len(row.cells) == width]
    cells = [cell.strip() for row in rows[-20:] for cell in row[:50]]
    unsplit = [c for c in cells if _HAS_SEPARATOR.search(c) and c[0] != "{" and not is_number(c)]
    return len(rows) / len(head) * (1 - 0.9 * len(unsplit) / len(cells))
