"""Scoring single molecules for a brief."""

import numpy as np

from attar.domain.brief import Brief
from attar.support.numeric import Floats


def brief_scores(brief: Brief, probabilities: Floats) -> Floats:
    """The score that `find` gives each profile as a single material; NaN for a row of NaN."""
    from attar.search.score import for_brief
    from attar.smell.associations import shipped_associations
    from attar.smell.profiles import Profiles

    profiles = Profiles.plain(probabilities.astype(np.float64))
    objective = for_brief(brief, profiles, shipped_associations().correlation)
    return objective.score(objective.alone)
