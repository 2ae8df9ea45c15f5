"""The nose as the notebook keeps it: teaching it, reading it, and resetting it."""

import sqlite3
from collections.abc import Mapping
from typing import Any

from attar.domain.material import Material, Shelf
from attar.nose import verdicts
from attar.nose.habits import habits_of
from attar.nose.personal import Impression, Nose
from attar.nose.report import NoseReport, report
from attar.notebook import trash
from attar.notebook.database import Database, NotSavedError, now, pack, unpack
from attar.notebook.formulas import latest_stars
from attar.notebook.stored import material_from
from attar.shelf.starter import starter_shelf

POOR_STARS, GOOD_STARS = 2, 4  # at most, and at least
_HABIT_FORMULAS = 200  # the most recent ones


def impression_from(stored: Mapping[str, Any]) -> Impression:
    """A stored impression."""
    parts = {
        "materials": tuple(map(material_from, stored["materials"])),
        "shares": (*stored["shares"],),
    }
    return Impression(**{**stored, **parts})


def insert_impression(
    connection: sqlite3.Connection, impression: Impression, note: int | None = None, saved: str = ""
) -> None:
    """Store an impression, and the `note` on a trial that it came with, if any."""
    query = "INSERT INTO impressions (note, saved, impression) VALUES (?, ?, ?)"
    connection.execute(query, (note, saved or now(), pack(impression.to_dict())))


def named_material(material: Material | str, shelf: Shelf | None) -> Material:
    """The material that a name means, on a shelf or off it."""
    from attar.shelf.lookup import look_up

    return look_up(shelf or Shelf(()), material) if isinstance(material, str) else material


class Lessons:
    """What the notebook has learned of its user. A `material` is one, or a name that `shelf` or
    attar knows."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self) -> Nose:
        """The nose, for `attar.prepare(shelf, nose=...)`."""
        with self._database.reading() as connection:
            query = "SELECT impression FROM impressions WHERE deletion IS NULL ORDER BY saved, id"
            impressions = tuple(
                impression_from(unpack(row[0])) for row in connection.execute(query)
            )
            rows = connection.execute(
                f"""SELECT usage FROM habits JOIN live_versions ON live_versions.id = version
                WHERE deletion IS NULL AND coalesce({latest_stars("live_versions.id")}, ?1) >= ?1
                GROUP BY formula HAVING max(number) ORDER BY version DESC LIMIT ?2""",
                (POOR_STARS + 1, _HABIT_FORMULAS),
            )
            return Nose(impressions, habits_of([unpack(row[0]) for row in rows]))

    def tell(
        self, material: Material | str, verdict: verdicts.Verdict, shelf: Shelf | None = None
    ) -> Impression:
        """Say that a material is "too loud" or "too faint", or that you "cannot smell" it."""
        return self._keep(
            verdicts.of_strength(named_material(material, shelf), verdict, self.get())
        )

    def describe(
        self, material: Material | str, notes: Mapping[str, float], shelf: Shelf | None = None
    ) -> Impression:
        """Rate a material's `notes` from 0 to 10: `describe("hedione", {"mushroom": 6})`."""
        return self._keep(verdicts.of_notes(named_material(material, shelf), notes))

    def _keep(self, impression: Impression) -> Impression:
        with self._database.writing() as connection:
            insert_impression(connection, impression)
        return impression

    def report(self, shelf: Shelf | None = None) -> NoseReport:
        """All that has been learned, with its effect on a `shelf`, or on the starter shelf."""
        return report(self.get(), (shelf or starter_shelf()).materials)

    def reset(
        self, material: Material | str | None = None, shelf: Shelf | None = None
    ) -> trash.Deletion:
        """Move all that was learned to the trash, or only what was said of one `material`."""
        with self._database.changing() as connection:
            if material is None:
                live = "SELECT 1 FROM {} WHERE deletion IS NULL"
                if not any(
                    connection.execute(live.format(x)).fetchone() for x in ("impressions", "habits")
                ):
                    raise NotSavedError("Nothing has been learned of your nose yet.")
                what = "what was learned of your nose"
                return trash.delete(connection, what, True, impressions="?2", habits="?2")
            material = named_material(material, shelf)
            query = "SELECT id, impression FROM impressions WHERE deletion IS NULL"
            chosen = [
                row
                for row, stored in connection.execute(query)
                if [each["key"] for each in unpack(stored)["materials"]] == [material.key]
            ]
            if not chosen:
                raise NotSavedError(f"Nothing has been said of {material.name} itself.")
            condition = "id IN (SELECT value FROM json_each(?2))"
            what = f"what you said of {material.name}"
            return trash.delete(connection, what, str(chosen), impressions=condition)
