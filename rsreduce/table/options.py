"""What a user may say about a table to overrule the defaults. Importing this is quick."""

from dataclasses import dataclass

# A header name, or a column number counted from 1.
ColumnName = str | int


@dataclass(frozen=True)
class TableOptions:
    """None leaves a choice to the defaults. Each field is the command-line option of its name."""

    target: ColumnName | None = None
    keep: tuple[ColumnName, ...] = ()
    drop: tuple[ColumnName, ...] = ()
    nominal: tuple[ColumnName, ...] = ()
    missing: tuple[str, ...] = ()
    missing_as_value: bool = False
    keep_blank_rows: bool = False
    ignore_case: bool | None = None
    sep: str | None = None
    decimal: str | None = None
    header: bool | None = None
    skip: int | None = None
    sheet: str | None = None
    encoding: str = "utf-8"
