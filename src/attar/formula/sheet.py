"""The weighing sheet."""

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from pathlib import Path

from attar.domain.options import Weight
from attar.domain.product import Product
from attar.domain.recipe import Recipe
from attar.domain.remark import Remark, warning
from attar.formula.formula import Formula, Line, predict_formula
from attar.formula.use import screening, use_limits
from attar.formula.warnings import safety_remarks, weighing_remarks
from attar.formula.weighing import LEAST_READINGS, Scale, for_batch, scale_for
from attar.limits import Standards, UseLimits
from attar.support.errors import AttarError
from attar.support.files import atomic_write
from attar.support.schema import Key, Serializable

Cells = dict[str, str | float | None]

CAUTION = (
    "The smell and the doses are predictions: treat them as a starting point. "
    "Use levels are not a safety assessment."
)


def _own_cas(line: Line) -> str | None:
    """The material's CAS number, unless it only borrows one to be held to a standard."""
    material = line.material
    if not (material.cas and material.is_own):
        return next(iter(material.cas), None)
    from attar.shelf.row import identify

    read = identify(line.bare_name, material.cas[0], notes=", ".join(material.notes)).material
    return material.cas[0] if read and read.key == material.key else None


@dataclass(frozen=True, eq=False, repr=False)
class Sheet(Serializable):
    """A batch of the formula `source`, in whole steps of a scale. Call it for another batch."""

    source: Formula
    scale: Scale
    standards: Standards
    is_weighed: bool = False  # whether `source` is in such steps already
    product: Product | None = None
    planned: Recipe | None = None  # what `source` was before it was put in such steps

    json_keys = (
        Key("batch_grams", "scale.batch"),
        Key("resolution_grams", "scale.resolution"),
        Key("cost", "total_cost"),
        Key("lines", "_rows", "The rows of the sheet's CSV file, keyed by its headers."),
        "remarks",
    )

    def __repr__(self) -> str:
        return f"Sheet({self.scale.batch:g} g of {self.source.recipe!r})"

    def __call__(self, batch: Weight = 10.0, resolution: Weight = 0.001) -> "Sheet":
        """The sheet for a `batch`, on a scale of this `resolution`: `sheet("5g", "10mg")`."""
        return replace(self, scale=scale_for(batch, resolution), is_weighed=False)

    @cached_property
    def formula(self) -> Formula:
        """The formula as it is weighed, with any dilutions that the scale needs."""
        if self.is_weighed:
            return self.source
        return predict_formula(
            for_batch(self.planned or self.source.recipe, self.scale), self.source.profiles.model
        )

    @cached_property
    def limits(self) -> UseLimits:
        """The highest use levels of the formula as it is weighed."""
        return use_limits(self.formula.recipe, self.standards)

    @property
    def remarks(self) -> tuple[Remark, ...]:
        """The formula's warnings, and where the shelf runs short."""
        short = {line.name: text for line in self.formula.lines if (text := self.shortage(line))}
        shortages = (warning("out_of_stock", f"{n}: {text}", name=n) for n, text in short.items())
        return (*self.warnings, *shortages)

    @cached_property
    def warnings(self) -> tuple[Remark, ...]:
        """The warnings on the formula as it is weighed, which every saved sheet holds."""
        recipe, product = self.formula.recipe, self.product
        checked = screening(recipe, product, self.standards) if product else None
        return (
            *safety_remarks(self.formula, self.limits, checked),
            *weighing_remarks(self.planned or self.source.recipe, recipe),
        )

    def _warnings_by_line(self) -> list[str]:
        """For each line, the warnings that name it. The first line also has all the others."""
        lines = self.formula.lines
        texts: list[list[str]] = [[] for _ in lines]
        for remark in self.warnings:
            name = remark.fields.get("name")
            named = (at for at, line in enumerate(lines) if name in (line.name, line.material.name))
            texts[next(named, 0)].append(remark.message)
        return [" ".join(messages) for messages in texts]

    def shortage(self, line: Line) -> str | None:
        """What to say if the batch draws more on a line's bottle than is left in it."""
        source = line.diluted_from or line.bottle
        if source.stock_grams is None:
            return None
        needed = sum(
            self.grams(other.percent) * other.bottle.dilution / source.dilution
            for other in self.formula.lines
            if other.material.key == line.material.key
            and replace(other.diluted_from or other.bottle, name=source.name) == source
        )
        if needed <= source.stock_grams:
            return None
        left = f"only {source.stock_grams:g} g is in stock" if source.stock_grams else ""
        return f"{needed:.4g} g is needed, but {left or 'the bottle is empty'}."

    @property
    def decimals(self) -> int:
        """How many decimals of a gram the scale shows."""
        return max(0, -int(Decimal(f"{self.scale.resolution:.6g}").as_tuple().exponent))

    def grams(self, percent: float) -> float:
        """A percent of the batch, as the scale shows it."""
        return round(percent / 100 * self.scale.batch, self.decimals)

    def solvent_grams(self, line: Line) -> float:
        """The grams of a line that are solvent."""
        active_part = 0 if line.material.kind == "solvent" else line.bottle.dilution / 100
        carried = line.percent * (1 - active_part)
        return round(carried / 100 * self.scale.batch, self.decimals + 3)

    def cost(self, line: Line) -> float | None:
        """What a line costs, in the shelf's currency."""
        price = line.bottle.price
        return None if price is None else round(price * self.grams(line.percent), 4)

    def preparation(self, line: Line) -> str | None:
        """How to make a line's dilution, if the shelf lacks it."""
        made, source = line.bottle, line.diluted_from
        if source is None:
            return None
        times = source.dilution / made.dilution
        steps: list[str] = []
        least = max(0.1, 2 * LEAST_READINGS * self.scale.resolution)
        while times > 1.001:
            step = min(times, 100 if least <= 0.1 else 10)  # no step makes much over 10 g
            times /= step
            needed = self.grams(line.percent) * 2 / step if times <= 1.001 else 0
            start = max(least, needed)
            what = "that" if steps else f"the {source.dilution:g}% bottle"
            steps.append(
                f"{start:.{self.decimals}f} g of {what.replace('100%', 'neat')} "
                f"in {start * (step - 1):.{self.decimals}f} g of {made.solvent}"
            )
        return f"Make {made.dilution:g}% first: {', then '.join(steps)}."

    def rows(self) -> list[Cells]:
        """A mapping for each line. `attar blend` reads these back."""
        from attar.formula.reading.columns import is_formula_header

        rows: list[Cells] = []
        for line, warnings in zip(self.formula.lines, self._warnings_by_line(), strict=True):
            material = line.material
            extra = {
                f"bottle {name}" if is_formula_header(name) else name: cell
                for name, cell in line.bottle.extra
            }
            row: Cells = {
                "material": line.bare_name,
                "bottle": line.name,
                "dilution": line.bottle.dilution,
                "solvent": line.bottle.solvent,
                "grams": self.grams(line.percent),
                "active percent": float(f"{line.active_percent:.4g}"),
                "solvent grams": self.solvent_grams(line),
                "trial from grams": self.grams(line.trial_range[0]),
                "trial to grams": self.grams(line.trial_range[1]),
                "cost": self.cost(line),
                "prepare": self.preparation(line),
                "cas": _own_cas(line),
                "smiles": material.smiles,
                "descriptors": ", ".join(material.notes)
                if material.notes_source in ("user", "name")
                else None,
            }
            if line.pinned:
                row["pinned"] = "yes"
            if warnings:
                row["warnings"] = warnings
            if shortage := self.shortage(line):
                row["shortage"] = shortage
            rows.append(row | {f"bottle {k}" if k in row else k: v for k, v in extra.items()})
        return rows

    _rows = property(rows)

    @property
    def total_cost(self) -> float | None:
        """The cost of the batch, if every line has a price."""
        costs = [self.cost(line) for line in self.formula.lines]
        return None if None in costs else round(sum(filter(None, costs)), 4)

    def save(self, path: Path | str, title: str = "") -> None:
        """Write `as_bytes` to a file."""
        with atomic_write(Path(path)) as scratch:
            scratch.write_bytes(self.as_bytes(Path(path).name, title))

    def as_bytes(self, file_name: str, title: str = "") -> bytes:
        """The sheet as CSV, TSV, XLSX or JSON, or as a page to print (HTML), by suffix."""
        from attar.tables import table_bytes

        if file_name.lower().endswith((".html", ".htm")):
            return self._page(title).encode()
        suffix = Path(file_name.lower().removesuffix(".gz")).suffix
        if suffix not in (".csv", ".tsv", ".xlsx", ".json"):
            raise AttarError(
                f"Cannot write {file_name}: end it with .csv, .tsv, .xlsx, .json or .html."
            )
        rows = self.rows()
        header = list(dict.fromkeys(name for row in rows for name in row))
        header.sort(key=lambda name: name == "warnings")
        return table_bytes(file_name, header, [[row.get(name) for name in header] for row in rows])

    def _page(self, title: str) -> str:
        from jinja2 import Environment, PackageLoader

        environment = Environment(loader=PackageLoader("attar.formula", "."), autoescape=True)
        template = environment.get_template("sheet.html")
        return template.render(sheet=self, title=title, caution=CAUTION)
