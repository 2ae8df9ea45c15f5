"""A guess, a repair or a warning, as data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Severity = Literal["info", "warning", "danger"]


@dataclass(frozen=True)
class Remark:
    """Something that a user should know about a result. The library returns these and never prints.

    Programs read `code` and `fields`; `message` is for people, and its wording may change.
    """

    code: str
    severity: Severity
    message: str
    fields: Mapping[str, str | float] = field(default_factory=dict, hash=False)

    def __str__(self) -> str:
        return self.message


def warning(code: str, message: str, **fields: str | float) -> Remark:
    """A remark on something that the user should check."""
    return Remark(code, "warning", message, fields)


def info(code: str, message: str, **fields: str | float) -> Remark:
    """A remark that needs no action."""
    return Remark(code, "info", message, fields)
