"""Excel workbooks (.xlsx)."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from rsreduce.errors import InputError, did_you_mean
from rsreduce.table.formats.layout import Row, collect, find_layout, take_head
from rsreduce.table.limits import check_bytes, check_shape
from rsreduce.table.numbers import decimal_mark
from rsreduce.table.options import TableOptions
from rsreduce.table.sheet import Sheet

_LAST_ROW = 1_048_576


def read_excel(data: bytes, options: TableOptions) -> Sheet:
    """Formulas give the values that were saved with them."""
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_bytes(sum(member.file_size for member in archive.infolist()))
            if "[Content_Types].xml" not in archive.namelist():
                raise InputError("This is a zip archive but no .xlsx workbook. Unpack it first.")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # About styles and extensions, which are not read.
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            rows = list(_rows(_choose_page(book.worksheets, options.sheet), options.skip or 0))
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever a damaged part raises.
        raise InputError(f"This workbook cannot be read: {error}") from error
    rows = _aligned(rows)
    head = take_head(iter(rows))
    text = [cell for row in head for cell in row.cells if not isinstance(cell, _Fraction)]
    if (options.decimal or decimal_mark(text)) == ",":
        # Some numbers are stored as text with a decimal comma. Spell the others alike.
        rows = [Row(line, [_with_comma(cell) for cell in cells]) for line, cells in rows]
    return collect(rows, find_layout(take_head(iter(rows)), options, unit="row"))


class _Fraction(str):
    """The text of a cell that the workbook stores as a number."""


def _text(value: object) -> str:
    return _Fraction(value) if isinstance(value, float) else str(value)


def _with_comma(cell: str) -> str:
    return cell.replace(".", ",") if isinstance(cell, _Fraction) else cell


def _choose_page(pages: list[Any], wanted: str | None) -> Any:
    titles = [page.title for page in pages]
    if wanted is not None:
        if wanted not in titles:
            hint = did_you_mean(wanted, titles) or f" It has {', '.join(map(repr, titles))}."
            raise InputError(f"--sheet: the workbook has no sheet {wanted!r}.{hint}")
        return pages[titles.index(wanted)]
    tables = [page for page in pages if page.sheet_state == "visible" and _holds_table(page)]
    if len(tables) > 1:
        listed = ", ".join(repr(page.title) for page in tables)
        raise InputError(f"Several sheets hold a table: {listed}. Name one with --sheet.")
    return (tables or pages)[0]


def _holds_table(page: Any) -> bool:
    return sum(sum(map(bool, row.cells)) > 1 for row in islice(_rows(page, 0), 50)) > 2


def _rows(page: Any, skip: int) -> Iterator[Row]:
    page.reset_dimensions()  # The stated ones are often wrong.
    n_rows = width = size = 0
    for line, values in enumerate(islice(page.values, skip, max(skip, _LAST_ROW)), skip + 1):
        cells = ["" if value is None else _text(value) for value in values]
        while cells and not cells[-1].strip():
            cells.pop()
        if cells:
            check_shape(n_rows := n_rows + 1, width := max(width, len(cells)))
            check_bytes(size := size + sum(map(len, cells)))  # One stored text can fill all cells.
            yield Row(line, cells)


def _aligned(rows: list[Row]) -> list[Row]:
    """Rows of one width, without the empty columns left of the table."""
    width = max((len(row.cells) for row in rows), default=0)
    below_titles = [row for row in rows if sum(map(bool, row.cells)) > 1]
    margin = min((next(i for i, c in enumerate(row.cells) if c) for row in below_titles), default=0)
    padded = (Row(line, [*cells, *[""] * (width - len(cells))][margin:]) for line, cells in rows)
    return [row for row in padded if any(map(str.strip, row.cells))]
