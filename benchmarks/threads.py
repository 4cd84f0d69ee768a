"""A second thread, on work that takes one thread over a second."""

from collections.abc import Iterator
from functools import partial

from benchmarks import inputs
from benchmarks.measure import Row, Section, race
from benchmarks.onepass import run
from benchmarks.scale import DELTAS
from rsreduce.table.decision_table import DecisionTable


def _two_threads(name: str, label: str, table: DecisionTable, delta: float | None) -> Row:
    sides = (partial(run, name, table, delta, threads) for threads in (2, 1))
    (seconds, two), (other, one) = race(*sides, seconds_each=8)
    assert one == two
    return Row(f"{name}, {label}", seconds, other)


def sections() -> Iterator[Section]:
    shapes = [("numbers", 100_000, 40), ("sets", 300_000, 40), ("symbols", 2_000_000, 40)]
    rows = [
        _two_threads("ONEPASS", f"{k}, {n:,} × {m}", inputs.synthetic(k, n, m), DELTAS[k])
        for k, n, m in shapes
    ]
    rows.append(_two_threads("QPRRA", "letter", inputs.with_union("letter"), None))
    rows.append(_two_threads("FARABC", "waveform", inputs.points("waveform"), 0.1))
    yield Section("Two threads", rows, "one thread", each=1.6)
