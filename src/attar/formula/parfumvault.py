"""Writing a formula in the layout that ParfumVault imports."""

from pathlib import Path

from attar.domain.recipe import Recipe
from attar.materials.label import read_label
from attar.tables import Cell, write_table


def save_for_parfumvault(recipe: Recipe, path: Path | str, warnings: str = "") -> None:
    """Write a `recipe` to the CSV file at `path`, for ParfumVault's import of a formula.

    Any `warnings` go in a fifth column, after the four that it reads.

    >>> save_for_parfumvault(attar.blend("cologne.csv")[0].recipe, "vault.csv")  # doctest: +SKIP
    """
    rows: list[list[Cell]] = []
    for line in recipe.flattened().portions():
        label, bottle = read_label(line.name), line.bottle
        name = label.name if label.dilution is not None and label.name else line.name
        quantity = float(f"{line.amount:.9g}")
        rows.append([name, f"{bottle.dilution:g}", bottle.solvent or "None", quantity])
    header = ["ingredient", "concentration", "dilutant", "quantity"]
    if warnings:
        header.append("warnings")
        rows = [[*row, None if at else warnings] for at, row in enumerate(rows)]
    # Its importer would take a byte-order mark for part of the first header.
    write_table(Path(path), header, iter(rows))
