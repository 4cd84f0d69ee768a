"""A table's cells as its source has them, before any is interpreted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pyarrow as pa


@dataclass(frozen=True, eq=False)
class Sheet:
    """Each column is an Arrow array of text or of numbers. `header` is None if there is none.

    `where(row)` names a row as the user would find it, such as "line 7". `nominal` holds the
    columns that the source itself declares to be symbols. `typed` sources come from programs, so
    their spelling is taken as meant.
    """

    header: Sequence[str] | None
    columns: Sequence[pa.Array]
    where: Callable[[int], str]
    nominal: frozenset[int] = frozenset()
    typed: bool = False
    sep: str = ","
    decimal: str | None = None
    notes: tuple[str, ...] = ()

    @property
    def n_rows(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    def name(self, position: int) -> str:
        """The header's name for a column, else its number."""
        return (self.header[position] if self.header else "") or f"column {position + 1}"

    def describe(self, position: int) -> str:
        """How a message refers to a column."""
        named = self.header and self.header[position]
        return f"column {named!r}" if named else self.name(position)
