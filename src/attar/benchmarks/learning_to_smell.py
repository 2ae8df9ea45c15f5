"""Learning to Smell, on the source notebook's split: a fifth of train.csv, with seed 42."""

from dataclasses import replace
from typing import Any

import numpy as np
from rdkit import DataStructs
from rdkit.Chem import rdFingerprintGenerator
from sklearn.model_selection import train_test_split

from attar.chemistry.structure import read_structure
from attar.custom.examples import Examples
from attar.custom.model import load
from attar.custom.reading import read_dataset
from attar.custom.sentences import GUESSES, tss
from attar.datasets.location import data_file
from attar.support.numeric import Indices
from attar.support.progress import log
from attar.training.custom.settings import Settings
from attar.training.custom.workflow import train_on
from attar.training.folds import work_dir

PUBLISHED = {"top_5_tss": 0.37}


def notebook_scores(examples: Examples, train: Indices, test: Indices) -> dict[str, float]:
    """The notebook's own method: the farthest of five neighbours first, and repeats kept."""
    morgan = rdFingerprintGenerator.GetMorganGenerator(radius=2, includeChirality=True)
    prints = [
        morgan.GetSparseCountFingerprint(read_structure(smiles)) for smiles in examples.smiles
    ]
    known, scores = [prints[row] for row in train], []
    for row in test:
        close = np.argsort(DataStructs.BulkDiceSimilarity(prints[row], known))[-GUESSES:]
        guesses = [examples.sentences[at] for at in train[close]]
        truth = examples.sentences[row]
        scores.append([tss(truth, offered) for offered in (guesses, guesses[:2], guesses[-2:])])
    names = ("top_5_tss", "top_2_tss", "top_2_tss_nearest_first")
    return dict(zip(names, np.mean(scores, axis=0).tolist(), strict=True))


def run() -> dict[str, Any]:
    """Train each kind on the larger part, which is also where `best` finds its validation set."""
    data = read_dataset(data_file("learning-to-smell/train.csv"))
    every = np.arange(len(data.examples))
    train, test = train_test_split(every, test_size=0.2, random_state=42)
    data = replace(data, held_out=np.isin(every, test))
    rows = {"knn, as the source runs it": notebook_scores(data.examples, train, test)}
    folder = work_dir("learning-to-smell")
    for kind in ("knn", "fingerprint", "graph", "best"):
        log.info(f"learning-to-smell: {kind}")
        settings = Settings(kind, split="column")  # the rows marked above, not a split of its own
        rows[kind] = train_on(data, folder / kind, settings, folder / "checkpoints").scores
    return {
        "headline": rows["best"]["top_5_tss"],
        "molecules": {"train": len(train), "test": len(test)},
        "rows": rows,
        "mix": {
            member.name or member.method: member.weight
            for member in load(folder / "best").design.members
        },
        "published": PUBLISHED,
    }
