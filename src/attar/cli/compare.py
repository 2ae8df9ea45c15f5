"""`attar compare`."""

from typing import Annotated

import typer

import attar
from attar.cli import options
from attar.cli.output import console, plain, print_json, tell

_HELP = "A formula file, a name in the notebook, or one material."


def compare(
    first: Annotated[str, typer.Argument(metavar="FORMULA", help=_HELP)],
    second: Annotated[str, typer.Argument(metavar="OTHER", help=_HELP)],
    inventory: options.Inventory = None,
    model: options.Model = None,
    as_json: options.Json = False,
) -> None:
    """Predict how alike two formulas or materials smell."""
    comparison = attar.compare(first, second, inventory, model=model)
    tell(comparison.remarks)
    if as_json:
        print_json(comparison.to_dict())
        return
    text = plain("").append(
        f"Predicted distance {comparison.distance:.2f}: {comparison.verdict}.", "bold"
    )
    changes = [
        f"{word} {', '.join(notes)}"
        for word, notes in (("more", comparison.more), ("less", comparison.less))
        if notes
    ]
    if changes:
        text.append_text(plain(f"\nBeside {first}, {second} is {'; '.join(changes)}."))
    text.append("\n0 smells the same, and unrelated smells are near 0.5 or above.", "dim")
    console().print(text, soft_wrap=True)
