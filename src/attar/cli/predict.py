"""`attar predict`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import attar
from attar import AttarError
from attar.cli import options
from attar.cli.output import notice, tell

_TERMINAL, _TABLES = "In the terminal", "Tables"
_MOST_REASONS = 3


def predict(
    molecules: options.Molecules = None,
    file: Annotated[
        Path | None, typer.Option("--file", "-f", help="A table, .smi or SDF file; gzip too.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            help="A .csv, .csv.gz, .parquet, .tsv, .xlsx or .json; with --why, an .svg or .png.",
        ),
    ] = None,
    model: Annotated[
        str, typer.Option(help="default, fast, ensemble, or a folder that `attar train` wrote.")
    ] = "default",
    as_json: options.Json = False,
    top: Annotated[
        int, typer.Option(min=1, help="How many notes to show.", rich_help_panel=_TERMINAL)
    ] = 8,
    why: Annotated[
        str | None,
        typer.Option(
            metavar="DESCRIPTOR", help="Draw the atoms that drive it.", rich_help_panel=_TERMINAL
        ),
    ] = None,
    neighbours: Annotated[
        int | None,
        typer.Option(
            min=0,
            help="How many catalogued molecules to show: 3 once the data is fetched.",
            rich_help_panel=_TERMINAL,
        ),
    ] = None,
    column: Annotated[
        str | None, typer.Option(help="The column that holds molecules.", rich_help_panel=_TABLES)
    ] = None,
    uncertainty: Annotated[
        bool, typer.Option("--uncertainty", help="Add LABEL_sd columns.", rich_help_panel=_TABLES)
    ] = False,
    details: Annotated[
        bool,
        typer.Option(
            "--details",
            help="Add in_training, stereochemistry, table_notes and hazard columns.",
            rich_help_panel=_TABLES,
        ),
    ] = False,
    sentences: Annotated[
        bool,
        typer.Option(
            "--sentences", help="Write a Learning to Smell submission.", rich_help_panel=_TABLES
        ),
    ] = False,
    brief: Annotated[
        str | None, typer.Option(help="Score each row for this smell.", rich_help_panel=_TABLES)
    ] = None,
    keep: Annotated[
        int | None,
        typer.Option(min=1, help="Keep only this many, best first.", rich_help_panel=_TABLES),
    ] = None,
    workers: Annotated[
        int | None,
        typer.Option(
            min=1, max=256, help="How many cores to use; all if not given.", rich_help_panel=_TABLES
        ),
    ] = None,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.", rich_help_panel=_TABLES),
    ] = None,
) -> None:
    """Predict how molecules smell: a few in the terminal, or a file of any size."""
    if bool(molecules) == bool(file):
        raise AttarError("Give one or more molecules, or --file FILE, but not both.")
    if column and not file:
        raise AttarError("--column goes with --file.")
    for_table = file or sentences or brief is not None or keep or scheduler or (output and not why)
    if molecules and not for_table:
        from attar.cli.predict_view import show

        show(molecules, model, as_json, top, why, output, neighbours, uncertainty)
        return
    if why is not None or neighbours:
        raise AttarError("--why and --neighbours go with molecules in the terminal, not a table.")
    if as_json:
        raise AttarError("--json goes with molecules in the terminal. For a table: -o NAME.json.")

    output = None if output == Path("-") else output
    wanted = None if brief is None else attar.parse(brief)
    if wanted:
        roles = {role: getattr(wanted, role) for role in ("lead", "ambient", "absent", "ignored")}
        notice("; ".join(f"{role}: {', '.join(names)}" for role, names in roles.items() if names))
    chosen = attar.ScreenOptions(
        model, column, uncertainty, sentences, wanted, keep, workers, scheduler, details
    )
    tally = attar.screen(file or molecules or (), output or sys.stdout.buffer, chosen)
    report_tally(tally, output, keep)
    _report_hazards(tally, details)
    if tally.stereoisomers and not (details or sentences):
        notice(
            f"Rows that state stereochemistry: {tally.stereoisomers:,}. The differences between "
            "stereoisomers are not predicted reliably; --details says more beside each row."
        )


def _report_hazards(tally: "attar.Tally", details: bool) -> None:
    for hazard in tally.hazards:
        notice(f"{hazard[-300:]}.")
    is_partial = 0 < tally.checked_for_hazards < tally.rows
    if tally.hazardous or is_partial:
        among = f" of the first {tally.checked_for_hazards:,}" * is_partial
        more = "" if details else " --details flags every one, in a column."
        notice(f"Hazardous rows: {tally.hazardous:,}{among}.{more}")


def report_tally(tally: "attar.Tally", output: Path | None, keep: int | None = None) -> None:
    """Say what became of a file's rows."""
    tell(tally.remarks)
    line = f"Rows: {tally.ok:,} ok, {tally.unfamiliar:,} unfamiliar"
    if refusals := tally.refusals:
        reasons = [f"{count:,} × {reason}" for reason, count in refusals.most_common(_MOST_REASONS)]
        line += f", {refusals.total():,} refused"
        line += f" ({' | '.join(reasons)}{' | ...' * (len(refusals) > _MOST_REASONS)})"
    if tally.guessed:
        line += f". Names read with a guess or a repair: {tally.guessed:,}"
    kept = f" Kept the best {min(keep, tally.ok):,} of those that are ok." if keep else ""
    notice(f"{line}.{kept}{f' Wrote {output}.' if output else ''}")
