"""`attar drive`."""

import signal
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

import attar
from attar import AttarError, Valves
from attar.cli.briefs import lines_of
from attar.cli.option_groups import with_option_groups
from attar.cli.options import BRIEF, option
from attar.cli.output import print_json, tell
from attar.cli.rack import ReaderOptions


@with_option_groups
def drive(
    rack: Annotated[Path, typer.Argument(help="An inventory with a channel column.")],
    reading: ReaderOptions,
    valves: Valves,
    text: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TEXT]", help="One smell. Without it, briefs are read from input."),
    ] = None,
    lines: Annotated[Path | None, option(BRIEF, "A file with one brief a line.")] = None,
    script: Annotated[
        Path | None, option(BRIEF, "A file with a time and a brief on each line.")
    ] = None,
    no_wait: Annotated[
        bool, option(BRIEF, "Print a script's lines at once, not each at its time.", "--no-wait")
    ] = False,
) -> None:
    """Turn briefs into a rack's channel levels, as one line of JSON for each."""
    if sum(map(bool, (text, lines, script))) > 1:
        raise AttarError("Give a TEXT, --lines or --script, not several.")
    loaded, read = attar.load_rack(rack), reading.reader()
    tell(loaded.remarks)
    frames: Iterable[attar.Frame]
    if script:
        source = sys.stdin.read() if script == Path("-") else script
        frames = attar.play(source, loaded, wait=not no_wait, read=read, **vars(valves))
    else:
        briefs = [" ".join(text)] if text else lines_of(lines or Path("-"))
        frames = attar.drive(briefs, loaded, read=read, **vars(valves))
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        for frame in frames:
            print_json(frame.to_dict())
    except KeyboardInterrupt:  # whoever stops attar does not mean to leave valves open
        print_json(attar.levels("silence", loaded).to_dict())
        raise
    finally:
        signal.signal(signal.SIGTERM, before)
