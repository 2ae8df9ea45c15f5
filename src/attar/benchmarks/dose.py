"""The dose model on molecules left out of training."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.stats import pearsonr, spearmanr
from sklearn.metrics import mean_absolute_error, root_mean_squared_error
from sklearn.model_selection import KFold

from attar.chemistry.features import Features
from attar.datasets import physical
from attar.domain.material import Material
from attar.dose.curves import Doses, shares_of
from attar.dose.model import PREDICTED_SPREAD, doses
from attar.support.numeric import Floats
from attar.support.progress import progress
from attar.training.dose import Evidence, table_doses

FOLDS = 5

Predictions = dict[str, Floats]  # molecule: log vapour pressure, log usual dose, gain


def run() -> dict[str, Any]:
    """Cross-validate by molecule. "left_out" figures use nothing known about a test molecule."""
    pressures, usual = physical.best_vapour_pressures(), table_doses()
    singles, mixtures = physical.dream_singles(), physical.ma_mixtures()
    hours = physical.blotter_hours()
    sniffs = [*singles, *(sniff for mixture in mixtures for sniff in mixture[:2])]
    predicted = _left_out(sorted({*pressures, *usual, *hours, *(s.molecule for s in sniffs)}))
    odorants = {key: value for key, value in pressures.items() if key in usual}
    at_25 = physical.vapour_pressures()["EPI Suite"]
    pressure = _errors(pressures, predicted, 0)
    misses = np.abs([predicted[key][1] - value for key, value in usual.items()])
    return {
        "headline": pressure["mae"],
        "vapour_pressure": {
            "all": pressure,
            "stated_for_25_celsius": _errors(at_25, predicted, 0),
            "odorants_of_the_table": _errors(odorants, predicted, 0),
        },
        "usual_dose": {
            **_errors(usual, predicted, 1),
            "within_trial_range": np.mean(misses <= PREDICTED_SPREAD),
        },
        "dream_intensity": _dream(singles, predicted),
        "ma_share_rmse": _ma(mixtures, predicted),
        "blotter_hours_spearman": {
            "molecules": len(hours),
            **{
                name: spearmanr(model.half_life, list(hours.values())).statistic
                for name, model in _models(list(hours), predicted).items()
            },
        },
    }


def _left_out(molecules: list[str]) -> Predictions:
    evidence, predicted = Evidence.gathered(), Predictions()
    folds = KFold(FOLDS, shuffle=True, random_state=0).split(molecules)
    for _, rows in progress(folds, "Cross-validating", FOLDS):
        test = [molecules[row] for row in rows]
        model = evidence.fit(without=set(test))
        predicted.update(zip(test, model.predict(Features.of(test)), strict=True))
    return predicted


def _models(molecules: Sequence[str], predicted: Predictions) -> dict[str, Doses]:
    """The molecules' curves as an unknown structure gets them, and as a user gets them."""
    pressure, usual, gain = np.array([predicted[key] for key in molecules], np.float64).T
    each = np.ones(len(molecules))
    return {
        "left_out": Doses(pressure, 10**usual, gain, PREDICTED_SPREAD * each, ("",) * len(each)),
        "as_shipped": doses([Material(key, key, smiles=key) for key in molecules]),
    }


def _errors(known: physical.Figures, predicted: Predictions, output: int) -> dict[str, Any]:
    truth, estimates = list(known.values()), [predicted[key][output] for key in known]
    return {
        "molecules": len(known),
        "mae": mean_absolute_error(truth, estimates),
        "mae_of_median": np.mean(np.abs(np.subtract(truth, np.median(truth)))),
    }


def _dream(singles: list[physical.Sniff], predicted: Predictions) -> dict[str, Any]:
    molecules, fractions, rated = zip(*singles, strict=True)
    figures: dict[str, Any] = {
        "stimuli": len(singles),
        "molecules": len(set(molecules)),
        "dilution_alone": {"pearson": pearsonr(np.log(fractions), rated).statistic},
    }
    for name, model in _models(molecules, predicted).items():
        intensities = model.intensity(np.arange(len(model)), np.array(fractions))
        figures[name] = {
            "pearson": pearsonr(intensities, rated).statistic,
            "rmse": root_mean_squared_error(rated, intensities),
            "bias": np.mean(intensities - rated),
        }
    return figures


def _ma(mixtures: list[physical.Mixture], predicted: Predictions) -> dict[str, Any]:
    sniffs = [sniff for mixture in mixtures for sniff in mixture[:2]]
    molecules, fractions, rated = zip(*sniffs, strict=True)
    which, amounts = np.arange(len(sniffs)).reshape(-1, 2), np.reshape(fractions, (-1, 2))

    def error(shares: Floats) -> float:
        return float(root_mean_squared_error([pair.share for pair in mixtures], shares[:, 0]))

    return {
        "mixtures": len(mixtures),
        "equal_shares": error(shares_of(np.ones(which.shape))),
        "rated_intensities": error(shares_of(np.reshape(rated, (-1, 2)))),
        **{
            name: {
                "predicted_intensities": error(shares_of(model.intensity(which, amounts))),
                "at_judging_strength": error(model.shares(which, amounts)),
            }
            for name, model in _models(molecules, predicted).items()
        },
    }
