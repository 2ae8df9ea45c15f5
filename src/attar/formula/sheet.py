"""The weighing sheet."""

from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attar.formula.formula import Formula, Line
from attar.formula.weighing import LEAST_READINGS, Dilution, Scale
from attar.limits import AMENDMENT, UseLimits
from attar.support.errors import AttarError

if TYPE_CHECKING:
    from attar.tables import Cell

CAUTION = (
    "The smell and the doses are predictions: treat them as a starting point. "
    "Use levels are not a safety assessment."
)


def material_name(line: Line) -> str:
    """The name without a bottle's strength, which the sheet's own column overrides."""
    from attar.materials.label import read_label

    label = read_label(line.name)
    return label.name if label.dilution is not None and label.name else line.name


def _own_cas(line: Line) -> str | None:
    """The material's CAS number, unless it only borrows one to be held to a standard."""
    material = line.material
    if not (material.cas and material.is_own):
        return next(iter(material.cas), None)
    from attar.shelf.row import identify

    read = identify(material_name(line), material.cas[0], notes=", ".join(material.notes)).material
    return material.cas[0] if read and read.key == material.key else None


@dataclass(frozen=True, eq=False)
class Sheet:
    """A formula whose lines are whole steps of a scale."""

    formula: Formula
    scale: Scale
    limits: UseLimits

    @property
    def decimals(self) -> int:
        """How many decimals of a gram the scale shows."""
        return max(0, -int(Decimal(f"{self.scale.resolution:.6g}").as_tuple().exponent))

    def grams(self, percent: float) -> float:
        """A percent of the batch, as the scale shows it."""
        return round(percent / 100 * self.scale.batch, self.decimals)

    def solvent(self, line: Line) -> float:
        """The grams of a line that are solvent."""
        carried = line.percent if line.material.kind == "solvent" else line.percent - line.active
        return round(carried / 100 * self.scale.batch, self.decimals + 3)

    def cost(self, line: Line) -> float | None:
        """What a line costs, in the shelf's currency."""
        price = line.bottle.price
        return None if price is None else round(price * self.grams(line.percent), 4)

    def recipe(self, line: Line) -> str | None:
        """How to make a line's dilution, if the shelf lacks it."""
        made = line.bottle
        if not isinstance(made, Dilution):
            return None
        times = made.source.dilution / made.dilution
        steps: list[str] = []
        least = max(0.1, 2 * LEAST_READINGS * self.scale.resolution)
        while times > 1.001:
            step = min(times, 100 if least <= 0.1 else 10)  # no step makes much over 10 g
            times /= step
            needed = self.grams(line.percent) * 2 / step if times <= 1.001 else 0
            start = max(least, needed)
            what = "that" if steps else f"the {made.source.dilution:g}% bottle"
            steps.append(
                f"{start:.{self.decimals}f} g of {what.replace('100%', 'neat')} "
                f"in {start * (step - 1):.{self.decimals}f} g of {made.solvent}"
            )
        return f"Make {made.dilution:g}% first: {', then '.join(steps)}."

    def rows(self) -> list[dict[str, "Cell"]]:
        """A mapping for each line. `attar blend` reads these back."""
        from attar.formula.columns import is_formula_header

        rows: list[dict[str, Cell]] = []
        for line in self.formula.lines:
            material = line.material
            extra = {
                f"bottle {name}" if is_formula_header(name) else name: cell
                for name, cell in line.bottle.extra
            }
            row: dict[str, Cell] = {
                "material": material_name(line),
                "bottle": line.name,
                "dilution": line.bottle.dilution,
                "solvent": line.bottle.solvent,
                "grams": self.grams(line.percent),
                "active percent": float(f"{line.active:.4g}"),
                "solvent grams": self.solvent(line),
                "trial from grams": self.grams(line.trial_range[0]),
                "trial to grams": self.grams(line.trial_range[1]),
                "cost": self.cost(line),
                "prepare": self.recipe(line),
                "cas": _own_cas(line),
                "smiles": material.smiles,
                "descriptors": ", ".join(material.notes)
                if material.notes_source in ("user", "name")
                else None,
            }
            rows.append(row | {f"bottle {k}" if k in row else k: v for k, v in extra.items()})
        return rows

    @property
    def total_cost(self) -> float | None:
        """The cost of the batch, if every line has a price."""
        costs = [self.cost(line) for line in self.formula.lines]
        return None if None in costs else round(sum(filter(None, costs)), 4)

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        return {
            "batch_grams": self.scale.batch,
            "resolution_grams": self.scale.resolution,
            "cost": self.total_cost,
            "lines": self.rows(),
        }

    def as_bytes(self, file_name: str, title: str = "") -> bytes:
        """The sheet as CSV, TSV, XLSX or JSON, or as a page to print (HTML), by suffix."""
        from attar.tables import table_bytes

        if file_name.lower().endswith((".html", ".htm")):
            return self._page(title).encode()
        if Path(file_name.lower().removesuffix(".gz")).suffix not in (
            ".csv",
            ".tsv",
            ".xlsx",
            ".json",
        ):
            raise AttarError(
                f"Cannot write {file_name}: end it with .csv, .tsv, .xlsx, .json or .html."
            )
        rows = self.rows()
        header = list(dict.fromkeys(name for row in rows for name in row))
        return table_bytes(file_name, header, [[row.get(name) for name in header] for row in rows])

    def _page(self, title: str) -> str:
        from jinja2 import Environment, PackageLoader

        environment = Environment(loader=PackageLoader("attar.formula", "."), autoescape=True)
        template = environment.get_template("sheet.html")
        return template.render(sheet=self, title=title, amendment=AMENDMENT, caution=CAUTION)
