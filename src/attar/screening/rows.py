"""From texts to results, one for each, whatever is wrong with some of them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from rdkit import Chem

from attar.chemistry.structure import read_structure
from attar.domain.material import Material
from attar.domain.remark import Remark
from attar.materials.resolve import NOT_ONE_MOLECULE, is_structure, resolve
from attar.models.predictor import Outputs, Predictor
from attar.support.errors import StructureError
from attar.support.numeric import Floats


class Identified(NamedTuple):
    """A text's molecule, or the `refusal` that says why it has none. A name has a `material`."""

    molecule: Chem.Mol | None
    refusal: str = ""
    material: Material | None = None

    @property
    def remarks(self) -> tuple[Remark, ...]:
        """The guesses made in reading a name."""
        return self.material.remarks if self.material else ()


def identify(text: str, cas: str = "", stereo: bool = True) -> Identified:
    """The molecule of a name, CAS number, SMILES or InChI. A `cas` beside a name must agree."""
    text = text.strip()
    try:
        if not cas and is_structure(text):
            return Identified(read_structure(text, stereo))
        material = resolve(text, cas)
    except StructureError as error:
        return Identified(None, error.reason)
    if material.smiles is None:
        return Identified(None, NOT_ONE_MOLECULE, material)
    return Identified(read_structure(material.smiles), "", material)


def run_rows(model: Predictor, rows: Sequence[Identified], with_sentences: bool = False) -> Outputs:
    """The model's outputs for every row. A row without a molecule has NaN, and its refusal."""
    known = [at for at, row in enumerate(rows) if row.molecule is not None]
    outputs = model.run([rows[at].molecule for at in known], with_sentences)
    if len(known) == len(rows):
        return outputs
    places = np.full(len(rows), -1)  # each row's place in `outputs`, else a blank after their end
    places[known] = range(len(known))

    def padded(table: Floats) -> Floats:
        return np.pad(table, ((0, 1), (0, 0)), constant_values=np.nan)[places]

    def listed(items: Sequence[Any] | None, blank: object) -> list[Any]:
        return [items[place] if items and place >= 0 else blank for place in places.tolist()]

    refusals = zip(rows, listed(outputs.refusals, None), strict=True)
    return Outputs(
        padded(outputs.values),
        listed(outputs.doubts, None),
        [row.refusal or refusal for row, refusal in refusals],
        None if outputs.uncertainty is None else padded(outputs.uncertainty),
        None if outputs.embeddings is None else padded(outputs.embeddings),
        listed(outputs.sentences, []) if with_sentences else None,
    )
