"""Reading a CSV beside `pandas.read_csv`, and the start-up of the command."""

import math
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.measure import Row, Section, duration, race
from rsreduce.catalogue.source import load_source

_SHAPE = (100_000, 40)
_Cells = Callable[[np.random.Generator], np.ndarray]


def _decimals(generator: np.random.Generator) -> np.ndarray:
    return generator.random(_SHAPE).round(4)


def _words(*words: str) -> _Cells:
    return lambda generator: generator.choice(words, _SHAPE)


# The cells, and the dialect. pandas is told the dialect; we find it.
_FILES: dict[str, tuple[_Cells, dict[str, str]]] = {
    "17-digit fractions": (lambda generator: generator.random(_SHAPE), {}),
    "4-digit fractions": (_decimals, {}),
    "one-digit codes": (lambda generator: generator.integers(5, size=_SHAPE), {}),
    "words": (_words("red", "green", "blue", "grey"), {}),
    "codes with ?": (_words("1", "2", "3", "?"), {}),
    "sets": (_words("a", "b", "c", "{a|b}"), {}),
    "semicolons, decimal commas": (_decimals, {"sep": ";", "decimal": ","}),
    "200 × 10,000": (lambda generator: generator.random((200, 10_000)).round(4), {}),
    "1,000,000 × 40": (lambda generator: generator.integers(100, size=(1_000_000, 40)), {}),
}


def _at_most(most: float, name: str, seconds: float, other: float, against: str) -> Row:
    notes = {against: duration(other), "ratio": f"{seconds / other:.2f}×"}
    return Row(name, seconds, notes=notes, holds=seconds <= most * other)


def _reading_row(name: str, path: Path) -> Row:
    make_cells, dialect = _FILES[name]
    generator = np.random.default_rng(0)
    frame = pd.DataFrame(make_cells(generator)).add_prefix("x")
    frame["class"] = generator.choice(["yes", "no"], len(frame))
    frame.to_csv(path, index=False, **dialect)
    (seconds, ours), (other, theirs) = race(
        partial(load_source, path), partial(pd.read_csv, path, **dialect)
    )
    assert (ours.table.n_objects, ours.table.n_attributes + 1) == theirs.shape, name
    most = 2 if len(frame) == _SHAPE[0] else math.inf
    return _at_most(most, name, seconds, other, "read_csv")


def _python(*arguments: str) -> Callable[[], object]:
    return partial(subprocess.run, [sys.executable, *arguments], check=True, capture_output=True)


def reading_rows() -> list[Row]:
    with TemporaryDirectory() as folder:
        return [_reading_row(name, Path(folder, "table.csv")) for name in _FILES]


def start_up_rows() -> list[Row]:
    (imports, _), (reduce, _), (usage, _) = race(
        _python("-c", "import numba, pandas"),
        _python("-m", "rsreduce", "reduce", "wine"),
        _python("-m", "rsreduce", "--help"),
    )
    against = "import numba, pandas"
    return [
        _at_most(2, "rsreduce reduce wine", reduce, imports, against),
        _at_most(0.3, "rsreduce --help", usage, imports, against),
    ]


def sections() -> Iterator[Section]:
    title = "From a CSV file to the decision table, 100,000 × 40 unless said"
    yield Section(title, reading_rows(), target="at most 2× read_csv at 100,000 × 40")
    yield Section("Start-up, whole process", start_up_rows(), target="at most 2×, and 0.3×")
