"""Finds the columns that a user names."""

import re
from collections.abc import Iterable, Mapping

from rsreduce.errors import InputError, did_you_mean
from rsreduce.table.options import ColumnName

_NUMBERS = re.compile(r"(\d{1,9})(?:-(\d{1,9}))?")
# The name of an attribute that has no header, which is known only once the others are left out.
GIVEN_NAME = re.compile(r"a(\d{1,9})")


def find_columns(
    wanted: Iterable[ColumnName], names: Mapping[str, int], n_columns: int, option: str
) -> set[int]:
    """0-based positions. A name wins over a number, a range `2-5`, a list `a,b` or `all`."""
    return {p for entry in wanted for p in _find(str(entry).strip(), names, n_columns, option)}


def split_lists(wanted: Iterable[ColumnName]) -> list[str]:
    return [part.strip() for entry in wanted for part in str(entry).split(",")]


def _find(entry: str, names: Mapping[str, int], n_columns: int, option: str) -> Iterable[int]:
    if entry in names:
        return [names[entry]]
    if numbers := _NUMBERS.fullmatch(entry):
        first, last = int(numbers[1]), int(numbers[2] or numbers[1])
        if not 1 <= first <= last <= n_columns:
            raise InputError(f"{option} {entry}: the columns are numbered 1 to {n_columns}.")
        return range(first - 1, last)
    alike = [position for name, position in names.items() if name.casefold() == entry.casefold()]
    if len(alike) == 1:
        return alike
    if entry == "all":
        return range(n_columns)
    if "," in entry:
        return find_columns(split_lists([entry]), names, n_columns, option)
    hint = did_you_mean(entry, names) or f" Give a name, or a number from 1 to {n_columns}."
    raise InputError(f"{option}: there is no column {entry!r}.{hint}")
