"""Smelling notes and ratings of trials."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from attar.domain.material import Material, Shelf
from attar.domain.recipe import Recipe
from attar.formula.formula import predict_formula
from attar.nose import verdicts
from attar.nose.wording import verdicts_in
from attar.notebook import names, trash
from attar.notebook.database import Database, NotSavedError, now
from attar.notebook.formulas import Formulas, count_as_habit, version_row
from attar.notebook.lessons import GOOD_STARS, Lessons, insert_impression, named_material
from attar.support.errors import AttarError


class SmellingNote(NamedTuple):
    """What the user wrote of the version with this `number`, and any rating from 1 to 5.

    A note that has just been added also says what it `taught` the nose.
    """

    id: int
    name: str
    number: int
    saved: str
    text: str
    stars: int | None
    taught: tuple[str, ...] = ()


def insert_note(
    connection: sqlite3.Connection, version: int, saved: str, text: str, stars: int | None
) -> int:
    """Store a note on a row of `versions`, and return its own row."""
    query = "INSERT INTO notes (version, saved, text, words, stars) VALUES (?, ?, ?, ?, ?)"
    return (
        connection.execute(query, (version, saved, text, names.folded(text), stars)).lastrowid or 0
    )


def check_stars(stars: int | None) -> None:
    """Refuse a rating that is not a whole number of stars."""
    if stars is not None and stars not in range(1, verdicts.MAX_STARS + 1):
        raise AttarError(f"A rating is 1 to {verdicts.MAX_STARS} stars, not {stars}.")


def _material_in(recipe: Recipe, name: str) -> Material:
    lines = list(recipe.portions())
    own = Shelf(tuple(replace(line.material, bottles=(line.bottle,)) for line in lines))
    material = named_material(name, own)
    if all(line.material.key != material.key for line in lines):
        listed = ", ".join(dict.fromkeys(line.name for line in lines))
        raise AttarError(f"{recipe.name} holds no {name}. It holds: {listed}.")
    return material


def verdicts_on(recipe: Recipe, text: str) -> Iterator[tuple[Material, verdicts.Verdict]]:
    """The verdicts in a note's text on materials that the recipe holds."""
    for name, verdict in verdicts_in(text):
        with suppress(AttarError):
            if (material := _material_in(recipe, name)).kind != "solvent":
                yield material, verdict


class Notes:
    """The notebook's smelling notes. A `reference` is "NAME@2", or "NAME" for the latest."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(
        self,
        reference: str,
        text: str = "",
        *,
        stars: int | None = None,
        materials: Mapping[str, verdicts.Verdict] | None = None,
        smells: Mapping[str, verdicts.NoteVerdict] | None = None,
    ) -> SmellingNote:
        """Record a smelling: `add("Rose", "thin", stars=2, materials={"calone": "too loud"})`.

        The nose learns from `stars`, 1 to 5; from `materials` of the trial, each "too loud", "too
        faint" or "cannot smell", which `text` may say too; and from `smells`, descriptors of which
        the trial has "too much" or "too little".
        """
        check_stars(stars)
        text, version = names.checked_text(text), Formulas(self._database).get(reference)
        nose, said = Lessons(self._database).get(), [text]
        judged = {pair[0].key: pair for pair in verdicts_on(version.recipe, text)}
        for name, verdict in (materials or {}).items():
            material = _material_in(version.recipe, name)
            judged[material.key] = material, verdict
            said.append(f"{material.name}: {verdict}")
        impressions = [verdicts.of_strength(*pair, nose) for pair in judged.values()]
        if stars or smells:
            subject, trial = version.reference, predict_formula(version.recipe)
            for smell, amount in (smells or {}).items():
                impressions.append(verdicts.of_trials_note(subject, trial, smell, amount, nose))
                said.append(impressions[-1].said)
            impressions += [verdicts.of_liking(subject, trial, stars)] if stars else []
        if not ((text := "; ".join(filter(None, said))) or stars):
            raise AttarError("The note is empty: write something, or give a rating.")
        with self._database.writing() as connection:
            row = version_row(connection, version.reference)["id"]
            note = insert_note(connection, row, saved := now(), text, stars)
            for impression in impressions:
                insert_impression(connection, impression, note, saved)
            if stars and stars >= GOOD_STARS:
                count_as_habit(connection, row, version.recipe)
        taught = tuple(f"{each.subject}: {each.said}" for each in impressions)
        return SmellingNote(note, version.name, version.number, saved, text, stars, taught)

    def list(self, reference: str) -> Sequence[SmellingNote]:
        """The notes on "NAME@2", or on every version of "NAME", oldest first."""
        with self._database.reading() as connection:
            rows = connection.execute(
                """SELECT notes.id, name, number, notes.saved, text, stars
                FROM notes JOIN live_versions ON live_versions.id = version
                WHERE deletion IS NULL AND formula = ?1 AND (?2 IS NULL OR number = ?2)
                ORDER BY notes.saved, notes.id""",
                (version_row(connection, reference)["formula"], names.split_version(reference)[1]),
            )
            return [SmellingNote(*row) for row in rows]

    def delete(self, note: int) -> trash.Deletion:
        """Move a note, by its id, to the trash, with what it taught the nose."""
        with self._database.changing() as connection:
            query = "SELECT 1 FROM notes WHERE id = ? AND deletion IS NULL"
            if not connection.execute(query, (str(note),)).fetchone():
                raise NotSavedError(f"The notebook has no note {note}.")
            return trash.delete(
                connection, f"note {note}", note, notes="id = ?2", impressions="note = ?2"
            )
