"""Notices and progress, which always go to standard error."""

import re
import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """A user's text without the control characters that a terminal would obey."""
    return _CONTROL.sub("\ufffd", text)


def notice(message: str) -> None:
    """Tell the user something that is not a result."""
    sys.stderr.write(printable(message) + "\n")


def progress(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """Iterate, with a progress bar when standard error is a terminal."""
    if not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import track

    yield from track(
        items, escape(description), total=total, console=Console(stderr=True), transient=True
    )
