"""`attar rack`."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import attar
from attar.api.files import check_writable, refuse_overwriting_inputs
from attar.cli.formulas import bar, percent
from attar.cli.option_groups import with_option_groups
from attar.cli.options import BRIEF, Inventory, Json, LlmModel, LlmUrl, option
from attar.cli.output import console, notice, plain, print_json, tell

_SCENES_SHOWN = 40
_RACK = "A rack"


@dataclass(frozen=True)
class ReaderOptions:
    """How the lines of a file or a stream are read as briefs."""

    lexicon: Annotated[list[Path] | None, option(BRIEF, "A file of your own smell words.")] = None
    llm_url: LlmUrl = None
    llm_model: LlmModel = None

    def reader(self) -> "partial[attar.Brief]":
        """`attar.parse` with these options, which finds no error in a text without a smell."""
        read = partial(attar.parse, lexicon=self.lexicon or (), strict=False)
        read("rose")  # a faulty lexicon stops the command now, and the first brief is not slow
        return partial(read, endpoint=attar.configured_endpoint(self.llm_url, self.llm_model))


@with_option_groups
def rack(
    channels: Annotated[int, typer.Option(help="How many odorants the display holds, up to 96.")],
    reading: ReaderOptions,
    scenes: Annotated[
        Path | None,
        typer.Argument(help="A file with one brief a line. Without it: smells in general."),
    ] = None,
    inventory: Inventory = None,
    min_duty: Annotated[
        float, option(_RACK, "The smallest level at which a valve can open.")
    ] = attar.Valves().min_duty,
    max_open: Annotated[
        int, option(_RACK, "The most valves open at once.")
    ] = attar.Valves().max_open,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Save the rack: .csv, .xlsx or .json.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Choose the odorants, and their dilutions, for an olfactory display."""
    refuse_overwriting_inputs(output, scenes, inventory, *(reading.lexicon or ()))
    if output:
        check_writable(output)
    valves = {"min_duty": min_duty, "max_open": max_open}
    plan = attar.rack(scenes, inventory, channels=channels, read=reading.reader(), **valves)
    tell(plan.remarks)
    if output:
        plan.save(output)
    if as_json:
        print_json(plan.to_dict())
    else:
        _show(plan)
    if output:
        notice(f"Wrote the rack to {output}.")


def _show(plan: "attar.RackPlan") -> None:
    text = plain("Channel  Dilution  Odorant\n", "")
    for loading in plan.channels:
        text.append(f"{loading.channel:>7}  {percent(loading.dilution):>8}  ")
        text.append_text(plain(loading.name, "bold"))
        text.append_text(plain(f" in {loading.solvent}" if loading.solvent else ""))
        text.append(f"  for {loading.scenes} of the scenes\n", "dim")
    scenes = sorted(plan.scenes, key=lambda scene: -scene.coverage)
    text.append("\nCoverage, 0 to 1 (with the whole shelf)\n")
    for scene in scenes if len(scenes) <= _SCENES_SHOWN else scenes[-_SCENES_SHOWN:]:
        text.append(f"{bar(scene.coverage)} {scene.coverage:.2f} ({scene.shelf_coverage:.2f})  ")
        text.append_text(plain(scene.text[:60], "bold"))
        text.append(f"  channels {', '.join(map(str, scene.channels))}\n", "dim")
    if len(scenes) > _SCENES_SHOWN:
        text.append(f"These are the weakest of {len(scenes)}; --json lists them all.\n", "dim")
    text.append(f"\nMean score {plan.mean_score:.2f} ({plan.shelf_mean_score:.2f}). ")
    if more := plan.next_channel:
        gains = f"{more.score_gain:.2f} to the score and {more.coverage_gain:.2f} to coverage"
        helped = "; ".join(scene[:60] for scene in more.scenes)
        text.append_text(plain(f"One more channel, {more.name}, would add {gains}: {helped}."))
    else:
        text.append("One more channel from this shelf would add nothing.")
    console().print(
        text.append("\nThese are predictions; calibrate by nose.", "dim"), soft_wrap=True
    )
