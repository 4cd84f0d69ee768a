"""The result of `rsreduce reduce`, laid out for a reader."""

from collections.abc import Iterable, Sequence
from typing import Any

from rich.console import Console
from rich.padding import Padding
from rich.table import Table

from rsreduce.api.result import Answer, Result
from rsreduce.cli.status import printable
from rsreduce.reducers.registry import REDUCERS

_RELATIONS = {
    "tolerance": "tolerance",
    "neighbourhood": "δ-neighbourhood",
    "interval": "interval neighbourhood",
}
_SUBSETS = ("reduct", "all", "random")


class _Page:
    def __init__(self) -> None:
        self._console = Console(markup=False, emoji=False, highlight=False)
        if not self._console.is_terminal:
            self._console.width = 1000

    def _safe(self, text: str) -> str:
        """Spells out what the output's encoding lacks."""
        text, encoding = printable(text), self._console.encoding
        if not encoding.startswith("utf"):
            text = text.replace("γ", "gamma").replace("δ", "delta")
        return text.encode(encoding, "backslashreplace").decode(encoding)

    def line(self, text: str = "", style: str = "") -> None:
        self._console.print(self._safe(text), style=style, soft_wrap=True)

    def table(self, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
        """The first column holds names, and the others numbers."""
        table = Table(box=None, pad_edge=False)
        for place, title in enumerate(header):
            table.add_column(
                self._safe(title), justify="right" if place else "left", overflow="fold"
            )
        for row in rows:
            table.add_row(*map(self._safe, row))
        self._console.print(Padding.indent(table, 2))


def print_result(result: Result, delta_chosen: bool) -> None:
    page = _Page()
    relation = _RELATIONS[result.relation]
    if result.delta is not None:
        relation += f", δ = {result.delta:g}" + (" (chosen; --delta sets it)" * delta_chosen)
    if result.bins is not None:
        relation += f", numbers in {result.bins} bins"
    reducer = REDUCERS.get(result.algorithm)
    remark = " (a reconstruction)" if reducer and reducer.reconstruction else ""
    page.line(
        f"Table: {result.source}, {result.n_objects:,} rows, {result.n_attributes:,} attributes"
    )
    page.line(f"Class: {result.target}")
    page.line(f"Relation: {relation}")
    page.line(f"Reducer: {result.algorithm}{remark}, {result.seconds:.3g} s")
    for answer in result.classes or [result]:
        page.line()
        _print_answer(page, answer, result)
    if result.classes is None:
        page.line()
        sizes = result.class_sizes
        rows = ((name, f"{sizes[name]:,}", f"{x:.4f}") for name, x in result.class_gamma.items())
        page.table(("class", "rows", "γ"), rows)
    elif len(result.classes) > 1:
        page.line()
        page.line(f"Together: {_names(result.reduct, result)}", "bold")


def _names(names: Sequence[str], result: Result) -> str:
    return f"{', '.join(names) or 'empty'} ({len(names):,} of {result.n_attributes:,})"


def _print_answer(page: _Page, answer: Answer, result: Result) -> None:
    title = "Reduct" if answer.valid else "Subset"
    size = result.n_objects
    if answer.label is not None:
        title, size = f"{title} for class {answer.label}", result.class_sizes[answer.label]
    page.line(f"{title}: {_names(answer.reduct, result)}", "bold")
    if answer.reduct:
        steps = zip(answer.reduct, answer.steps, strict=True)
        page.table(("attribute", "γ so far"), ((name, f"{gamma:.4f}") for name, gamma in steps))
    if pruned := [name for name in answer.selected if name not in answer.reduct]:
        page.line(f"Chosen, then pruned: {', '.join(pruned)}")
    page.line(f"Stopped: {answer.stop_reason}.")
    page.line(
        f"γ = {answer.gamma:.4f} ({answer.positive:,} of {size:,} rows); "
        f"all attributes give {answer.gamma_all:.4f}."
    )
    if answer.valid and answer.reduct:
        page.line("No attribute can be dropped." if answer.minimal else "It is not minimal.")
    if answer.lower_bound is not None:
        unproven = f"It may not be the shortest, which has at least {answer.lower_bound}."
        page.line("No reduct is shorter." if answer.optimal else unproven)
    if answer.evaluation is not None:
        page.line()
        _print_evaluation(page, answer.evaluation, answer.label)


def _print_evaluation(page: _Page, evaluation: dict[str, Any], label: str | None) -> None:
    if not evaluation["scores"]:
        page.line("The class has too few rows to be evaluated.")
        return
    task = "" if label is None else f", class {label} against the rest"
    page.line(f"Held-out accuracy (balanced accuracy), {evaluation['folds']} folds{task}", "bold")
    rows = (
        [name, *("{accuracy:.3f} ({balanced_accuracy:.3f})".format(**by[s]) for s in _SUBSETS)]
        for name, by in evaluation["scores"].items()
    )
    page.table(("classifier", "reduct", "all attributes", "as many at random"), rows)
    lengths = ", ".join(str(len(reduct)) for reduct in evaluation["reducts"])
    deltas = ", ".join(f"{delta:g}" for delta in evaluation["deltas"] if delta is not None)
    page.line(f"Each fold was reduced afresh: lengths {lengths}{f'; δ {deltas}' * bool(deltas)}.")
    if evaluation["stability"] is not None:
        page.line(f"Stability (mean Jaccard index of those reducts): {evaluation['stability']:.2f}")
