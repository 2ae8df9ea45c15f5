"""`attar embed`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import attar
from attar import AttarError
from attar.cli import options
from attar.cli.output import notice, tell
from attar.cli.predict import report_tally


def embed(
    molecules: options.Molecules = None,
    file: Annotated[
        Path | None, typer.Option("--file", "-f", help="A table, .smi or SDF file of molecules.")
    ] = None,
    formula: Annotated[
        list[str] | None,
        typer.Option(help="A formula file, or a name in the notebook; may be repeated."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A .csv, .csv.gz, .parquet, .tsv, .xlsx or .json."),
    ] = None,
    model: Annotated[str, typer.Option(help="default, fast or ensemble.")] = "default",
    column: Annotated[str | None, typer.Option(help="The column that holds molecules.")] = None,
    inventory: options.Inventory = None,
    workers: Annotated[
        int | None, typer.Option(min=1, max=256, help="How many cores to use; all if not given.")
    ] = None,
) -> None:
    """Turn molecules or formulas into rows of numbers, for your own models and maps."""
    if sum(map(bool, (molecules, file, formula))) != 1:
        raise AttarError("Give one of these: molecules, --file FILE, or --formula FORMULA.")
    if column and not file:
        raise AttarError("--column goes with --file.")
    output = None if output == Path("-") else output
    if formula:
        from attar.api.files import refuse_overwriting_inputs

        refuse_overwriting_inputs(output, inventory, *map(Path, formula))
        embedded = attar.embed_formulas(formula, model, shelf=inventory)
        tell(embedded.remarks)
        embedded.save(output or sys.stdout.buffer)
        notice(f"Formulas: {len(embedded):,}.{f' Wrote {output}.' if output else ''}")
        return
    chosen = attar.ScreenOptions(model, column, workers=workers, embeddings=True)
    tally = attar.screen(file or molecules or (), output or sys.stdout.buffer, chosen)
    report_tally(tally, output)
