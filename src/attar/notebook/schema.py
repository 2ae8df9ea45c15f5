"""The notebook's tables. A released step never changes: a change of the schema is a further step.

A row whose `deletion` is set is in the trash; removing that deletion's own row removes it for good.
`folded` is a name without its case. BLOB columns hold compressed JSON.
"""

APPLICATION_ID = 0x61747472  # "attr"

_DELETION = "deletion INTEGER REFERENCES deletions ON DELETE CASCADE"
_OF_VERSION = "version INTEGER NOT NULL REFERENCES versions ON DELETE CASCADE"
_ID = "id INTEGER PRIMARY KEY AUTOINCREMENT"

TRASHABLE = ("formulas", "versions", "habits", "notes", "shelves", "batches", "impressions")

# The statements that lead from each version of the schema to the next, starting from an empty file.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        f"CREATE TABLE deletions ({_ID}, what TEXT NOT NULL, saved TEXT NOT NULL)",
        f"""CREATE TABLE formulas ({_ID}, name TEXT NOT NULL, folded TEXT NOT NULL,
            last_number INTEGER NOT NULL DEFAULT 0, {_DELETION})""",
        "CREATE UNIQUE INDEX formula_names ON formulas (folded) WHERE deletion IS NULL",
        f"""CREATE TABLE versions ({_ID},
            formula INTEGER NOT NULL REFERENCES formulas ON DELETE CASCADE,
            number INTEGER NOT NULL, saved TEXT NOT NULL, comment TEXT NOT NULL,
            words TEXT NOT NULL, {_DELETION}, UNIQUE (formula, number))""",
        """CREATE TABLE recipes (
            version INTEGER PRIMARY KEY REFERENCES versions ON DELETE CASCADE,
            recipe BLOB NOT NULL)""",
        f"CREATE TABLE habits ({_OF_VERSION}, usage BLOB NOT NULL, {_DELETION})",
        "CREATE INDEX habits_of_versions ON habits (version)",
        f"""CREATE TABLE notes ({_ID}, {_OF_VERSION}, saved TEXT NOT NULL, text TEXT NOT NULL,
            words TEXT NOT NULL, stars INTEGER, {_DELETION})""",
        "CREATE INDEX notes_of_versions ON notes (version)",
        f"""CREATE TABLE shelves ({_ID}, name TEXT NOT NULL, folded TEXT NOT NULL,
            saved TEXT NOT NULL, revision TEXT NOT NULL, bottles INTEGER NOT NULL, {_DELETION},
            rows BLOB NOT NULL)""",
        "CREATE UNIQUE INDEX shelf_names ON shelves (folded) WHERE deletion IS NULL",
        f"""CREATE TABLE batches ({_ID}, {_OF_VERSION}, saved TEXT NOT NULL, grams REAL NOT NULL,
            shelf INTEGER REFERENCES shelves ON DELETE SET NULL, {_DELETION},
            record BLOB NOT NULL)""",
        "CREATE INDEX batches_of_versions ON batches (version)",
        f"""CREATE TABLE impressions ({_ID}, note INTEGER REFERENCES notes ON DELETE SET NULL,
            saved TEXT NOT NULL, {_DELETION}, impression BLOB NOT NULL)""",
        """CREATE VIEW live_versions AS
            SELECT versions.id, formula, name, folded, number, saved, comment, words
            FROM formulas JOIN versions ON formula = formulas.id
            WHERE formulas.deletion IS NULL AND versions.deletion IS NULL""",
    ),
)
