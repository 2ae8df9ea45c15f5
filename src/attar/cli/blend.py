"""`attar blend`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from attar.cli import options
from attar.cli.formulas import (
    limit_lines,
    material_lines,
    note_bars,
    save_sheet,
    sheet_lines,
)
from attar.cli.output import console, plain, print_json
from attar.domain.descriptors import DESCRIPTORS
from attar.support.errors import AttarError
from attar.support.files import refuse_overwriting_inputs
from attar.support.terminal import notice

if TYPE_CHECKING:
    from rich.text import Text

    from attar.api.blending import Blend
    from attar.tables import Cell

_PANEL_TOP = 5.0  # of DREAM's scale for a term


class Scale(StrEnum):
    """What a formula's smell is stated in."""

    descriptors = "descriptors"
    panel = "panel"


def blend(
    file: Annotated[
        Path, typer.Argument(help="Columns: material, amount, and optionally dilution and formula.")
    ],
    scale: Annotated[
        Scale, typer.Option(help="The 152 descriptors, or the DREAM panel's 51 ratings.")
    ] = Scale.descriptors,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Write a table with a row for each formula."),
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(help="Draw the change over time: .png, .svg or .pdf.")
    ] = None,
    as_json: options.Json = False,
    inventory: options.Inventory = None,
    pair_correction: options.PairCorrection = False,
    batch: options.Batch = None,
    resolution: options.Resolution = "1mg",
    sheet: Annotated[
        Path | None,
        typer.Option(
            help="Save the weighing sheet: .csv, .xlsx or .html.",
            rich_help_panel="Weighing and limits",
        ),
    ] = None,
    ifra_sheet: options.IfraSheet = None,
) -> None:
    """Predict your own formula: its notes, strength, change over time and use limits."""
    from attar.api import blending
    from attar.formula.sheet import CAUTION

    written = [path.resolve() for path in (output, plot, sheet) if path]
    if len(set(written)) < len(written):
        raise AttarError("--output, --plot and --sheet each need a file of their own.")
    for path in (output, plot, sheet):
        refuse_overwriting_inputs(path, file, inventory, ifra_sheet)
    blends = blending.blend(file, inventory, ifra_sheet=ifra_sheet, pair_correction=pair_correction)
    if (plot or sheet or batch) and len(blends) > 1:
        raise AttarError(f"{file.name} holds {len(blends)} formulas; a plot or a sheet is for one.")
    weighed = blends[0].sheet(batch or "10g", resolution) if batch or sheet else None
    if plot:
        from attar.formula.plot import save_plot

        save_plot(blends[0].timeline, plot, blends[0].id)
        notice(f"Wrote the plot to {plot}.")
    if sheet and weighed:
        save_sheet(weighed, sheet, blends[0].id)
    if output:
        _write(blends, scale, output)
    if as_json:
        extra = {"sheet": weighed.to_dict()} if weighed else {}
        print_json({"formulas": [one.to_dict() | extra for one in blends]})
    elif not output:
        for one in blends:
            console().print(_lines(one, scale, every_category=len(blends) == 1), soft_wrap=True)
        if weighed:
            console().print(sheet_lines(weighed), soft_wrap=True)
        console().print(CAUTION, style="dim")


def _write(blends: "list[Blend]", scale: Scale, output: Path) -> None:
    from attar.formula.panel import TERMS
    from attar.tables import write_table

    labels = TERMS if scale is Scale.panel else DESCRIPTORS

    def numbers(one: "Blend") -> "list[Cell]":
        if one.formula is None:
            notice(one.status)
            return [None] * len(labels)
        for name, reason in one.limits.prohibited:
            notice(f"{one.id}, {name}: {reason}.")
        values = one.panel.terms if scale is Scale.panel else one.profile.to_dict()
        return [round(values[label], 4) for label in labels]

    rows = ([one.id, one.status, *numbers(one)] for one in blends)
    write_table(output, ["formula", "status", *labels], rows)
    done = sum(one.formula is not None for one in blends)
    notice(f"Wrote predictions for {done:,} of {len(blends):,} formulas to {output}.")


def _lines(one: "Blend", scale: Scale, every_category: bool) -> "Text":
    from attar.formula.timeline import STAGES, timeline
    from attar.limits import AMENDMENT

    text = plain("").append_text(plain(f"{one.id}\n", "bold underline"))
    if one.formula is None:
        return text.append_text(plain(f"{one.status}\n", "red"))
    text.append_text(material_lines(one.formula))
    if one.status != "ok":
        text.append("It holds a molecule unlike the training set, so trust this less.\n", "yellow")
    if scale is Scale.panel:
        text.append(f"\nPredicted panel ratings, as parts of the scale's {_PANEL_TOP:g}\n", "bold")
        strongest = sorted(one.panel.terms.items(), key=lambda term: -term[1])[:8]
        values = {term: rating / _PANEL_TOP for term, rating in strongest}
        text.append_text(
            note_bars(
                values, {}, {term: f"{value:.2f} of {_PANEL_TOP:g}" for term, value in strongest}
            )
        )
    else:
        drivers = {note: f"{part:.0%} from {name}" for note, (name, part) in one.drivers().items()}
        text.append("\nPredicted notes\n", "bold")
        text.append_text(note_bars({note: one.profile[note] for note in drivers}, {}, drivers))
    text.append(
        f"  Intensity {one.panel.intensity:.1f} and pleasantness {one.panel.pleasantness:.1f}, "
        "each out of 10, as the liquid stands.\n"
    )
    text.append("\nOver time on a blotter\n", "bold")
    stages = timeline(one.formula, list(STAGES.values()))
    for time, stage in enumerate(STAGES):
        notes, strongest_name = (
            stages.profile(time).leading(4),
            stages.names[stages.shares[time].argmax()],
        )
        text.append(f"  {stage:<18}{stages.strength[time]:>5.0%}  {', '.join(notes)}")
        text.append_text(plain(f"  led by {strongest_name}\n", "dim"))
    text.append(f"\nHighest use in a product, by the {AMENDMENT}\n", "bold")
    return text.append_text(limit_lines(one.limits, None if every_category else "4"))
