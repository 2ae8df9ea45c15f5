"""`attar predict` for a few molecules: bars, JSON, neighbours and the picture of `--why`."""

from pathlib import Path
from typing import Any

from rich.text import Text

from attar import AttarError, Neighbour, Prediction, load_model, nearest_known, predict
from attar.api.predicting import read_descriptor, save_highlighted
from attar.cli.formulas import bar
from attar.cli.output import console, notice, plain, print_json, tell

_NEIGHBOURS = 3
_SHOWN_IN_PLACE = "stereochemistry"


def _title(prediction: Prediction) -> str:
    return " ".join(prediction.text.split())[:120] or "(empty)"


def _refusal(prediction: Prediction) -> str:
    if not prediction.notes:
        return prediction.status
    notes = ", ".join(prediction.notes)
    return f"{prediction.status}. Its table notes (model-labelled, no prediction): {notes}"


def _values(prediction: Prediction, as_bars: bool, top: int, also: str | None) -> Text:
    profile, text = prediction.profile or {}, plain("")
    labels = list(profile)
    if as_bars:
        labels = sorted(labels, key=lambda label: -profile[label])[:top]
    labels += [also] if also and also not in labels else []
    width = max([13, *map(len, labels)])
    for label in labels:
        value = profile[label]
        shown = f"{bar(value)} {value:.2f}" if as_bars else f"{value:.4g}"
        text.append_text(plain(f"{label:>{width}} {shown}"))
        text.append(
            f" ± {prediction.uncertainty[label]:.2f}\n" if prediction.uncertainty else "\n", "dim"
        )
    return text


def _paragraph(prediction: Prediction, values: Text, near: list[Neighbour]) -> Text:
    text = plain("").append_text(plain(_title(prediction), "bold"))
    facts = [
        fact
        for fact in (prediction.name, prediction.smiles)
        if fact and fact.lower() != prediction.text.lower()
    ]
    text.append_text(plain("".join(f"  {fact}" for fact in facts) + "\n", "dim"))
    if prediction.hazard:
        text.append(f"  It is {prediction.hazard}. Do not inhale it.\n", "bold red")
    elif prediction.is_known_material is False:
        text.append("  Not a known fragrance material: read its safety data sheet.\n", "yellow")
    if prediction.profile is None:
        return text.append_text(plain(f"  No result: {_refusal(prediction)}\n", "yellow"))
    if prediction.doubt:
        text.append(f"  Unfamiliar: {prediction.doubt}. Do not trust these numbers.\n", "yellow")
    seen = "was in" if prediction.in_training else "was not in"
    text.append(f"  Predicted; this molecule {seen} the training data\n", "dim").append_text(values)
    for remark in prediction.remarks:
        if remark.code == _SHOWN_IN_PLACE:
            text.append_text(plain(f"  {remark.message}\n", "yellow"))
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


def _explain(smiles: str, descriptor: str, output: Path | None) -> dict[str, Any]:
    picture = output or Path(f"why-{descriptor.replace(' ', '-')}.svg")
    weights = save_highlighted(smiles, descriptor, picture)
    notice(f"Wrote {picture}.")
    return {"descriptor": descriptor, "atoms": [round(weight, 4) for weight in weights]}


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
        raise AttarError("Only the default model and the ensemble have an --uncertainty.")
    descriptor = None if why is None else read_descriptor(why)
    if descriptor and (len(molecules) > 1 or model != "default"):
        raise AttarError("--why explains the default model's prediction for one molecule.")
    predictions = predict(molecules, model)
    if all(prediction.profile is None for prediction in predictions):
        raise AttarError("\n".join(f"{_title(each)}: {_refusal(each)}" for each in predictions))
    remarks = (remark for prediction in predictions for remark in prediction.remarks)
    tell(remark for remark in remarks if remark.code not in (_SHOWN_IN_PLACE, "hazardous"))
    count = neighbours if loaded.predicts_profiles else neighbours or 0
    results = [(prediction, _nearest(prediction.smiles, count)) for prediction in predictions]
    extra = {"why": _explain(predictions[0].smiles or "", descriptor, output)} if descriptor else {}
    if as_json:
        objects = [
            {**prediction.to_dict(), "neighbours": [other.to_dict() for other in near], **extra}
            for prediction, near in results
        ]
        print_json({"results": objects})
        return
    as_bars = loaded.task != "numbers"
    parts = [
        _paragraph(prediction, _values(prediction, as_bars, top, descriptor), near)
        for prediction, near in results
    ]
    console().print(plain("\n").join(parts), soft_wrap=True, end="")
