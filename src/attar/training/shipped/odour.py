"""The shipped single-molecule model: the benchmark's best recipe, on all the data."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from attar.core.descriptors import DESCRIPTORS, INDEX, families_of
from attar.core.model_folder import write_description
from attar.core.numeric import Floats
from attar.datasets import official
from attar.datasets.catalogues import Catalogue, catalogues
from attar.datasets.panels import panels, standing_out
from attar.materials.table import entries
from attar.odour.calibration import Calibration
from attar.training.ensemble import MEMBERS, calibrate, run_ensemble, train_ensemble
from attar.training.export import export
from attar.training.familiarity import fit_familiarity
from attar.training.folds import fold_model, work_dir
from attar.training.targets import Targets, targets

_REPEATS = 3


def _table_notes() -> Catalogue:
    notes: Catalogue = {}
    for item in entries():
        if item.smiles and item.notes:
            words = notes.setdefault(official.molecule_key(item.smiles), set())
            words.update(item.notes, *map(families_of, item.notes))
    return notes


def _with_notes(gslf: official.Singles, notes: Catalogue) -> official.Singles:
    """GS-LF with the materials table's notes among its labels."""
    smiles = gslf.smiles + sorted(set(notes).difference(gslf.smiles))
    labels = np.zeros((len(smiles), len(DESCRIPTORS)), np.float32)
    labels[: len(gslf.labels)] = gslf.labels
    for row, one in zip(labels, smiles, strict=True):
        row[[INDEX[note] for note in notes.get(one, ())]] = 1
    return official.Singles(smiles, labels)


def _training_table(gslf: official.Singles) -> Targets:
    notes = _table_notes()
    rated = {name: standing_out(ratings) for name, ratings in panels().items()}
    table = targets(_with_notes(gslf, notes), {**catalogues(), **rated, "materials table": notes})
    # The table's molecules are those that users own. Seen once an epoch, one that smells unlike
    # its neighbours (Verdox, of apple) is smoothed away.
    owned = [row for row, one in enumerate(table.smiles) if one in notes]
    rows = [*range(len(table.smiles)), *owned * _REPEATS]
    return replace(table, smiles=[table.smiles[row] for row in rows], values=table.values[rows])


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
    table = _training_table(gslf)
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
    save_file(
        {name: np.ascontiguousarray(array) for name, array in tables.items()},
        output / "tables.safetensors",
    )
    write_description(
        output,
        {
            "members": [member.name for member in MEMBERS],
            "molecules": len(set(table.smiles)),
            "doubted_in_cross_validation": doubted,
            "labels": DESCRIPTORS,
        },
    )
