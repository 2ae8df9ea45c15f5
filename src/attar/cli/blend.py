"""`attar blend`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import attar
from attar import AttarError
from attar.api.files import check_writable, refuse_overwriting_inputs
from attar.cli.formulas import (
    FINE_FRAGRANCE,
    SHOWN_IN_PLACE,
    limit_lines,
    material_lines,
    note_bars,
    remark_line,
    save_sheet,
    screening_line,
    sheet_lines,
)
from attar.cli.option_groups import read_percent, with_option_groups
from attar.cli.options import WEIGHING, Json, ShelfOptions, option
from attar.cli.output import console, notice, plain, print_json, tell

if TYPE_CHECKING:
    from rich.text import Text

_PANEL_TOP = 5.0  # of DREAM's scale for a term
_JUDGED = ("note_heard", "note_faint", "note_unwanted", "material_unwanted")
_KEPT = ("very_strong", "composition_unknown")  # in saved files, beside every danger
_HOURS = {"first minutes": 0.05, "half an hour": 0.5, "two hours": 2.0, "dry-down, 8 hours": 8.0}


class Scale(StrEnum):
    """What a formula's smell is stated in."""

    descriptors = "descriptors"
    panel = "panel"


@with_option_groups
def blend(
    file: Annotated[
        Path,
        typer.Argument(
            help="A table of materials and amounts, or pasted text; - reads standard input."
        ),
    ],
    shelf: ShelfOptions,
    only: Annotated[
        str | None, typer.Option("--formula", help="Take only the file's formula of this name.")
    ] = None,
    brief: Annotated[
        str | None, typer.Option(help="Score it against this smell, and say which notes are faint.")
    ] = None,
    neat: Annotated[
        bool, typer.Option("--neat", help="Amounts are of neat material: convert to your bottles.")
    ] = False,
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
    as_json: Json = False,
    batch: Annotated[
        str | None, option(WEIGHING, "Make a weighing sheet for this much, such as 10g.")
    ] = None,
    resolution: Annotated[str, option(WEIGHING, "The smallest step of your scale.")] = "1mg",
    sheet: Annotated[Path | None, option(WEIGHING, "Save the sheet: .csv, .xlsx or .html.")] = None,
    use: Annotated[
        str | None, option(WEIGHING, "Check it for a product or an IFRA category.")
    ] = None,
    strength: Annotated[
        str | None, option(WEIGHING, "Percent of concentrate in that product.")
    ] = None,
    parfumvault: Annotated[
        Path | None, option(WEIGHING, "Save the formula as a CSV that ParfumVault imports.")
    ] = None,
) -> None:
    """Predict your own formula: its notes, strength, change over time and use limits."""
    outputs = [path for path in (output, plot, sheet, parfumvault) if path]
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise AttarError(
            "--output, --plot, --sheet and --parfumvault each need a file of their own."
        )
    source = attar.Upload("pasted", sys.stdin.buffer.read()) if file == Path("-") else file
    percent = None if strength is None else read_percent(strength, "--strength")
    options = {"neat": neat, "brief": brief, "use": use, "strength": percent, **shelf.keywords}
    blends = _chosen(attar.blend(source, shelf.inventory, **options), only)
    remarks = [remark for each in blends for remark in each.remarks]
    inner = [file.parent / str(r.fields["name"]) for r in remarks if r.code == "formula_nested"]
    for path in outputs:
        refuse_overwriting_inputs(path, file, shelf.inventory, shelf.ifra_sheet, *inner)
        check_writable(path)
    tell(remark for remark in remarks if remark.code not in (*SHOWN_IN_PLACE, *_JUDGED))
    if (plot or sheet or batch or parfumvault) and len(blends) > 1:
        raise AttarError(
            f"{source.name} holds {len(blends)} formulas; a plot or a sheet is for one. "
            f"Choose it with --formula, such as --formula {blends[0].id!r}."
        )
    weighed = blends[0].sheet(batch or "10g", resolution) if batch or sheet else None
    tell(weighed.remarks if weighed else (), told=set(remarks))
    if plot:
        blends[0].timeline.save_plot(plot, blends[0].id, _warnings(blends[0]))
        notice(f"Wrote the plot to {plot}.")
    if sheet and weighed:
        save_sheet(weighed, sheet, blends[0].id)
    if parfumvault:
        attar.save_for_parfumvault(
            weighed.formula.recipe if weighed else blends[0].recipe,
            parfumvault,
            _warnings(blends[0]),
        )
        notice(f"Wrote the formula for ParfumVault to {parfumvault}.")
    if output:
        _write_table(blends, scale, output)
    if as_json:
        extra = {"sheet": weighed.to_dict()} if weighed else {}
        print_json({"formulas": [analysis.to_dict() | extra for analysis in blends]})
    elif not output:
        category = None if len(blends) == 1 else FINE_FRAGRANCE
        for analysis in blends:
            console().print(_analysis_lines(analysis, scale, category), soft_wrap=True)
        if weighed:
            console().print(sheet_lines(weighed), soft_wrap=True)
        console().print(attar.CAUTION, style="dim")


def _chosen(blends: "list[attar.Blend]", name: str | None) -> "list[attar.Blend]":
    if name is None:
        return blends
    if not (chosen := [each for each in blends if each.id.casefold() == name.casefold()]):
        names = ", ".join(repr(each.id) for each in blends[:20])
        raise AttarError(f"No formula is called {name!r}. There are: {names}.")
    if isinstance(chosen[0], attar.Unreadable):
        raise AttarError(chosen[0].status)
    return chosen[:1]


def _warnings(analysis: "attar.Blend") -> str:
    """The warnings that a saved file must keep."""
    kept = (r for r in analysis.remarks if r.severity == "danger" or r.code in _KEPT)
    return " ".join(remark.message for remark in kept)


def _write_table(blends: "list[attar.Blend]", scale: Scale, output: Path) -> None:
    from attar.api.tables import write_table

    labels = attar.TERMS if scale is Scale.panel else attar.DESCRIPTORS

    def numbers(analysis: "attar.Blend") -> list[float | None]:
        if isinstance(analysis, attar.Unreadable):
            notice(analysis.status)
            return [None] * len(labels)
        values = analysis.panel.terms if scale is Scale.panel else analysis.profile.to_dict()
        return [round(values[label], 4) for label in labels]

    header = ["formula", "status", *labels]
    rows = [[analysis.id, analysis.status, *numbers(analysis)] for analysis in blends]
    if any(getattr(analysis, "terms", None) for analysis in blends if analysis.formula):
        header.append("score")
        for analysis, row in zip(blends, rows, strict=True):
            row.append(round(analysis.score or 0, 4) if analysis.formula else None)
    warnings = [_warnings(analysis) for analysis in blends]
    if any(warnings):
        header.append("warnings")
        for analysis, row, text in zip(blends, rows, warnings, strict=True):
            row.append(text)
            if text:
                notice(f"{analysis.id}: {text}")
    write_table(output, header, rows)
    done = sum(isinstance(analysis, attar.Analysis) for analysis in blends)
    notice(f"Wrote predictions for {done:,} of {len(blends):,} formulas to {output}.")


def _analysis_lines(analysis: "attar.Blend", scale: Scale, category: str | None) -> "Text":
    text = plain("").append_text(plain(f"{analysis.id}\n", "bold underline"))
    if isinstance(analysis, attar.Unreadable):
        return text.append_text(plain(f"{analysis.status}\n", "red"))
    text.append_text(material_lines(analysis))
    panel = analysis.panel
    if scale is Scale.panel:
        text.append(f"\nPredicted panel ratings, as parts of the scale's {_PANEL_TOP:g}\n", "bold")
        strongest = sorted(panel.terms.items(), key=lambda term: -term[1])[:8]
        values = {term: rating / _PANEL_TOP for term, rating in strongest}
        beside = {term: f"{rating:.2f} of {_PANEL_TOP:g}" for term, rating in strongest}
    else:
        text.append("\nPredicted notes\n", "bold")
        drivers = analysis.drivers().items()
        beside = {note: f"{part:.0%} from {name}" for note, (name, part) in drivers}
        values = {note: analysis.profile[note] for note in beside}
    text.append_text(note_bars(values, {}, beside))
    text.append(
        f"  Intensity {panel.intensity:.1f} and pleasantness {panel.pleasantness:.1f}, "
        "each out of 10, as the liquid stands.\n"
    )
    if analysis.score is not None:
        text.append(
            f"\nAgainst the brief: score {analysis.score:.2f}, where 0 is perfect\n", "bold"
        )
        for remark in (remark for remark in analysis.remarks if remark.code in _JUDGED):
            text.append_text(remark_line(remark))
    text.append("\nOver time on a blotter\n", "bold")
    course = analysis.timeline_at(list(_HOURS.values()))
    for time, moment in enumerate(_HOURS):
        notes = ", ".join(course.profile(time).leading(4))
        text.append(f"  {moment:<18}{course.strength[time]:>5.0%}  {notes}")
        text.append_text(plain(f"  led by {course.names[course.shares[time].argmax()]}\n", "dim"))
    text.append(f"\nHighest use in a product, by the {analysis.limits.amendment}\n", "bold")
    text.append_text(limit_lines(analysis.limits, category))
    return text.append_text(screening_line(analysis.screening)) if analysis.screening else text
