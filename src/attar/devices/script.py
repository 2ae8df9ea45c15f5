"""A timed script of scenes: a time and a brief on each line."""

import re
import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from attar.devices.levels import Frame
from attar.support.errors import AttarError

MAX_CUES = 10_000
LAST_SCENE_SECONDS = 10.0  # where a script does not end in silence

_SILENCE = ("", "-", "silence", "off", "stop", "end", "none", "nothing")
_CUE = re.compile(
    r'"?(?P<time>(?:\d{1,6}:){0,2}\d{1,6}(?:[.,]\d+)?)'
    r' ?(?P<unit>ms|s|secs?|seconds?|m|mins?|minutes?)?"?'
    r"(?:[\s,;:]+|$)(?P<text>.*)"
)
_HEADER = re.compile(r'"?(time|at|start|seconds?|t)\b[^,;\t]*[,;\t]', re.IGNORECASE)


class Cue(NamedTuple):
    """A brief, and when it starts. It lasts until the next."""

    at_seconds: float
    text: str


def means_silence(text: str) -> bool:
    """Whether a line asks for every valve to shut."""
    return text.strip().lower() in _SILENCE


def _seconds(written: str, unit: str | None) -> float:
    parts = written.replace(",", ".").split(":")
    seconds = sum(float(part) * 60.0**place for place, part in enumerate(reversed(parts)))
    return seconds * (0.001 if unit == "ms" else 60 if unit and unit[0] == "m" else 1)


def read_script(text: str) -> list[Cue]:
    """The cues of a script such as "0:00 coffee\\n0:30 silence". The last is always silence."""
    cues: list[Cue] = []
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if not line.strip(",;") or line.startswith("#") or (not cues and _HEADER.match(line)):
            continue
        if not (match := _CUE.fullmatch(line)):
            raise AttarError(
                f"Line {number} of the script, {line[:40]!r}, starts with no time. "
                "Write one such as 12.5 or 1:30, then the smell."
            )
        cue = Cue(_seconds(match["time"], match["unit"]), match["text"].strip('" '))
        if cues and cue.at_seconds <= cues[-1].at_seconds:
            raise AttarError(
                f"Line {number} of the script starts at {cue.at_seconds:g} s, which is not after "
                "the line before. Times count from the start."
            )
        cues.append(cue)
        if len(cues) > MAX_CUES:
            raise AttarError(f"A script has at most {MAX_CUES:,} lines.")
    if not cues:
        raise AttarError("The script has no scenes.")
    closing = Cue(cues[-1].at_seconds + LAST_SCENE_SECONDS, "silence")
    return cues if means_silence(cues[-1].text) else [*cues, closing]


def in_time(frames: Iterable[Frame]) -> Iterator[Frame]:
    """A script's frames, each at its time, counted from when the first is asked for."""
    start = time.monotonic()
    for frame in frames:
        time.sleep(max(start + (frame.at_seconds or 0) - time.monotonic(), 0))
        yield frame
