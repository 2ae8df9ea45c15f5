"""Chemception: Factor Xa activity on the file's own split, and odour on one GS-LF fold."""

from typing import Any

import numpy as np

from attar.chemistry.features import Features
from attar.chemistry.fingerprints import MORGAN_BITS
from attar.chemistry.structure import read_structure
from attar.custom.examples import Examples
from attar.custom.held_out import saved_outcome
from attar.custom.metrics import Outcome, confusion, label_figures, scores
from attar.custom.reading import Columns, Dataset, read_dataset
from attar.datasets import official
from attar.datasets.location import data_file
from attar.domain.descriptors import DESCRIPTORS
from attar.support.progress import log
from attar.training.custom.building import Run, build
from attar.training.custom.settings import ImageSettings, Settings
from attar.training.custom.workflow import train_on
from attar.training.folds import fold_model, work_dir
from attar.training.scores import macro_auroc

PUBLISHED = {"mcc": 0.46}
_MODELS = {
    "image": Settings("image"),
    "image, no rotation": Settings("image", epochs=8, image=ImageSettings(rotate=False)),
    **{kind: Settings(kind) for kind in ("knn", "fingerprint", "graph", "best")},
}
_ODOUR_EPOCHS = 8
_IMAGE_SHARES = (0.0, 0.1, 0.2, 0.3, 0.5)


def _figures(outcome: Outcome) -> dict[str, Any]:
    return {**scores(outcome), "classes": label_figures(outcome), "confusion": confusion(outcome)}


def _random_forest(data: Dataset) -> Outcome:
    """The usual baseline: scikit-learn's forest on folded Morgan counts."""
    from sklearn.ensemble import RandomForestClassifier

    held = np.asarray(data.held_out)
    counts = Features.of(data.examples.smiles).counts[:, :MORGAN_BITS]
    forest = RandomForestClassifier(500, random_state=0)
    forest.fit(counts[~held], data.examples.values[~held].argmax(axis=1))
    return Outcome(data.examples.take(np.flatnonzero(held)), forest.predict_proba(counts[held]), [])


def factor_xa(models: dict[str, Settings] = _MODELS) -> dict[str, Any]:
    """Each kind of model, trained without the `is_valid` rows and scored on them."""
    columns = Columns(["act"], molecule="processed_smiles", split="is_valid")
    data = read_dataset(data_file("fxa/fxa_ic50_processed.csv"), columns)
    rows = {}
    for name, settings in models.items():
        log.info(f"chemception: Factor Xa, {name}")
        folder = work_dir("chemception", name.replace(", ", "-").replace(" ", "-"))
        train_on(data, folder, settings, work_dir("chemception", "checkpoints"))
        outcome = saved_outcome(folder)
        assert outcome is not None
        rows[name] = _figures(outcome)
    return {**rows, "random forest": _figures(_random_forest(data))}


def odour(fold: int = 1) -> dict[str, Any]:
    """Macro AUROC of `image` alone, and as a share of the odour ensemble of the same fold."""
    log.info(f"chemception: GS-LF fold {fold}")
    scored, train = official.gslf_descriptors(), official.gslf("train", fold)
    labels = tuple(np.array(DESCRIPTORS)[scored].tolist())
    examples = Examples("labels", labels, train.smiles, train.labels[:, scored].astype(float))
    run = Run(Settings("image", epochs=_ODOUR_EPOCHS), work_dir("chemception", "checkpoints"))
    model = build(examples, {"image": 1.0}, run, work_dir("chemception", "gslf"))
    figures: dict[str, Any] = {"fold": fold, "epochs": _ODOUR_EPOCHS}
    for name, part in (("valid", official.gslf("valid", fold)), ("test", official.gslf("test"))):
        image, _ = model.predict([read_structure(smiles) for smiles in part.smiles])
        ensemble = fold_model("official", fold).predict(part.smiles)[0][:, scored]
        truth, misfit = part.labels[:, scored], np.isnan(image)
        # A molecule that does not fit gets the base rates alone, and the ensemble's word in a mix.
        alone, beside = (np.where(misfit, other, image) for other in (examples.mean, ensemble))
        figures[name] = {
            "do_not_fit": int(misfit[:, 0].sum()),
            "image": macro_auroc(truth, alone),
            "ensemble_by_image_share": {
                str(share): macro_auroc(truth, share * beside + (1 - share) * ensemble)
                for share in _IMAGE_SHARES
            },
        }
    return figures


def run() -> dict[str, Any]:
    """The headline is the MCC of `image` at its defaults, which rotate."""
    rows = factor_xa()
    return {"headline": rows["image"]["mcc"], "rows": rows, "gslf": odour(), "published": PUBLISHED}
