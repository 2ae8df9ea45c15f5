"""`attar product` and `attar products`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import attar
from attar.api.files import check_writable, refuse_overwriting_inputs
from attar.cli.formulas import percent, remark_line
from attar.cli.option_groups import read_percent
from attar.cli.options import Inventory, Json
from attar.cli.output import console, notice, plain, print_json, tell

if TYPE_CHECKING:
    from rich.text import Text

_COLOURS = {"within": "green", "over": "red", "prohibited": "red", "unknown": "yellow"}
_LIMITS_SHOWN = 3  # of each body's, beside any that are broken
_NOTABLE = 0.05  # of a limit


def product(
    formula: Annotated[str, typer.Argument(help="A formula's file, or its name in the notebook.")],
    use: Annotated[
        str, typer.Option(help="A product that `attar products` lists, or an IFRA category.")
    ],
    strength: Annotated[
        str | None, typer.Option(metavar="PERCENT", help="The formula's share, by weight.")
    ] = None,
    aromatic: Annotated[
        bool, typer.Option("--aromatic", help="The strength is of aromatic material alone.")
    ] = False,
    size: Annotated[str | None, typer.Option(help="How much to make: 30ml, 1floz or 200g.")] = None,
    inventory: Inventory = None,
    carrier_price: Annotated[
        float | None, typer.Option(help="The price per gram of the alcohol or base.")
    ] = None,
    name: Annotated[
        str | None, typer.Option("--formula", help="Take the file's formula of this name.")
    ] = None,
    ifra_sheet: Annotated[
        Path | None, typer.Option(help="IFRA's overview workbook of a later amendment.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Save the report: .html, .csv, .xlsx or .json."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Make a formula up as a product: what to weigh, the verdict, the label and the cost."""
    made = attar.product(
        formula,
        use,
        None if strength is None else read_percent(strength, "--strength"),
        size,
        inventory,
        aromatic=aromatic,
        carrier_price=carrier_price,
        name=name,
        ifra_sheet=ifra_sheet,
    )
    if output:
        file = Path(formula)
        nested = (r.fields["name"] for r in made.remarks if r.code == "formula_nested")
        inner = (file.parent / str(each) for each in nested)
        refuse_overwriting_inputs(output, file, inventory, ifra_sheet, *inner)
        check_writable(output)
        made.save(output)
        notice(f"Wrote the report to {output}.")
    if as_json:
        print_json(made.to_dict())
        return
    tell(made.input_remarks)
    parts = (_batch_lines(made), _verdict_lines(made), _label_lines(made))
    console().print(plain("\n").join(filter(None, parts)), soft_wrap=True)
    console().print(made.disclaimer, style="dim")


def _batch_lines(made: "attar.FinishedProduct") -> "Text":
    title = f"{made.recipe.name}: " if made.recipe.name else ""
    text = plain("").append_text(plain(f"{title}{made.product}\n", "bold underline"))
    text.append(
        f"{made.size.grams:.2f} g, about {made.size.ml:.1f} ml, with "
        f"{percent(made.aromatics_percent)} aromatic material\n\n"
    )

    def row(grams: float, name: str, cost: float | None, style: str = "") -> None:
        text.append_text(plain(f"{grams:>10.3f} g  {' '.join(name.split())}", style))
        text.append("\n" if cost is None else f"  costs {cost:.2f}\n", "dim")

    for line in made.lines:
        if line.is_carrier:
            row(made.concentrate_grams, "of concentrate, into", None, "bold")
        stated = line.dilution == 100 or f"{line.dilution:g}%" in line.name
        name = line.name if stated else f"{line.name} (at {line.dilution:g}%)"
        row(line.grams, name, line.cost, "bold" * line.is_carrier)
    row(made.size.grams, "in all", made.cost, "bold")
    return text


def _verdict_lines(made: "attar.FinishedProduct") -> "Text":
    text = plain("").append(f"Verdict: {made.verdict}\n", f"bold {_COLOURS[made.verdict]}")
    for ruling in (made.ifra, made.eu):
        most = f"; allows {ruling.max_percent:g}%" if 0 < ruling.max_percent < 100 else ""
        text.append(f"  {ruling.rules} ({ruling.date}): ")
        text.append(f"{ruling.verdict}{most}\n", _COLOURS.get(ruling.verdict, "dim"))
        for at, limit in enumerate(ruling.limits):
            if limit.is_broken or (at < _LIMITS_SHOWN and limit.used > _NOTABLE):
                lines = ", ".join(" ".join(source.name.split()) for source in limit.lines[:3])
                style = "red" if limit.is_broken else "dim"
                text.append_text(plain(f"    {limit}, from {lines}\n", style))
    for remark in made.remarks:
        if remark not in made.input_remarks and remark.code != "over_limit":
            text.append_text(remark_line(remark))
    if made.remedy:
        text.append_text(plain(f"  To pass: {made.remedy}\n", "bold"))
    return text


def _label_lines(made: "attar.FinishedProduct") -> "Text":
    text = plain("")
    if made.label is None:
        return text
    text.append(f"Allergens over {made.threshold_percent:g}% of the product\n", "bold")
    for allergen in made.allergens:
        text.append(f"{percent(allergen.percent):>12}  {allergen.inci}")
        text.append("  by typical values\n" if allergen.is_typical else "\n", "dim")
    return text.append(f"  Label: {made.label}\n")


def products(as_json: Json = False) -> None:
    """List the products that --use knows by name."""
    kinds = attar.PRODUCT_KINDS
    if as_json:
        print_json(
            {"products": [kind._asdict() | {"carrier": kind.carrier._asdict()} for kind in kinds]}
        )
        return
    text = plain("").append(f"{'':16}category   usual\n", "dim")
    for kind in kinds:
        text.append(f"{kind.name:<16}{kind.category:>8}{kind.usual_percent:>7g}%  {kind.contact}")
        text.append(f"  {', '.join(kind.synonyms)}\n", "dim")
    console().print(text, soft_wrap=True, end="")
