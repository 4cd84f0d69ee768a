"""From whatever a user names as a table to its decision table."""

import hashlib
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from rsreduce.errors import InputError, did_you_mean
from rsreduce.table.build import build_table
from rsreduce.table.decision_table import DecisionTable
from rsreduce.table.formats.files import read_bytes, read_sheet
from rsreduce.table.formats.frames import read_frame
from rsreduce.table.options import TableOptions
from rsreduce.table.sheet import Sheet

Source: TypeAlias = str | os.PathLike[str] | pd.DataFrame

_DEFAULTS = TableOptions()


@dataclass(frozen=True, eq=False)
class Loaded:
    """`notes` says what the default rules did.

    `sheet` has the cells as the source has them, with the attributes at `positions` and the class
    at `target`.
    """

    name: str
    table: DecisionTable
    notes: list[str]
    sheet: Sheet
    positions: list[int]
    target: int
    _digest: Callable[[], str]

    @cached_property
    def checksum(self) -> str:
        """The SHA-256 of the file, or of a DataFrame's cells."""
        return self._digest()


def load_source(
    source: Source,
    options: TableOptions = _DEFAULTS,
    mirror: str | None = None,
    lasting: bool = True,
) -> Loaded:
    """Load a DataFrame, a file, `-` for standard input, or else a data set of the catalogue.

    A `lasting` load keeps a copy of the file. Its checksum, and its cells as written, need one.
    """
    if isinstance(source, pd.DataFrame):
        sheet = read_frame(source)
        return _load("table", sheet, options, lambda: _sheet_checksum(sheet))
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            f"A table is a DataFrame, a path or a data set's name, not {type(source).__name__}."
        )
    if source == "-":
        return _load_file("-", "standard input", options, lasting)
    path = Path(os.path.expanduser(source))  # noqa: PTH111 (Path's raises on an unknown user)
    if os.path.exists(path) and not path.is_dir():  # noqa: PTH110 (Path's raises on a long name)
        return _load_file(path, path.name, options, lasting)
    return load_dataset(os.fspath(source), options, mirror)


def _load_file(path: str | Path, name: str, options: TableOptions, lasting: bool) -> Loaded:
    try:
        data = read_bytes(path, lasting)
        sheet = read_sheet(
            data, options, path if isinstance(path, Path) and path.is_file() else None
        )
        return _load(name, sheet, options, lambda: hashlib.sha256(data).hexdigest())
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def load_dataset(name: str, options: TableOptions, mirror: str | None) -> Loaded:
    from rsreduce.catalogue.entries import dataset_names
    from rsreduce.catalogue.frames import load_frame

    if name.lower() not in dataset_names():
        hint = did_you_mean(name, dataset_names()) or " `rsreduce list` shows the data sets."
        raise InputError(f"There is no file or data set {name!r}.{hint}")
    frame, checksum = load_frame(name.lower(), mirror)
    return _load(name.lower(), read_frame(frame), options, lambda: checksum, curated=True)


def _load(
    name: str, sheet: Sheet, options: TableOptions, digest: Callable[[], str], curated: bool = False
) -> Loaded:
    built = build_table(sheet, options, curated)
    return Loaded(name, built.table, built.notes, sheet, built.positions, built.target, digest)


def _sheet_checksum(sheet: Sheet) -> str:
    digest = hashlib.sha256(repr(sheet.header).encode())
    for cells in sheet.columns:
        digest.update(pd.util.hash_array(cells.to_numpy(zero_copy_only=False)).tobytes())
    return digest.hexdigest()
