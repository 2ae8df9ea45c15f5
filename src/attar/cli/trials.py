"""The commands of `attar notebook` for a trial at the bench: weighing it, and smelling it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

import attar
from attar import AttarError
from attar.api.serializing import to_json
from attar.cli import notebook_view as view
from attar.cli.formulas import FINE_FRAGRANCE, limit_lines, screening_line
from attar.cli.notebook_view import say
from attar.cli.option_groups import read_percent, with_option_groups
from attar.cli.options import Inventory, Json
from attar.cli.output import console, notice, print_json, tell

Reference = Annotated[str, typer.Argument(help="NAME@2, or NAME for its latest version.")]
Text = Annotated[list[str] | None, typer.Argument(help="What you smelled, in your own words.")]


def _names(about: str, placeholder: str) -> object:
    return typer.Option(metavar=placeholder, help=about, rich_help_panel="Teach attar your nose")


@dataclass(frozen=True)
class Verdicts:
    """What stood out in a trial."""

    too_loud: Annotated[list[str] | None, _names("It stands out too much.", "MATERIAL")] = None
    too_faint: Annotated[list[str] | None, _names("It is too weak.", "MATERIAL")] = None
    cannot_smell: Annotated[list[str] | None, _names("You cannot smell it.", "MATERIAL")] = None
    too_much: Annotated[list[str] | None, _names("A descriptor, such as sweet.", "NOTE")] = None
    too_little: Annotated[list[str] | None, _names("A descriptor, such as rose.", "NOTE")] = None

    def said(self, *options: str) -> dict[str, Any]:
        """The verdict on each thing that these options name."""
        return {name: x.replace("_", " ") for x in options for name in getattr(self, x) or ()}


def _add_note(name: str, text: list[str] | None, stars: int | None, verdicts: Verdicts) -> None:
    materials = verdicts.said("too_loud", "too_faint", "cannot_smell")
    smells = verdicts.said("too_much", "too_little")
    notes = attar.Notebook().notes
    kept = notes.add(name, " ".join(text or ()), stars=stars, materials=materials, smells=smells)
    taught = f" Learned: {'; '.join(kept.taught)}." * bool(kept.taught)
    notice(f"Saved note {kept.id} on {kept.name}@{kept.number}.{taught}")


@with_option_groups
def note(name: Reference, verdicts: Verdicts, text: Text = None) -> None:
    """Write a smelling note on a version."""
    _add_note(name, text, None, verdicts)


@with_option_groups
def rate(
    name: Reference,
    stars: Annotated[int, typer.Argument(help="From 1 to 5.")],
    verdicts: Verdicts,
    text: Text = None,
) -> None:
    """Rate a version, with a smelling note if you like."""
    _add_note(name, text, stars, verdicts)


def _poured(texts: list[str]) -> "Path | dict[str | int, float | str] | None":
    if len(texts) == 1 and ("=" not in texts[0] or Path(texts[0]).is_file()):
        return Path(texts[0])
    if not all("=" in text for text in texts):
        raise AttarError("--poured takes one file, or lines such as eugenol=0.13g.")
    return {text.rpartition("=")[0].strip(): text.rpartition("=")[2] for text in texts} or None


def _show_pouring(pouring: "attar.Pouring") -> None:
    say(*view.pouring_lines(pouring), *(remark.message for remark in pouring.remarks))
    screening, limits = pouring.analysis.screening, pouring.analysis.limits
    checked = screening_line(screening) if screening else limit_lines(limits, FINE_FRAGRANCE)
    console().print(checked, soft_wrap=True, end="")


def _give(made: "attar.Batch", as_json: bool, added: "attar.Pouring | None" = None) -> None:
    """Print a batch, after what a rescale `added` to it."""
    if as_json:
        print_json(made.to_dict() | ({"before_rescaling": added.to_dict()} if added else {}))
    else:
        if added:
            say(*(remark.message for remark in added.slips), "Add these:")
            say(*view.pouring_lines(added), "")
        say(f"Batch {made.id}, of {made.name}@{made.number}, {view.day(made.saved)}")
        _show_pouring(made.pouring)
    tell(made.stock_remarks)
    if any(line.to_add for line in made.pouring.lines):
        grams = made.pouring.rescaled().poured.total
        notice(
            f"The amounts to add restore the proportions, and make {grams:g} g. If you add them, "
            f"record it: attar notebook rescale {made.id}"
        )


def batch(
    formula: Annotated[str, typer.Argument(help="NAME@2, NAME, or a file, which is saved too.")],
    size: Annotated[
        str | None, typer.Option("--batch", help="How much you set out to make, such as 10g.")
    ] = None,
    poured: Annotated[
        list[str] | None,
        typer.Option(metavar="MATERIAL=WEIGHT", help="A line that went otherwise; or a file."),
    ] = None,
    rescaled: Annotated[
        bool, typer.Option("--rescale", help="Top up the other lines to match an overpour.")
    ] = False,
    resolution: Annotated[str, typer.Option(help="The smallest step of your scale.")] = "1mg",
    use: Annotated[str | None, typer.Option(help="Check the limits of this product.")] = None,
    strength: Annotated[str | None, typer.Option(help="Percent of it in the product.")] = None,
    inventory: Inventory = None,
    name: Annotated[str | None, typer.Option(help="The name to save a file under.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Check it; record nothing.")] = False,
    as_json: Json = False,
) -> None:
    """Record a batch as it was really poured: slips are named, and stock goes down."""
    book, percent = attar.Notebook(), read_percent(strength, "--strength") if strength else None
    pouring = attar.pour(
        formula, _poured(poured or []), inventory,
        batch=size, resolution=resolution, use=use, strength=percent,
    )  # fmt: skip
    if dry_run:
        if as_json:
            print_json({"pouring": pouring.to_dict()})
        else:
            _show_pouring(pouring)
        return
    is_shelf_file = bool(inventory and inventory.is_file())
    shelf = str(inventory) if inventory and not is_shelf_file else None
    with book.together():
        if Path(formula).is_file():
            formula = book.formulas.keep(name or Path(formula).stem, pouring.plan).reference
        added = pouring if rescaled and any(line.to_add for line in pouring.lines) else None
        final = added.rescaled() if added else pouring
        made = book.batches.record(formula, final, shelf, stock=not is_shelf_file)
    if is_shelf_file:
        notice("No stock went down: attar never changes your file. Save it with --shelf first.")
    _give(made, as_json, added)


def batches(
    name: Annotated[str | None, typer.Argument(help="NAME@2 or NAME; else of all.")] = None,
    number: Annotated[int | None, typer.Option("--batch", help="Show this one in full.")] = None,
    as_json: Json = False,
) -> None:
    """List the batches that were made."""
    made = attar.Notebook().batches
    if number is not None:
        _give(made.get(number), as_json)
    elif as_json:
        print_json({"batches": to_json(made.list(name))})
    else:
        say(*view.batch_lines(made.list(name)) or ["No batch has been recorded."])


def rescale(
    number: Annotated[int, typer.Argument(help="The batch's number.")], as_json: Json = False
) -> None:
    """Top up a batch's other lines to match its overpour, and record that."""
    made = attar.Notebook().batches
    before = made.get(number).pouring
    _give(made.rescale(number), as_json, before)
