"""Holds a result folder to a baseline: the same reducts, no more work, and not much more time."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd

from rsreduce.errors import InputError
from rsreduce.experiment.record import KEY_COLUMNS
from rsreduce.experiment.store import Manifest, read_results
from rsreduce.report.study import marked_labels
from rsreduce.report.table import counted

_COUNTS = {"distance_count": "distance count", "coarse_count": "coarse count"}
_COMPARED = [
    "status",
    "message",
    "reduct",
    "optimal",
    "seconds",
    "repeat_seconds",
    "calibration_seconds",
    "label",
    *_COUNTS,
]
ALL_DATASETS = "(all)"
# A slowdown must be this many times its estimated noise.
_NOISE_MULTIPLE = 3
# What an interrupt or a few cold caches add to any run, however steady its repeats look.
_JITTER_SECONDS = 20e-6


@dataclass(frozen=True)
class Regression:
    """`faults` has a row per run that fails: its keys, `label`, `fault` and `detail`.

    `times` has a row per reducer and data set, and per reducer over all of them, slowest first:
    `slowdown` and `noise` as factors, and whether it is `slow`.
    """

    n_runs: int
    faults: pd.DataFrame
    times: pd.DataFrame
    max_slowdown: float
    gate_on_time: bool
    notes: list[str]

    @property
    def passed(self) -> bool:
        return self.faults.empty and not (self.gate_on_time and self.times["slow"].any())


def check_regression(
    baseline: Path, new: Path, max_slowdown: float = 1.5, gate_on_time: bool = True
) -> Regression:
    (old_runs, old_manifest), (new_runs, new_manifest) = read_results(baseline), read_results(new)
    if old_runs.empty:
        raise InputError(f"The baseline {baseline} holds no runs, so it can check nothing.")
    pairs = _keyed(old_runs, baseline).merge(
        _keyed(new_runs, new), "outer", list(KEY_COLUMNS), suffixes=("_old", ""), indicator="side"
    )
    pairs["label"] = pairs["label"].fillna(pairs["label_old"])
    both_ok = (pairs["status_old"] == "ok") & (pairs["status"] == "ok")
    # What SHORTEST holds when its time runs out depends on the clock.
    unproven_old, unproven = (
        pairs[name].eq(False).fillna(False) for name in ("optimal_old", "optimal")
    )
    settled = both_ok & ~unproven_old & ~unproven
    notes = list(_notes(old_manifest, new_manifest, len(old_runs)))
    for which, what in (
        (pairs["side"] == "right_only", "not in the baseline"),
        (pairs["status_old"].notna() & (pairs["status_old"] != "ok"), "failed in the baseline"),
        (both_ok & ~settled, "SHORTEST without a proof, whose answer depends on the clock"),
    ):
        if which.any():
            notes.append(f"{counted(int(which.sum()), 'run')} not compared: {what}.")
    return Regression(
        len(old_runs),
        pd.concat(_faults(pairs, pairs[settled])),
        _times(pairs[both_ok & ~unproven_old], max_slowdown),
        max_slowdown,
        gate_on_time,
        notes,
    )


def _keyed(runs: pd.DataFrame, folder: Path) -> pd.DataFrame:
    if runs.duplicated(list(KEY_COLUMNS)).any():
        raise InputError(f"{folder} holds the same run twice, so its runs cannot be matched.")
    return runs.assign(label=marked_labels(runs))[[*KEY_COLUMNS, *_COMPARED]]


def _notes(old: Manifest, new: Manifest, n_old: int) -> Iterator[str]:
    if n_old < (old.get("planned_runs") or 0):
        yield f"The baseline is unfinished: it has {n_old:,} of {old['planned_runs']:,} runs."
    for name, about in old.get("datasets", {}).items():
        if new.get("datasets", {}).get(name, about).get("checksum") != about.get("checksum"):
            yield f"The data set {name} is not the one that the baseline used."
    if old.get("threads") != new.get("threads"):
        yield "The two differ in threads, which changes times and can change ONEPASS's counts."
    if old.get("side_by_side") or new.get("side_by_side"):
        yield "Some times were taken while other runs were going on."


def _faults(pairs: pd.DataFrame, settled: pd.DataFrame) -> Iterator[pd.DataFrame]:
    def found(runs: pd.DataFrame, fault: object, details: list[str]) -> pd.DataFrame:
        return runs[[*KEY_COLUMNS, "label"]].assign(fault=fault, detail=details)

    failed = pairs[pairs["status"].notna() & (pairs["status"] != "ok")]
    yield found(failed, failed["status"], failed["message"].tolist())

    before, after = (
        settled[name].map(lambda names: frozenset(names or ())) for name in ("reduct_old", "reduct")
    )
    changed = settled[before != after]
    details = [
        f"was {{{', '.join(old or ())}}}, is {{{', '.join(new or ())}}}"
        for old, new in zip(changed["reduct_old"], changed["reduct"], strict=True)
    ]
    yield found(changed, "reduct changed", details)

    for column, name in _COUNTS.items():
        old, new = settled[f"{column}_old"].astype(float), settled[column].astype(float)
        rose = (new / old)[new > old].sort_values(ascending=False).index
        details = [f"was {a:,.0f}, is {b:,.0f}" for a, b in zip(old[rose], new[rose], strict=True)]
        yield found(settled.loc[rose], f"{name} rose", details)
        gone = settled[old.notna() & new.isna()]
        yield found(gone, f"{name} gone", ["it is no longer reported"] * len(gone))

    missing = pairs[pairs["side"] == "left_only"]
    yield found(missing, "missing", ["only the baseline has it"] * len(missing))


def _scatter(repeats: list[float] | None) -> float:
    """How far a typical repeat lies above the fastest, as the log of their ratio."""
    return np.log(median(repeats) / min(repeats)) if repeats and min(repeats) > 0 else 0.0


def _times(pairs: pd.DataFrame, max_slowdown: float) -> pd.DataFrame:
    pairs = pairs[(pairs["seconds_old"] > 0) & (pairs["seconds"] > 0)]
    machine = (pairs["calibration_seconds"] / pairs["calibration_seconds_old"]).fillna(1)
    variance = (_JITTER_SECONDS / pairs["seconds_old"]) ** 2
    for name in ("repeat_seconds_old", "repeat_seconds"):
        variance += pairs[name].map(_scatter).astype(float) ** 2
    runs = pairs[["label", "relation", "dataset", "seconds_old", "seconds"]].assign(
        change=np.log(pairs["seconds"] / pairs["seconds_old"] / machine), variance=variance
    )
    keys = ["label", "relation", "dataset"]
    several = runs.groupby(keys[:2])["dataset"].transform("nunique") > 1
    times = (
        pd.concat([runs, runs[several].assign(dataset=ALL_DATASETS)])
        .groupby(keys, as_index=False)
        .agg(
            runs=("change", "size"),
            seconds_old=("seconds_old", "sum"),
            seconds=("seconds", "sum"),
            change=("change", "mean"),
            variance=("variance", "mean"),
        )
    )
    times["slowdown"] = np.exp(times["change"])
    times["noise"] = np.exp(_NOISE_MULTIPLE * np.sqrt(times["variance"] / times["runs"]))
    times["slow"] = times["slowdown"] > times["noise"].clip(lower=max_slowdown)
    return times.sort_values(["slow", "slowdown"], ascending=False, ignore_index=True)
