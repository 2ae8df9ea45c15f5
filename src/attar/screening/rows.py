"""From texts to results, one for each, whatever is wrong with some of them."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from rdkit import Chem

from attar.chemistry.structure import read_structure
from attar.domain.material import Material
from attar.domain.remark import Remark
from attar.materials.resolve import NOT_ONE_MOLECULE, is_structure, resolve
from attar.models.predictor import Outputs, Predictor
from attar.screening.inputs import Inputs
from attar.support.errors import AttarError, StructureError
from attar.support.numeric import Floats

_BATCH = 512


class Identified(NamedTuple):
    """A text's molecule, or the `refusal` that says why it has none. A name has a `material`."""

    molecule: Chem.Mol | None
    refusal: str = ""
    material: Material | None = None

    @property
    def remarks(self) -> tuple[Remark, ...]:
        """The guesses made in reading a name."""
        return self.material.remarks if self.material else ()


def identify(text: str, cas: str = "") -> Identified:
    """The molecule of a name, CAS number, SMILES or InChI. A `cas` beside a name must agree."""
    text = text.strip()
    try:
        if not cas and is_structure(text):
            return Identified(read_structure(text))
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


def run_inputs(
    model: Predictor, inputs: Inputs
) -> Iterator[tuple[list[str], list[Identified], Outputs]]:
    """Batch by batch: the texts, their molecules, and the model's outputs."""
    for start in range(0, len(inputs.texts), _BATCH):
        texts = inputs.texts[start : start + _BATCH]
        rows = list(map(identify, texts, inputs.cas[start : start + _BATCH] or [""] * len(texts)))
        yield texts, rows, run_rows(model, rows)


def embedding_width(model: Predictor) -> int:
    """How many numbers a model's embedding has, or an `AttarError` if it has none."""
    embeddings = model.run([read_structure("CCO")]).embeddings
    if embeddings is None:
        raise AttarError("Only the shipped models have embeddings: default, fast and ensemble.")
    return embeddings.shape[1]


def embeddings_of(model: Predictor, outputs: Outputs) -> Floats:
    """The embeddings in a model's outputs, which are all NaN if no row had a molecule."""
    if outputs.embeddings is not None:
        return outputs.embeddings
    return np.full((len(outputs.values), embedding_width(model)), np.nan, np.float32)
