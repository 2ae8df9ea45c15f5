"""`attar data`: the public data sets."""

from typing import Annotated

import typer

from attar.cli.output import console
from attar.support.terminal import notice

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
    from attar.datasets import fetch as fetching
    from attar.datasets.location import data_dir

    files = fetching.sources(sets or ())
    notice(f"Fetching {len(files)} files into {data_dir()}. docs/data.md gives their terms.")
    fetching.fetch(files, data_dir(), mirror or fetching.GITHUB)
    notice("The data is in place.")


@data.command()
def path() -> None:
    """Print the folder that holds the data: ATTAR_DATA, or else one in the cache."""
    from attar.datasets.location import data_dir

    console().print(str(data_dir()), soft_wrap=True)
