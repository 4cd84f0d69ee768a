"""`rsreduce report`."""

from pathlib import Path

import click


@click.command("report")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def command(folder: Path) -> None:
    """Rebuild the tables, figures and report.html of the result folder DIR from its stored runs."""
    from rich.console import Console

    from rsreduce.report.build import build_report

    build_report(folder, Console())
    click.echo(f"\nWrote tables/, figures/ and report.html in {folder}", err=True)
