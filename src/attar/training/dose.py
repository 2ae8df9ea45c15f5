"""Fitting the structure model of vapour pressure, usual dose and gain."""

import math
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from statistics import mean, median
from typing import NamedTuple

import numpy as np
from scipy.linalg import solve

from attar.chemistry.features import Features
from attar.chemistry.fingerprints import PROPERTY_WIDTH
from attar.datasets import physical
from attar.datasets.official import molecule_key
from attar.dose.curves import GAINS, TYPICAL_GAIN
from attar.dose.structure import StructureModel, additive_terms, distances, places, similarity
from attar.materials.table import entries
from attar.support.numeric import Floats


class Kernel(NamedTuple):
    """Prior variances of the smooth, descriptor and fingerprint parts, and of a direct label."""

    reach: float
    smooth: float
    descriptors: float
    fingerprints: float
    noise: float


KERNELS = (
    Kernel(1.5, 2.0, 0.01, 0.001, 0.08),
    Kernel(1.0, 0.6, 0.001, 0.001, 0.06),
    Kernel(0.5, 1e-3, 5e-7, 2e-6, 5e-4),
)


def table_doses() -> physical.Figures:
    """log10 of the materials table's dose, averaged over stereoisomers."""
    log_doses = defaultdict(list)
    for row in entries():
        if row.smiles and row.dose:
            log_doses[molecule_key(row.smiles)].append(math.log10(row.dose))
    return {key: mean(values) for key, values in log_doses.items()}


def measured_gains() -> physical.Figures:
    """Gains from the heights of Wakayama's curves, drawn towards the typical one.

    A gain multiplies the whole way up from the threshold, so a small difference goes far.
    """
    tops = {key: curve.top for key, curve in physical.curves().items()}
    typical = median(tops.values())
    return {
        key: float(np.clip(TYPICAL_GAIN * (top / typical) ** 0.25, *GAINS))
        for key, top in tops.items()
    }


@dataclass(frozen=True, eq=False)
class Evidence:
    """Everything known about each molecule, featurised once for any number of fits."""

    molecules: list[str]
    figures: list[Floats]  # for each output: (sources, molecules), NaN where unknown
    features: Features

    @classmethod
    def gathered(cls) -> "Evidence":
        """The evidence in the public data and the materials table."""
        pressures = physical.best_vapour_pressures()
        middles = {key: curve.middle for key, curve in physical.curves().items()}

        def in_liquid(gas: physical.Figures) -> physical.Figures:
            return {key: value - pressures[key] for key, value in gas.items() if key in pressures}

        # For each output: its direct labels, then the figures that only hint at it.
        sources = (
            (pressures, physical.boiling_points()),
            (
                table_doses(),
                physical.smelling_concentrations(),
                physical.strength_classes(),
                in_liquid(physical.thresholds()),
                in_liquid(middles),
            ),
            (measured_gains(),),
        )
        molecules = sorted({key for group in sources for source in group for key in source})
        figures = [
            np.array([[source.get(key, np.nan) for key in molecules] for source in group])
            for group in sources
        ]
        return cls(molecules, figures, Features.of(molecules))

    def fit(self, without: Collection[str] = ()) -> StructureModel:
        """The model learned from every figure of every molecule but these."""
        kept = np.array([key not in without for key in self.molecules])
        properties = self.features.properties[kept]
        centre, deviation = properties.mean(0), properties.std(0).clip(0.25)
        centres = places(self.features, centre, deviation)[kept]
        terms = additive_terms(self.features)[kept]
        fits = [
            _regression(centres, terms, *_pooled(figures[:, kept], kernel.noise), kernel)
            for figures, kernel in zip(self.figures, KERNELS, strict=True)
        ]
        local, linear, offset = (
            np.stack(part, -1).astype(np.float32) for part in zip(*fits, strict=True)
        )
        reach = np.array([kernel.reach for kernel in KERNELS], np.float32)
        return StructureModel(centre, deviation, centres, reach, local, linear, offset)


def _pooled(figures: Floats, noise: float) -> tuple[Floats, Floats]:
    """Each molecule's label and its precision, which is 0 where nothing is known.

    A hint is put on the label's scale by the line that it follows where both are known, and
    weighs as little as its scatter around that line says.
    """
    direct, *hints = figures
    precision = np.isfinite(direct) / noise
    weighted = np.nan_to_num(direct) * precision
    for hint in hints:
        both = np.isfinite(hint + direct)
        slope, intercept = np.polyfit(direct[both], hint[both], 1)
        label = (hint - intercept) / slope
        weight = np.isfinite(label) / np.var((label - direct)[both])
        weighted += np.nan_to_num(label) * weight
        precision += weight
    return weighted / precision.clip(1e-9), precision


def _regression(
    centres: np.ndarray, terms: Floats, labels: Floats, precision: Floats, kernel: Kernel
) -> tuple[Floats, Floats, Floats]:
    """The posterior mean of a Gaussian process: weights of the centres and the terms; offset."""
    known = precision > 0
    centres, terms, labels = centres[known], terms[known], labels[known]
    scale = np.full(terms.shape[1], kernel.fingerprints**0.5, np.float32)
    scale[:PROPERTY_WIDTH] = kernel.descriptors**0.5 / terms[:, :PROPERTY_WIDTH].std(0).clip(0.5)
    middle, level = terms.mean(0), np.average(labels, weights=precision[known])
    scaled = (terms - middle) * scale
    covariance = kernel.smooth * similarity(distances(centres, centres), kernel.reach)
    covariance = (covariance + scaled @ scaled.T).astype(np.float64)
    covariance[np.diag_indices(len(labels))] += 1 / precision[known]
    weights = solve(covariance, labels - level, assume_a="pos", overwrite_a=True)
    local = np.zeros(len(known))
    local[known] = kernel.smooth * weights
    linear = scale * (weights.astype(np.float32) @ scaled)
    return local, linear, level - middle @ linear
