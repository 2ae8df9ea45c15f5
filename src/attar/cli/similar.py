"""`attar similar`."""

from typing import Annotated

import typer

import attar
from attar.cli import options
from attar.cli.output import console, plain, print_json, tell

_ALIKE = 1.5  # a ratio of doses or lifetimes within this factor is not worth a mention


def similar(
    material: Annotated[list[str], typer.Argument(help="A name, CAS number, SMILES or InChI.")],
    inventory: options.Inventory = None,
    model: options.Model = None,
    top: Annotated[int, typer.Option(help="How many substitutes to list.")] = 8,
    as_json: options.Json = False,
) -> None:
    """List the closest substitutes on your shelf, and how each differs."""
    name = " ".join(material)
    substitutes = attar.similar(name, attar.prepare(inventory, model=model), top=top)
    tell(substitutes.remarks)
    if as_json:
        print_json(substitutes.to_dict())
        return
    text = plain(f"Predicted substitutes for {name}, by distance; 0 would smell the same.\n")
    for other in substitutes:
        text.append_text(plain(f"\n{other.distance:.2f}  {other.material.name}", "bold"))
        text.append(f"  {other.verdict}\n", "dim")
        text.append(f"      {_differences(other)}")
    console().print(text if substitutes else "The shelf has no other material.", soft_wrap=True)


def _differences(other: "attar.Substitute") -> str:
    parts = [
        f"{word} {', '.join(notes)}"
        for word, notes in (("more", other.more), ("less", other.less))
        if notes
    ]
    if not 1 / _ALIKE < other.dose_ratio < _ALIKE:
        parts.append(f"use about {float(f'{other.dose_ratio:.2g}'):g} times as much")
    if not 1 / _ALIKE < other.lasting_ratio < _ALIKE:
        parts.append("lasts longer" if other.lasting_ratio > 1 else "fades sooner")
    return f"{'; '.join(parts) or 'no marked difference'} ({other.profile_source})"
