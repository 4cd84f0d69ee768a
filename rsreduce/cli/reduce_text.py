"""The result of `rsreduce reduce`, laid out for a reader."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any

import click

from rsreduce.api.result import Answer, Result
from rsreduce.cli.status import printable
from rsreduce.reducers.registry import REDUCERS

_RELATIONS = {
    "tolerance": "tolerance",
    "neighbourhood": "δ-neighbourhood",
    "interval": "interval neighbourhood",
}
_SUBSETS = ("reduct", "all", "random")


def _spelt(text: str) -> str:
    """Spells out what the output's encoding lacks."""
    text, encoding = printable(text), sys.stdout.encoding
    if not encoding.lower().startswith("utf"):
        text = text.replace("γ", "gamma").replace("δ", "delta")
    return text.encode(encoding, "backslashreplace").decode(encoding)


def _line(text: str = "", bold: bool = False) -> None:
    click.secho(_spelt(text), bold=bold or None)


def _table(header: Sequence[str], body: Iterable[Sequence[str]]) -> None:
    """Names, then columns of numbers. Importing rich would cost more than most reducts do."""
    rows = [list(map(_spelt, row)) for row in (header, *body)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *numbers in rows:
        click.echo("  ".join(["", name.ljust(widths[0]), *map(str.rjust, numbers, widths[1:])]))


def print_result(result: Result, delta_chosen: bool) -> None:
    relation = _RELATIONS[result.relation]
    if result.delta is not None:
        relation += f", δ = {result.delta:g}" + (" (chosen; --delta sets it)" * delta_chosen)
    if result.bins is not None:
        relation += f", numbers in {result.bins} bins"
    reducer = REDUCERS.get(result.algorithm)
    remark = " (a reconstruction)" if reducer and reducer.reconstruction else ""
    _line(f"Table: {result.source}, {result.n_objects:,} rows, {result.n_attributes:,} attributes")
    _line(f"Class: {result.target}")
    _line(f"Relation: {relation}")
    _line(f"Reducer: {result.algorithm}{remark}, {result.seconds:.3g} s")
    for answer in result.classes or [result]:
        _line()
        _print_answer(answer, result)
    if result.classes is None:
        _line()
        sizes = result.class_sizes
        rows = ((name, f"{sizes[name]:,}", f"{x:.4f}") for name, x in result.class_gamma.items())
        _table(("class", "rows", "γ"), rows)
    elif len(result.classes) > 1:
        _line()
        _line(f"Together: {_names(result.reduct, result)}", bold=True)


def _names(names: Sequence[str], result: Result) -> str:
    return f"{', '.join(names) or 'empty'} ({len(names):,} of {result.n_attributes:,})"


def _print_answer(answer: Answer, result: Result) -> None:
    title = "Reduct" if answer.valid else "Subset"
    size = result.n_objects
    if answer.label is not None:
        title, size = f"{title} for class {answer.label}", result.class_sizes[answer.label]
    _line(f"{title}: {_names(answer.reduct, result)}", bold=True)
    if answer.reduct:
        steps = zip(answer.reduct, answer.steps, strict=True)
        _table(("attribute", "γ so far"), ((name, f"{gamma:.4f}") for name, gamma in steps))
    if pruned := [name for name in answer.selected if name not in answer.reduct]:
        _line(f"Chosen, then pruned: {', '.join(pruned)}")
    _line(f"Stopped: {answer.stop_reason}.")
    _line(
        f"γ = {answer.gamma:.4f} ({answer.positive:,} of {size:,} rows); "
        f"all attributes give {answer.gamma_all:.4f}."
    )
    if answer.valid and answer.reduct:
        _line("No attribute can be dropped." if answer.minimal else "It is not minimal.")
    if answer.lower_bound is not None and not answer.optimal:
        _line(f"A shorter reduct may exist, but none below {answer.lower_bound} attributes.")
    if answer.evaluation is not None:
        _line()
        _print_evaluation(answer.evaluation, answer.label)


def _print_evaluation(evaluation: dict[str, Any], label: str | None) -> None:
    if not evaluation["scores"]:
        _line("The class has too few rows to be evaluated.")
        return
    task = "" if label is None else f", class {label} against the rest"
    _line(f"Held-out accuracy (balanced accuracy), {evaluation['folds']} folds{task}", bold=True)
    rows = (
        [name, *("{accuracy:.3f} ({balanced_accuracy:.3f})".format(**by[s]) for s in _SUBSETS)]
        for name, by in evaluation["scores"].items()
    )
    _table(("classifier", "reduct", "all attributes", "as many at random"), rows)
    lengths = ", ".join(str(len(reduct)) for reduct in evaluation["reducts"])
    deltas = ", ".join(f"{delta:g}" for delta in evaluation["deltas"] if delta is not None)
    _line(f"Each fold was reduced afresh: lengths {lengths}{f'; δ {deltas}' * bool(deltas)}.")
    if evaluation["stability"] is not None:
        _line(f"Stability (mean Jaccard index of those reducts): {evaluation['stability']:.2f}")
