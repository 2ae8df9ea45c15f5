"""Printing results. Users' text goes through `plain`, so that it is never read as markup."""

import json
import re
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

    from attar import Remark

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """A user's text without the control characters that a terminal would obey."""
    return _CONTROL.sub("\ufffd", text)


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


def tell(remarks: "Iterable[Remark]") -> None:
    """Show the library's remarks on standard error."""
    for remark in remarks:
        notice(remark.message)
