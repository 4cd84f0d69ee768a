"""`rsreduce fetch`."""

import click

from rsreduce.catalogue.cache import cache_path, cached_parts, sha256
from rsreduce.catalogue.entries import Entry, UciEntry, entries, find_entry
from rsreduce.catalogue.fetch import fetch
from rsreduce.errors import RunError


@click.command("fetch")
@click.argument("names", nargs=-1, metavar="NAME...")
@click.option("--all", "everything", is_flag=True, help="Fetch every UCI set in the catalogue.")
@click.option(
    "--mirror",
    metavar="FOLDER|URL",
    help="Take NAME/FILE from here in place of UCI. [default: $RSREDUCE_MIRROR]",
)
def command(names: tuple[str, ...], everything: bool, mirror: str | None) -> None:
    """Download, verify and cache UCI data sets. `rsreduce list` shows their names."""
    wanted = {entry.name: entry for entry in map(find_entry, names)}
    if everything:
        wanted |= {name: entry for name, entry in entries().items() if isinstance(entry, UciEntry)}
    if not wanted:
        raise click.UsageError("Name a data set, or give --all.")
    failed = []
    for name, entry in wanted.items():
        try:
            _fetch_and_say(entry, mirror)
        except RunError as error:
            click.echo(error, err=True)
            failed.append(name)
    if failed:
        raise RunError(f"{len(failed)} of {len(wanted)} could not be fetched: {', '.join(failed)}.")


def _fetch_and_say(entry: Entry, mirror: str | None) -> None:
    if not isinstance(entry, UciEntry):
        click.echo(f"{entry.name}: built in, nothing to fetch")
        return
    cached = cached_parts(entry)
    outcome = "already cached" if cached else "fetched"
    for file, data in zip(entry.files, cached or fetch(entry, mirror), strict=True):
        click.echo(f"{entry.name}: {outcome}, {cache_path(entry, file)}")
        if (received := sha256(data)) != file.sha256:
            click.echo(
                f"{file.name} has the right rows, columns and classes, but differs from the "
                f"unconfirmed copy in the catalogue. Its SHA-256 is {received}.",
                err=True,
            )
    credit = entry.credit, entry.doi and f"doi:{entry.doi}", entry.licence
    click.echo(f"  {entry.title}: {'; '.join(filter(None, credit))}")
