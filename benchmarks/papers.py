"""Each compiled paper reducer beside a vectorised NumPy version, on the data of its paper."""

from collections.abc import Iterator
from functools import partial

from benchmarks import inputs
from benchmarks.baselines import distance_search
from benchmarks.baselines.bit_matrices import BitMatrices
from benchmarks.measure import Row, Section, race
from benchmarks.onepass import run

SET_VALUED = ["flag", "lung-cancer", "promoters", "dermatology", "scadi", "qsar-biodeg"]
NUMERIC = [
    *("zoo", "iris", "wine", "sonar", "ionosphere", "libras"),
    *("wdbc", "credit-approval", "german", "cmc", "segmentation", "abalone"),
]
_DELTA = 0.1
_TESTS = {
    "F2HARNRS": distance_search.by_everyone,
    "FHARA": distance_search.by_buckets,
    "FARABC": distance_search.by_other_classes,
}


def _row(dataset: str, reducer: str) -> Row:
    if reducer in _TESTS:
        table = inputs.points(dataset)
        (seconds, ours), (other, theirs) = race(
            partial(run, reducer, table, _DELTA),
            partial(distance_search.search, table, _DELTA, _TESTS[reducer], pruned=False),
        )
    else:
        table = inputs.with_union(dataset)
        (seconds, ours), (other, theirs) = race(
            partial(run, reducer, table), lambda: getattr(BitMatrices(table), reducer.lower())()
        )
    assert ours.reduct == theirs, (dataset, reducer)
    return Row(dataset, seconds, other)


def sections() -> Iterator[Section]:
    for reducer in ("PRRA", "QPRRA", "IRA", "SRA"):
        rows = [_row(dataset, reducer) for dataset in SET_VALUED]
        yield Section(f"{reducer} after a 10% union", rows, "NumPy", each=1)
    for reducer in _TESTS:
        rows = [_row(dataset, reducer) for dataset in NUMERIC]
        yield Section(f"{reducer} at δ = {_DELTA}", rows, "NumPy", each=1)
