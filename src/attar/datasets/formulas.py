"""Whole formulas with their briefs: perfumers' published ones, and the project's own."""

import json
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from attar.datasets.location import data_dir
from attar.support.errors import AttarError


class KnownFormula(NamedTuple):
    """`shares` are of the active weight, by the table's names. One `group` holds near twins."""

    brief: str
    shares: dict[str, float]
    group: str = ""
    scored: bool = False


def _shares(amounts: "Counter[str]") -> dict[str, float]:
    return {name: amount / amounts.total() for name, amount in amounts.items() if amount > 0}


def formulas_folder(given: Path | None = None) -> Path:
    """The folder of `published.jsonl`, which `attar data fetch` cannot bring."""
    folder = given or data_dir() / "formulas"
    if not (folder / "published.jsonl").is_file():
        raise AttarError(
            f"There is no published.jsonl in {folder}. The published formulas cannot be fetched: "
            "name their folder with --formulas."
        )
    return folder


def published_formulas(folder: Path) -> list[KnownFormula]:
    """The published formulas, without the lines that are mapped to no material."""
    formulas = []
    for line in (folder / "published.jsonl").read_text("utf-8").splitlines():
        case, amounts = json.loads(line), Counter[str]()
        for row in case["lines"]:
            if row["material"]:
                amounts[row["material"]] += row["amount"] * row["dilution"]
        formulas.append(
            KnownFormula(case["brief"], _shares(amounts), case["group"], case["scored"])
        )
    return formulas


def written_formulas(path: Path) -> list[KnownFormula]:
    """A file in which `> brief` is followed by a line such as `Hedione 200; Indole 0.5`."""
    formulas = []
    for block in path.read_text("utf-8").split("\n> ")[1:]:
        brief, listed = block.splitlines()[:2]
        amounts = Counter[str]()
        for item in listed.split(";"):
            name, _, parts = item.strip().rpartition(" ")
            amounts[name] += float(parts)  # type: ignore[assignment]
        formulas.append(KnownFormula(brief, _shares(amounts)))
    return formulas
