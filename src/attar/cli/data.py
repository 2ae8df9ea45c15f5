"""`attar data`: the public data sets."""

from typing import Annotated

import typer

import attar
from attar.cli.output import console, notice

data = typer.Typer(help="The public data that training and benchmarks read.", no_args_is_help=True)


@data.command()
def fetch(
    sets: Annotated[
        list[str] | None, typer.Argument(help="Data sets to fetch, such as aromma; all if none.")
    ] = None,
    mirror: Annotated[
        str | None, typer.Option(help="A server laid out as GitHub's raw files are.")
    ] = None,
) -> None:
    """Download the data from pinned commits, and check it. Several sets are non-commercial."""
    attar.fetch_data(sets or (), mirror)
    notice("The data is in place.")


@data.command()
def path() -> None:
    """Print the folder that holds the data: ATTAR_DATA, or else one in the cache."""
    console().print(str(attar.data_dir()), soft_wrap=True)
