"""From the members of an ensemble to one calibrated probability and its uncertainty."""

from typing import NamedTuple

from attar.support.numeric import Floats, logit, sigmoid


class Calibration(NamedTuple):
    """Platt scaling: a slope and an offset, in logits, for each descriptor."""

    slope: Floats
    offset: Floats

    def probabilities(self, members: Floats) -> Floats:
        """(members, molecules, descriptors) logits to (molecules, descriptors) probabilities."""
        return sigmoid(self.slope * logit(sigmoid(members).mean(axis=0)) + self.offset)

    def uncertainty(self, members: Floats) -> Floats:
        """The standard deviation of the members' own calibrated probabilities."""
        return sigmoid(self.slope * members + self.offset).std(axis=0, ddof=1)
