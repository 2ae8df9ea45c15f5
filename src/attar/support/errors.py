"""Errors whose message is meant for the user."""


class AttarError(ValueError):
    """Bad input. The command line prints the message alone and exits with status 2."""


class StructureError(AttarError):
    """A text that is not one molecule. `reason` fits a table cell; the message names the text."""

    def __init__(self, text: str, reason: str) -> None:
        shown = text if len(text) <= 60 else f"{text[:57]}..."
        super().__init__(f"{shown!r}: {reason}" if text.strip() else reason)
        self.reason = reason


class NotUnderstoodError(AttarError):
    """A brief in which no smell was found."""
