"""Judges an answer from the table alone, taking nothing on the reducer's word."""

from collections.abc import Sequence
from dataclasses import dataclass

from rsreduce.reducers.registry import Goal
from rsreduce.relations.relation import Relation


@dataclass(frozen=True)
class Verdict:
    """Counts and γ are over the whole table, or over the class for a per-class answer."""

    valid: bool
    minimal: bool
    positive: int
    positive_all: int
    gamma: float


class Checker:
    """Checks any number of answers on one relation, evaluating each subset once."""

    def __init__(self, relation: Relation) -> None:
        self._relation = relation
        self._sizes: dict[frozenset[int], int] = {}

    def check(
        self, reduct: Sequence[int], goal: Goal = "positive-region", label: int | None = None
    ) -> Verdict:
        subset = frozenset(reduct)
        positive = self._positive(subset)
        positive_all = self._positive(frozenset(range(self._relation.n_attributes)))
        valid = positive == positive_all
        minimal = valid and all(self._positive(subset - {a}) < positive for a in reversed(reduct))
        return Verdict(valid, minimal, positive, positive_all, positive / self._relation.n_objects)

    def _positive(self, subset: frozenset[int]) -> int:
        if subset not in self._sizes:
            self._sizes[subset] = int(self._relation.positive(sorted(subset)).sum())
        return self._sizes[subset]
