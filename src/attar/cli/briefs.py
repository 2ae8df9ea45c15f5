"""Getting briefs from the command line, and showing how they were read."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import attar
from attar import AttarError, Brief, Target
from attar.cli.options import BRIEF, LlmModel, LlmUrl, option
from attar.cli.output import console, notice, plain

ROLE_COLOURS = {"lead": "green", "ambient": "cyan", "absent": "red"}


@dataclass(frozen=True)
class BriefOptions:
    """Where a command's briefs come from, and how they are read."""

    text: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TEXT]", help="A smell, in words.", show_default=False),
    ] = None
    lines: Annotated[
        Path | None, option(BRIEF, "A file with one brief a line; - is standard input.")
    ] = None
    lead: Annotated[list[str] | None, option(BRIEF, "Descriptors that lead, with commas.")] = None
    ambient: Annotated[list[str] | None, option(BRIEF, "Descriptors for the background.")] = None
    absent: Annotated[list[str] | None, option(BRIEF, "Descriptors to keep out.")] = None
    lexicon: Annotated[list[Path] | None, option(BRIEF, "A file of your own smell words.")] = None
    llm_url: LlmUrl = None
    llm_model: LlmModel = None

    def read(self) -> Iterator[Brief]:
        """The brief of TEXT, or one for each line of a file, where having no lead is no error."""
        from attar.api.briefs import check_length

        parse = partial(
            attar.parse,
            lead=self.lead or (),
            ambient=self.ambient or (),
            absent=self.absent or (),
            lexicon=self.lexicon or (),
            endpoint=attar.configured_endpoint(self.llm_url, self.llm_model),
        )
        if self.lines is None:
            yield parse(" ".join(self.text or ()))
            return
        if self.text:
            raise AttarError("Give a TEXT or --lines FILE, not both.")
        for number, line in enumerate(lines_of(self.lines), 1):
            try:
                check_length(line.strip())
            except AttarError as error:
                notice(f"Line {number}: {error}")
                yield Brief()
            else:
                yield parse(line.strip(), strict=False)


def lines_of(path: Path) -> Iterable[str]:
    """The lines of a file, or of standard input as they come if the path is -."""
    if path == Path("-"):
        return sys.stdin
    from attar.api.tables import read_text

    if not (text := read_text(path)).strip():
        raise AttarError(f"{path.name} is empty.")
    return text.removesuffix("\n").split("\n")


def _target_lines(target: Target) -> Iterator[tuple[str, Sequence[str]]]:
    """What a target holds beyond its descriptors, as labelled lists."""
    for stage in ("top", "heart", "base"):
        yield stage, [note.name for note in target.notes if note.stage == stage]
    yield "shares", [f"{note.share:.0%} {note.name}" for note in target.notes if note.share]
    yield "with", target.wanted_materials
    yield "without", target.refused_materials
    yield "only", [f"{kind}s" for kind in target.kinds]
    levels = {goal: getattr(target, goal) for goal in ("loudness", "tenacity", "lift", "cost")}
    yield "goals", [f"{'more' if to > 0 else 'less'} {goal}" for goal, to in levels.items() if to]
    yield "product", [str(target.product)] if target.product else []


def show_brief(brief: Brief) -> None:
    """Each role's descriptors with their phrases, the rest of the target, and the ignored words."""
    text = plain("")
    for role, colour in ROLE_COLOURS.items():
        if descriptors := getattr(brief, role):
            text.append(f"{role:<9}", "bold").append(", ".join(descriptors), colour)
            phrases = dict.fromkeys(
                reading.phrase + ("" if "lexicon" in reading.source else f" ({reading.source})")
                for reading in brief.readings
                if set(reading.descriptors) & set(descriptors)
            )
            text.append_text(plain(f"  ← {', '.join(phrases)}\n" if phrases else "\n", "dim"))
    for label, words in _target_lines(brief.target):
        if words:
            text.append(f"{label:<9}", "bold").append_text(plain(", ".join(words) + "\n"))
    if not brief.lead:
        text.append("No smell was found in this brief.\n", "yellow")
    if brief.ignored:
        text.append("ignored  ", "bold").append_text(
            plain(", ".join(brief.ignored) + "\n", "yellow")
        )
    console().print(text, soft_wrap=True)
