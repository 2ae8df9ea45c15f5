"""`attar.predict`, and the reasons behind a prediction."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from rdkit import Chem

from attar.chemistry.structure import without_stereo
from attar.datasets.neighbours import Neighbour, nearest
from attar.domain.descriptors import validate_descriptors
from attar.domain.profile import Profile
from attar.domain.remark import Remark
from attar.materials.reconcile import molecule_material
from attar.materials.resolve import resolve_molecule
from attar.models.loading import load_model
from attar.models.predictor import Predictor
from attar.screening.rows import identify, run_rows
from attar.support.errors import AttarError
from attar.support.files import atomic_write
from attar.support.schema import Key, Serializable

_BATCH = 512
_SAVED_PIXELS = 720, 520


@dataclass(frozen=True, eq=False)
class Prediction(Serializable):
    """What became of one input.

    `status` is "ok", "unfamiliar" (and `doubt` says why), or the reason that `profile` is None.
    `profile` is a `Profile`, or a plain mapping if the model has other labels. `uncertainty`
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
    remarks: tuple[Remark, ...] = ()

    json_keys = (
        Key("input", "text"),
        *("name", "smiles", "status", "doubt", "source", "notes"),
        Key("remarks", "remark_messages"),
        Key("remark_details", "remarks"),
        Key("profile", figures=6),
        "uncertainty",
    )

    @property
    def remark_messages(self) -> tuple[str, ...]:
        """The words of each remark."""
        return tuple(remark.message for remark in self.remarks)


def _predictions(texts: list[str], model: Predictor) -> Iterator[Prediction]:
    rows = [identify(text) for text in texts]
    outputs = run_rows(model, rows)
    for at, (text, row, status) in enumerate(zip(texts, rows, outputs.statuses, strict=True)):
        smiles = None if row.molecule is None else Chem.MolToSmiles(row.molecule)
        material = row.material or (molecule_material(smiles, text) if smiles else None)
        name = material.entry if material else None
        prediction = Prediction(text, status, smiles, name, outputs.doubts[at], remarks=row.remarks)
        if not outputs.refusals[at]:
            values = outputs.values[at]
            prediction = replace(
                prediction,
                profile=Profile(values)
                if model.predicts_profiles
                else dict(zip(model.labels, values.tolist(), strict=True)),
                uncertainty=None
                if outputs.uncertainty is None
                else Profile(outputs.uncertainty[at]),
                source="predicted",
            )
        elif material and material.notes:
            prediction = replace(prediction, notes=material.notes, source="table notes")
        yield prediction


def predict(molecules: str | Iterable[str], model: str | Path = "default") -> list[Prediction]:
    """Predict names, CAS numbers, SMILES or InChIs: one `Prediction` for each, in order.

    `model` is "default", "fast", or a folder that `attar train` wrote. An input that is not one
    molecule gets the reason as its status, and raises nothing.

    >>> predict(["vanillin", "C1CC("])[1].status
    'not a valid SMILES'
    """
    loaded = load_model(model)
    cells: Iterable[object] = [molecules] if isinstance(molecules, str) else molecules
    # A data frame's empty cells arrive as None or NaN.
    texts = ("" if cell is None or cell != cell else str(cell) for cell in cells)
    predictions: list[Prediction] = []
    while batch := list(islice(texts, _BATCH)):
        predictions += _predictions(batch, loaded)
    return predictions


def read_descriptor(name: str) -> str:
    """One descriptor as a user typed it, or an `AttarError` that suggests the nearest."""
    if not (names := validate_descriptors([name])):
        raise AttarError("Name a descriptor. `attar descriptors` lists them.")
    return names[0]


def atom_weights(smiles: str, descriptor: str) -> list[float]:
    """How far the default model's probability of a descriptor falls when each atom is hidden.

    Atoms are in the order of the SMILES. A negative weight marks an atom that holds the note back.

    >>> atom_weights("CCCCCS", "sulfurous")[5] > 0.2
    True
    """
    from attar.models.attribution import occlusion

    return occlusion(resolve_molecule(smiles), read_descriptor(descriptor)).tolist()


def highlighted_svg(smiles: str, descriptor: str, width: int = 360, height: int = 260) -> str:
    """An `<svg>` element for a page: orange atoms raise the descriptor, blue ones lower it."""
    from attar.chemistry.drawing import draw_weights

    weights = atom_weights(smiles, descriptor)
    return draw_weights(resolve_molecule(smiles), weights, (width, height)).decode()


def save_highlighted(smiles: str, descriptor: str, path: Path | str) -> list[float]:
    """Save `highlighted_svg`'s picture, with a legend, as .svg or .png; return the atom weights."""
    from attar.chemistry.drawing import draw_weights

    if (suffix := Path(path).suffix.lower()) not in (".svg", ".png"):
        raise AttarError(f"Cannot draw to {path}: end its name with .svg or .png.")
    weights = atom_weights(smiles, descriptor)
    legend = f"predicted {descriptor}: orange atoms raise it, blue atoms lower it"
    content = draw_weights(
        resolve_molecule(smiles), weights, _SAVED_PIXELS, legend, suffix == ".png"
    )
    with atomic_write(Path(path)) as scratch:
        scratch.write_bytes(content)
    return weights


def nearest_known(smiles: str, count: int = 5) -> list[Neighbour]:
    """The `count` most similar molecules in the public catalogues, with their recorded notes.

    Raises an `AttarError` until `attar data fetch` has run. Example: `nearest_known("eugenol", 3)`
    """
    key = without_stereo(Chem.MolToSmiles(resolve_molecule(smiles)))
    return [
        replace(neighbour, name=molecule_material(neighbour.smiles, "").entry or neighbour.name)
        for neighbour in nearest(key, count)
    ]
