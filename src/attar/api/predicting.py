"""`attar.predict`, and the reasons behind a prediction."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from rdkit import Chem

from attar.chemistry.structure import without_stereo
from attar.datasets.neighbours import Neighbour, nearest
from attar.domain.descriptors import DESCRIPTORS, validate_descriptors
from attar.domain.profile import Profile
from attar.materials.reconcile import molecule_material
from attar.materials.resolve import resolve_molecule
from attar.models.loading import load_model
from attar.models.predictor import Predictor
from attar.screening.rows import identify, run_rows
from attar.support.errors import AttarError
from attar.support.numeric import Floats

_BATCH = 512


@dataclass(frozen=True, eq=False)
class Prediction:
    """What became of one input.

    `status` is "ok", "unfamiliar" (and `doubt` says why), or the reason that `profile` is None.
    `profile` is a `Profile` from a shipped model and a plain mapping from a user's. `uncertainty`
    is the standard deviation over the default model's networks. `name` is the materials table's.
    An oil or a base has no profile; it has the table's `notes`, and the `source` "table notes".
    `remarks` are the guesses made in reading a name.
    """

    text: str
    status: str
    smiles: str | None = None
    name: str | None = None
    doubt: str | None = None
    profile: Mapping[str, float] | None = None
    uncertainty: Mapping[str, float] | None = None
    source: str | None = None
    notes: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        return {
            "input": self.text,
            "name": self.name,
            "smiles": self.smiles,
            "status": self.status,
            "doubt": self.doubt,
            "source": self.source,
            "notes": list(self.notes),
            "remarks": list(self.remarks),
            "profile": _plain(self.profile),
            "uncertainty": _plain(self.uncertainty),
        }


def _plain(values: Mapping[str, float] | None) -> dict[str, float] | None:
    if isinstance(values, Profile):
        return values.to_dict()
    return None if values is None else {name: float(f"{x:.6g}") for name, x in values.items()}


def _labelled(model: Predictor, row: Floats) -> Mapping[str, float]:
    return (
        Profile(row)
        if model.labels == DESCRIPTORS
        else dict(zip(model.labels, row.tolist(), strict=True))
    )


def _predictions(texts: list[str], model: Predictor) -> Iterator[Prediction]:
    rows = [identify(text) for text in texts]
    found = run_rows(model, rows)
    for at, (text, row, status) in enumerate(zip(texts, rows, found.statuses, strict=True)):
        smiles = None if row.molecule is None else Chem.MolToSmiles(row.molecule)
        material = row.material or (molecule_material(smiles, text) if smiles else None)
        name = material.entry if material else None
        one = Prediction(text, status, smiles, name, found.doubts[at], remarks=tuple(row.remarks))
        if status in ("ok", "unfamiliar"):
            spread = None if found.uncertainty is None else Profile(found.uncertainty[at])
            profile = _labelled(model, found.values[at])
            one = replace(one, profile=profile, uncertainty=spread, source="predicted")
        elif material and material.notes:
            one = replace(one, notes=material.notes, source="table notes")
        yield one


def predict(molecules: str | Iterable[str], model: str | Path = "default") -> list[Prediction]:
    """Predict names, CAS numbers, SMILES or InChIs: one `Prediction` for each, in order.

    `model` is "default", "fast", or a folder that `attar train` wrote. An input that is not one
    molecule gets the reason as its status, and raises nothing.
    """
    loaded = load_model(model)
    given: Iterable[object] = [molecules] if isinstance(molecules, str) else molecules
    # A data frame's empty cells arrive as None or NaN.
    texts = ("" if one is None or one != one else str(one) for one in given)
    found: list[Prediction] = []
    while batch := list(islice(texts, _BATCH)):
        found += _predictions(batch, loaded)
    return found


def _descriptor(name: str) -> str:
    if not (names := validate_descriptors([name])):
        raise AttarError("Name a descriptor. `attar descriptors` lists them.")
    return names[0]


def atom_weights(smiles: str, descriptor: str) -> list[float]:
    """How far the default model's probability of a descriptor falls when each atom is hidden.

    Atoms are in the order of the SMILES. A negative weight marks an atom that holds the note back.
    """
    from attar.models.attribution import occlusion

    return occlusion(resolve_molecule(smiles), _descriptor(descriptor)).tolist()


def highlighted_svg(smiles: str, descriptor: str, width: int = 360, height: int = 260) -> str:
    """An `<svg>` element for a page: orange atoms raise the descriptor, blue ones lower it."""
    from attar.chemistry.highlight import weights_svg

    return weights_svg(resolve_molecule(smiles), atom_weights(smiles, descriptor), width, height)


def nearest_known(smiles: str, count: int = 5) -> list[Neighbour]:
    """The most similar molecules in the public catalogues, with the notes recorded for them.

    Raises an `AttarError` until `attar data fetch` has run.
    """
    found = nearest(without_stereo(Chem.MolToSmiles(resolve_molecule(smiles))), count)
    return [replace(one, name=molecule_material(one.smiles, "").entry or one.name) for one in found]
