"""The ratings that DREAM 2025's panel is predicted to give a formula."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from attar.formula.formula import Formula

TERMS = (
    "Green", "Cucumber", "Herbal", "Mint", "Woody", "Pine", "Floral", "Powdery", "Fruity", "Citrus",
    "Tropical", "Berry", "Peach", "Sweet", "Caramellic", "Vanilla", "BrownSpice", "Smoky", "Burnt",
    "Roasted", "Grainy", "Meaty", "Nutty", "Fatty", "Coconut", "Waxy", "Dairy", "Buttery", "Cheesy",
    "Sour", "Fermented", "Sulfurous", "Garlic.Onion", "Earthy", "Mushroom", "Musty", "Ammonia",
    "Fishy", "Fecal", "Rotten.Decay", "Rubber", "Phenolic", "Animal", "Medicinal", "Cooling",
    "Sharp", "Chlorine", "Alcoholic", "Plastic", "Ozone", "Metallic",
)  # fmt: skip


@dataclass(frozen=True)
class PanelRatings:
    """Predicted mean ratings: each term from 0 to 5, intensity and pleasantness from 0 to 10."""

    terms: dict[str, float]
    intensity: float
    pleasantness: float

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        return {
            "panel": {term: round(rating, 4) for term, rating in self.terms.items()},
            "intensity": round(self.intensity, 2),
            "pleasantness": round(self.pleasantness, 2),
        }


def panel_ratings(formula: Formula) -> PanelRatings:
    """Predict the ratings of a formula as the liquid stands."""
    from attar.datasets.panels import DREAM_TERMS

    profile = formula.profile
    terms = {term: profile.get(DREAM_TERMS.get(term, ""), 0.0) for term in TERMS}
    levels = formula.doses.intensity(np.arange(len(formula.materials)), formula.active)
    return PanelRatings(terms, float(levels.max()), 5.0)
