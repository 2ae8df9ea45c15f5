"""What `find` and `compose` do alike: read briefs, run, print the results and save a sheet."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import attar
from attar import AttarError, SearchOptions
from attar.api.files import refuse_overwriting_inputs
from attar.cli.briefs import BriefOptions, show_brief
from attar.cli.formulas import (
    SHOWN_IN_PLACE,
    limit_lines,
    save_sheet,
    sheet_lines,
)
from attar.cli.options import BRIEF, NOTEBOOK, WEIGHING, Json, ShelfOptions, option
from attar.cli.output import console, notice, plain, print_json, tell

if TYPE_CHECKING:
    from rich.text import Text

Like = Annotated[Path | None, option(BRIEF, "A formula to rebuild, in place of TEXT.")]
# A result's text, from its rank, the result, the whole answer, and whether it is the one picked.
Render = Callable[[int, Any, Any, bool], "Text"]


@dataclass(frozen=True)
class AnswerOptions:
    """How a search's results are given."""

    as_json: Json = False
    pick: Annotated[int, option(WEIGHING, "The result that the sheet is for.")] = 1
    output: Annotated[
        Path | None, option(WEIGHING, "Save the sheet: .csv, .xlsx or .html.", "--output", "-o")
    ] = None
    save: Annotated[
        str | None, option(NOTEBOOK, "Save the picked result as a new version of this name.")
    ] = None
    no_nose: Annotated[
        bool, option(NOTEBOOK, "Leave out what attar has learned of your nose.", "--no-nose")
    ] = False


def answer_briefs(
    run: Callable[..., "attar.Findings"],
    render: Render,
    brief: BriefOptions,
    shelf: ShelfOptions,
    search: SearchOptions,
    answer: AnswerOptions,
    like: Path | None,
) -> None:
    """Answer each brief, or the formula `like`, by a library function such as `attar.find`."""
    if answer.output and brief.lines:
        raise AttarError("A weighing sheet is for one brief; leave out --lines or --output.")
    if answer.save is not None and brief.lines:
        raise AttarError("One result is saved at a time; leave out --lines or --save.")
    if like and (brief.text or brief.lines or brief.lead or brief.ambient or brief.absent):
        raise AttarError("--like takes the place of a brief; give one or the other.")
    refuse_overwriting_inputs(answer.output, shelf.inventory, like, shelf.ifra_sheet)
    if answer.output and not search.batch:
        search = replace(search, batch="10g")
    wanted: Iterable[attar.Brief | attar.Analysis] = brief.read()
    if not (brief.lines or like):
        wanted = list(wanted)  # a refusal should not wait for the shelf
    palette = shelf.prepare(nose=not answer.no_nose)
    told: set[attar.Remark] = set()
    if like:
        recipe, remarks = attar.read_recipe(like, palette)
        (original,) = attar.blend(recipe, palette)
        assert isinstance(original, attar.Analysis)
        dangers = (remark for remark in original.remarks if remark.severity == "danger")
        tell((*original.input_remarks, *remarks, *dangers), told)
        wanted = [original]
    for smell in wanted:
        findings = run(smell, palette, **vars(search))
        give(findings, render, answer, " ".join(brief.text or ()), told)


def give(
    findings: "attar.Findings",
    render: Render,
    answer: AnswerOptions,
    title: str,
    told: "set[attar.Remark]",
    heading: Callable[["attar.Brief"], None] = show_brief,
) -> None:
    """Print a search's results and the remarks not yet `told`, and save any sheet as `title`."""
    results = findings.results
    tell((remark for remark in findings.remarks if remark.code not in SHOWN_IN_PLACE), told)
    if results and not 1 <= answer.pick <= len(results):
        raise AttarError(f"--pick {answer.pick}: the last result is number {len(results)}.")
    if results and (answer.output or results[answer.pick - 1].weighed_for):
        tell(results[answer.pick - 1].sheet.remarks, told)
    if answer.output and results:
        save_sheet(results[answer.pick - 1].sheet, answer.output, title)
    if answer.save is not None and results:
        saved = attar.save(results[answer.pick - 1], answer.save, comment=title, typed=False)
        notice(f"Saved result {answer.pick} as {saved.versions[0].reference}.")
    if answer.as_json:
        print_json(findings.to_dict())
    else:
        heading(findings.brief)
        _show(findings, render, answer.pick)


def _show(findings: "attar.Findings", render: Render, pick: int) -> None:
    out = console()
    for remark in findings.remarks:
        if remark.code in SHOWN_IN_PLACE:
            out.print(plain(f"{remark.message}\n", "yellow"))
    if not findings.results:
        return
    best, picked = findings.results[0], findings.results[pick - 1]
    for rank, result in enumerate(findings.results, 1):
        out.print(render(rank, result, findings, rank == pick), soft_wrap=True)
    if picked.weighed_for:
        heading = plain(f"Result {pick}. ", "bold")
        out.print(heading.append_text(sheet_lines(picked.sheet)), soft_wrap=True)
        out.print(limit_lines(picked.limits, None), soft_wrap=True)
    rules = f"the {best.limits.amendment} and the EU's annexes of {best.limits.eu.date}"
    out.print(f"Percents are by weight. Limits follow {rules}. {attar.CAUTION}", style="dim")
