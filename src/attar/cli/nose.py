"""`attar nose`."""

from pathlib import Path
from typing import Annotated

import typer

import attar
from attar import AttarError
from attar.cli.formulas import percent
from attar.cli.notebook_view import aligned, counted, say
from attar.cli.options import Inventory, Json
from attar.cli.output import notice, print_json, tell

nose = typer.Typer(help="Teach attar how materials smell to you.", no_args_is_help=True)

_SHOWN = 12  # rows of each part of the list

Material = Annotated[list[str], typer.Argument(help="A name, CAS number or SMILES.")]


def _shelf(inventory: Path | None) -> "attar.Shelf | None":
    return attar.inventory(inventory).shelf if inventory else None


def _read_levels(texts: list[str]) -> dict[str, float]:
    levels = {}
    for text in texts:
        note, _, level = text.rpartition("=")
        try:
            levels[note] = float(level.replace(",", "."))
        except ValueError:
            raise AttarError(f"{text!r}: write a note and its level, as in rose=7.") from None
    return levels


def _effect(shift: "attar.Shift") -> str:
    parts = [f"{note} {change:+.2f}" for note, change in shift.notes.items()]
    dose = [f"dose ×{shift.dose_factor:.2g}"] * (abs(shift.dose_factor - 1) >= 0.05)
    return ", ".join([*dose, *parts, *["marked down"] * (shift.dislike >= 0.05)])


def _confirm(impression: "attar.Impression", shelf: "attar.Shelf | None") -> None:
    tell(impression.materials[0].remarks)
    shifts = attar.Notebook().nose.report(shelf).shifts
    effect = next((_effect(x) for x in shifts if x.name == impression.subject), "as predicted")
    notice(f"Noted. For you, {impression.subject} is now: {effect}. Similar materials follow it.")


def _tell(material: list[str], verdict: "attar.Verdict", inventory: Path | None) -> None:
    shelf = _shelf(inventory)
    _confirm(attar.Notebook().nose.tell(" ".join(material), verdict, shelf), shelf)


@nose.command()
def too_loud(material: Material, inventory: Inventory = None) -> None:
    """A material is stronger to you than attar expects, so it gets dosed lower."""
    _tell(material, "too loud", inventory)


@nose.command()
def too_faint(material: Material, inventory: Inventory = None) -> None:
    """A material is weaker to you than attar expects, so it gets dosed higher."""
    _tell(material, "too faint", inventory)


@nose.command()
def cannot_smell(material: Material, inventory: Inventory = None) -> None:
    """You cannot smell a material, so others are preferred for its notes."""
    _tell(material, "cannot smell", inventory)


@nose.command()
def smells(
    material: Annotated[str, typer.Argument(help="A name, CAS number or SMILES.")],
    notes: Annotated[list[str], typer.Argument(metavar="NOTE=LEVEL...", help="From 0 to 10.")],
    inventory: Inventory = None,
) -> None:
    """Say how much of some notes a material has to you: hedione mushroom=6 jasmin=3."""
    shelf = _shelf(inventory)
    _confirm(attar.Notebook().nose.describe(material, _read_levels(notes), shelf), shelf)


@nose.command("list")
def list_all(
    inventory: Inventory = None,
    every: Annotated[bool, typer.Option("--all", help="Cut no part of the list short.")] = False,
    as_json: Json = False,
) -> None:
    """List what you have said, what follows for each material, and your habits."""
    report = attar.Notebook().nose.report(_shelf(inventory))
    if as_json:
        print_json(report.to_dict())
        return
    sections = {
        "You said, last first": aligned(report.impressions[::-1]),
        "So, for you": aligned((x.name, _effect(x)) for x in report.shifts if x.smelled),
        "Carried over": aligned((x.name, _effect(x)) for x in report.shifts if not x.smelled),
        "Your habits": aligned(
            (x.name, f"in {counted(x.formulas, 'formula')}", f"typically {percent(x.percent)}")
            for x in report.habits
        ),
    }
    for title, lines in sections.items():
        hidden = 0 if every else max(0, len(lines) - _SHOWN)
        if lines:
            rest = [f"  … --all lists {hidden:,} more."] * bool(hidden)
            say(title, *lines[: len(lines) - hidden], *rest)
    if not any(sections.values()):
        say("Nothing has been learned yet. Start with: attar nose too-loud MATERIAL")


@nose.command()
def reset(
    material: Annotated[list[str] | None, typer.Argument(help="Only this; else all.")] = None,
    inventory: Inventory = None,
) -> None:
    """Forget what has been learned. Your notes and formulas stay."""
    gone = attar.Notebook().nose.reset(" ".join(material) if material else None, _shelf(inventory))
    notice(f"Forgot {gone.what}. `attar notebook undo` brings it back.")
