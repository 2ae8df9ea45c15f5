"""Printing results. Users' text goes through `plain`, so that it is never read as markup."""

import json
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from attar.api.files import printable

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

    from attar import Remark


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


def notice(message: str) -> None:
    """Tell the user something that is not a result, on standard error."""
    sys.stderr.write(printable(message) + "\n")


def tell(remarks: "Iterable[Remark]", told: "set[Remark] | None" = None) -> None:
    """Show remarks on standard error, each once. `told` remembers them for later calls."""
    told = set() if told is None else told
    for remark in remarks:
        if remark not in told:
            told.add(remark)
            notice(remark.message)
