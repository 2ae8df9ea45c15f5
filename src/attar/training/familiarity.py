"""Fitting the classifier that tells odorants from drugs and odourless solids."""

from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from attar.chemistry.features import Features
from attar.chemistry.fingerprints import MORGAN_BITS
from attar.datasets import official
from attar.datasets.catalogues import rows
from attar.domain.descriptors import INDEX
from attar.materials.table import entries
from attar.models.familiarity import OdorantClassifier, bulk
from attar.support.errors import StructureError

_DOUBTED_FRACTION = (
    0.015  # the share of real odorants, left out of the fit, that may be called unlike
)
_DRUG_WEIGHT = 4


def _odourless() -> set[str]:
    keys = set()
    for row in rows("mayhew_2022/behavior_1.csv"):
        try:
            key = official.molecule_key(row["Stimulus"])
        except StructureError:
            continue
        if row["odor.class"] == "Odorless" and "." not in key and "c" in key.lower():
            keys.add(key)
    return keys


def fit_familiarity() -> tuple[OdorantClassifier, dict[str, float]]:
    """The classifier, and the shares of each group that it doubts in cross-validation."""
    listed = (Path(__file__).parent / "shipped" / "non_odorants.smi").read_text("utf-8")
    drugs = {official.molecule_key(line.split()[0]) for line in listed.splitlines()}
    gslf = official.whole_gslf()
    smelling = gslf.labels[:, INDEX["odorless"]] == 0
    odorants = {key for key, smells in zip(gslf.smiles, smelling, strict=True) if smells}
    odorants |= {
        official.molecule_key(item.smiles)
        for item in entries()
        if item.smiles and item.kind == "chemical"
    }
    groups = {
        "odorants": sorted(odorants - drugs),
        "odourless": sorted(_odourless() - odorants - drugs),
        "drugs": sorted(drugs),
    }
    group = np.repeat(list(groups), [len(members) for members in groups.values()])
    features = Features.of(key for members in groups.values() for key in members)
    table = np.hstack([features.counts[:, :MORGAN_BITS], bulk(features.molecules)])
    unlike, weight = group != "odorants", np.where(group == "drugs", _DRUG_WEIGHT, 1)
    model = LogisticRegression(C=0.5, solver="liblinear", intercept_scaling=10, random_state=0)
    unseen = cross_val_predict(
        model,
        table,
        unlike,
        cv=StratifiedKFold(5, shuffle=True, random_state=0),
        method="decision_function",
        params={"sample_weight": weight},
    )
    threshold = np.quantile(unseen[~unlike], 1 - _DOUBTED_FRACTION)
    model.fit(table, unlike, sample_weight=weight)
    doubted = {name: round(float(np.mean(unseen[group == name] > threshold)), 3) for name in groups}
    weights, intercept = model.coef_[0], model.intercept_ - threshold
    return OdorantClassifier(weights.astype(np.float32), intercept.astype(np.float32)), doubted
