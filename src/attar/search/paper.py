"""olBlend's method as its paper gives it, without attar's additions.

Molecules only, with predicted profiles only, on the paper's 138 descriptors. The candidates are
singles and equal pairs, the pairs have MixPOM's correction, and the score has its four plain terms.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from attar.domain.brief import Brief
from attar.domain.descriptors import DESCRIPTORS, INDEX
from attar.domain.options import SearchOptions
from attar.domain.profile import Profile
from attar.domain.remark import Remark, info
from attar.domain.target import Target
from attar.search.finder import Search
from attar.search.findings import Findings, find_formulas
from attar.search.palette import Palette, palette_of
from attar.search.score import Objective, Weights, objective_of, off_note_weights
from attar.search.space import Demands
from attar.smell.associations import shipped_associations
from attar.smell.model import SmellModel
from attar.smell.profiles import Profiles
from attar.support.errors import AttarError
from attar.support.numeric import Floats
from attar.tables import Cell, table_bytes, write_table

# The 14 descriptors that only the pair data has, and the nearest of the 138 to each.
_NEAREST = {
    "acidic": "sour", "bready": "roasted", "brown": "caramellic", "chemical": "solvent",
    "estery": "fruity", "fungal": "mushroom", "fusel": "alcoholic", "jammy": "berry",
    "licorice": "anisic", "marine": "ozone", "mentholic": "mint", "mossy": "earthy",
    "thujonic": "herbal", "tonka": "coumarinic",
}  # fmt: skip
PAPER_DESCRIPTORS = tuple(name for name in DESCRIPTORS if name not in _NEAREST)
MAX_EXPORTED_MOLECULES = 1_000  # half a million candidates

_COLUMNS = [INDEX[name] for name in PAPER_DESCRIPTORS]


def paper_brief(brief: Brief) -> Brief:
    """A brief as three sets of the paper's descriptors. Of the rest, only refusals are kept."""
    taken: list[str] = []
    roles = []
    for names in (brief.lead, brief.ambient, brief.absent):
        nearest = dict.fromkeys(_NEAREST.get(name, name) for name in names)
        roles.append(tuple(name for name in nearest if name not in taken))
        taken += roles[-1]
    notes = Brief(roles[0], roles[1]).target.notes
    target = Target(
        notes,
        roles[2],
        refused_materials=brief.target.refused_materials,
        product=brief.target.product,
    )
    remarks = tuple(
        info(
            "nearest_descriptor",
            f"olBlend has no {name}; {_NEAREST[name]} stands for it.",
            name=name,
        )
        for name in (*brief.lead, *brief.ambient, *brief.absent)
        if name in _NEAREST
    )
    lead, ambient, absent = roles
    remarks = (*brief.remarks, *remarks)
    return Brief(lead, ambient, absent, brief.ignored, brief.readings, target, remarks)


@lru_cache(4)
def paper_palette(palette: Palette) -> Palette:
    """A palette's molecules, each known only by its prediction."""
    if palette.model.model != "default":
        raise AttarError("olBlend's method goes with the default model only.")
    molecules = tuple(
        replace(material, notes=(), notes_source="model")
        for material in palette.materials
        if material.smiles and material.kind == "chemical"
    )
    if not molecules:
        raise AttarError("olBlend's method predicts from structures, and this shelf has none.")
    remarks: tuple[Remark, ...] = palette.shelf.remarks
    if others := len(palette.materials) - len(molecules):
        message = f"olBlend's method leaves out the {others} materials that are not one molecule."
        remarks += (info("molecules_only", message, count=others),)
    shelf = replace(palette.shelf, materials=molecules, remarks=remarks)
    return palette_of(shelf, palette.standards, SmellModel(pair_correction=True))


def paper_objective(brief: Brief, profiles: Profiles, weights: Weights) -> Objective:
    """The paper's score. `Weights(0, 0, 0)` gives its baseline MixPOM-match: the leads alone."""
    wanted = [INDEX[name] for name in (*brief.lead, *brief.ambient)]
    absent = [INDEX[name] for name in brief.absent]
    off_notes = weights.off_notes * off_note_weights(brief, shipped_associations().correlation)

    def reduce(table: Floats) -> list[Floats]:
        return [table[:, wanted], 1 - table[:, absent], table[:, _COLUMNS] @ off_notes[_COLUMNS]]

    totals = {"lead": 1.0, "ambient": weights.ambient, "absent": weights.absent}
    roles = tuple(role for role in totals for _ in getattr(brief, role))
    return objective_of(
        profiles, reduce, [totals[role] / roles.count(role) for role in roles], roles
    )


class _PaperSearch(Search):
    def __init__(self, wanted: Brief | Profile, palette: Palette, demands: Demands) -> None:
        super().__init__(wanted, palette, demands)
        self.objective = paper_objective(self.brief, self.profiles, Weights())


def find_as_in_the_paper(
    wanted: Brief | Profile, palette: Palette, options: SearchOptions
) -> Findings:
    """The best singles and equal pairs by the paper's score."""
    if not isinstance(wanted, Brief):
        raise AttarError("olBlend's method answers a brief; it cannot rebuild a formula.")
    raw = replace(options, raw=True)
    return find_formulas(paper_brief(wanted), paper_palette(palette), raw, _PaperSearch)


@dataclass(frozen=True, eq=False, repr=False)
class Candidates:
    """Every single molecule and pair of a palette, with its profile on the paper's descriptors."""

    palette: Palette

    def __post_init__(self) -> None:
        if (count := len(self.palette.materials)) > MAX_EXPORTED_MOLECULES:
            raise AttarError(
                f"{count:,} molecules make {len(self):,} candidates. The most for an export is "
                f"{MAX_EXPORTED_MOLECULES:,} molecules."
            )

    def __len__(self) -> int:
        return len(self.palette.materials) * (len(self.palette.materials) + 1) // 2

    def __repr__(self) -> str:
        return f"Candidates({len(self):,} of {len(self.palette.materials)} molecules)"

    @property
    def header(self) -> tuple[str, ...]:
        """The names of the cells of `rows`."""
        return ("first", "second", "first_smiles", "second_smiles", *PAPER_DESCRIPTORS)

    def rows(self) -> Iterator[list[Cell]]:
        """A row for each molecule alone, with no second, and then for its pairs with later ones."""
        materials, known = self.palette.materials, self.palette.profiles
        halves = known.paired[:, _COLUMNS].astype(float) / 2
        for at, first in enumerate(materials):
            table = np.vstack([known.alone[at, _COLUMNS], halves[at] + halves[at + 1 :]]).round(6)
            for second, values in zip([None, *materials[at + 1 :]], table.tolist(), strict=True):
                name, smiles = (second.name, second.smiles) if second else (None, None)
                yield [first.name, name, first.smiles, smiles, *values]

    def save(self, path: Path | str) -> None:
        """Write the rows as CSV, TSV, XLSX or JSON, by suffix: `save("candidates.csv.gz")`."""
        write_table(Path(path), self.header, self.rows())

    def as_bytes(self, filename: str) -> bytes:
        """What `save` would write to a file of this name."""
        return table_bytes(filename, self.header, self.rows())
