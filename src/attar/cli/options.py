"""Options that several commands share, so that they are spelled and explained alike."""

from pathlib import Path
from typing import Annotated

import typer

_BRIEF, _SHELF, _WEIGHING = "The brief", "The shelf", "Weighing and limits"

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Text = Annotated[
    list[str] | None,
    typer.Argument(metavar="[TEXT]", help="A smell, in words.", show_default=False),
]
Lines = Annotated[
    Path | None,
    typer.Option(help="A file with one brief a line; - is standard input.", rich_help_panel=_BRIEF),
]
Lead = Annotated[
    list[str] | None,
    typer.Option(help="Descriptors that lead, comma-separated.", rich_help_panel=_BRIEF),
]
Ambient = Annotated[
    list[str] | None, typer.Option(help="Descriptors for the background.", rich_help_panel=_BRIEF)
]
Absent = Annotated[
    list[str] | None, typer.Option(help="Descriptors to keep out.", rich_help_panel=_BRIEF)
]
Lexicon = Annotated[
    list[Path] | None, typer.Option(help="A file of your own smell words.", rich_help_panel=_BRIEF)
]
LlmUrl = Annotated[
    str | None,
    typer.Option(
        help="Have the model at this OpenAI-compatible endpoint read the text.",
        rich_help_panel=_BRIEF,
    ),
]
LlmModel = Annotated[
    str | None, typer.Option(help="The model's name at that endpoint.", rich_help_panel=_BRIEF)
]
Inventory = Annotated[
    Path | None,
    typer.Option("--inventory", "-i", help="Your list of materials.", rich_help_panel=_SHELF),
]
PairCorrection = Annotated[
    bool,
    typer.Option(
        "--pair-correction",
        help="Add MixPOM's learned correction to blends.",
        rich_help_panel=_SHELF,
    ),
]
Batch = Annotated[
    str | None,
    typer.Option(
        help="Make a weighing sheet for this much, such as 10g.", rich_help_panel=_WEIGHING
    ),
]
Resolution = Annotated[
    str, typer.Option(help="The smallest step of your scale.", rich_help_panel=_WEIGHING)
]
IfraSheet = Annotated[
    Path | None,
    typer.Option(help="IFRA's overview workbook, for more limits.", rich_help_panel=_WEIGHING),
]
