"""`attar.predict`, and the reasons behind a prediction."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from rdkit import Chem

from attar.chemistry.structure import without_stereo
from attar.datasets.neighbours import Neighbour, nearest
from attar.domain.brief import Brief
from attar.domain.descriptors import validate_descriptors
from attar.materials.reconcile import molecule_material
from attar.materials.resolve import resolve_molecule
from attar.models.loading import SHIPPED_MODELS, load_model, model_folder
from attar.screening.inputs import Molecules, read_inputs
from attar.screening.predictions import Prediction as Prediction
from attar.screening.predictions import Predictions, predictions
from attar.screening.ranking import brief_scores
from attar.support.errors import AttarError
from attar.support.files import atomic_write

_SAVED_PIXELS = 720, 520


def predict(
    molecules: Molecules, model: str | Path = "default", *, column: str | None = None
) -> Predictions:
    """Predict molecules: a list with one `Prediction` for each, in order, that can be a frame too.

    `molecules` are names, CAS numbers, SMILES, InChIs or RDKit molecules: one, a sequence, or a
    pandas or Polars column or frame, whose molecules are found unless `column` names them. `model`
    is "default", "fast", "ensemble", or a folder that `attar train` wrote. An input that is not one
    molecule gets the reason as its status, and raises nothing.

    >>> predict(["vanillin", "C1CC("])[1].status
    'not a valid SMILES'
    """
    labels, inputs = load_model(model).labels, read_inputs(molecules, column)
    located = model if model in SHIPPED_MODELS else model_folder(model)
    return Predictions(predictions(inputs, located), inputs, labels)


def rank(
    molecules: Molecules,
    brief: str | Brief,
    keep: int | None = None,
    model: str | Path = "default",
    *,
    column: str | None = None,
) -> Predictions:
    """`predict`, with each molecule's `score` for a `brief`, best first.

    Unfamiliar and refused molecules come last. With `keep`, only that many of the others are left.

    >>> rank(["vanillin", "geraniol", "guaiacol"], "rose", keep=1)[0].name
    'Geraniol'
    """
    if keep is not None and keep < 1:
        raise AttarError(f"Keep 1 or more molecules, not {keep}.")
    if not load_model(model).predicts_profiles:
        raise AttarError("Ranking needs a model of all the descriptors, such as default or fast.")
    if isinstance(brief, str):
        from attar.api.parsing import parse

        brief = parse(brief)
    if not brief.lead:
        raise AttarError("The brief names no smell to rank the molecules by.")
    predicted = predict(molecules, model, column=column)
    scores = brief_scores(brief, predicted.to_numpy()) if predicted else np.empty(0)
    return predicted.ranked(scores, keep)


def _molecule(given: str | Chem.Mol) -> Chem.Mol:
    return resolve_molecule(given) if isinstance(given, str) else given


def read_descriptor(name: str) -> str:
    """One descriptor as a user typed it, or an `AttarError` that suggests the nearest."""
    if not (names := validate_descriptors([name])):
        raise AttarError("Name a descriptor. `attar descriptors` lists them.")
    return names[0]


def atom_weights(smiles: str | Chem.Mol, descriptor: str) -> list[float]:
    """How far the default model's probability of a descriptor falls when each atom is hidden.

    Atoms are in the order of the SMILES or the molecule. A negative weight holds the note back.

    >>> atom_weights("CCCCCS", "sulfurous")[5] > 0.2
    True
    """
    from attar.models.attribution import occlusion

    return occlusion(_molecule(smiles), read_descriptor(descriptor)).tolist()


def highlighted_svg(
    smiles: str | Chem.Mol, descriptor: str, width: int = 360, height: int = 260
) -> str:
    """An `<svg>` element for a page: orange atoms raise the descriptor, blue ones lower it."""
    from attar.chemistry.drawing import draw_weights

    weights = atom_weights(smiles, descriptor)
    return draw_weights(_molecule(smiles), weights, (width, height)).decode()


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


def nearest_known(smiles: str | Chem.Mol, count: int = 5) -> list[Neighbour]:
    """The `count` most similar molecules in the public catalogues, with their recorded notes.

    Raises an `AttarError` until `attar data fetch` has run. Example: `nearest_known("eugenol", 3)`
    """
    key = without_stereo(Chem.MolToSmiles(_molecule(smiles)))
    return [
        replace(neighbour, name=molecule_material(neighbour.smiles, "").entry or neighbour.name)
        for neighbour in nearest(key, count)
    ]
