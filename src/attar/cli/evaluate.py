"""`attar evaluate`: how well a trained model predicts, and where it fails."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from attar.cli.data_options import MoleculeColumn, Targets
from attar.cli.output import console, plain, print_json
from attar.support.terminal import notice

if TYPE_CHECKING:
    from attar.reports.evaluate import Evaluation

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
    from attar.custom.reading import Columns
    from attar.reports import evaluate as reports

    columns = Columns(target or (), molecule=molecule_column)
    found = reports.evaluate(model, file, columns, worst, keep_seen)
    if output:
        reports.write_evaluation(found, output)
        notice(f"Wrote the report to {output}.")
    if as_json:
        print_json(found.to_json())
        return
    _print(found)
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


def _print(found: "Evaluation") -> None:
    from attar.custom.metrics import NAMES, confusion, in_words, shown

    out, truth = console(), found.outcome.truth
    out.print(plain(f"Scored {found.model} on {len(truth):,} {found.source}."), soft_wrap=True)
    out.print(in_words(found.scores), style="bold", soft_wrap=True)
    labels = sorted(found.labels.items(), key=lambda pair: -pair[1]["count"])
    _print_table(
        ["", *(NAMES[name] for name in labels[0][1])],
        [[label, *map(shown, figures.values())] for label, figures in labels[:_MOST_LABELS]],
    )
    if len(labels) > _MOST_LABELS:
        out.print(f"The commonest of {len(labels):,} labels; --json and the report have them all.")
    if found.unscorable:
        out.print(f"Means leave out {found.unscorable} labels that have only one class here.")
    if truth.task == "classes" and len(labels) <= _MOST_LABELS:
        counts = zip(truth.labels, confusion(found.outcome), strict=True)
        _print_table(
            ["true ↓  predicted →", *truth.labels],
            [[label, *map(str, row)] for label, row in counts],
        )
