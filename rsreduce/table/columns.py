"""The two encodings of a condition attribute."""

from dataclasses import dataclass, replace

import numpy as np

from rsreduce.arrays import Codes, Floats, Indices, Mask

MISSING = -1


@dataclass(frozen=True, eq=False)
class NominalColumn:
    """Symbols and sets of symbols.

    A code below `len(symbols)` is that symbol, code `len(symbols) + i` is `sets[i]`, and MISSING is
    a missing cell. A set is a sorted tuple of two or more symbol codes, and is listed once.
    """

    name: str
    codes: Codes
    symbols: tuple[str, ...]
    sets: tuple[tuple[int, ...], ...] = ()

    @property
    def missing(self) -> Mask:
        return self.codes == MISSING

    def take(self, rows: Indices) -> "NominalColumn":
        return replace(self, codes=self.codes[rows])

    def as_nominal(self) -> "NominalColumn":
        return self

    def members(self, code: int) -> tuple[int, ...]:
        """The symbol codes in a cell that is not missing."""
        return (code,) if code < len(self.symbols) else self.sets[code - len(self.symbols)]


@dataclass(frozen=True, eq=False)
class NumericColumn:
    """Finite numbers, with NaN for a missing cell."""

    name: str
    values: Floats

    @property
    def missing(self) -> Mask:
        return np.isnan(self.values)

    def take(self, rows: Indices) -> "NumericColumn":
        return replace(self, values=self.values[rows])

    def as_nominal(self) -> NominalColumn:
        """One symbol per distinct number, in ascending order."""
        numbers, codes = np.unique(self.values, return_inverse=True)
        symbols = tuple(repr(x).removesuffix(".0") for x in numbers[~np.isnan(numbers)].tolist())
        codes[self.missing] = MISSING
        return NominalColumn(self.name, codes.astype(np.int32), symbols)


Column = NominalColumn | NumericColumn
