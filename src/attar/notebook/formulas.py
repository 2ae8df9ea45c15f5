"""Saved formulas: each is a name, and numbered versions that never change."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from attar.domain.recipe import Premix, Recipe
from attar.domain.remark import Remark
from attar.nose.habits import usage_of
from attar.notebook import names, trash
from attar.notebook.database import Database, NotSavedError, now, pack, unpack
from attar.notebook.stored import current_recipe, with_stock_of
from attar.support.errors import AttarError
from attar.support.schema import Serializable

MAX_SEARCH_WORDS = 20

_STARS = """(SELECT stars FROM notes WHERE version = {} AND deletion IS NULL AND stars IS NOT NULL
    ORDER BY notes.saved DESC, notes.id DESC LIMIT 1)"""


class ListedFormula(NamedTuple):
    """A formula with its count of `versions`; the rest is of the one numbered `latest`."""

    name: str
    versions: int
    latest: int
    saved: str
    stars: int | None
    comment: str


class ListedVersion(NamedTuple):
    """One version of a formula, with the last rating that it was given."""

    name: str
    number: int
    saved: str
    stars: int | None
    comment: str


@dataclass(frozen=True)
class Version(Serializable):
    """One version of the formula `name`. Its `recipe` is as it was saved."""

    name: str
    number: int
    saved: str
    comment: str
    recipe: Recipe

    json_keys = ("name", "number", "saved", "comment", "recipe", "remarks")

    @property
    def remarks(self) -> tuple[Remark, ...]:
        """What it holds that is prohibited, banned or hazardous by today's rules."""
        from attar.formula.use import use_limits
        from attar.limits import load_standards

        return tuple(use_limits(self.recipe, load_standards(None)).remarks)

    @property
    def reference(self) -> str:
        """What names this version wherever a formula file is accepted, such as "Rose@2"."""
        return f"{self.name}@{self.number}"


def latest_stars(version_column: str) -> str:
    """SQL for the last rating of a version."""
    return _STARS.format(version_column)


def version_row(connection: sqlite3.Connection, reference: str) -> sqlite3.Row:
    """The row of `live_versions` for "NAME@2", or for the latest version of "NAME"."""
    name, number = names.split_version(reference)
    formula = names.required_row(connection, "formulas", name)
    row: sqlite3.Row | None = connection.execute(
        """SELECT * FROM live_versions WHERE formula = ?1 AND (?2 IS NULL OR number = ?2)
        ORDER BY number DESC LIMIT 1""",
        (formula["id"], number),
    ).fetchone()
    if row is None:
        latest = version_row(connection, name)["number"]
        raise NotSavedError(f"{formula['name']} has no version {number}; its latest is {latest}.")
    return row


def _words(recipe: Recipe) -> set[str]:
    """The names of all that a recipe holds, which a search looks through."""
    words = {line.name for line in recipe.lines}
    for line in recipe.lines:
        if isinstance(line, Premix):
            words |= _words(line.recipe)
        elif not line.material.is_own:
            words |= {line.material.entry or "", *line.material.cas[:1]}
    return words


def insert_version(connection: sqlite3.Connection, version: Version) -> int:
    """Store a version under its own number, and its formula if that is new. Returns its row."""
    if formula := names.row_named(connection, "formulas", version.name):
        owner = formula["id"]
    else:
        query = "INSERT INTO formulas (name, folded) VALUES (?, ?)"
        owner = connection.execute(query, (version.name, names.folded(version.name))).lastrowid
    query = "UPDATE formulas SET last_number = max(last_number, ?) WHERE id = ?"
    connection.execute(query, (version.number, owner))
    words = "\n".join(sorted({*map(names.folded, (version.comment, *_words(version.recipe)))}))
    row = connection.execute(
        "INSERT INTO versions (formula, number, saved, comment, words) VALUES (?, ?, ?, ?, ?)",
        (owner, version.number, version.saved, version.comment, words),
    ).lastrowid
    stored = pack(replace(version.recipe, name="").to_dict())
    connection.execute("INSERT INTO recipes VALUES (?, ?)", (row, stored))
    return row or 0


def count_as_habit(connection: sqlite3.Connection, version: int, recipe: Recipe) -> None:
    """Let a version teach the composer, if it does not already."""
    connection.execute(
        """INSERT INTO habits (version, usage) SELECT ?1, ?2
        WHERE NOT EXISTS (SELECT 1 FROM habits WHERE version = ?1 AND deletion IS NULL)""",
        (version, pack(usage_of(recipe))),
    )


def read_version(connection: sqlite3.Connection, row: sqlite3.Row) -> Version:
    """The version in a row of `live_versions`. Its recipe is named by its reference."""
    query = "SELECT recipe FROM recipes WHERE version = ?"
    stored = unpack(connection.execute(query, (row["id"],)).fetchone()[0])
    recipe = current_recipe(Recipe.from_dict(stored | {"name": f"{row['name']}@{row['number']}"}))
    return Version(row["name"], row["number"], row["saved"], row["comment"], recipe)


class Formulas:
    """The notebook's formulas. A `reference` is "NAME@2", or "NAME" for the latest version."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, name: str, recipe: Recipe, comment: str = "", *, typed: bool = True) -> Version:
        """Add a version of `name`: `save("Rose", recipe, "less clove").reference` is "Rose@2".

        A recipe that was `typed` is the user's own work, and teaches the composer their habits.
        """
        name, comment = names.checked_name(name), names.checked_text(comment)
        if not recipe.total:
            raise AttarError(f"{name} was not saved: it holds nothing.")
        recipe = with_stock_of(None, recipe)  # stock belongs to the shelf, and will change
        with self._database.writing() as connection:
            formula = names.row_named(connection, "formulas", name)
            name, number = (formula["name"], formula["last_number"] + 1) if formula else (name, 1)
            version = Version(
                name, number, now(), comment, replace(recipe, name=f"{name}@{number}")
            )
            row = insert_version(connection, version)
            if typed:
                count_as_habit(connection, row, recipe)
        return version

    def get(self, reference: str) -> Version:
        """One version, with its recipe."""
        with self._database.reading() as connection:
            return read_version(connection, version_row(connection, reference))

    def keep(self, name: str, recipe: Recipe) -> Version:
        """The latest version of `name` if it has the `recipe`'s doses; else a new version."""
        from attar.notebook.comparison import line_changes

        with self._database.writing():
            if self.has(name := names.checked_name(name)):
                latest = self.get(name)
                if all(line.change == "same" for line in line_changes(latest.recipe, recipe)):
                    return latest
            return self.save(name, recipe)

    def before(self, reference: str) -> Version:
        """The version that came before one."""
        with self._database.reading() as connection:
            row = version_row(connection, reference)
            earlier = [x.number for x in self.history(row["name"]) if x.number < row["number"]]
            if not earlier:
                raise NotSavedError(f"{row['name']}@{row['number']} has no earlier version.")
            return self.get(f"{row['name']}@{earlier[0]}")

    def has(self, reference: str) -> bool:
        """Whether a formula has this name, whatever the version after it."""
        with self._database.reading() as connection:
            return bool(names.row_named(connection, "formulas", names.split_version(reference)[0]))

    def folded_names(self) -> set[str]:
        """Every formula's name, as `names.folded` has it."""
        with self._database.reading() as connection:
            rows = connection.execute("SELECT folded FROM formulas WHERE deletion IS NULL")
            return {row[0] for row in rows}

    def list(self, limit: int | None = None) -> Sequence[ListedFormula]:
        """The formulas, or the first `limit` of them, the last saved first."""
        with self._database.reading() as connection:
            rows = connection.execute(
                f"""SELECT name, count, number, saved, {latest_stars("latest.id")}, comment
                FROM (SELECT id, name, count(*) AS count, max(number) AS number, saved, comment
                    FROM live_versions GROUP BY formula ORDER BY saved DESC, id DESC LIMIT ?
                ) AS latest""",
                (-1 if limit is None else limit,),
            )
            return [*map(ListedFormula._make, rows)]

    def history(self, name: str) -> Sequence[ListedVersion]:
        """A formula's versions, newest first."""
        with self._database.reading() as connection:
            formula = names.required_row(connection, "formulas", names.split_version(name)[0])
            return _versions(connection, "formula = ? ORDER BY number DESC", [formula["id"]])

    def search(self, text: str, limit: int | None = None) -> Sequence[ListedVersion]:
        """The versions, newest first, with every word of `text` in their name, comment, materials
        or notes: `search("hedione too sweet")`."""
        words = names.folded(text).split()
        if not 0 < len(words) <= MAX_SEARCH_WORDS:
            raise AttarError(f"Search for 1 to {MAX_SEARCH_WORDS} words.")
        conditions = " AND ".join(
            f"""(instr(folded, ?{at}) OR instr(words, ?{at}) OR id IN
                (SELECT version FROM notes WHERE deletion IS NULL AND instr(notes.words, ?{at})))"""
            for at in range(1, len(words) + 1)
        )
        with self._database.reading() as connection:
            ending = f"{conditions} ORDER BY id DESC LIMIT ?{len(words) + 1}"
            return _versions(connection, ending, [*words, -1 if limit is None else limit])

    def rename(self, old: str, new: str) -> str:
        """Give a formula, with all its versions, another name."""
        with self._database.changing() as connection:
            return names.rename(connection, "formulas", old, new)

    def delete(self, reference: str) -> trash.Deletion:
        """Move "NAME@2", or all of "NAME", to the trash. A number is never given out again."""
        with self._database.changing() as connection:
            row = version_row(connection, reference)
            if names.split_version(reference)[1] is None or len(self.history(row["name"])) == 1:
                what = f"the formula {row['name']!r}"
                return trash.delete(connection, what, row["formula"], formulas="id = ?2")
            what = f"version {row['number']} of {row['name']!r}"
            return trash.delete(connection, what, row["id"], versions="id = ?2")


def _versions(
    connection: sqlite3.Connection, ending: str, values: Sequence[object]
) -> Sequence[ListedVersion]:
    columns = f"name, number, saved, {latest_stars('live_versions.id')}, comment"
    rows = connection.execute(f"SELECT {columns} FROM live_versions WHERE {ending}", values)
    return [*map(ListedVersion._make, rows)]
