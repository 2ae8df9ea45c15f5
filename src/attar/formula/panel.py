"""The ratings that DREAM 2025's panel is predicted to give a formula.

Each material has features: its descriptor profile, its likeness to each molecule that the panel
smelled, and which of those it is. They are pooled by how much the panel notices each material, and
the ratings are linear in the pool. `attar.training.panel` learns the parameters.
"""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file, save

from attar.dose.curves import MAX_INTENSITY, shares_of
from attar.formula.formula import Formula
from attar.smell.blending import mixedness
from attar.support.model_folder import SHIPPED, read_description, write_description
from attar.support.numeric import Floats

TERMS = (
    "Green", "Cucumber", "Herbal", "Mint", "Woody", "Pine", "Floral", "Powdery", "Fruity", "Citrus",
    "Tropical", "Berry", "Peach", "Sweet", "Caramellic", "Vanilla", "BrownSpice", "Smoky", "Burnt",
    "Roasted", "Grainy", "Meaty", "Nutty", "Fatty", "Coconut", "Waxy", "Dairy", "Buttery", "Cheesy",
    "Sour", "Fermented", "Sulfurous", "Garlic.Onion", "Earthy", "Mushroom", "Musty", "Ammonia",
    "Fishy", "Fecal", "Rotten.Decay", "Rubber", "Phenolic", "Animal", "Medicinal", "Cooling",
    "Sharp", "Chlorine", "Alcoholic", "Plastic", "Ozone", "Metallic",
)  # fmt: skip

MAX_RATING = 5.0
MAX_PLEASANTNESS = 10.0
NEUTRAL = 5.0  # the middle of the scales of intensity and pleasantness
POWER = 0.7  # terms are learned to this power, which evens out their noise
LARGEST_MIXTURE = 10  # that the panel smelled

_DOMINANCE = 6  # a mixture is little stronger than its strongest material
_FAINT = 1.5  # below about this intensity, every rating fades out


@dataclass(frozen=True)
class PanelRatings:
    """Predicted mean ratings: each term from 0 to 5, intensity and pleasantness from 0 to 10."""

    terms: dict[str, float] = field(repr=False)
    intensity: float
    pleasantness: float

    def _repr_html_(self) -> str:
        from attar.support.display import html_page

        return html_page("Predicted ratings", vars(self))


class Pooling(NamedTuple):
    """How materials become one row of features.

    A material weighs intensity ** a * share ** b * exp(salience), as a part of the sum.
    """

    centres: Floats  # (molecules, descriptors): roots of the profiles of the panel's molecules
    sharpness: Floats  # (1,): how fast likeness falls with squared distance
    powers: Floats  # (2,): a and b
    salience: Floats  # (features,)
    gain: Floats  # (2,): what restores the contrast that averaging loses


def levels_of(formula: Formula) -> Floats:
    """The intensity that each material would have alone, at its fraction of the liquid."""
    every = np.arange(len(formula.materials))
    return formula.doses.intensity(every, formula.active_fractions * (formula.shares > 0))


def overall(levels: Floats) -> Floats:
    """The dose model's intensity for the whole liquid."""
    return np.asarray(np.linalg.norm(levels, _DOMINANCE, axis=-1))


def loudness(levels: Floats) -> Floats:
    """Intensities about the panel's usual one, held within the range that it smelled."""
    return ((levels - NEUTRAL) / 1.5).clip(-2, 2)


def features(formula: Formula, pooling: Pooling, molecules: dict[str, list[int]]) -> Floats:
    """A row for each material: 1, its profile, its likeness to each molecule, and its identity."""
    roots, centres = np.sqrt(formula.profiles.alone, dtype=float), pooling.centres
    apart = np.vecdot(roots, roots)[:, None] + np.vecdot(centres, centres) - 2 * roots @ centres.T
    identity = np.zeros_like(apart)
    for row, material in enumerate(formula.materials):
        if same := molecules.get(material.smiles or ""):
            identity[row, same] = 1 / len(same)
    likeness = np.exp(-pooling.sharpness * apart)
    return np.column_stack([np.ones(len(roots)), roots - centres.mean(axis=0), likeness, identity])


def pooled(formula: Formula, pooling: Pooling, molecules: dict[str, list[int]]) -> Floats:
    """A formula's row: three figures of the whole, then the features pooled in three ways."""
    each, levels = features(formula, pooling, molecules), levels_of(formula)
    noticed = levels ** pooling.powers[0] * formula.shares ** pooling.powers[1]
    weights = shares_of(noticed * np.exp(each @ pooling.salience))
    mixed, purity = mixedness(weights), max(weights @ weights, 1 / LARGEST_MIXTURE)
    weights = weights * purity ** -pooling.gain[0] * np.exp(pooling.gain[1] * mixed)
    ways = np.stack([weights, weights * loudness(levels), weights * mixed])
    return np.concatenate([[1, mixed, overall(levels) - NEUTRAL], (ways @ each).ravel()])


@dataclass(frozen=True, eq=False)
class PanelModel:
    """`molecules` gives the rows of `pooling.centres` that a SMILES stands for."""

    molecules: dict[str, list[int]]
    pooling: Pooling
    readout: Floats  # (pooled features, the terms and then intensity and pleasantness)

    @classmethod
    def load(cls, folder: Path) -> "PanelModel":
        """The model in a model folder."""
        molecules = read_description(folder)["molecules"]
        stored = load_file(folder / "model.safetensors")
        arrays = {name: array.astype(float) for name, array in stored.items()}
        readout = arrays.pop("readout")
        return cls(molecules, Pooling(**arrays), readout)

    def save(self, folder: Path) -> None:
        """Write the weights and their description into a folder."""
        arrays = {**self.pooling._asdict(), "readout": self.readout}
        stored = {name: np.ascontiguousarray(array, np.float32) for name, array in arrays.items()}
        (folder / "model.safetensors").write_bytes(save(stored))
        labels = [*TERMS, "Intensity", "Pleasantness"]
        write_description(folder, {"labels": labels, "molecules": self.molecules})

    def predict(self, formula: Formula) -> PanelRatings:
        """The ratings of a formula."""
        ratings = pooled(formula, self.pooling, self.molecules) @ self.readout
        presence = np.tanh(overall(levels_of(formula)) / _FAINT)
        terms = presence * np.minimum(ratings[:-2].clip(0) ** (1 / POWER), MAX_RATING)
        return PanelRatings(
            dict(zip(TERMS, terms.tolist(), strict=True)),
            float(presence * ratings[-2].clip(0, MAX_INTENSITY)),
            float(NEUTRAL + presence * (ratings[-1].clip(0, MAX_PLEASANTNESS) - NEUTRAL)),
        )


@cache
def _shipped() -> PanelModel:
    return PanelModel.load(SHIPPED / "panel")


def panel_ratings(formula: Formula) -> PanelRatings:
    """Predict the ratings of a formula as the liquid stands, solvent included."""
    return _shipped().predict(formula)
