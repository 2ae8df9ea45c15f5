"""The shipped ensemble: the benchmark's best recipe, on all the data."""

from pathlib import Path

import numpy as np

from attar.chemistry.features import Features
from attar.datasets import official
from attar.datasets.catalogues import Catalogue, catalogues
from attar.datasets.panels import as_labels, panels
from attar.domain.descriptors import DESCRIPTORS, families_of
from attar.materials.table import entries
from attar.models.calibration import Calibration
from attar.models.seen import SEEN_FILE, digests
from attar.support.model_folder import save_arrays, write_description
from attar.support.numeric import Floats
from attar.training.ensemble import MEMBERS, calibrate, run_ensemble, train_ensemble
from attar.training.export import export
from attar.training.familiarity import fit_familiarity
from attar.training.folds import fold_model, work_dir
from attar.training.targets import targets


def _table_notes() -> Catalogue:
    notes: Catalogue = {}
    for item in entries():
        if item.smiles and item.notes:
            words = notes.setdefault(official.molecule_key(item.smiles), set())
            words.update(item.notes, *map(families_of, item.notes))
    return notes


def _calibration() -> Calibration:
    """A model of all the data has none left over, so its folds' validation molecules serve."""
    valid = [official.gslf("valid", fold) for fold in official.FOLDS]
    members = [
        run_ensemble(fold_model("extra", fold).networks, part.smiles)[0]
        for fold, part in zip(official.FOLDS, valid, strict=True)
    ]
    return calibrate(np.concatenate(members, axis=1), np.vstack([part.labels for part in valid]))


def associations(probabilities: Floats, labels: Floats) -> dict[str, Floats]:
    """How predicted descriptors correlate, and the mean profile of each label's molecules."""
    return {
        "correlation": np.corrcoef(probabilities.T).astype(np.float32),
        "typical": (labels.T @ probabilities / labels.sum(axis=0).clip(1)[:, None]),
    }


def build(output: Path) -> None:
    """Train and write the model's files."""
    gslf = official.whole_gslf()
    rated = {name: as_labels(ratings) for name, ratings in panels().items()}
    table = targets(gslf, {**catalogues(), **rated, "materials table": _table_notes()})
    networks = train_ensemble(table, work_dir("singles", "shipped"))
    calibration = _calibration()
    probabilities = calibration.probabilities(run_ensemble(networks, gslf.smiles)[0])
    familiarity, doubted = fit_familiarity()
    for member, network in zip(MEMBERS, networks, strict=True):
        export(network, output / f"{member.name}.onnx")
    tables = {
        **calibration._asdict(),
        **associations(probabilities, gslf.labels),
        "unlike_weights": familiarity.weights,
        "unlike_intercept": familiarity.intercept,
    }
    save_arrays(output / "tables.safetensors", tables)
    seen = np.unique(digests(Features.of(table.smiles).molecules))
    save_arrays(output / SEEN_FILE, {"digests": seen})
    write_description(
        output,
        {
            "members": [member.name for member in MEMBERS],
            "molecules": len(table.smiles),
            "doubted_in_cross_validation": doubted,
            "labels": DESCRIPTORS,
        },
    )
