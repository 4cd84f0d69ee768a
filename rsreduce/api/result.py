"""What `reduce` returns. Attributes go by their names."""

from dataclasses import asdict, dataclass, field
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Answer:
    """One reduct. Counts and γ are over the class `label` if there is one, else over the table."""

    label: str | None = None
    reduct: list[str]
    selected: list[str]
    # γ of the reduct's first attribute, of its first two, and so on.
    steps: list[float]
    positive: int
    positive_all: int
    gamma: float
    gamma_all: float
    valid: bool
    minimal: bool | None
    stop_reason: str
    seconds: float
    distance_count: int | None
    # Per round of the search: attribute, positive, objects_left and candidates_left.
    trace: list[dict[str, Any]] | None = field(default=None, repr=False)
    lower_bound: int | None = None
    optimal: bool | None = None
    evaluation: dict[str, Any] | None = None


@dataclass(frozen=True, kw_only=True)
class Result(Answer):
    """An answer, with the table and the relation that it holds for.

    A per-class reducer gives an answer for each of `classes`, and `reduct` is then their union.
    """

    source: str
    algorithm: str
    relation: str
    delta: float | None
    bins: int | None
    threads: int
    target: str
    n_objects: int
    n_attributes: int
    missing_cells: int
    class_sizes: dict[str, int] = field(repr=False)
    class_gamma: dict[str, float] = field(repr=False)
    classes: list[Answer] | None = None
    notes: list[str]

    def to_dict(self) -> dict[str, Any]:
        """What `reduce --json` prints."""
        whole = _as_json(asdict(self))
        if self.classes is not None:
            whole["classes"] = [_as_json(asdict(answer)) for answer in self.classes]
        leading = ("source", "algorithm", "relation", "delta", "n_objects", "n_attributes")
        return {key: whole[key] for key in leading} | whole


_ONLY_WHERE_THEY_APPLY = {"label", "trace", "lower_bound", "optimal", "evaluation", "classes"}


def _as_json(values: dict[str, Any]) -> dict[str, Any]:
    return {
        "class" if key == "label" else key: value
        for key, value in values.items()
        if value is not None or key not in _ONLY_WHERE_THEY_APPLY
    }
