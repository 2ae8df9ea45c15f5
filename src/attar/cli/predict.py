"""`attar predict`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from attar.cli import options
from attar.support.errors import AttarError
from attar.support.files import refuse_overwriting_inputs
from attar.support.terminal import notice

if TYPE_CHECKING:
    from attar.screening.screen import Tally

_ONE, _TABLES = "In the terminal", "Tables"
_REASONS = 3


def predict(
    molecules: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[MOLECULE]...",
            help="Names, CAS numbers, SMILES or InChIs, each in quotes.",
            show_default=False,
        ),
    ] = None,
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
        str, typer.Option(help="default, fast, or a folder that `attar train` wrote.")
    ] = "default",
    as_json: options.Json = False,
    top: Annotated[
        int, typer.Option(min=1, help="How many notes to show.", rich_help_panel=_ONE)
    ] = 8,
    why: Annotated[
        str | None,
        typer.Option(
            metavar="DESCRIPTOR", help="Draw the atoms that drive it.", rich_help_panel=_ONE
        ),
    ] = None,
    neighbours: Annotated[
        int | None,
        typer.Option(
            min=0,
            help="How many catalogued molecules to show: 3 once the data is fetched.",
            rich_help_panel=_ONE,
        ),
    ] = None,
    column: Annotated[
        str | None, typer.Option(help="The column that holds molecules.", rich_help_panel=_TABLES)
    ] = None,
    uncertainty: Annotated[
        bool, typer.Option("--uncertainty", help="Add LABEL_sd columns.", rich_help_panel=_TABLES)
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

    from contextlib import nullcontext

    from attar.screening.screen import Options, screen
    from attar.screening.source import Source, open_source

    output = None if output == Path("-") else output
    refuse_overwriting_inputs(output, file)
    wanted = None
    if brief is not None:
        from attar.api.parsing import parse

        wanted = parse(brief)
        roles = {role: getattr(wanted, role) for role in ("lead", "ambient", "absent", "ignored")}
        notice("; ".join(f"{role}: {', '.join(names)}" for role, names in roles.items() if names))
    with open_source(file, column) if file else nullcontext(Source.of(molecules or ())) as source:
        chosen = Options(model, uncertainty, sentences, wanted, keep, workers, scheduler)
        tally = screen(source, output, chosen)
    _report(tally, output, keep)


def _report(tally: "Tally", output: Path | None, keep: int | None) -> None:
    for remark in tally.remarks:
        notice(remark)
    if more := tally.guessed - len(tally.remarks):
        notice(f"{more:,} more names were read with a guess or a repair.")
    counts = tally.statuses
    line = f"Rows: {counts['ok']:,} ok, {counts['unfamiliar']:,} unfamiliar"
    if refusals := tally.refusals:
        reasons = [f"{count:,} × {reason}" for reason, count in refusals[:_REASONS]]
        line += f", {sum(count for _, count in refusals):,} refused"
        line += f" ({' | '.join(reasons)}{' | ...' * (len(refusals) > _REASONS)})"
    kept = f" Kept the best {min(keep, counts['ok']):,} of those that are ok." if keep else ""
    notice(f"{line}.{kept}{f' Wrote {output}.' if output else ''}")
