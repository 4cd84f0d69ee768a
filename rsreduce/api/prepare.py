"""From a source and a user's options to a relation that reducers can run on."""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from numbers import Integral, Real
from typing import Any

from rsreduce.catalogue.source import Loaded, Source, load_source
from rsreduce.errors import InputError, did_you_mean
from rsreduce.relations.defaults import choose_delta, choose_relation, refuse_real_values
from rsreduce.relations.relation import Relation, RelationName, make_relation
from rsreduce.table.binning import Binner
from rsreduce.table.cells import with_missing_as_value
from rsreduce.table.decision_table import DecisionTable
from rsreduce.table.options import TableOptions

_MOST_DEFAULT_THREADS = 8
_TABLE_OPTIONS = [field.name for field in fields(TableOptions)]


@dataclass(frozen=True)
class Recipe:
    """How to lay a table out. Bins, scaling and a δ left open are learnt from that table alone."""

    relation: RelationName
    delta: float | None
    bins: int | None
    missing_as_value: bool
    threads: int

    def lay_out(self, table: DecisionTable) -> Relation:
        if self.bins is not None:
            table = Binner(table, self.bins).apply(table)
        if self.relation == "tolerance":
            if self.missing_as_value:
                table = replace(table, columns=tuple(map(with_missing_as_value, table.columns)))
            return make_relation(self.relation, table, threads=self.threads)
        delta = self.delta or choose_delta(table, self.threads, self.relation)
        return make_relation(self.relation, table, delta, self.threads)


@dataclass(frozen=True, eq=False)
class Prepared:
    """`notes` tells the user all that was done to the table. `missing_cells` counts its gaps."""

    loaded: Loaded
    recipe: Recipe
    relation: Relation
    notes: list[str]
    missing_cells: int


def prepare(
    source: Source,
    allowed: Sequence[RelationName] = ("tolerance", "neighbourhood"),
    who: str = "This command",
    *,
    for_output: bool = False,
    relation: RelationName | None = None,
    delta: float | None = None,
    bins: int | None = None,
    threads: int | None = None,
    mirror: str | None = None,
    **table_options: Any,
) -> Prepared:
    """Read a table and lay it out under one of the relations that `who` allows.

    The keywords are those that `cli.table_options.table_options` gives a command.
    """
    check_count("bins", bins, least=2)
    check_count("threads", threads)
    check_positive("delta", delta)
    options = _table_options(table_options)
    named = _named_relation(allowed, who, relation, delta, bins)
    loaded = load_source(source, options, mirror, lasting=for_output)
    name = named or _default_relation(loaded.table, allowed)
    threads = threads or min(os.cpu_count() or 1, _MOST_DEFAULT_THREADS)
    recipe = Recipe(name, delta, bins, options.missing_as_value, threads)
    laid_out = recipe.lay_out(loaded.table)
    # A distance relation may keep the scaled table, in which no cell is missing any more.
    counted = laid_out.table if name == "tolerance" else loaded.table
    missing = counted.n_missing
    notes = [*loaded.notes, *([_missing_note(name, missing)] if missing else [])]
    return Prepared(loaded, recipe, laid_out, notes, missing)


def check_count(name: str, value: object, least: int = 1, most: int = 100_000) -> None:
    if value is not None and not (isinstance(value, Integral) and least <= int(value) <= most):
        raise InputError(f"--{name} takes a whole number from {least} to {most:,}, not {value!r}.")


def check_positive(name: str, value: object) -> None:
    if value is not None and not (isinstance(value, Real) and 0 < float(value) < math.inf):
        raise InputError(f"--{name} takes a number above 0, not {value!r}.")


def _table_options(given: dict[str, Any]) -> TableOptions:
    if unknown := [name for name in given if name not in _TABLE_OPTIONS]:
        hint = did_you_mean(unknown[0], [*_TABLE_OPTIONS, "relation", "delta", "bins", "threads"])
        raise InputError(f"There is no option {unknown[0]!r}.{hint}")
    options = {name: value for name, value in given.items() if value is not None}
    for name in options.keys() & {"keep", "drop", "nominal", "missing"}:
        entries = options[name]
        options[name] = (entries,) if isinstance(entries, str | Real) else tuple(entries)
    return TableOptions(**options)


def _named_relation(
    allowed: Sequence[RelationName],
    who: str,
    relation: RelationName | None,
    delta: float | None,
    bins: int | None,
) -> RelationName | None:
    """The relation that the options ask for, outright or by way of `delta` or `bins`."""
    if relation is not None and relation not in allowed:
        raise InputError(f"{who} works under the {' or '.join(allowed)} relation, not {relation}.")
    candidates = [relation] if relation else list(allowed)
    if delta is not None:
        if candidates == ["tolerance"]:
            user = "The tolerance relation" if relation else f"{who} works under tolerance, which"
            raise InputError(f"{user} has no δ. Leave out --delta.")
        return next(name for name in candidates if name != "tolerance")
    return "tolerance" if bins is not None and "tolerance" in candidates else relation


def _default_relation(table: DecisionTable, allowed: Sequence[RelationName]) -> RelationName:
    suited = choose_relation(table)
    name = suited if suited in allowed else allowed[0]
    if name == "tolerance":
        refuse_real_values(table)
    return name


def _missing_note(relation: RelationName, count: int) -> str:
    cells = f"{count:,} missing cell{'s' * (count > 1)}"
    if relation == "tolerance":
        return f"Took {cells} to match any value. --missing-as-value makes that a value of its own."
    return f"Filled {cells} with the column's mean, or with its most frequent symbol."
