"""The options of an olfactory display, and those that `find` has beyond any search's."""

from dataclasses import dataclass

from attar.domain.options import FORMULA, MAX_MATERIALS, SearchOptions, option
from attar.support.errors import AttarError

RACK = "A rack"
MAX_CHANNELS = 96

_SILENCE = "Close every valve where the rack's coverage of a smell, 0 to 1, is below this."


@dataclass(frozen=True, kw_only=True)
class Valves:
    """What a display's valves can do, and how they are used: `Valves(min_duty=0.05)`."""

    min_duty: float = option(0.01, "The smallest level at which a valve can open.", RACK)
    max_open: int = option(5, "The most valves open at once.", RACK, maximum=MAX_MATERIALS)
    loudness: float = option(0.0, "From -1 (faint) to 1, added to what the words ask.", RACK)
    silence_below: float = option(0.3, _SILENCE, RACK)

    def __post_init__(self) -> None:
        ranges = {"min_duty": (0, 1), "max_open": (1, MAX_MATERIALS), "loudness": (-1, 1)}
        for name, (low, high) in (ranges | {"silence_below": (0, 1)}).items():
            if not low <= (value := getattr(self, name)) <= high:
                words = name.replace("_", " ")
                raise AttarError(f"The option {words} runs from {low} to {high}, not {value:g}.")


@dataclass(frozen=True, kw_only=True)
class FindOptions(Valves, SearchOptions):
    """The options of `find`. Those of `Valves` count only where the shelf is a rack."""

    olblend: bool = option(
        False, "olBlend's own method: predictions alone, pairs, and the paper's score.", FORMULA
    )
    # A list of choices, which someone reads, hides nothing unless asked to.
    silence_below: float = option(0.0, _SILENCE, RACK)
    max_open: int = option(
        MAX_MATERIALS, "The most valves open at once.", RACK, maximum=MAX_MATERIALS
    )

    def __post_init__(self) -> None:
        if self.olblend:
            object.__setattr__(self, "raw", True)
        Valves.__post_init__(self)
        SearchOptions.__post_init__(self)
