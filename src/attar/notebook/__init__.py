"""The notebook: a user's shelves, formulas, notes, batches and nose, in one SQLite file."""
