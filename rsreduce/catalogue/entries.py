"""The catalogue: what each named data set is, where it comes from and how it is laid out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from rsreduce.errors import InputError, did_you_mean


@dataclass(frozen=True, kw_only=True)
class DataFile:
    name: str
    rows: int
    sha256: str
    confirmed: bool = True
    packed: str | None = None


@dataclass(frozen=True, kw_only=True)
class _Description:
    name: str
    title: str
    credit: str
    classes: int
    doi: str | None = None
    licence: str | None = None


@dataclass(frozen=True, kw_only=True)
class OfflineEntry(_Description):
    """The fields are explained in `datasets/offline.yaml`."""

    rows: int
    attributes: int
    loader: str | None = None


@dataclass(frozen=True, kw_only=True)
class UciEntry(_Description):
    """The fields are explained in `datasets/uci.yaml`."""

    zip: str
    legacy: str
    files: Sequence[DataFile]
    columns: int
    target: int | None = None
    target_name: str = "class"
    identifiers: Sequence[int] = ()
    letters: int = 0
    separator: str = ","
    skip: int = 0
    header: bool = False

    @property
    def rows(self) -> int:
        return sum(file.rows for file in self.files)

    @property
    def attributes(self) -> int:
        return self.letters or self.columns - len(self.identifiers) - 1


Entry = OfflineEntry | UciEntry


def shipped_file(name: str) -> bytes:
    return (files("rsreduce.datasets") / name).read_bytes()


@cache
def entries() -> dict[str, Entry]:
    """Every data set by name, the offline ones first."""
    found: dict[str, Entry] = {
        name: OfflineEntry(name=name, **fields) for name, fields in _read("offline.yaml").items()
    }
    for name, fields in _read("uci.yaml").items():
        fields["files"] = [DataFile(**file) for file in fields["files"]]
        found[name] = UciEntry(name=name, **fields)
    return found


def dataset_names() -> list[str]:
    return list(entries())


def find_entry(name: str) -> Entry:
    """The data set of this name, in any letter case."""
    if name.lower() not in entries():
        hint = did_you_mean(name, entries()) or " `rsreduce list` shows them all."
        raise InputError(f"There is no data set {name!r}.{hint}")
    return entries()[name.lower()]


def _read(name: str) -> dict[str, Any]:
    # PyYAML's C parser is ten times as quick, but a build need not have it.
    return yaml.load(shipped_file(name), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
