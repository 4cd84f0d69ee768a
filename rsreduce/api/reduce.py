"""`rsreduce.reduce`: one table's reduct."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from rsreduce.api.method import choose_method
from rsreduce.api.prepare import check_count, prepare
from rsreduce.api.result import Result
from rsreduce.api.solve import Solver
from rsreduce.catalogue.source import Source
from rsreduce.errors import InputError
from rsreduce.table.options import ColumnName
from rsreduce.table.writing import check_destination, write_columns


def _ignore(text: str) -> None:
    pass


def reduce(
    source: Source,
    target: ColumnName | None = None,
    *,
    algorithm: str = "ONEPASS",
    label: object = None,
    time_limit: float | None = None,
    options: Mapping[str, Any] | None = None,
    repeats: int = 1,
    evaluate: bool = False,
    folds: int = 5,
    seed: int = 0,
    output: str | os.PathLike[str] | None = None,
    on_note: Callable[[str], None] = _ignore,
    on_progress: Callable[[str], None] = _ignore,
    **table_options: Any,
) -> Result:
    """Find a reduct of a DataFrame, a file or a data set of the catalogue.

    Every option of `rsreduce reduce` is a keyword of the same name, such as `relation`, `delta`,
    `bins`, `drop` or `missing_as_value`. `label` is `--class`, and `options` holds the reducer's
    own. Bad input raises `InputError`, a `ValueError`.
    """
    check_count("repeats", repeats)
    check_count("folds", folds, least=2)
    check_count("seed", seed, least=0, most=2**32 - 1)
    method = choose_method(algorithm, options, time_limit, seed)
    reducer = method.reducer
    if label is not None and not reducer.per_class:
        raise InputError(
            f"{reducer.name} finds one reduct for all classes; --class needs LAQR or LMCR."
        )
    if output is not None:
        check_destination(Path(output), source)
    on_progress("Reading the table and laying it out")
    prepared = prepare(
        source,
        reducer.relations,
        reducer.name,
        for_output=output is not None,
        target=target,
        **table_options,
    )
    for note in prepared.notes:
        on_note(note)
    result = Solver(prepared, method, repeats, folds if evaluate else None, on_progress).solve(
        label
    )
    if output is not None:
        on_progress(f"Writing {output}")
        loaded, chosen = prepared.loaded, set(result.reduct)
        named = zip(loaded.table.names(), loaded.positions, strict=True)
        columns = {name: position for name, position in named if name in chosen}
        class_name = loaded.table.target if loaded.sheet.header else "class"
        write_columns(Path(output), loaded.sheet, columns | {class_name: loaded.target})
    return result
