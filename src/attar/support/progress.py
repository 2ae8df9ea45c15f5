"""How long jobs report progress: to the logger "attar", which shows nothing unless asked to.

Stages are INFO records. Each step of a loop is a DEBUG record with a `step`, for progress bars.
"""

import logging
from collections.abc import Iterable, Iterator
from operator import length_hint
from typing import TypeVar

T = TypeVar("T")

log = logging.getLogger("attar")


def progress(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """Iterate, logging each step as (description, done, total). `done` is None once it ends."""
    total = total or length_hint(items) or None

    def report(done: int | None) -> None:
        state = "ended" if done is None else f"{done} of {total or '?'}"
        log.debug("%s: %s", description, state, extra={"step": (description, done, total)})

    try:
        report(0)
        for done, item in enumerate(items, 1):
            yield item
            report(done)
    finally:
        report(None)
