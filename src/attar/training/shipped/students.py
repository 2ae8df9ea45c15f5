"""What the recipes of the default and the fast model share: learning from the shipped ensemble."""

from pathlib import Path
from typing import Any

import numpy as np

from attar.datasets import official
from attar.datasets.catalogues import catalogues
from attar.materials.table import entries
from attar.models.ensemble import shipped_ensemble
from attar.support.model_folder import SHIPPED, read_description
from attar.support.progress import progress
from attar.training.distil import Lessons, StudentDesign, distil, with_analogues


def distil_shipped(design: StudentDesign, output: Path, **described: Any) -> None:
    """Train a student on every known molecule and their analogues, and write its files."""
    teacher = shipped_ensemble()
    listed = (official.molecule_key(item.smiles) for item in entries() if item.smiles)
    known = sorted({*official.whole_gslf().smiles, *listed}.union(*catalogues().values()))
    lessons = Lessons.of(with_analogues(known))
    members = [network(lessons)[0] for network in progress(teacher.networks, "Asking the teacher")]
    described |= {
        "teacher": read_description(SHIPPED / "ensemble")["version"],
        "molecules": len(known),
        "analogues": len(lessons) - len(known),
    }
    calibration, familiarity = teacher.calibration, teacher.familiarity
    distil(lessons, np.stack(members), calibration, familiarity, design, output, described)
