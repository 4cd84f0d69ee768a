"""Judges an answer from the table alone, taking nothing on the reducer's word."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

from rsreduce.reducers.greedy import SCORE_TOLERANCE
from rsreduce.reducers.registry import Goal
from rsreduce.relations.relation import Relation

if TYPE_CHECKING:
    from rsreduce.relations.interval import Interval


@dataclass(frozen=True)
class Verdict:
    """Counts and γ are over the whole table, or over the class for a per-class answer.

    A valid answer is `minimal` when it misses its goal without any one of its attributes.
    """

    valid: bool
    minimal: bool
    positive: int
    positive_all: int
    gamma: float


class Checker:
    """Checks any number of answers on one relation, evaluating each subset once."""

    def __init__(self, relation: Relation) -> None:
        self._relation = relation
        self._measures: dict[tuple[frozenset[int], Goal, int | None], tuple[int, float]] = {}

    def check(
        self, reduct: Sequence[int], goal: Goal = "positive-region", label: int | None = None
    ) -> Verdict:
        relation = self._relation
        everything = frozenset(range(relation.n_attributes))
        positive_all, entropy_all = self._measure(everything, goal, label)

        # Under a monotone relation POS(B) lies within POS(C), so as many objects are the same ones.
        def meets_goal(attributes: frozenset[int]) -> bool:
            positive, entropy = self._measure(attributes, goal, label)
            return positive >= positive_all and entropy <= entropy_all + SCORE_TOLERANCE

        subset = frozenset(reduct)
        valid = meets_goal(subset)
        minimal = valid and not any(meets_goal(subset - {a}) for a in reversed(reduct))
        positive, _ = self._measure(subset, goal, label)
        size = relation.n_objects if label is None else int((relation.labels == label).sum())
        return Verdict(valid, minimal, positive, positive_all, positive / max(size, 1))

    def _measure(self, subset: frozenset[int], goal: Goal, label: int | None) -> tuple[int, float]:
        """The positive objects, and the entropy where the goal has one (else 0)."""
        key = subset, goal, label
        if key not in self._measures:
            relation, attributes = self._relation, sorted(subset)
            if relation.name == "interval":
                with_entropy = goal == "quality-and-entropy"
                measure = cast("Interval", relation).measure(attributes, label, with_entropy)
            else:
                positive = relation.positive(attributes)
                counted = positive if label is None else positive[relation.labels == label]
                measure = int(counted.sum()), 0.0
            self._measures[key] = measure
        return self._measures[key]
