"""Printing results. Users' text goes through `plain`, so that it is never read as markup."""

import json
import sys
from typing import TYPE_CHECKING

from attar.support.terminal import printable

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text


def console() -> "Console":
    """A console on standard output that reads no markup or emoji codes in strings."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False)


def plain(text: str, style: str = "") -> "Text":
    """A user's text, ready for a console or a table cell."""
    from rich.text import Text

    return Text(printable(text), style=style)


def print_json(value: object) -> None:
    """One JSON value on one line."""
    sys.stdout.write(json.dumps(value, allow_nan=False) + "\n")
    sys.stdout.flush()
