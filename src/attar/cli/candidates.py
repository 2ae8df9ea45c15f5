"""`attar candidates`."""

from pathlib import Path
from typing import Annotated

import typer

import attar
from attar.api.files import refuse_overwriting_inputs
from attar.cli.options import Inventory
from attar.cli.output import notice, tell


def candidates(
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The file: .csv, .tsv, .xlsx or .json, or .gz.")
    ],
    inventory: Inventory = None,
) -> None:
    """Export the profile of every molecule and pair that `find --olblend` ranks."""
    refuse_overwriting_inputs(output, inventory)
    table = attar.candidates(inventory)
    tell(table.palette.remarks(()))
    table.save(output)
    notice(f"Wrote {len(table):,} candidates to {output}.")
