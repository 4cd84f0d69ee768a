"""Weka's ARFF, dense or sparse. SciPy's reader has no strings, sparse rows or line numbers."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

import pyarrow as pa

from rsreduce.errors import InputError
from rsreduce.table.formats.layout import Layout, Row, collect
from rsreduce.table.formats.scans import Bytes
from rsreduce.table.limits import check_shape
from rsreduce.table.sheet import Sheet

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_START = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s++|%.*+)*+@relation\b", re.IGNORECASE)
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]++)\s*(\S.*)", re.IGNORECASE)
_CELL = re.compile(rf"\s*+(?:({_QUOTED})\s*+|([^,]*+))(?:,|$)")
_SPARSE_CELL = re.compile(rf"\s*+(\d{{1,9}})\s++({_QUOTED}|[^,]++)\s*+(?:,|$)")
_COMMENT = re.compile(rf"({_QUOTED})|(?:^|\s)%.*")


def is_arff(data: Bytes) -> bool:
    return bool(_START.match(data, 0, 2**20))


def read_arff(text: str) -> Sheet:
    lines = _lines(text)
    names: list[str] = []
    zeros, nominal = [], set()
    for number, line in lines:
        if line.lower().startswith("@data"):
            check_shape(text.count("\n") - number, len(names))
            break
        if declared := _ATTRIBUTE.fullmatch(line):
            kind = declared[2]
            if kind.lower().startswith("relational"):
                raise InputError(f"Line {number}: relational attributes cannot be read.")
            if kind.startswith("{"):
                nominal.add(len(names))
            names.append(_unquote(declared[1]))
            # A sparse row leaves out zeros, and of a nominal attribute the first value.
            zeros.append(_cells(kind.strip("{}"))[0] if kind.startswith("{") else "0")
            check_shape(1, len(names))
        elif not line.lower().startswith("@relation"):
            raise InputError(f"Line {number} is neither @relation, @attribute nor @data.")
    if not names:
        raise InputError("This ARFF file has no @attribute line.")
    layout = Layout(len(names), names, header_line=1, data_line=number + 1)
    sheet = _read_plain(text, layout) or collect(_rows(lines, zeros), layout)
    return replace(sheet, nominal=frozenset(nominal), typed=True, decimal=".")


def _read_plain(text: str, layout: Layout) -> Sheet | None:
    """Arrow reads rows of bare cells between commas. None if there is any other."""
    body = "".join(text.split("\n", layout.data_line - 1)[layout.data_line - 1 :])
    if layout.width < 2 or any(mark in body for mark in "'\"%{"):
        return None
    columns = _read_bare(body.encode(), layout.width)

    def line_of(row: int) -> int:
        return layout.data_line - 1 + next(islice(_lines(body), row, None))[0]

    return layout.sheet(columns, line_of) if columns else None


def _read_bare(data: bytes, width: int) -> list[pa.Array] | None:
    """Each column as text. None if a row has another length."""
    from pyarrow import csv

    types = dict.fromkeys(map(str, range(width)), pa.string())
    try:
        table = csv.read_csv(
            pa.BufferReader(data),
            csv.ReadOptions(column_names=list(types), block_size=2**21),
            csv.ParseOptions(quote_char=False),
            csv.ConvertOptions(column_types=types, check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None
    return [column.combine_chunks() for column in table.columns]


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, match in enumerate(re.finditer(r".*\n|.+", text), start=1):
        line = _COMMENT.sub(r"\1", match[0]) if "%" in match[0] else match[0]
        if line := line.strip():
            yield number, line


def _rows(lines: Iterable[tuple[int, str]], zeros: list[str]) -> Iterator[Row]:
    for number, line in lines:
        if not (line.startswith("{") and line.endswith("}")):
            yield Row(number, _cells(line))
            continue
        cells, inside, at = list(zeros), line[1:-1].strip(), 0
        while at < len(inside):
            entry = _SPARSE_CELL.match(inside, at)
            if entry is None or int(entry[1]) >= len(cells):
                raise InputError(f"Line {number} is no sparse row of {len(cells)} attributes.")
            cells[int(entry[1])], at = _unquote(entry[2].strip()), entry.end()
        yield Row(number, cells)


def _cells(line: str) -> list[str]:
    if "'" not in line and '"' not in line:
        return line.split("," if "," in line else None) or [""]
    cells = [_unquote(quoted) if quoted else bare for quoted, bare in _CELL.findall(line)]
    return cells[:-1]


def _unquote(word: str) -> str:
    is_quoted = len(word) > 1 and word[0] in "'\"" and word[-1] == word[0]
    return re.sub(r"\\(.)", r"\1", word[1:-1]) if is_quoted else word
