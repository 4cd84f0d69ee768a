"""Runs benchmark suites and prints their tables as Markdown.

A suite is a module of this package whose `sections()` yields `measure.Section`s.
"""

from importlib import import_module
from pathlib import Path

import click

_SUITES = sorted(
    path.stem
    for path in Path(__file__).parent.glob("[a-z]*.py")
    if "\ndef sections(" in path.read_text(encoding="utf-8")
)


@click.command()
@click.argument("suites", nargs=-1, type=click.Choice(_SUITES))
def main(suites: tuple[str, ...]) -> None:
    """Run the named suites, or all. The exit status is 1 if a target is missed."""
    missed = []
    for suite in suites or _SUITES:
        for section in import_module(f"benchmarks.{suite}").sections():
            click.echo(section.markdown())
            if not section.holds():
                missed.append(section.title)
    if missed:
        raise click.ClickException("missed: " + "; ".join(missed))


if __name__ == "__main__":
    main()
