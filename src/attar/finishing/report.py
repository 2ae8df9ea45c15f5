"""A finished product's report, as a page to print or as a table."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from attar.support.errors import AttarError
from attar.tables import Cell, table_bytes

if TYPE_CHECKING:
    from attar.finishing.finished import FinishedProduct

_HEADER = ["section", "name", "grams", "percent of product", "dilution", "cost", "note"]


def _rows(made: "FinishedProduct") -> Iterator[list[Cell]]:
    def note(section: str, name: str, text: str, percent: float | None = None) -> list[Cell]:
        return [section, name, None, percent and float(f"{percent:.4g}"), None, None, text]

    yield note("verdict", str(made.product), made.verdict)
    for ruling in (made.ifra, made.eu):
        yield note("verdict", f"{ruling.rules} ({ruling.date})", ruling.verdict)
    for remark in made.remarks:
        yield note(remark.severity, str(remark.fields.get("name", "")), remark.message)
    if made.remedy:
        yield note("remedy", "", str(made.remedy))
    for line in made.lines:
        cost = None if line.cost is None else round(line.cost, 4)
        figures = (round(line.grams, 4), round(line.percent, 6), line.dilution, cost)
        yield ["weigh", line.name, *figures, None]
    total = None if made.cost is None else round(made.cost, 4)
    yield ["total", "", round(made.size.grams, 4), 100, None, total, f"about {made.size.ml:.3g} ml"]
    yield note("total", "aromatic material", "", made.aromatics_percent)
    for allergen in made.allergens:
        yield note("allergen", allergen.inci, "typical" * allergen.is_typical, allergen.percent)
    if made.label:
        yield note("label", "", made.label)
    yield note("info", "", made.disclaimer)


def report_bytes(made: "FinishedProduct", file_name: str) -> bytes:
    """The report in the format of a file name's suffix."""
    suffix = Path(file_name.lower()).suffix
    if suffix in (".html", ".htm"):
        from jinja2 import Environment, PackageLoader

        environment = Environment(loader=PackageLoader("attar.finishing", "."), autoescape=True)
        return environment.get_template("report.html").render(made=made).encode()
    if suffix == ".json":
        return json.dumps(made.to_dict(), indent=1).encode()
    if suffix not in (".csv", ".tsv", ".xlsx"):
        raise AttarError(
            f"Cannot write {file_name}: end it with .html, .csv, .tsv, .xlsx or .json."
        )
    return table_bytes(file_name, _HEADER, list(_rows(made)))
