"""The shipped fast model: distilled from the shipped ensemble."""

from pathlib import Path

from attar.chemistry.features import Features
from attar.datasets import official
from attar.datasets.catalogues import catalogues
from attar.domain.descriptors import DESCRIPTORS
from attar.materials.table import entries
from attar.models.ensemble import shipped_ensemble
from attar.support.model_folder import SHIPPED, read_description, write_description
from attar.training.distil import distil, lessons


def build(output: Path) -> None:
    """Train and write the model's files."""
    teacher, version = shipped_ensemble(), read_description(SHIPPED / "odour")["version"]
    listed = (official.molecule_key(item.smiles) for item in entries() if item.smiles)
    known = sorted({*official.whole_gslf().smiles, *listed}.union(*catalogues().values()))
    smiles, probabilities = lessons(
        lambda batch: teacher.run(Features.of(batch).molecules).values, known
    )
    distil(smiles, probabilities, teacher.familiarity, output)
    write_description(
        output,
        {
            "teacher": version,
            "molecules": len(known),
            "analogues": len(smiles) - len(known),
            "labels": DESCRIPTORS,
        },
    )
