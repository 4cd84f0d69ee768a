"""Timing, memory and the tables that every suite prints."""

import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import geometric_mean
from typing import Any

from numba.core import event

_MOST_REPEATS = 15


@dataclass
class Row:
    """`other` is the seconds of what we are set against. `notes` become further columns."""

    name: str
    seconds: float
    other: float | None = None
    notes: dict[str, object] = field(default_factory=dict)
    holds: bool = True

    @property
    def speed_up(self) -> float:
        assert self.other is not None
        return self.other / self.seconds


@dataclass
class Section:
    """`each` and `mean` are the least speed-up allowed on a row, and as a geometric mean.

    `target` describes any other demand, which each row judges for itself in `holds`.
    """

    title: str
    rows: list[Row]
    against: str | None = None
    each: float | None = None
    mean: float | None = None
    target: str | None = None

    def holds(self) -> bool:
        return (
            all(row.holds for row in self.rows)
            and (self.each is None or min(row.speed_up for row in self.rows) >= self.each)
            and (self.mean is None or self._mean_speed_up() >= self.mean)
        )

    def markdown(self) -> str:
        notes = list(dict.fromkeys(key for row in self.rows for key in row.notes))
        header = ["input", "time", *([self.against, "speed-up"] if self.against else []), *notes]
        lines = [header, ["---"] * len(header)]
        for row in self.rows:
            cells = [row.name, duration(row.seconds)]
            if self.against:
                cells += [duration(row.other), _times(row.speed_up)] if row.other else ["", ""]
            lines.append(cells + [str(row.notes.get(key, "")) for key in notes])
        table = "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
        return f"### {self.title}\n\n{table}\n\n{self._summary()}".rstrip() + "\n"

    def _mean_speed_up(self) -> float:
        return geometric_mean(row.speed_up for row in self.rows)

    def _summary(self) -> str:
        targets = [
            *([f"{self.each:g}× on each"] if self.each else []),
            *([f"{self.mean:g}× as a geometric mean"] if self.mean else []),
            *([self.target] if self.target else []),
        ]
        mean = f"Geometric mean {_times(self._mean_speed_up())}. " if self.mean else ""
        verdict = "met" if self.holds() else "MISSED"
        return f"{mean}Target: {', '.join(targets)}; {verdict}." if targets else ""


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def _times(ratio: float) -> str:
    return f"{ratio:,.0f}×" if ratio >= 20 else f"{ratio:.2f}×" if ratio < 2 else f"{ratio:.1f}×"


def race(*sides: Callable[[], Any], seconds_each: float = 2.0) -> list[tuple[float, Any]]:
    """Each side's least seconds and its result. Sides take turns until their time is spent."""
    times: list[list[float]] = [[] for _ in sides]
    results = [None] * len(sides)
    for _ in range(_MOST_REPEATS):
        for i, side in enumerate(sides):
            if sum(times[i]) < seconds_each:
                with event.install_recorder("numba:compiler_lock") as loading:
                    start = time.perf_counter()
                    results[i] = side()
                    seconds = time.perf_counter() - start
                # A run that loaded or compiled a kernel is only a warm-up.
                if not loading.buffer:
                    times[i].append(seconds)
    return list(zip(map(min, times), results, strict=True))


def peak_megabytes(work: Callable[[], Any]) -> float:
    """The most that `work` has allocated at once, NumPy's and numba's arrays included."""
    tracemalloc.start()
    try:
        work()
        return round(tracemalloc.get_traced_memory()[1] / 1e6, 1)
    finally:
        tracemalloc.stop()
