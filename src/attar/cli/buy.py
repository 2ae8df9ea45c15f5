"""`attar buy`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import attar
from attar import BuyOptions
from attar.cli.briefs import lines_of
from attar.cli.option_groups import with_option_groups
from attar.cli.options import BRIEF, NOTEBOOK, SHELF, Json, ShelfOptions, option
from attar.cli.output import console, plain, print_json, tell

if TYPE_CHECKING:
    from rich.text import Text


@with_option_groups
def buy(
    shelf: ShelfOptions,
    choice: BuyOptions,
    briefs: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[BRIEF]...",
            help="Smells to make, each in quotes; with none, the shelf's range is widened.",
            show_default=False,
        ),
    ] = None,
    supplier: Annotated[
        Path | None, option(SHELF, "A list to buy from; else the table.", "--supplier", "--from")
    ] = None,
    lines: Annotated[Path | None, option(BRIEF, "A file with one brief a line.")] = None,
    lexicon: Annotated[list[Path] | None, option(BRIEF, "A file of your own smell words.")] = None,
    no_nose: Annotated[
        bool, option(NOTEBOOK, "Leave out what attar has learned of your nose.", "--no-nose")
    ] = False,
    as_json: Json = False,
) -> None:
    """List the few bottles that would add most, for some briefs or for your shelf's range."""
    texts = [*(briefs or ()), *filter(None, map(str.strip, lines_of(lines) if lines else ()))]
    owned = attar.prepare(shelf.inventory or attar.Shelf(()), nose=not no_nose, **shelf.keywords)
    answer = attar.buy(texts, owned, supplier, lexicon=lexicon or (), **vars(choice))
    tell(answer.remarks)
    if as_json:
        print_json(answer.to_dict())
    else:
        console().print(_list_lines(answer, bool(texts)), soft_wrap=True)


def _list_lines(answer: "attar.ShoppingList", has_briefs: bool) -> "Text":
    text = plain("")
    for rank, bottle in enumerate(answer.bottles, 1):
        name, dilution = " ".join(bottle.name.split()), f"{bottle.dilution:g}%"
        name += "" if bottle.dilution == 100 or dilution in name else f" (at {dilution})"
        price = "" if bottle.price is None else f" for {bottle.price:.2f}"
        text.append_text(plain(f"{rank:>2}. {name}", "bold"))
        text.append(f"  {bottle.grams:g} g{price}").append(f"  +{bottle.gain:.1%}\n", "green")
        text.append_text(plain(f"    {bottle.reason}\n", "dim"))
    if answer.total_price is not None:
        text.append(f"In all: {answer.total_price:.2f}\n", "bold")
    whole = "these briefs" if has_briefs else "the accord library"
    change = f"{answer.coverage_before:.0%} → {answer.coverage_after:.0%}"
    text.append(f"\nJobs in {whole} that your bottles can do: {change}\n", "bold")
    for name, before, after in answer.goals if len(answer.goals) > 1 else ():
        text.append_text(plain(f"  {before:>4.0%} → {after:<4.0%} {name}\n"))
    return text.append("This is the composer's judgement of materials; nobody smelled them.", "dim")
