"""The pair correction as it runs: five folds, bounded, on supervised descriptors only."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from attar.support.model_folder import SHIPPED
from attar.support.numeric import Floats, logit, sigmoid

BOUND = 1.5  # logits


class PairCorrection(NamedTuple):
    """Each fold's gated weights. `attar.training.pairs` states the model."""

    own: Floats  # (folds, descriptors + hidden width, descriptors)
    bias: Floats  # (folds, descriptors)
    shared: Floats  # (folds, 2): weights of the prior's logit and of crowding
    taught: NDArray[np.bool_]  # (folds, descriptors)

    def adjusted(self, probabilities: Floats, hidden: Floats) -> Floats:
        """Each molecule's profile as a member of a pair; a pair's is the mean of its two.

        Bounding each molecule's term bounds the pair's correction by the same amount.
        """
        prior = logit(probabilities)
        crowding = np.log(np.square(probabilities).sum(axis=1, keepdims=True))
        votes = (self.taught / self.taught.sum(axis=0).clip(1)).astype(np.float32)
        slope, competition = self.shared.T @ votes
        term = np.hstack([probabilities, hidden]) @ (self.own * votes[:, None]).sum(axis=0)
        term += slope * prior + competition * crowding + (self.bias * votes).sum(axis=0)
        corrected = sigmoid(prior + BOUND * np.tanh(term / BOUND))
        return np.where(self.taught.any(axis=0), corrected, probabilities)


@cache
def shipped_correction() -> PairCorrection:
    """The correction that was trained on top of the shipped ensemble."""
    return PairCorrection(**load_file(SHIPPED / "pairs" / "correction.safetensors"))
