"""`attar compose`."""

from typing import TYPE_CHECKING

import attar
from attar import ComposeOptions
from attar.cli.briefs import BriefOptions
from attar.cli.formulas import bottle_name, percent, verdict_lines
from attar.cli.option_groups import with_option_groups
from attar.cli.options import ShelfOptions
from attar.cli.output import plain
from attar.cli.searching import AnswerOptions, Like, answer_briefs

if TYPE_CHECKING:
    from rich.text import Text

_NOTES_SHOWN = 4
_WIDEST_NAME = 40
_TRACE_PERCENT = 0.1  # of a formula: 10 mg of a 10 g batch


@with_option_groups
def compose(
    brief: BriefOptions,
    shelf: ShelfOptions,
    search: ComposeOptions,
    answer: AnswerOptions,
    like: Like = None,
) -> None:
    """Compose an accord or a whole perfume, from your shelf or from the starter shelf."""
    answer_briefs(attar.compose, composition_lines, brief, shelf, search, answer, like)


def formula_lines(result: "attar.Composition") -> "Text":
    """The lines under their stages, each with its percent by weight and what it is there for."""
    text = plain("")
    width = min(_WIDEST_NAME, max(len(bottle_name(line)) for line in result.lines))
    for stage in (*result.stages, None):
        lines = [
            line
            for line in result.lines
            if (None if line.material.kind == "solvent" else line.stage or "heart") == stage
        ]
        if lines and stage:
            notes = ", ".join(result.stages[stage].telling(_NOTES_SHOWN))
            text.append(f"  {stage.capitalize():<7}", "cyan").append(f"predicted: {notes}\n", "dim")
        elif lines:
            text.append("  Solvent\n", "cyan")
        for line in lines:
            text.append(f"{percent(line.percent):>10}  ", "bold")
            text.append_text(plain(f"{bottle_name(line):<{width}}", "bold"))
            text.append_text(plain(f"  {line.role or '':<9}  {line.reason or ''}\n", "dim"))
    return text


def composition_lines(rank: int, result: "attar.Composition", *_: object) -> "Text":
    """One result: its idea, its lines, what it comes to, and its limits."""
    text = plain("").append_text(plain(f"{rank}. {result.idea}\n", "bold"))
    text.append_text(formula_lines(result))
    count = sum(line.material.kind != "solvent" for line in result.lines)
    summary = f"  {count} materials, {result.aromatics_percent:.3g}% aromatic material"
    if (product := result.product) and 99.5 > result.aromatics_percent > 0:
        reached = product.strength_percent * result.aromatics_percent / 100
        summary += f" (so {product.strength_percent:.4g}% of it gives a product {reached:.3g}%)"
    if result.cost_per_gram is not None:
        summary += f", {result.cost_per_gram:.2f} a gram"
    if not result.weighed_for and min(line.percent for line in result.lines) < _TRACE_PERCENT:
        summary += ". --batch 10g gives the dilutions for the traces"
    text.append(f"{summary}.\n", "dim")
    return text.append_text(verdict_lines(result))
