"""`attar evaluate`: how well a trained model predicts, and where it fails."""

from pathlib import Path
from typing import Annotated

import typer

import attar
from attar.cli.data_options import MoleculeColumn, Targets
from attar.cli.output import console, notice, plain, print_json, tell

_MOST_LABELS = 15


def evaluate(
    model: Annotated[Path, typer.Argument(help="A folder that `attar train` wrote.")],
    file: Annotated[
        Path | None,
        typer.Argument(help="New labelled molecules.", show_default="those held out in training"),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write a report with drawings (.html).")
    ] = None,
    worst: Annotated[int, typer.Option(min=0, max=200, help="How many misses to show.")] = 10,
    keep_seen: Annotated[
        bool, typer.Option("--keep-seen", help="Also score molecules that the model learned from.")
    ] = False,
    target: Targets = None,
    molecule_column: MoleculeColumn = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print every figure as JSON.")] = False,
) -> None:
    """Score a model that you trained: its figures, confusions and worst predictions."""
    columns = attar.Columns(target or (), molecule=molecule_column)
    evaluation = attar.evaluate(model, file, columns, worst, keep_seen)
    tell(evaluation.remarks)
    if output:
        attar.write_evaluation(evaluation, output)
        notice(f"Wrote the report to {output}.")
    if as_json:
        print_json(evaluation.to_dict())
        return
    _print(evaluation)
    if not output:
        notice("Add -o report.html to see the worst predictions beside their neighbours.")


def _print_table(header: list[str], rows: list[list[str]]) -> None:
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD)
    for position, heading in enumerate(header):
        table.add_column(plain(heading), justify="right" if position else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(plain, row))
    console().print(table)


def _print(evaluation: "attar.Evaluation") -> None:
    out = console()
    heading = f"Scored {evaluation.model} on {evaluation.molecules:,} {evaluation.source}."
    out.print(plain(heading), soft_wrap=True)
    out.print(evaluation.summary, style="bold", soft_wrap=True)
    labels = sorted(evaluation.labels.items(), key=lambda pair: -pair[1]["count"])
    _print_table(
        ["", *labels[0][1].formatted()],
        [[label, *figures.formatted().values()] for label, figures in labels[:_MOST_LABELS]],
    )
    if len(labels) > _MOST_LABELS:
        out.print(f"The commonest of {len(labels):,} labels; --json and the report have them all.")
    if unscorable := evaluation.unscorable_labels:
        out.print(f"Means leave out {unscorable} labels that have only one class here.")
    is_small = evaluation.outcome.truth.task == "classes" and len(labels) <= _MOST_LABELS
    if is_small and (matrix := evaluation.confusion):
        _print_table(
            ["true ↓  predicted →", *matrix.labels],
            [[label, *map(str, row)] for label, row in zip(*matrix, strict=True)],
        )
