"""Making text safe to show."""

import re

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """A user's text without the control characters that a terminal would obey."""
    return _CONTROL.sub("\ufffd", text)
