"""What the single-molecule networks learn from: GS-LF, and other label sets as extra tasks."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from attar.datasets.catalogues import PROSE, Catalogue
from attar.datasets.official import Singles
from attar.domain.descriptors import DESCRIPTORS, INDEX
from attar.support.numeric import Floats, Indices

_DESCRIPTOR_WEIGHT = 0.25  # of another set's label, against GS-LF's
_OTHER_WORD_WEIGHT = 0.15
_COMMON = 0.1  # a word that is no descriptor and is this common ("odor", "very") says nothing


@dataclass(frozen=True)
class Targets:
    """A column for each word of each label set; the first are the descriptors, from GS-LF.

    Columns for one word share one of the network's outputs and differ only in their base rate, so
    a molecule that only Arctander describes still teaches "rose".
    """

    smiles: list[str]
    values: Floats  # (molecules, columns); NaN where the set lacks the molecule
    output: Indices  # (columns,)
    weight: Floats  # (columns,)


def soften_labels(labels: Floats) -> Floats:
    """Raise each 0 to what the molecule's other labels predict for it.

    Catalogues list a few notes and leave out the rest, so "citrus" is likely beside "lemon" even
    when it is not listed. Each label gets a ridge regression on all the others.
    """
    mean = labels.mean(axis=0)
    centred = labels - mean
    precision = np.linalg.inv(centred.T @ centred + 100 * np.eye(labels.shape[1]))
    coefficients = -precision / np.diag(precision)
    np.fill_diagonal(coefficients, 0)
    return np.maximum(labels, (centred @ coefficients + mean).clip(0, 1)).astype(np.float32)


def targets(
    singles: Singles, catalogues: Mapping[str, Catalogue], held_out: Collection[str] = ()
) -> Targets:
    """The training table, with every `held_out` molecule removed from every set."""
    kept = [row for row, key in enumerate(singles.smiles) if key not in held_out]
    smiles = [singles.smiles[row] for row in kept]
    smiles += sorted(set().union(*catalogues.values()).difference(held_out, smiles))
    main = np.full((len(smiles), len(DESCRIPTORS)), np.nan, np.float32)
    main[: len(kept)] = soften_labels(singles.labels[kept])
    blocks, outputs = [main], dict(INDEX)
    output, weight = list(INDEX.values()), [1.0] * len(INDEX)
    for name, catalogue in catalogues.items():
        prose = name in PROSE
        tally = Counter(word for key in smiles for word in catalogue.get(key, ()))
        fewest, most = (25 if prose else 10), _COMMON * len(catalogue)
        words = sorted(
            word
            for word, times in tally.items()
            if (times >= 5 if word in INDEX else fewest <= times < most)
        )
        block = np.full((len(smiles), len(words)), np.nan, np.float32)
        for row, key in zip(block, smiles, strict=True):
            if key in catalogue:
                row[:] = [word in catalogue[key] for word in words]
        blocks.append(block)
        for word in words:
            output.append(outputs.setdefault(word, len(outputs)))
            trust = _DESCRIPTOR_WEIGHT if word in INDEX else _OTHER_WORD_WEIGHT
            weight.append(trust / 2 if prose else trust)
    return Targets(smiles, np.hstack(blocks), np.array(output), np.array(weight, np.float32))
