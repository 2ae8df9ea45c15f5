"""Options that several commands share, so that they are spelled and explained alike."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

import attar

BRIEF, SHELF, WEIGHING = "The brief", "The shelf", "Weighing and limits"
NOTEBOOK = "Your notebook"


def option(panel: str, about: str, *flags: str) -> Any:
    """An option under one of the help's headings."""
    return typer.Option(*flags, help=about, rich_help_panel=panel)


Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Molecules = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[MOLECULE]...",
        help="Names, CAS numbers, SMILES or InChIs, each in quotes.",
        show_default=False,
    ),
]
Inventory = Annotated[
    Path | None, option(SHELF, "Your list of materials, or a saved shelf.", "--inventory", "-i")
]
LlmUrl = Annotated[
    str | None, option(BRIEF, "Have the model at this OpenAI-compatible endpoint read the text.")
]
LlmModel = Annotated[str | None, option(BRIEF, "The model's name at that endpoint.")]
Model = Annotated[
    str | None, option(SHELF, "The odour model: default, fast, or a folder from `attar train`.")
]


@dataclass(frozen=True)
class ShelfOptions:
    """The arguments of `attar.prepare`."""

    inventory: Inventory = None
    model: Model = None
    pair_correction: Annotated[
        bool, option(SHELF, "Add MixPOM's learned correction to blends.", "--pair-correction")
    ] = False
    ifra_sheet: Annotated[
        Path | None, option(WEIGHING, "IFRA's overview workbook of a later amendment.")
    ] = None

    @property
    def keywords(self) -> dict[str, Any]:
        """All of them but the inventory."""
        return {name: value for name, value in vars(self).items() if name != "inventory"}

    def prepare(self, nose: bool = False) -> "attar.Palette":
        """The prepared shelf; with `nose`, as the user smells it."""
        return attar.prepare(self.inventory, nose=nose, **self.keywords)
