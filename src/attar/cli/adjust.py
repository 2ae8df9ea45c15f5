"""`attar adjust`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import attar
from attar import AdjustOptions, AttarError
from attar.api.files import refuse_overwriting_inputs
from attar.cli.briefs import lines_of
from attar.cli.compose import formula_lines
from attar.cli.formulas import verdict_lines
from attar.cli.option_groups import with_option_groups
from attar.cli.options import BRIEF, ShelfOptions, option
from attar.cli.output import notice, plain, tell
from attar.cli.searching import AnswerOptions, give

if TYPE_CHECKING:
    from rich.text import Text

_COLOURS = {"added": "green", "raised": "green", "lowered": "yellow", "removed": "red"}


@with_option_groups
def adjust(
    formula: Annotated[
        Path, typer.Argument(help="A formula file, or a name in the notebook; - is standard input.")
    ],
    shelf: ShelfOptions,
    search: AdjustOptions,
    answer: AnswerOptions,
    text: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TEXT]", help="The changes, in words.", show_default=False),
    ] = None,
    lines: Annotated[
        Path | None, option(BRIEF, "A file with one text a line, each for the same formula.")
    ] = None,
    lexicon: Annotated[list[Path] | None, option(BRIEF, "A file of your own smell words.")] = None,
) -> None:
    """Make a formula's next trial: "less sweet", "lasts longer", "without Lilial"."""
    from attar.api.adjusting import remember_verdicts

    if lines and (text or answer.output or answer.save is not None or lines == formula):
        raise AttarError("--lines needs a file of its own, and no TEXT, --output or --save.")
    refuse_overwriting_inputs(answer.output, formula, shelf.inventory, shelf.ifra_sheet)
    if answer.output and not search.batch:
        search = replace(search, batch="10g")
    source = attar.Upload("pasted", sys.stdin.buffer.read()) if formula == Path("-") else formula
    palette = shelf.prepare(nose=not answer.no_nose)
    recipe, remarks = attar.read_recipe(source, palette if shelf.inventory else None)
    inner = [formula.parent / str(r.fields["name"]) for r in remarks if r.code == "formula_nested"]
    refuse_overwriting_inputs(answer.output, *inner)
    told: set[attar.Remark] = set()
    tell(remarks, told)
    for wishes in map(str.strip, lines_of(lines) if lines else [" ".join(text or ())]):
        trials = attar.adjust(
            recipe, wishes, palette, lexicon=lexicon or (), strict=not lines, **vars(search)
        )
        give(trials, _trial_lines, replace(answer, save=None), wishes, told, lambda _: None)
        if answer.save is not None and trials.results:
            # The recipe, and not its analysis, so that it is saved in the formula's own unit.
            picked = trials.results[answer.pick - 1].recipe
            comment = f"{recipe.name}: {wishes}" if recipe.name else wishes
            saved = attar.save(picked, answer.save, comment=comment, typed=False)
            notice(f"Saved result {answer.pick} as {saved.versions[0].reference}.")
            tell(() if answer.no_nose else remember_verdicts(recipe, wishes))


def _amount(amount: float) -> str:
    return (
        f"{amount:.6f}".rstrip("0").rstrip(".")
        if amount < 0.001
        else f"{float(f'{amount:.4g}'):.12g}"
    )


def _change_lines(changes: "tuple[attar.Change, ...]") -> "Text":
    text = plain("")
    text.append("      was   now     in the formula's own unit\n" * bool(changes), "dim")
    for change in changes:
        dilution = f"{change.dilution:g}%"
        name = " ".join(change.name.split())
        name += "" if change.dilution == 100 or dilution in name else f" (at {dilution})"
        name += f", in {change.within}" if change.within else ""
        amounts = f"{_amount(change.before):>7} → {_amount(change.after):<7}"
        text.append(f"  {amounts} ", f"bold {_COLOURS[change.action]}")
        text.append_text(plain(name, "bold"))
        text.append_text(plain(f"  {change.reason} ({change.effect})\n", "dim"))
    return text


def _trial_lines(rank: int, result: "attar.Adjustment", _: object, is_picked: bool) -> "Text":
    """One result: its changes, their predicted effect and its limits; in full if it is picked."""
    text = plain("").append_text(plain(f"{rank}. {result.idea}\n", "bold"))
    text.append_text(_change_lines(result.changes))
    effects = "; ".join(outcome.effect for outcome in result.wishes)
    summary = f"Predicted: {effects}. " if effects else ""
    text.append_text(plain(f"  {summary}{result.kept_percent:.0f}% of the weight is as it was.\n"))
    if is_picked and result.changes and not result.weighed_for:
        text.append_text(formula_lines(result))
    return text.append_text(verdict_lines(result))
