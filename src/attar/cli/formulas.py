"""Showing formulas in the terminal. Plain lines, since Rich's tables are slow to lay out."""

from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING

from attar.cli.output import notice, plain

if TYPE_CHECKING:
    from rich.text import Text

    from attar import Analysis, Line, Remark, Screening, Sheet, UseLevel, UseLimits

FINE_FRAGRANCE = "4"  # the IFRA category that is shown where none is asked for
# The remarks that stand among the results. The others go to standard error.
SHOWN_IN_PLACE = (
    "lacking", "to_buy", "no_room", "over_cost",
    "already_dilute", "weaker_than_asked", "carrier_not_owned", "unfamiliar",
    "very_strong", "prohibited", "eu_banned", "hazardous", "over_limit", "silenced",
    "handle_with_care", "unlisted_structure", "weaker_batch", "pin_not_kept", "assumed_fold",
    "wish_unmet", "not_understood", "already_met", "still_barred", "bound_passed",
    "composition_unknown", "hazard_unassessed",
)  # fmt: skip

_BAR = 20


def bar(value: float) -> str:
    """A number from 0 to 1 as a bar of fixed width."""
    filled = round(min(value, 1) * _BAR)
    return "█" * filled + "·" * (_BAR - filled)


def percent(value: float) -> str:
    """Three significant figures, never in exponent form."""
    if 99.9 < value < 100:
        return f"{min(value, 99.999):.3f}".rstrip("0") + "%"
    return f"{Decimal(f'{value:.3g}'):f}%"


def bottle_name(line: "Line") -> str:
    """A line's name, with its dilution where the name does not give it."""
    name = line.bare_name if line.diluted_from else line.name
    name, dilution = " ".join(name.split()), f"{line.bottle.dilution:g}%"
    return name if line.bottle.dilution == 100 or dilution in name else f"{name} (at {dilution})"


def material_lines(analysis: "Analysis") -> "Text":
    """Each bottle, its percent by weight, its share of the smell and where its profile is from."""
    text = plain("")
    width = min(44, max(len(bottle_name(line)) for line in analysis.lines))
    for line in analysis.lines:
        text.append(f"{percent(line.percent):>11}  ", "bold")
        text.append_text(plain(f"{bottle_name(line):<{width}}", "bold"))
        source = line.profile_source
        about = (
            source
            if line.material.kind == "solvent"
            else f"{line.share:>4.0%} of the smell, {source}"
        )
        if line.channel is not None:
            text.append_text(plain(f"  channel {line.channel} at {line.level:.3g}", "bold"))
        text.append(f"  {about}\n", "dim")
    for remark in analysis.remarks:
        if remark.code in SHOWN_IN_PLACE:
            text.append_text(remark_line(remark, indent=13))
    return text


def remark_line(remark: "Remark", indent: int = 2) -> "Text":
    """A remark in the colour of its severity."""
    style = {"danger": "bold red", "warning": "yellow"}.get(remark.severity, "dim")
    return plain(f"{'':{indent}}{remark.message}\n", style)


def note_bars(
    values: Mapping[str, float], styles: Mapping[str, str], beside: Mapping[str, str]
) -> "Text":
    """A bar for each note, with a remark `beside` some."""
    text = plain("")
    for note, value in values.items():
        text.append(f"{note:>13} {bar(value)} {value:.2f}", styles.get(note, ""))
        text.append_text(plain(f"  {beside[note]}\n" if note in beside else "\n", "dim"))
    return text


def _alike(whose: str, levels: "Mapping[str, UseLevel]") -> list[str]:
    """A part for each level, with the categories that share it."""
    alike: dict[str, list[str]] = {}
    for name, level in levels.items():
        bound = f"up to {level.percent:g}% ({level.standard})" if level.standard else "no limit"
        alike.setdefault(bound, []).append(name)
    return [f"{whose} category {', '.join(names)}: {bound}" for bound, names in alike.items()]


def limit_lines(limits: "UseLimits", category: str | None) -> "Text":
    """The highest use level in one category, or in all; the EU's too, where that is lower."""
    levels = {category: limits.levels[category]} if category else limits.levels
    parts = _alike("IFRA", {name: at for name, at in levels.items() if at.percent is not None})
    stricter = {
        name: eu
        for name, eu in limits.eu.levels.items()
        if name in levels and eu.standard and (eu.percent or 0) < (levels[name].percent or 100)
    }
    parts += _alike("EU cosmetics of", stricter)
    joined = ("; " if category else "\n  ").join(parts)
    text = plain("").append_text(plain(f"  {joined}\n" if parts else "", "dim"))
    if limits.not_checked:
        names, share = ", ".join(limits.not_checked), percent(limits.unknown_percent)
        doubt = f"  Composition unknown, so not checked: {names} ({share} of the weight)\n"
        text.append_text(plain(doubt, "yellow"))
    return text


def screening_line(screening: "Screening") -> "Text":
    """IFRA's and the EU's verdicts on a product, each with the strength that it allows."""
    parts = []
    for whose, ruling in (("IFRA", screening.ifra), ("EU", screening.eu)):
        binds = ruling.limits and 0 < ruling.max_percent < 100
        bound = f", up to {ruling.max_percent:g}% ({ruling.limits[0].name})" if binds else ""
        parts.append(f"{whose} {ruling.verdict}{bound}")
    return plain("").append_text(plain(f"  For {screening.product}: {'; '.join(parts)}\n", "dim"))


def sheet_lines(sheet: "Sheet") -> "Text":
    """A weighing sheet."""
    scale, places = sheet.scale, sheet.decimals
    text = plain("").append(
        f"Weighing sheet: {scale.batch:g} g, on a scale that reads {scale.resolution:g} g\n", "bold"
    )
    for line in sheet.formula.lines:
        low, high = (sheet.grams(end) for end in line.trial_range)
        facts = (
            [] if line.material.kind == "solvent" else [f"{percent(line.active_percent)} active"]
        )
        if solvent := sheet.solvent_grams(line):
            facts.append(f"{solvent:.{places}f} g solvent")
        if low != high:
            facts.append(f"try {low:.{places}f} to {high:.{places}f} g")
        if (cost := sheet.cost(line)) is not None:
            facts.append(f"costs {cost:.2f}")
        facts += [f"{name}: {' '.join(cell.split())}" for name, cell in line.bottle.extra]
        text.append_text(
            plain(f"{sheet.grams(line.percent):>9.{places}f} g  {bottle_name(line)}\n", "bold")
        )
        if preparation := sheet.preparation(line):
            text.append_text(plain(f"{'':13}{preparation}\n", "yellow"))
        text.append_text(plain(f"{'':13}{'; '.join(facts)}\n{'':13}{line.dose_source}\n", "dim"))
    total = "" if sheet.total_cost is None else f", costing {sheet.total_cost:.2f}"
    return text.append(f"{scale.batch:>9.{places}f} g  in all{total}\n", "bold")


def save_sheet(sheet: "Sheet", path: Path, title: str) -> None:
    """Write a weighing sheet in the format of the path's suffix."""
    sheet.save(path, title)
    notice(f"Wrote the weighing sheet to {path}.")


def verdict_lines(result: "Analysis") -> "Text":
    """A result's own remarks, then its product's verdict or, without a product, its use level."""
    text = plain("")
    for remark in result.remarks:
        if remark.code in SHOWN_IN_PLACE:
            text.append_text(remark_line(remark))
    if result.screening:
        return text.append_text(screening_line(result.screening))
    return text.append_text(limit_lines(result.limits, FINE_FRAGRANCE))
