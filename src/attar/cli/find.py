"""`attar find`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import attar
from attar import AttarError, SearchOptions
from attar.api.files import refuse_overwriting_inputs
from attar.cli.briefs import ROLE_COLOURS, BriefOptions, show_brief
from attar.cli.formulas import (
    FINE_FRAGRANCE,
    SHOWN_IN_PLACE,
    limit_lines,
    material_lines,
    note_bars,
    save_sheet,
    screening_line,
    sheet_lines,
)
from attar.cli.option_groups import with_option_groups
from attar.cli.options import BRIEF, NOTEBOOK, WEIGHING, Json, ShelfOptions, option
from attar.cli.output import console, notice, plain, print_json, tell

if TYPE_CHECKING:
    from rich.text import Text

_NOTES_SHOWN = 5
_FAR_BEHIND = 2.0  # in score: such a result gets one line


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


@with_option_groups
def find(
    brief: BriefOptions,
    shelf: ShelfOptions,
    search: SearchOptions,
    answer: AnswerOptions,
    like: Annotated[Path | None, option(BRIEF, "A formula to rebuild, in place of TEXT.")] = None,
) -> None:
    """Find formulas for a smell, from your shelf or from the starter shelf."""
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
        original, *others = attar.blend(like, palette)
        if others or isinstance(original, attar.Unreadable):
            raise AttarError(f"{like.name} holds {len(others) + 1} formulas; --like rebuilds one.")
        tell(original.input_remarks, told)
        wanted = [original]
    for smell in wanted:
        findings = attar.find(smell, palette, **vars(search))
        give(findings, answer, " ".join(brief.text or ()), told)


def give(
    findings: "attar.Findings", answer: AnswerOptions, title: str, told: "set[attar.Remark]"
) -> None:
    """Print a search's results and the remarks not yet `told`, and save any sheet as `title`."""
    results = findings.results
    tell((remark for remark in findings.remarks if remark.code not in SHOWN_IN_PLACE), told)
    if results and not 1 <= answer.pick <= len(results):
        raise AttarError(f"--pick {answer.pick}: the last result is number {len(results)}.")
    if answer.output:
        save_sheet(results[answer.pick - 1].sheet, answer.output, title)
    if answer.save is not None:
        saved = attar.save(results[answer.pick - 1], answer.save, comment=title, typed=False)
        notice(f"Saved result {answer.pick} as {saved.versions[0].reference}.")
    if answer.as_json:
        print_json(findings.to_dict())
    else:
        _show(findings, answer.pick)


def _result_lines(rank: int, result: "attar.Analysis", findings: "attar.Findings") -> "Text":
    profile, brief = result.profile, findings.brief
    roles = {name: role for role in ROLE_COLOURS for name in getattr(brief, role)}
    styles = {name: ROLE_COLOURS[role] for name, role in roles.items()}
    others = (name for name in profile.leading(_NOTES_SHOWN) if name not in brief.lead)
    shown = sorted([*brief.lead, *others][:_NOTES_SHOWN], key=lambda name: -profile[name])
    terms = (result.terms or {}).items()
    why = ", ".join(f"{name.replace('_', '-')} {term:.2f}" for name, term in terms)
    text = plain("").append(f"{rank}. score {result.score:.2f}", "bold")
    text.append(f"  ({why})\n", "dim").append_text(material_lines(result))
    text.append_text(
        note_bars({name: profile[name] for name in (*shown, *brief.absent[:2])}, styles, roles)
    )
    if result.screening:
        return text.append_text(screening_line(result.screening))
    return text.append_text(limit_lines(result.limits, FINE_FRAGRANCE))


def _show(findings: "attar.Findings", pick: int) -> None:
    show_brief(findings.brief)
    if not findings.results:
        return
    out, best, picked = console(), findings.results[0], findings.results[pick - 1]
    for remark in findings.remarks:
        if remark.code in SHOWN_IN_PLACE:
            out.print(plain(f"{remark.message}\n", "yellow"))
    for rank, result in enumerate(findings.results, 1):
        if rank == pick or (result.score or 0) > (best.score or 0) - _FAR_BEHIND:
            out.print(_result_lines(rank, result, findings), soft_wrap=True)
        else:
            names = " + ".join(" ".join(line.name.split()) for line in result.lines)
            summary = f"{rank}. score {result.score:.2f}, far behind: {names}"
            summary += "".join(f"; {r}" for r in result.remarks if r.severity == "danger")
            out.print(
                plain(summary + "\n" * (rank == len(findings.results)), "dim"), soft_wrap=True
            )
    if picked.weighed_for:
        heading = plain(f"Result {pick}. ", "bold")
        out.print(heading.append_text(sheet_lines(picked.sheet)), soft_wrap=True)
        out.print(limit_lines(picked.limits, None), soft_wrap=True)
    rules = f"the {best.limits.amendment} and the EU's annexes of {best.limits.eu.date}"
    out.print(f"Percents are by weight. Limits follow {rules}. {attar.CAUTION}", style="dim")
