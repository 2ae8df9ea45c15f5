"""The entry point: registers the commands and turns errors into messages and exit codes."""

import sys

import typer

from attar.core.errors import AttarError
from attar.core.terminal import notice

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def attar() -> None:
    """Describe a smell in words; get a formula you can weigh from the bottles you own."""


def main() -> None:
    """Run the command line."""
    try:
        app()
    except AttarError as error:
        notice(str(error))
        sys.exit(2)
