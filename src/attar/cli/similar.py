"""`attar similar`."""

from typing import TYPE_CHECKING, Annotated

import typer

from attar.cli import options
from attar.cli.formulas import tell_left_out
from attar.cli.output import console, plain, print_json

if TYPE_CHECKING:
    from attar.search.similar import Substitute

_ALIKE = 1.5  # a ratio of doses or lifetimes within this factor is not worth a mention


def similar(
    material: Annotated[list[str], typer.Argument(help="A name, CAS number, SMILES or InChI.")],
    inventory: options.Inventory = None,
    top: Annotated[int, typer.Option(help="How many substitutes to list.")] = 8,
    as_json: options.Json = False,
) -> None:
    """List the closest substitutes on your shelf, and how each differs."""
    from attar.api import finding
    from attar.shelf.report import unused_rows

    name = " ".join(material)
    palette = finding.prepare(inventory)
    found = finding.similar(name, palette, top=top)
    left_out = palette.reported(palette.left_out(None, allow_unfamiliar=False))
    tell_left_out(len(unused_rows(palette.shelf)), left_out)
    if as_json:
        print_json({"material": name, "substitutes": [one.to_dict() for one in found]})
        return
    text = plain(f"Predicted substitutes for {name}; 1.00 would be the same profile.\n")
    for one in found:
        text.append_text(plain(f"\n{one.similarity:.2f}  {one.material.name}\n", "bold"))
        text.append(f"      {_differences(one)}")
    console().print(text if found else "The shelf has no other material.", soft_wrap=True)


def _differences(one: "Substitute") -> str:
    from attar.smell.profiles import source_of

    parts = [
        f"{word} {', '.join(notes)}"
        for word, notes in (("more", one.more), ("less", one.less))
        if notes
    ]
    if not 1 / _ALIKE < one.dose_ratio < _ALIKE:
        parts.append(f"use about {float(f'{one.dose_ratio:.2g}'):g} times as much")
    if not 1 / _ALIKE < one.lasting_ratio < _ALIKE:
        parts.append("lasts longer" if one.lasting_ratio > 1 else "fades sooner")
    return f"{'; '.join(parts) or 'much alike'} ({source_of(one.material)})"
