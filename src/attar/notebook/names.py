"""The names of formulas and shelves, and the other texts that a user stores."""

import re
import sqlite3
import unicodedata
from collections.abc import Callable
from itertools import count
from typing import Literal

from attar.notebook.database import NotSavedError
from attar.support.errors import AttarError

Named = Literal["formulas", "shelves"]

MAX_NAME_CHARACTERS = 100
MAX_TEXT_CHARACTERS = 20_000

_VERSION = re.compile(r"(.*?)\s*@\s*([0-9]{1,15})\s*", re.DOTALL)
_NOUN = {"formulas": "formula", "shelves": "shelf"}


def checked_text(text: str) -> str:
    """A note or a comment, fit to store."""
    if len(text) > MAX_TEXT_CHARACTERS:
        raise AttarError(f"A note has {MAX_TEXT_CHARACTERS:,} characters at most.")
    return text.strip().encode(errors="replace").decode()


def folded(text: str) -> str:
    """A text as it is compared: without case, and with single spaces."""
    plain = unicodedata.normalize("NFKC", text.encode(errors="replace").decode())
    return " ".join(plain.casefold().split())


def checked_name(name: str) -> str:
    """A new name, with single spaces."""
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME_CHARACTERS:
        raise AttarError(f"A name has 1 to {MAX_NAME_CHARACTERS} characters.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise AttarError(f"{name!r} cannot be a name: it holds a character that is not text.")
    if _VERSION.fullmatch(name):
        raise AttarError(f"{name!r} cannot be a name: @ and a number stand for a version.")
    return name


def split_version(reference: str) -> tuple[str, int | None]:
    """The name and the number in "Rose@2". A bare name has no number."""
    match = _VERSION.fullmatch(reference)
    return (match[1], int(match[2])) if match else (reference, None)


def row_named(connection: sqlite3.Connection, table: Named, name: str) -> sqlite3.Row | None:
    """The formula or the shelf of this name, if there is one outside the trash."""
    query = f"SELECT * FROM {table} WHERE folded = ? AND deletion IS NULL"
    row: sqlite3.Row | None = connection.execute(query, (folded(name),)).fetchone()
    return row


def required_row(connection: sqlite3.Connection, table: Named, name: str) -> sqlite3.Row:
    """`row_named`, or an error that suggests close names."""
    if row := row_named(connection, table, name):
        return row
    from difflib import get_close_matches

    names = dict(connection.execute(f"SELECT folded, name FROM {table} WHERE deletion IS NULL"))
    close = [repr(names[key]) for key in get_close_matches(folded(name), names)]
    hint = f" Did you mean {' or '.join(close)}?" if close else ""
    raise NotSavedError(f"The notebook has no {_NOUN[table]} named {name!r}.{hint}")


def free_name(
    connection: sqlite3.Connection,
    table: Named,
    name: str,
    tag: str,
    is_other: Callable[[sqlite3.Row], bool] = bool,
) -> str:
    """`name`, or if a row that `is_other` has it, "Rose (restored)" or "Rose (restored 2)"."""
    stem, tried = name[: MAX_NAME_CHARACTERS - len(tag) - 8], count(1)
    while (row := row_named(connection, table, name)) and is_other(row):
        name = f"{stem} ({tag})" if (number := next(tried)) == 1 else f"{stem} ({tag} {number})"
    return name


def rename(connection: sqlite3.Connection, table: Named, old: str, new: str) -> str:
    """Give a formula or a shelf a name that no other has, and return it."""
    row, new = required_row(connection, table, old), checked_name(new)
    if (other := row_named(connection, table, new)) and other["id"] != row["id"]:
        raise AttarError(f"The notebook has a {_NOUN[table]} named {other['name']!r} already.")
    query = f"UPDATE {table} SET name = ?, folded = ? WHERE id = ?"
    connection.execute(query, (new, folded(new), row["id"]))
    return new
