"""Rows of bare cells with no quotes, which Arrow reads on several threads."""

from collections.abc import Sequence

import pyarrow as pa


def read_bare(data: memoryview, sep: str, recurring: Sequence[bool]) -> list[pa.Array] | None:
    """Each column as text, coded if its cells are `recurring`. None if a row has another length."""
    from pyarrow import csv

    coded = pa.dictionary(pa.int32(), pa.string())
    types = {str(p): coded if recurs else pa.string() for p, recurs in enumerate(recurring)}
    try:
        table = csv.read_csv(
            pa.BufferReader(data),
            csv.ReadOptions(column_names=list(types), block_size=2**21),
            csv.ParseOptions(delimiter=sep, quote_char=False),
            csv.ConvertOptions(column_types=types, check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None
    return [column.combine_chunks() for column in table.columns]
