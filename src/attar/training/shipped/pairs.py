"""The shipped pair correction: five folds on top of the shipped ensemble."""

from pathlib import Path

import numpy as np

from attar.chemistry.structure import read_structure
from attar.datasets import official
from attar.domain.descriptors import DESCRIPTORS
from attar.models.ensemble import shipped_ensemble
from attar.support.model_folder import SHIPPED, read_description, save_arrays, write_description
from attar.training.pairs import PairRecipe, as_correction, supervised, train_pairs

RECIPE = PairRecipe()


def build(output: Path) -> None:
    """Train and write the model's files."""
    prevalence = official.whole_gslf().labels.mean(axis=0)
    networks, taught = [], []
    for fold in official.FOLDS:
        pairs = official.pairs("train", fold)
        prior = shipped_ensemble().run([read_structure(smiles) for smiles in pairs.smiles])
        assert prior.embeddings is not None
        networks.append(
            train_pairs(pairs, prior.values, prior.embeddings, prevalence, RECIPE, seed=fold)
        )
        taught.append(supervised(pairs))
    correction = as_correction(networks, np.stack(taught))
    save_arrays(output / "correction.safetensors", correction._asdict())
    prior_version = read_description(SHIPPED / "ensemble")["version"]
    write_description(output, {"prior": prior_version, "labels": DESCRIPTORS})
