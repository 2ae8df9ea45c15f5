"""All that a notebook holds, as one value: reading it out, and merging it into a notebook."""

import sqlite3
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from attar.domain.descriptors import INDEX
from attar.nose.personal import LIKING, STRENGTH, Impression
from attar.notebook import names
from attar.notebook.batches import BatchRecord, insert_batch, read_record
from attar.notebook.database import pack, unpack
from attar.notebook.formulas import Version, count_as_habit, insert_version, read_version
from attar.notebook.lessons import impression_from, insert_impression
from attar.notebook.notes import check_stars, insert_note
from attar.notebook.shelves import SavedShelf, read_shelf_row, revision_of, write_shelf_row
from attar.support.errors import AttarError
from attar.support.schema import Serializable

FORMAT = 1


def _check_time(saved: str) -> None:
    try:
        datetime.fromisoformat(saved).astimezone()
    except (ValueError, OverflowError):
        raise AttarError(f"{saved[:40]!r} is not a time.") from None


@dataclass(frozen=True)
class Dated:
    """Something that knows when it was `saved`."""

    saved: str

    def __post_init__(self) -> None:
        _check_time(self.saved)


@dataclass(frozen=True)
class DatedImpression(Dated):
    """An impression."""

    impression: Impression


@dataclass(frozen=True)
class DatedNote(Dated):
    """A smelling note, with the `impressions` that came with it."""

    text: str
    stars: int | None
    impressions: tuple[DatedImpression, ...]


@dataclass(frozen=True)
class DatedBatch(Dated):
    """A batch. What it took from stock stays behind, with the shelf that it took it from."""

    record: BatchRecord


@dataclass(frozen=True)
class Trial:
    """A version with all that belongs to it. If it `is_habit`, it teaches the composer."""

    version: Version
    is_habit: bool
    notes: tuple[DatedNote, ...]
    batches: tuple[DatedBatch, ...]


@dataclass(frozen=True)
class Contents(Serializable):
    """A notebook without its trash. `impressions` are those that belong to no note."""

    format: int
    trials: tuple[Trial, ...]
    shelves: tuple[SavedShelf, ...]
    impressions: tuple[DatedImpression, ...]


class Transferred(NamedTuple):
    """How many of each thing were exported, or newly imported; and what had to be `renamed`."""

    versions: int = 0
    notes: int = 0
    batches: int = 0
    shelves: int = 0
    impressions: int = 0
    renamed: tuple[str, ...] = ()


def read_contents(connection: sqlite3.Connection) -> Contents:
    """Everything outside the trash."""

    def live(table: str) -> sqlite3.Cursor:
        return connection.execute(f"SELECT * FROM {table} WHERE deletion IS NULL ORDER BY rowid")

    versions = connection.execute("SELECT * FROM live_versions ORDER BY id").fetchall()
    shown = {row["id"] for row in versions}
    note_rows = [row for row in live("notes") if row["version"] in shown]
    impressions: dict[int | None, list[DatedImpression]] = {row["id"]: [] for row in note_rows}
    loose: list[DatedImpression] = []
    for row in live("impressions"):
        dated = DatedImpression(row["saved"], impression_from(unpack(row["impression"])))
        impressions.get(row["note"], loose).append(dated)
    notes, batches = defaultdict(list), defaultdict(list)
    for row in note_rows:
        note = DatedNote(row["saved"], row["text"], row["stars"], (*impressions[row["id"]],))
        notes[row["version"]].append(note)
    for row in live("batches"):
        batches[row["version"]].append(
            DatedBatch(row["saved"], replace(read_record(row), taken=()))
        )
    habits = {row["version"] for row in live("habits")}
    trials = tuple(
        Trial(
            read_version(connection, x), x["id"] in habits, (*notes[x["id"]],), (*batches[x["id"]],)
        )
        for x in versions
    )
    return Contents(FORMAT, trials, tuple(map(read_shelf_row, live("shelves"))), tuple(loose))


class Merger:
    """Adds contents to a notebook. What is there already is skipped, and nothing is replaced."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._added: Counter[str] = Counter()
        self._renamed: list[str] = []

    def merge(self, contents: Contents) -> Transferred:
        """Add all of `contents`, and say what was new."""
        formulas = defaultdict(list)
        for trial in contents.trials:
            formulas[names.folded(trial.version.name)].append(trial)
        for trials in formulas.values():
            name = self._formula_name(trials)
            for trial in trials:
                self._add_trial(name, trial)
        for shelf in contents.shelves:
            self._add_shelf(shelf)
        for dated in contents.impressions:
            self._add_impression(dated, None)
        return Transferred(**self._added, renamed=tuple(self._renamed))

    def _first(self, query: str, *values: object) -> sqlite3.Row | None:
        row: sqlite3.Row | None = self._connection.execute(query, values).fetchone()
        return row

    def _version_row(self, formula: sqlite3.Row | None, number: int) -> sqlite3.Row | None:
        query = "SELECT * FROM versions WHERE formula = ? AND number = ?"
        return formula and self._first(query, formula["id"], number)

    def _formula_name(self, trials: list[Trial]) -> str:
        """Their own name, unless that is of another formula: one with other versions."""
        own = names.checked_name(trials[0].version.name)

        def is_other(formula: sqlite3.Row) -> bool:
            pairs = [(x.version, self._version_row(formula, x.version.number)) for x in trials]
            same = [row["saved"] == version.saved for version, row in pairs if row]
            return not (same and all(same))

        return self._noting(
            own, names.free_name(self._connection, "formulas", own, "imported", is_other)
        )

    def _noting(self, own: str, name: str) -> str:
        if name != own:
            self._renamed.append(name)
        return name

    def _add_trial(self, name: str, trial: Trial) -> None:
        connection, version = self._connection, trial.version
        _check_time(version.saved)
        dilutions_hold = all(0 < x.bottle.dilution <= 100 for x in version.recipe.portions())
        if not (0 < version.number < 10**15 and version.recipe.total and dilutions_hold):
            raise AttarError(f"{version.reference} is damaged: its number or its lines cannot be.")
        if there := self._version_row(
            names.row_named(connection, "formulas", name), version.number
        ):
            row = there["id"]
            self._added["versions"] += there["deletion"] is not None
            connection.execute("UPDATE versions SET deletion = NULL WHERE id = ?", (row,))
        else:
            comment = names.checked_text(version.comment)
            row = insert_version(connection, replace(version, name=name, comment=comment))
            self._added["versions"] += 1
            if trial.is_habit:
                count_as_habit(connection, row, version.recipe)
        known = "SELECT id FROM {} WHERE version = ? AND saved = ? AND deletion IS NULL"
        for note in trial.notes:
            check_stars(note.stars)
            if not self._first(known.format("notes") + " AND text = ?", row, note.saved, note.text):
                new = insert_note(connection, row, note.saved, note.text, note.stars)
                self._added["notes"] += 1
                for dated in note.impressions:
                    self._add_impression(dated, new)
        for batch in trial.batches:
            batch.record.pouring()  # refuses one whose plan does not match its lines
            if not self._first(known.format("batches"), row, batch.saved):
                insert_batch(connection, row, batch.saved, batch.record, None)
                self._added["batches"] += 1

    def _add_shelf(self, shelf: SavedShelf) -> None:
        _check_time(shelf.saved)
        own, revision = names.checked_name(shelf.name), revision_of(shelf.rows)
        name = names.free_name(
            self._connection, "shelves", own, "imported", lambda row: row["revision"] != revision
        )
        if not names.row_named(self._connection, "shelves", name) and shelf.shelf.rows:
            write_shelf_row(
                self._connection, None, self._noting(own, name), shelf.rows, shelf.saved
            )
            self._added["shelves"] += 1

    def _add_impression(self, dated: DatedImpression, note: int | None) -> None:
        said = dated.impression
        scales_known = all(x in INDEX or x in (STRENGTH, LIKING) for x in said.levels)
        in_range = all(abs(number) <= 2 for number in (*said.shares, *said.levels.values()))
        if not (
            scales_known
            and in_range
            and len(said.materials) == len(said.shares)
            and any(said.shares)
        ):
            raise AttarError(f"What was said of {said.subject} is damaged.")
        query = "SELECT 1 FROM impressions WHERE saved = ? AND impression = ? AND deletion IS NULL"
        if not self._first(query, dated.saved, pack(said.to_dict())):
            insert_impression(self._connection, said, note, dated.saved)
            self._added["impressions"] += 1
