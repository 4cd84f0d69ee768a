"""Text and its separator, as rows or as a DataFrame."""

import codecs
import csv
import io
import re
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from rsreduce.errors import InputError
from rsreduce.table.formats.layout import Row
from rsreduce.table.formats.scans import Bytes, has_padded_cell

# Stands after the last line. Only a quote that is never closed can draw it into a cell.
_END = "\uffff"


@dataclass(frozen=True)
class Text:
    """`file` is one that holds exactly `data`: pandas reads only a file on several threads."""

    data: Bytes
    sep: str
    file: Path | None = None

    def below(self, skip: int) -> io.BufferedReader:
        stream = io.BufferedReader(pa.BufferReader(self.data))
        stream.seek(3 if self.data[:3] == codecs.BOM_UTF8 else 0)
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

    def line_finder(self, skip: int) -> Callable[[int], int]:
        return lambda row: next(islice(self.rows(skip), row, None)).line

    def _tidy(self, raw: bytes) -> str:
        line = raw.decode().replace("\r\n", "\n")
        if self.sep == " ":
            line = line.replace("\t", " ").strip(" \n") + "\n"
        return self._sets.sub(lambda m: m[1] or f'"{m[2]}"', line) if "{" in line else line

    @cached_property
    def _sets(self) -> re.Pattern[str]:
        """Matches quoted text, or else a cell that is a set and holds the separator."""
        sep = re.escape(self.sep)
        a_set = rf'\{{[^{{}}"{sep}]*+{sep}[^{{}}"]*+\}}'
        return re.compile(rf'("[^"]*")|(?<![^{sep}]) *+({a_set})(?= *+$| *{sep})')

    def tidied(self) -> "Text | None":
        """The same rows on the same lines, in a form that pandas is more likely to read, if any."""
        original = self.below(0).read()
        data = original.replace(b"\r", b"")
        if self.sep != " ":
            sep = self.sep.encode()
            empty_row = rb'"[^"]*+"|\n[ %b]++(?![^\n])' % re.escape(sep)
            data = re.sub(empty_row, lambda m: m[0] if m[0].endswith(b'"') else b"\n", data)
            if b"{" in data and b'"' not in data and _braces_enclose_cells(data, sep):
                data = data.replace(b"{", b'"{').replace(b"}", b'}"')
        return None if data == original else Text(data, self.sep)

    def frame(self, skip: int, **how: Any) -> pd.DataFrame:
        below = self.below(skip)
        # pandas would skip a quoted line break as part of one line.
        above = self.data[: below.tell()].split(b"\n")
        from_file = self.file and not any(line.count(b'"') % 2 for line in above)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)  # Such columns are read again.
            return pd.read_csv(
                self.file if from_file else below,
                skiprows=skip if from_file else 0,
                compression=None,
                sep=r"\s+" if self.sep == " " else self.sep,
                header=None,
                skipinitialspace=has_padded_cell(self.data, below.tell(), self.sep),
                keep_default_na=False,
                **how,
            )


def _braces_enclose_cells(data: bytes, sep: bytes) -> bool:
    others = bytes(set(range(256)) - set(b"{}\n"))
    paired = not data.translate(None, others).replace(b"{}", b"").strip(b"\n")
    lines = b"\n" + data + b"\n"
    opening = sum(lines.count(before + b"{") for before in (sep, sep + b" ", b"\n"))
    closing = sum(lines.count(b"}" + after) for after in (sep, b"\n"))
    return paired and opening == closing == data.count(b"{")
