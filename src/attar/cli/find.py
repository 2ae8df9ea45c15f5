"""`attar find`."""

import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from attar.cli import options
from attar.cli.briefs import ROLE_COLOURS, briefs, parse_options, show_brief
from attar.cli.formulas import (
    limit_lines,
    material_lines,
    note_bars,
    save_sheet,
    sheet_lines,
    tell_left_out,
)
from attar.cli.output import console, plain, print_json
from attar.support.errors import AttarError
from attar.support.files import refuse_overwriting_inputs
from attar.support.terminal import notice

if TYPE_CHECKING:
    from collections.abc import Iterable

    from rich.text import Text

    from attar.domain.brief import Brief
    from attar.formula.formula import Formula
    from attar.search.finder import Findings, Result
    from attar.search.palette import Palette

_FORMULA, _WEIGHING = "The formula", "Weighing and limits"
_PIN = r"(?>(.+?)=\s*(-?[\d.]+(?:,\d+(?=\s*%?\s*(?:,\s|$)))?\s*%?)\s*(?:,|$))"
_FINE_FRAGRANCE = "4"
_NOTES_SHOWN = 5
_FAR_BEHIND = 2.0  # in score: such a result gets one line


def find(
    text: options.Text = None,
    as_json: options.Json = False,
    top: Annotated[int, typer.Option(help="How many formulas to list.")] = 10,
    lines: options.Lines = None,
    lead: options.Lead = None,
    ambient: options.Ambient = None,
    absent: options.Absent = None,
    like: Annotated[
        Path | None,
        typer.Option(
            help="A formula file to rebuild, in place of TEXT.", rich_help_panel="The brief"
        ),
    ] = None,
    lexicon: options.Lexicon = None,
    llm_url: options.LlmUrl = None,
    llm_model: options.LlmModel = None,
    inventory: options.Inventory = None,
    allow_unfamiliar: Annotated[
        bool,
        typer.Option(
            "--allow-unfamiliar",
            help="Also suggest molecules unlike the training set.",
            rich_help_panel="The shelf",
        ),
    ] = False,
    pair_correction: options.PairCorrection = False,
    max_materials: Annotated[
        int, typer.Option(help="The most materials, 1 to 8.", rich_help_panel=_FORMULA)
    ] = 5,
    include: Annotated[
        list[str] | None,
        typer.Option("--with", help="A material to use.", rich_help_panel=_FORMULA),
    ] = None,
    exclude: Annotated[
        list[str] | None,
        typer.Option("--without", help="A material to leave out.", rich_help_panel=_FORMULA),
    ] = None,
    pin: Annotated[
        list[str] | None,
        typer.Option(help="Fix an active percent: vanillin=2.", rich_help_panel=_FORMULA),
    ] = None,
    raw: Annotated[
        bool,
        typer.Option(
            "--raw",
            help="The exact ranking of singles and equal-share pairs, without variety.",
            rich_help_panel=_FORMULA,
        ),
    ] = False,
    batch: options.Batch = None,
    resolution: options.Resolution = "1mg",
    pick: Annotated[
        int, typer.Option(help="The result that the sheet is for.", rich_help_panel=_WEIGHING)
    ] = 1,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            help="Save the sheet: .csv, .xlsx or .html.",
            rich_help_panel=_WEIGHING,
        ),
    ] = None,
    use: Annotated[
        str | None,
        typer.Option(help="Keep within this IFRA category's limits.", rich_help_panel=_WEIGHING),
    ] = None,
    strength: Annotated[
        str | None,
        typer.Option(help="Percent of concentrate in the product.", rich_help_panel=_WEIGHING),
    ] = None,
    ifra_sheet: options.IfraSheet = None,
) -> None:
    """Find formulas for a smell, from your shelf or from the starter shelf."""
    from attar.api import finding
    from attar.limits import category

    if output and lines:
        raise AttarError("A weighing sheet is for one brief; leave out --lines or --output.")
    if like and (text or lines or lead or ambient or absent):
        raise AttarError("--like takes the place of a brief; give one or the other.")
    refuse_overwriting_inputs(output, inventory, like, ifra_sheet)
    wanted: Iterable[Brief | Formula] = briefs(
        text, lines, parse_options(lead, ambient, absent, lexicon, llm_url, llm_model)
    )
    if not (lines or like):
        wanted = list(wanted)  # a refusal should not wait for the shelf
    palette = finding.prepare(inventory, ifra_sheet=ifra_sheet, pair_correction=pair_correction)
    if like:
        wanted = [_formula_in(like, palette)]
    search = partial(
        finding.find,
        shelf=palette,
        max_materials=max_materials,
        include=include or (),
        exclude=exclude or (),
        pins=_pins(pin or []),
        batch=batch or ("10g" if output else None),
        resolution=resolution,
        raw=raw,
        allow_unfamiliar=allow_unfamiliar,
    )
    product_strength = None if strength is None else _percent(strength, f"--strength {strength}")
    told = False
    for one in wanted:
        findings = search(one, top=top, use=use, strength=product_strength)
        if findings.results and not told:
            told = True
            tell_left_out(findings.unused_rows, findings.left_out)
        if findings.results and not 1 <= pick <= len(findings.results):
            raise AttarError(f"--pick {pick}: the last result is number {len(findings.results)}.")
        if use and product_strength and findings.results and not lines:
            _tell_limit(search(one, top=1).results[0], category(use), product_strength)
        if output and (sheet := findings.results[pick - 1].sheet):
            save_sheet(sheet, output, " ".join(text or ()))
        if as_json:
            print_json(findings.to_dict())
        else:
            _show(findings, category(use or _FINE_FRAGRANCE), pick)


def _formula_in(path: Path, palette: "Palette") -> "Formula":
    from attar.api.blending import blend

    found, *others = blend(path, palette.shelf, pair_correction=palette.correction)
    if others:
        raise AttarError(f"{path.name} holds {len(others) + 1} formulas; --like rebuilds one.")
    return found.checked


def _percent(text: str, where: str) -> float:
    try:
        return float(text.strip().removesuffix("%").replace(",", "."))
    except ValueError:
        raise AttarError(f"{where}: {text!r} is not a percent.") from None


def _pins(texts: list[str]) -> dict[str, float]:
    pins = {}
    for text in texts:
        if not re.fullmatch(rf"(?:{_PIN})+", text):
            raise AttarError(f"--pin {text}: write a material and its percent, as in vanillin=2.")
        for name, number in re.findall(_PIN, text):
            if name.strip() in pins:
                raise AttarError(f"{name.strip()} is pinned twice; keep one pin for it.")
            pins[name.strip()] = _percent(number, f"--pin {text}")
    return pins


def _tell_limit(free: "Result", category: str, strength: float) -> None:
    level = free.limits.levels[category]
    if level.percent is not None and level.percent < strength:
        notice(
            f"The best formula without limits may be used at {level.percent:g}% at most "
            f"({level.standard}). These were reworked to reach {strength:g}%, if need be with mild "
            "fillers; a lower --strength keeps more of the smell."
        )


def _result_lines(rank: int, result: "Result", brief: "Brief", category: str) -> "Text":
    profile = result.formula.profile
    roles = {name: role for role in ROLE_COLOURS for name in getattr(brief, role)}
    styles = {name: ROLE_COLOURS[role] for name, role in roles.items()}
    others = (name for name in profile.leading(_NOTES_SHOWN) if name not in brief.lead)
    shown = sorted([*brief.lead, *others][:_NOTES_SHOWN], key=lambda name: -profile[name])
    why = ", ".join(f"{name.replace('_', '-')} {term:.2f}" for name, term in result.terms.items())
    text = (
        plain("").append(f"{rank}. score {result.score:.2f}", "bold").append(f"  ({why})\n", "dim")
    )
    text.append_text(material_lines(result.formula))
    text.append_text(
        note_bars({name: profile[name] for name in (*shown, *brief.absent[:2])}, styles, roles)
    )
    return text.append_text(limit_lines(result.limits, category))


def _show(findings: "Findings", category: str, pick: int) -> None:
    from attar.formula.sheet import CAUTION
    from attar.limits import AMENDMENT

    show_brief(findings.brief)
    if not findings.results:
        return
    out = console()
    if findings.lacking:
        lacking = " or ".join(findings.lacking)
        out.print(f"Nothing on this shelf is predicted to be very {lacking}.\n", style="yellow")
    for rank, result in enumerate(findings.results, 1):
        if rank == pick or result.score > findings.results[0].score - _FAR_BEHIND:
            out.print(_result_lines(rank, result, findings.brief, category), soft_wrap=True)
        else:
            names = " + ".join(" ".join(line.name.split()) for line in result.formula.lines)
            summary = f"{rank}. score {result.score:.2f}, far behind: {names}"
            out.print(
                plain(summary + "\n" * (result is findings.results[-1]), "dim"), soft_wrap=True
            )
    if sheet := findings.results[pick - 1].sheet:
        out.print(plain(f"Result {pick}. ", "bold").append_text(sheet_lines(sheet)), soft_wrap=True)
        out.print(limit_lines(sheet.limits, None), soft_wrap=True)
    out.print(f"Percents are by weight. Limits follow the {AMENDMENT}. {CAUTION}", style="dim")
