"""Reading a user's own accords, with every fault named by its file and line."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import get_args

from attar.accords.accord import FIELDS, ROLES, Accord, AccordKind, parse_choice
from attar.domain.descriptors import validate_descriptors
from attar.domain.target import STAGES
from attar.materials.resolve import resolve
from attar.support.errors import AttarError
from attar.tables.source import read_text

_ALLOWED = {"stage": STAGES, "kind": get_args(AccordKind)}


def _table_name(name: str) -> str:
    if name.startswith("@"):
        return name.lower()
    material = resolve(name)
    if material.is_own or not material.entry or material.kind == "solvent":
        raise AttarError(f"{name!r} is not an aromatic material of attar's table.")
    return material.entry


def _clean_line(line: str) -> str:
    """A line of an accord as the package's own files would spell it."""
    key, found, value = (part.strip() for part in line.partition(":"))
    key = key.lower()
    if not found or key not in (*FIELDS, *ROLES):
        raise AttarError(f"begin the line with one of {', '.join((*FIELDS, *ROLES))} and a colon.")
    if key in ROLES:
        reason, found, listed = value.partition("=")
        if not found:
            raise AttarError(f"write it as '{key}: what it is for = Hedione 20 | Linalool 10'.")
        choices = map(parse_choice, listed.split("|"))
        spelled = " | ".join(f"{_table_name(name)} {parts:f}" for name, parts in choices)
        return f"{key}: {reason.strip()} = {spelled}"
    if key in ("notes", "stands for"):
        value = ", ".join(validate_descriptors(value.split(",")))
    elif key == "dose":
        value = f"{parse_choice(f'the dose {value}').parts:f}"
    elif key in _ALLOWED and (value := value.lower()) not in _ALLOWED[key]:
        raise AttarError(f"the {key} is one of {', '.join(_ALLOWED[key])}.")
    return f"{key}: {value}"


def read_accords(path: Path) -> list[Accord]:
    """The accords in a user's file. A material may go by any name that attar reads."""
    blocks: dict[str, list[str]] = {}
    lines: list[str] | None = None
    for number, line in enumerate(map(str.strip, read_text(path).splitlines()), 1):
        try:
            if heading := re.fullmatch(r"\[(.*\w.*)\]", line):
                name = " / ".join(" ".join(part.split()) for part in heading[1].lower().split("/"))
                lines = blocks[name] = []
            elif line and not line.startswith("#"):
                if lines is None:
                    raise AttarError("begin with an accord's name in brackets, as in [fig].")
                lines.append(_clean_line(line))
        except AttarError as error:
            raise AttarError(f"{path}, line {number}: {error}") from None
    accords = [Accord(name, "\n".join(["", *lines, ""])) for name, lines in blocks.items()]
    for accord in accords:
        if not (accord.slots and accord.descriptors):
            raise AttarError(f"{path}: [{accord.name}] needs its notes and at least one material.")
    return accords


def check_references(
    accord: Accord, named: Callable[[str], Accord | None], path: tuple[str, ...] = ()
) -> None:
    """Refuse an accord that uses one that does not exist, or that holds itself."""
    if accord.name in path:
        raise AttarError(f"The accord [{accord.name}] holds itself, through [{path[-1]}].")
    for name in (c.name[1:] for slot in accord.slots for c in slot.choices if c.name[0] == "@"):
        if not (inner := named(name)):
            raise AttarError(
                f"The accord [{accord.name}] uses @{name}, and there is no such accord."
            )
        check_references(inner, named, (*path, accord.name))
