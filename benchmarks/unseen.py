"""ONEPASS beside its peer and baseline on tables that played no part in tuning it."""

from collections.abc import Iterator

from benchmarks import inputs
from benchmarks.measure import Section
from benchmarks.onepass import against_peer, against_trees
from rsreduce.table.decision_table import DecisionTable

_NOMINAL = ["zoo", "votes", "soybean-large", "optdigits", "pendigits", "waveform"]
_NUMERIC = ["glass", "parkinsons", "credit-approval", "qsar-biodeg", "abalone", "pendigits"]


def _odd_shapes(kind: str) -> dict[str, DecisionTable]:
    shapes = {name: (5_000, 20, traits) for name, traits in inputs.TRAITS.items()}
    shapes["wide"] = (200, 2_000, {})
    return {
        f"{name}, {rows:,} × {columns:,}": inputs.synthetic(kind, rows, columns, **traits)
        for name, (rows, columns, traits) in shapes.items()
    }


def sections() -> Iterator[Section]:
    tables = {name: inputs.symbols(name) for name in _NOMINAL} | _odd_shapes("symbols")
    rows = [against_peer(name, table) for name, table in tables.items()]
    yield Section("Other tables, every value a symbol", rows, "scikit-rough", each=5, mean=20)
    tables = {name: inputs.points(name) for name in _NUMERIC} | _odd_shapes("numbers")
    rows = [against_trees(name, table, 0.1) for name, table in tables.items()]
    yield Section("Other tables at δ = 0.1", rows, "cKDTree", each=5, mean=20)
