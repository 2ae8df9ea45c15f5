"""Learning the panel model: a Gaussian process, with its pooling set by marginal likelihood."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
import torch
from rdkit import Chem
from torch import Tensor

from attar.chemistry.structure import canonical, read_structure, without_stereo
from attar.datasets.mixtures import Stimulus
from attar.datasets.panels import DREAM_TERMS
from attar.domain.descriptors import DESCRIPTORS, INDEX
from attar.domain.material import Bottle
from attar.domain.recipe import Portion, Recipe
from attar.dose.model import doses
from attar.formula.formula import Formula, assemble
from attar.formula.panel import (
    LARGEST_MIXTURE,
    NEUTRAL,
    POWER,
    TERMS,
    PanelModel,
    Pooling,
    levels_of,
    loudness,
    overall,
    pooled,
)
from attar.materials.resolve import resolve
from attar.smell.model import SmellModel
from attar.smell.profiles import Profiles, profiles
from attar.support.numeric import Floats

# Chosen by cross-validation on the training mixtures.
_STEPS = 25
_RATE = 0.15
_OWN_SALIENCE = 0.6  # prior deviation of one molecule's log weight
_NOTE_SALIENCE = 0.3  # the same for a descriptor's part in it
_INDEPENDENT_TERMS = 8  # the 51 are correlated, so they count as this many against the priors

# Where the search starts. Rows: the three ways to pool. Columns: the four kinds of feature.
_LOG_VARIANCES = ((-2.2, -2.7, -1.8, -1.8), (-5.0, -4.2, -3.4, -3.7), (-3.8, -5.0, -3.5, -1.7))

_ATOM_FORMS = (
    Chem.ChiralType.CHI_UNSPECIFIED,
    Chem.ChiralType.CHI_TETRAHEDRAL_CW,
    Chem.ChiralType.CHI_TETRAHEDRAL_CCW,
)
_BOND_FORMS = (Chem.BondStereo.STEREONONE, Chem.BondStereo.STEREOCIS, Chem.BondStereo.STEREOTRANS)


class Example(NamedTuple):
    """A stimulus as a formula, and its ratings."""

    formula: Formula
    ratings: dict[str, float]


def examples(
    stimuli: Sequence[Stimulus], describe: Callable[[list[str]], Floats] | None = None
) -> list[Example]:
    """Stimuli as `predict_formula` makes them. `describe` stands in for the shipped odour model."""
    resolved = {smiles: resolve(smiles) for stimulus in stimuli for smiles, _ in stimulus.recipe}
    distinct = list({material.key: material for material in resolved.values()}.values())
    keys = [material.key for material in distinct]
    known, curves = profiles(distinct, SmellModel(pair_correction=True)), doses(distinct)
    if describe:
        known = Profiles.plain(describe(keys))

    def formula(stimulus: Stimulus) -> Formula:
        portions = [
            Portion(resolved[smiles], Bottle(smiles, 100 * dilution), 1.0)
            for smiles, dilution in stimulus.recipe
        ]
        rows = [keys.index(key) for key in sorted({portion.material.key for portion in portions})]
        return assemble(Recipe(tuple(portions)), known.take(rows), curves.take(rows))

    return [Example(formula(stimulus), stimulus.ratings) for stimulus in stimuli]


@cache
def _stereo_forms(smiles: str) -> frozenset[str]:
    """A molecule with its stereochemistry stated in every way: fully, in part or not at all."""
    molecule = read_structure(without_stereo(smiles))
    places = list(Chem.FindPotentialStereo(molecule))
    forms = set()
    for choices in product(range(3), repeat=len(places)):
        form = Chem.Mol(molecule)
        for place, choice in zip(places, choices, strict=True):
            if place.type == Chem.StereoType.Bond_Double:
                bond = form.GetBondWithIdx(place.centeredOn)
                bond.SetStereoAtoms(place.controllingAtoms[0], place.controllingAtoms[2])
                bond.SetStereo(_BOND_FORMS[choice])
            else:
                form.GetAtomWithIdx(place.centeredOn).SetChiralTag(_ATOM_FORMS[choice])
        Chem.SetDoubleBondNeighborDirections(form)
        forms.add(canonical(Chem.MolToSmiles(form)))
    return frozenset(forms)


def rows_by_smiles(smelled: list[str]) -> dict[str, list[int]]:
    """Each SMILES stands for itself if it was smelled, else for its stereoisomers that were."""
    isomers = defaultdict(list)
    for row, smiles in enumerate(smelled):
        for form in _stereo_forms(smiles):
            isomers[form].append(row)
    return dict(sorted((isomers | {key: [row] for row, key in enumerate(smelled)}).items()))


def _tensor(values: object) -> Tensor:
    return torch.tensor(np.asarray(values), dtype=torch.float32)


def _matching_terms() -> Floats:
    """(descriptors, terms): 1 where a descriptor means what a term does."""
    same = np.zeros((len(DESCRIPTORS), len(TERMS)))
    for term, descriptor in DREAM_TERMS.items():
        same[INDEX[descriptor], TERMS.index(term)] = 1
    return same


class _GaussianProcess(torch.nn.Module):
    """`attar.formula.panel.pooled` as a kernel, so that its parameters have gradients."""

    def __init__(self, formulas: list[Formula], smelled: list[str], centres: Floats) -> None:
        super().__init__()
        levels, shares = np.zeros((2, len(formulas), len(smelled)))
        column = {key: at for at, key in enumerate(smelled)}
        for row, formula in enumerate(formulas):
            at = [column[material.key] for material in formula.materials]
            levels[row, at], shares[row, at] = levels_of(formula), formula.shares
        self.centres = centres
        self.absent = torch.tensor(levels == 0)
        self.single = ((~self.absent).sum(1) == 1).long()
        self.logs = _tensor(np.log(np.where(levels > 0, [levels, shares], 1)))
        self.loudness, self.overall = _tensor(loudness(levels)), _tensor(overall(levels) - NEUTRAL)
        self.notes = _tensor(centres - centres.mean(axis=0))
        self.apart = torch.cdist(self.notes, self.notes) ** 2

        def learned(start: object) -> torch.nn.Parameter:
            return torch.nn.Parameter(_tensor(start))

        self.log_variances, self.log_noise = learned(_LOG_VARIANCES), learned([-1.0, -1.1])
        self.log_sharpness, self.log_powers = learned([-1.5]), learned([-0.1, -1.6])
        self.own, self.by_note = (
            learned(np.zeros(len(smelled))),
            learned(np.zeros(len(DESCRIPTORS))),
        )
        self.gain, self.namesake = learned([0.3, 0.2]), learned(0.5)

    def _weights(self) -> tuple[Tensor, Tensor]:
        salience = _OWN_SALIENCE * self.own + _NOTE_SALIENCE * self.notes @ self.by_note
        noticed = torch.tensordot(self.log_powers.exp(), self.logs, 1) + salience
        weights = noticed.masked_fill(self.absent, -torch.inf).softmax(1)
        purity = weights.square().sum(1, keepdim=True)
        mixed = (2 * (1 - purity)).clamp(max=1)
        gain = purity.clamp(min=1 / LARGEST_MIXTURE) ** -self.gain[0] * (self.gain[1] * mixed).exp()
        return weights * gain, mixed

    def forward(self) -> tuple[Tensor, Tensor]:
        """The covariance of the stimuli, noise included, and their pooled profiles."""
        weights, mixed = self._weights()
        kinds = [
            torch.ones_like(self.apart),
            self.notes @ self.notes.T,
            (-self.log_sharpness.exp() * self.apart).exp(),
            torch.eye(len(self.apart)),
        ]
        between = torch.tensordot(self.log_variances.exp(), torch.stack(kinds), 1)
        ways = [weights, weights * self.loudness, weights * mixed]
        left = [way @ kernel for way, kernel in zip(ways, between, strict=True)]
        whole = [torch.ones_like(mixed), mixed, self.overall[:, None]]
        covariance = torch.cat(whole + left, 1) @ torch.cat(whole + ways, 1).T
        return covariance + self.log_noise.exp()[self.single].diag(), weights @ self.notes

    def tune(self, targets: Floats) -> None:
        """Raise the marginal likelihood of standardised terms."""
        wanted, same = _tensor(targets), _tensor(_matching_terms())
        optimiser = torch.optim.Adam(self.parameters(), _RATE, betas=(0.8, 0.95))
        for _ in range(_STEPS):
            covariance, notes = self()
            residuals = wanted - self.namesake * notes @ same
            with torch.no_grad():
                inverse = torch.cholesky_inverse(torch.linalg.cholesky(covariance))
                dual = inverse @ residuals
                slope = (len(TERMS) * inverse - dual @ dual.T) / 2
            # This has the likelihood's gradient, without a backward pass through the inverse.
            misfit = (slope * covariance).sum() + (dual * residuals).sum()
            prior = (self.own.square().sum() + self.by_note.square().sum()) / 2
            optimiser.zero_grad()
            (misfit * _INDEPENDENT_TERMS / len(TERMS) + prior).backward()
            optimiser.step()

    def pooling(self) -> Pooling:
        """The parameters as `attar.formula.panel` takes them."""
        by_note, own = _NOTE_SALIENCE * _array(self.by_note), _OWN_SALIENCE * _array(self.own)
        return Pooling(
            self.centres,
            np.exp(_array(self.log_sharpness)),
            np.exp(_array(self.log_powers)),
            np.concatenate([[0], by_note, np.zeros_like(own), own]),
            _array(self.gain),
        )

    def weighted(self, rows: Floats, variances: Floats) -> Floats:
        """Pooled rows times the prior covariance of the readout."""
        count = len(self.centres)
        likeness = np.exp(-np.exp(_array(self.log_sharpness)) * _array(self.apart))
        sizes = [1, len(DESCRIPTORS), count, count]
        ways = rows[:, 3:].reshape(len(rows), 3, -1) * np.repeat(variances, sizes, axis=1)
        # The kernel holds likeness once; the product of two rows would hold it twice.
        ways[..., -2 * count : -count] @= np.linalg.inv(likeness + 1e-4 * np.eye(count))
        return np.hstack([rows[:, :3], ways.reshape(len(rows), -1)])


def _array(values: Tensor) -> Floats:
    return values.detach().numpy().astype(float)


def _posterior(rows: Floats, weighted: Floats, noise: Floats, targets: Floats) -> Floats:
    """The readout's posterior mean; the first feature is the constant."""
    mean = targets.mean(axis=0)
    readout = weighted.T @ np.linalg.solve(rows @ weighted.T + np.diag(noise), targets - mean)
    readout[0] += mean
    return np.asarray(readout)


def train_panel(rated: Sequence[Example]) -> PanelModel:
    """Fit the model to single molecules and mixtures."""
    formulas = [example.formula for example in rated]
    profile = {
        material.key: row
        for formula in formulas
        for material, row in zip(formula.materials, formula.profiles.alone, strict=True)
    }
    smelled = sorted(profile)
    process = _GaussianProcess(
        formulas, smelled, np.sqrt([profile[key] for key in smelled], dtype=float)
    )
    ratings = np.array([[example.ratings[term] for term in TERMS] for example in rated])
    terms = ratings**POWER
    deviation = terms.std(axis=0).mean()
    process.tune((terms - terms.mean(axis=0)) / deviation)

    pooling, molecules = process.pooling(), rows_by_smiles(smelled)
    rows = np.array([pooled(formula, pooling, molecules) for formula in formulas])
    variances = np.exp(_array(process.log_variances))
    noise = np.exp(_array(process.log_noise[process.single]))
    prior = np.zeros((rows.shape[1], len(TERMS)))
    prior[4 : 4 + len(DESCRIPTORS)] = deviation * _array(process.namesake) * _matching_terms()
    weighted = process.weighted(rows, variances)
    readout = prior + _posterior(rows, weighted, noise, terms - rows @ prior)
    # Undoing the power on a mean gives too little, by this factor.
    readout *= (ratings.sum() / ((rows @ readout).clip(0) ** (1 / POWER)).sum()) ** POWER

    asked = [row for row, example in enumerate(rated) if "Intensity" in example.ratings]
    # No molecule gets its own slope of intensity: a few noisy ratings could make it negative.
    level = process.weighted(rows, variances * [[1], [0], [1]])
    others = [
        _posterior(
            rows[asked],
            covariance[asked],
            noise[asked],
            np.array([rated[row].ratings[name] for row in asked]),
        )
        for name, covariance in (("Intensity", level), ("Pleasantness", weighted))
    ]
    return PanelModel(molecules, pooling, np.column_stack([readout, *others]))
