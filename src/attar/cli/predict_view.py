"""`attar predict` for a few molecules: bars, JSON, neighbours and the picture of `--why`."""

from pathlib import Path
from typing import Any

from rich.text import Text

from attar.api.predicting import Prediction, atom_weights, nearest_known, predict
from attar.chemistry.structure import read_structure
from attar.cli.formulas import bar
from attar.cli.output import console, plain, print_json
from attar.datasets.neighbours import Neighbour
from attar.domain.descriptors import validate_descriptors
from attar.models.loading import load_model
from attar.models.predictor import Predictor
from attar.support.errors import AttarError, StructureError
from attar.support.files import atomic_write
from attar.support.terminal import notice

_NEIGHBOURS = 3
_PICTURE = 720, 520


def _refusal(one: Prediction) -> str:
    if not one.notes:
        return one.status
    return f"{one.status}. Its table notes (model-labelled, no prediction): {', '.join(one.notes)}"


def _bars(one: Prediction, model: Predictor, top: int, also: str | None) -> Text:
    profile, text = one.profile or {}, plain("")
    labels = list(profile)
    if model.task != "numbers":
        labels = sorted(labels, key=lambda label: -profile[label])[:top]
    labels += [also] if also and also not in labels else []
    width = max(13, *map(len, labels))
    for label in labels:
        value = profile[label]
        shown = f"{bar(value)} {value:.2f}" if model.task != "numbers" else f"{value:.4g}"
        text.append_text(plain(f"{label:>{width}} {shown}"))
        text.append(f" ± {one.uncertainty[label]:.2f}\n" if one.uncertainty else "\n", "dim")
    return text


def _described(one: Prediction, bars: Text | None, near: list[Neighbour]) -> Text:
    text = plain("").append_text(plain(" ".join(one.text.split())[:120] or "(empty)", "bold"))
    facts = [fact for fact in (one.name, one.smiles) if fact and fact.lower() != one.text.lower()]
    text.append_text(plain("".join(f"  {fact}" for fact in facts) + "\n", "dim"))
    if bars is None:
        return text.append_text(plain(f"  No result: {_refusal(one)}\n", "yellow"))
    if one.doubt:
        text.append(f"  Unfamiliar: {one.doubt}. Do not trust these numbers.\n", "yellow")
    text.append("  Predicted\n", "dim").append_text(bars)
    if near:
        text.append("  Nearest catalogued molecules, and their recorded notes\n", "dim")
    for other in near:
        text.append_text(plain(f"    {other.similarity:.2f} {other.name or other.smiles}"))
        text.append_text(plain(f": {', '.join(other.notes)}\n", "dim"))
    return text


def _nearest(smiles: str | None, count: int | None) -> list[Neighbour]:
    if not smiles or count == 0:
        return []
    try:
        return nearest_known(smiles, count or _NEIGHBOURS)
    except AttarError:
        if count:
            raise
        return []  # nobody asked for them, and the data is not fetched


def _explain(smiles: str, descriptor: str, picture: Path) -> dict[str, Any]:
    from attar.chemistry.highlight import weights_png, weights_svg

    weights = atom_weights(smiles, descriptor)
    legend = f"predicted {descriptor}: orange atoms raise it, blue atoms lower it"
    arguments = read_structure(smiles), weights, *_PICTURE, legend
    is_png = picture.suffix.lower() == ".png"
    with atomic_write(picture) as scratch:
        scratch.write_bytes(weights_png(*arguments) if is_png else weights_svg(*arguments).encode())
    notice(f"Wrote {picture}.")
    return {"descriptor": descriptor, "atoms": [round(weight, 4) for weight in weights]}


def _picture_path(descriptor: str, output: Path | None, molecules: int, model: str) -> Path:
    if molecules > 1 or model != "default":
        raise AttarError("--why explains the default model's prediction for one molecule.")
    if output and output.suffix.lower() not in (".svg", ".png"):
        raise AttarError(f"Cannot draw to {output}: end its name with .svg or .png.")
    return output or Path(f"why-{descriptor.replace(' ', '-')}.svg")


def show(
    molecules: list[str],
    model: str,
    as_json: bool,
    top: int,
    why: str | None,
    output: Path | None,
    neighbours: int | None,
    uncertainty: bool,
) -> None:
    """Predict and print. It is an error if none of the molecules has a result."""
    loaded = load_model(model)
    if uncertainty and not loaded.has_uncertainty:
        raise AttarError("Only the default model has an --uncertainty.")
    descriptor = next(iter(validate_descriptors([why or ""])), None)
    if why is not None and not descriptor:
        raise AttarError("--why needs a descriptor. `attar descriptors` lists them.")
    picture = descriptor and _picture_path(descriptor, output, len(molecules), model)
    found = predict(molecules, model)
    if all(one.profile is None for one in found):
        raise AttarError("\n".join(str(StructureError(one.text, _refusal(one))) for one in found))
    for remark in (remark for one in found for remark in one.remarks):
        notice(remark)
    wanted = neighbours if model in ("default", "fast") else neighbours or 0
    near = [_nearest(one.smiles, wanted) for one in found]
    reasons = {}
    if descriptor and picture:
        reasons = {"why": _explain(found[0].smiles or "", descriptor, picture)}
    if as_json:
        results = [
            {**one.to_dict(), "neighbours": [other.to_dict() for other in others], **reasons}
            for one, others in zip(found, near, strict=True)
        ]
        print_json({"results": results})
        return
    parts = [
        _described(one, _bars(one, loaded, top, descriptor) if one.profile else None, others)
        for one, others in zip(found, near, strict=True)
    ]
    console().print(plain("\n").join(parts), soft_wrap=True, end="")
