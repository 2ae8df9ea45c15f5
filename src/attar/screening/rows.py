"""From texts to results, one for each, whatever is wrong with some of them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rdkit import Chem

from attar.chemistry.structure import read_structure
from attar.domain.material import Material
from attar.materials.label import MAX_NAME_CHARACTERS, read_label
from attar.materials.reconcile import reconcile
from attar.materials.resolve import NOT_ONE_MOLECULE, is_structure, resolve
from attar.screening.models import Model, Outputs
from attar.support.errors import StructureError
from attar.support.numeric import Floats


class Identified(NamedTuple):
    """A text's molecule, or the `refusal` that says why it has none. A name has a `material`."""

    molecule: Chem.Mol | None
    refusal: str = ""
    material: Material | None = None
    remarks: Sequence[str] = ()


def _material(name: str, cas: str, remarks: list[str]) -> Material:
    if name and cas and len(name) <= MAX_NAME_CHARACTERS:
        finding = reconcile(name, read_label(name), cas)
        if finding.conflict:
            raise StructureError(name, finding.conflict)
        if finding.material:
            remarks += [f"{name}: {remark}" for remark in finding.remarks]
            return finding.material
    return resolve(name or cas, remarks.append)


def identify(text: str, cas: str = "", stereo: bool = True) -> Identified:
    """The molecule of a name, CAS number, SMILES or InChI. A `cas` beside a name must agree."""
    text = text.strip()
    remarks: list[str] = []
    try:
        if not cas and is_structure(text):
            return Identified(read_structure(text, stereo))
        material = _material(text, cas, remarks)
    except StructureError as error:
        return Identified(None, error.reason)
    if material.smiles is None:
        return Identified(None, NOT_ONE_MOLECULE, material, remarks)
    return Identified(read_structure(material.smiles), "", material, remarks)


def run_rows(model: Model, rows: Sequence[Identified], sentences: bool = False) -> Outputs:
    """The model's outputs for every row. A refused row has NaN, and its refusal as its status."""
    known = [at for at, row in enumerate(rows) if row.molecule is not None]
    if known:
        found = model.run([rows[at].molecule for at in known], sentences)
    else:
        found = Outputs(np.empty((0, len(model.labels)), np.float32), [], [])
    if known and len(known) == len(rows):
        return found

    def spread(table: Floats) -> Floats:
        whole = np.full((len(rows), len(model.labels)), np.nan, table.dtype)
        whole[known] = table
        return whole

    statuses, cells = [row.refusal for row in rows], [""] * len(rows)
    doubts: list[str | None] = [None] * len(rows)
    for place, at in enumerate(known):
        statuses[at], doubts[at] = found.statuses[place], found.doubts[place]
        cells[at] = found.sentences[place] if found.sentences else ""
    uncertainty = found.values if found.uncertainty is None else found.uncertainty
    return Outputs(
        spread(found.values),
        statuses,
        doubts,
        spread(uncertainty) if model.has_uncertainty else None,
        cells if sentences else None,
    )
