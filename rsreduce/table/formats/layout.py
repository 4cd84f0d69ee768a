"""Finds where the table starts among rows of text, and whether it starts with a header."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, islice, pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from rsreduce.errors import InputError
from rsreduce.table.cells import MISSING_WORDS
from rsreduce.table.limits import check_shape
from rsreduce.table.numbers import decimal_mark, is_number, to_number
from rsreduce.table.options import TableOptions
from rsreduce.table.roles import named_like_class
from rsreduce.table.sheet import Sheet

_HEAD_ROWS = (12, 200)
_HEAD_CELLS = 5_000
_BATCH_CELLS = 200_000
_COMMENT_MARKS = ("#", "%", ";;", "//")
_RULE = re.compile(r":?[-=]{3,}:?")


class Row(NamedTuple):
    """A row that is not empty, and the number of the line that it starts on."""

    line: int
    cells: Sequence[str]


@dataclass(frozen=True)
class Layout:
    """Data starts on `data_line`. `unit` is what the format calls a line."""

    width: int
    header: list[str] | None
    header_line: int
    data_line: int
    decimal: str | None = None
    notes: tuple[str, ...] = ()
    unit: str = "line"

    def sheet(self, columns: Sequence[pa.Array], line_of: Callable[[int], int]) -> Sheet:
        """A last column with no name and no cell comes from a trailing separator."""
        width = len(columns)
        while width > 1 and not (self.header and self.header[width - 1]):
            if any(str(cell).strip() for cell in columns[width - 1].drop_null().unique()):
                break
            width -= 1

        def where(row: int) -> str:
            return f"{self.unit} {self.header_line if row < 0 else line_of(row)}"

        header = self.header and self.header[:width]
        return Sheet(header, columns[:width], where, decimal=self.decimal, notes=self.notes)


def take_head(rows: Iterator[Row]) -> list[Row]:
    """Enough rows to judge a layout by."""
    head: list[Row] = []
    n_cells = 0
    for row in islice(rows, _HEAD_ROWS[1]):
        check_shape(1, len(row.cells))
        head.append(row)
        n_cells += len(row.cells)
        if n_cells > _HEAD_CELLS and len(head) >= _HEAD_ROWS[0]:
            break
    return head


def usual_width(head: Sequence[Row]) -> int:
    widths = Counter(len(row.cells) for row in head if len(row.cells) > 1)
    return widths.most_common(1)[0][0] if widths else 1


def find_layout(head: Sequence[Row], options: TableOptions, unit: str = "line") -> Layout:
    if not head:
        raise InputError("The file is empty." if not options.skip else "--skip leaves no rows.")
    width = usual_width(head)
    rows = [Row(line, [cell.strip() for cell in cells]) for line, cells in head]
    missing = MISSING_WORDS.union(options.missing)
    if len(rows) > 1 and options.header is not False and _is_rule(rows[1]):
        del rows[1]
        options = replace(options, header=True)

    def has_header(start: int) -> bool:
        if options.header is not None:
            return options.header
        body = [row.cells for row in rows[start + 1 :] if len(row.cells) == width]
        return _is_header(rows[start], body, width, missing, unit)

    start = 0 if options.skip is not None else _table_start(rows, width, has_header)
    first, notes = rows[start], []
    if start:
        notes.append(f"Skipped what stands above {unit} {first.line}. --skip 0 reads it.")
    decimal = decimal_mark([cell for row in rows[start:][:12] for cell in row.cells[:50]])
    layout = Layout(width, None, first.line, first.line, decimal, tuple(notes), unit)
    if not has_header(start):
        return layout
    if start + 1 == len(rows):
        raise InputError("The table has a header but no rows of data.")
    header = _fit_header(first, rows[start + 1 :], width, unit)
    return replace(layout, header=header, data_line=rows[start + 1].line)


def collect(rows: Iterable[Row], layout: Layout) -> Sheet:
    """The sheet of these rows, in batches so that few cells are Python objects at a time."""
    width, batches = layout.width, []
    lines: list[int] = []
    data = (row for row in rows if row.line >= layout.data_line)
    while batch := list(islice(data, _BATCH_CELLS // width + 1)):
        lines.extend(row.line for row in batch)
        check_shape(len(lines), width)
        cells = chain.from_iterable(_fit_row(row, width, layout.unit) for row in batch)
        batches.append(pa.array(list(cells), pa.string()))
    flat = pa.chunked_array(batches, pa.string()).combine_chunks()
    starts = np.arange(len(lines)) * width
    return layout.sheet([flat.take(starts + p) for p in range(width)], lines.__getitem__)


def _fit_row(row: Row, width: int, unit: str) -> Sequence[str]:
    if len(row.cells) < width or any(map(str.strip, row.cells[width:])):
        raise InputError(
            f"{unit.capitalize()} {row.line} has {len(row.cells)} cells where the table has "
            f"{width}. Correct it, or give --sep or --skip if the layout was misread."
        )
    return row.cells[:width]


def _fit_header(first: Row, body: Sequence[Row], width: int, unit: str) -> list[str]:
    """A header one short lacks either a trailing separator, or a name above the row names."""
    names = list(first.cells)
    if len(names) == width - 1:
        names = ["", *names] if any(row.cells[-1] for row in body) else [*names, ""]
    return [" ".join(name.split()) for name in _fit_row(Row(first.line, names), width, unit)]


def _table_start(rows: Sequence[Row], width: int, has_header: Callable[[int], bool]) -> int:
    """Passes over titles and comments, but never over a row that may be data."""

    def filled(row: Row) -> int:
        return sum(map(bool, row.cells))

    def is_title(row: Row) -> bool:
        text = next(filter(None, row.cells))
        is_comment = text.startswith(_COMMENT_MARKS) and len(row.cells) != width
        return is_comment or (filled(row) == 1 and not _is_value(text))

    def is_full(row: Row) -> bool:
        fits = len(row.cells) >= width - 1 and not any(row.cells[width:])
        return fits and filled(row) > usual_filled / 2 and not is_title(row)

    usual_filled = np.median([filled(row) for row in rows])
    full = next((i for i, row in enumerate(rows) if is_full(row)), 0)
    # Under a short row, another row of names shows that the short one was a title.
    short = len(rows[full].cells) < width and full + 2 < len(rows)
    if short and is_full(rows[full + 1]) and _names_numbers(rows[full + 1], rows[full + 2]):
        return full + 1
    if all(map(is_title, rows[:full])) or has_header(full):
        return full
    return next(i for i, row in enumerate(rows) if not is_title(row))


def _is_rule(row: Row) -> bool:
    """The line that a typed or a Markdown table has under its header."""
    cells = list(filter(None, row.cells))
    return len(cells) > 1 and all(map(_RULE.fullmatch, cells))


def _names_numbers(row: Row, below: Row) -> bool:
    return not any(map(_is_value, row.cells)) and any(map(_is_value, below.cells))


def _is_value(cell: str) -> bool:
    return cell.startswith("{") or is_number(cell)


def _is_header(
    first: Row, body: Sequence[Sequence[str]], width: int, missing: frozenset[str], unit: str
) -> bool:
    """Names stand above numbers, or never come again in their column."""
    names = first.cells
    if len(names) != width or not body:
        return not any(map(_is_value, names))
    is_value = cache(_is_value)
    above_numbers, recurring, new = [], [], []
    for name, column in zip(names, zip(*body, strict=True), strict=True):
        known = [cell for cell in column if cell not in missing]
        if name in missing or not known:
            continue
        if sum(map(is_value, known[:9])) > len(known[:9]) / 2:
            above_numbers.append(name)
        elif name in known:
            recurring.append(name)
        elif len(set(known)) <= len(known) / 2 or named_like_class(name):
            new.append(name)
    values = [name for name in above_numbers if is_value(name)]
    n_words = len(above_numbers) - len(values)
    if n_words > len(values) or (n_words and new and not recurring):
        return True
    if any(map(named_like_class, new)):
        return True
    if values:
        in_doubt = not recurring and (n_words > 0 or _may_be_numbered(first, values, new, body))
    elif not recurring:
        return not any(name in missing for name in names if name)
    else:
        in_doubt = bool(new) and (len(set(names)) == len(names) or len(new) >= len(recurring))
    if in_doubt:
        raise InputError(
            f"{unit.capitalize()} {first.line} may hold column names or data. "
            "Give --header or --no-header."
        )
    return False


def _may_be_numbered(
    first: Row, values: list[str], new: list[str], body: Sequence[Sequence[str]]
) -> bool:
    """Whether numbers may be names: 0, 1, 2, …, or a rising series such as years."""
    series = [to_number(value) for value in values]
    if len(series) < 3 or len(body) < 10:
        return False
    steps = {b - a for a, b in pairwise(series)}
    unseen = any(all(row[p] != name for row in body) for p, name in enumerate(first.cells))
    rising = all(step > 0 for step in steps)
    return rising and unseen and (bool(new) or len(steps) == 1)
