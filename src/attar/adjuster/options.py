"""The options of `adjust`: those of `compose`, as they apply to a formula that exists."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from attar.composer.options import MAX_LINES, ComposeOptions
from attar.domain.options import FORMULA, WEIGHING, option


@dataclass(frozen=True, kw_only=True)
class AdjustOptions(ComposeOptions):
    """What an adjustment is asked for, beside the wish and the shelf."""

    size: ClassVar[None] = None  # type: ignore[misc]
    top: int = option(3, "How many ways to meet the wish, at most.", maximum=10)
    max_materials: int | None = option(
        None, "The most materials; the least noticed are taken out.", FORMULA, maximum=MAX_LINES
    )
    include: Sequence[str] = option((), "Materials to add.", FORMULA, "--with")
    exclude: Sequence[str] = option((), "Materials to take out or keep out.", FORMULA, "--without")
    raw: bool = option(False, "Change doses alone, and add nothing unasked.", FORMULA)
    use: str | None = option(
        None,
        "The product or IFRA category to fit it for, or none; else the limits that it keeps.",
        WEIGHING,
    )
