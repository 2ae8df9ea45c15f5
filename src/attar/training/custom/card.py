"""The CARD.md of a user's model."""

from typing import Any

from attar.custom.intervals import with_intervals
from attar.custom.metrics import Figures
from attar.custom.splits import split_title
from attar.custom.targets import listed

_METHODS = {
    "knn": "the five nearest training molecules, by Dice similarity of Morgan counts",
    "kernel": "kernel ridge regression on the min-max similarity of Morgan counts",
    "forest": "a random forest on fingerprint counts and descriptors",
    "fingerprint": "a multilayer perceptron on fingerprint counts and descriptors",
    "graph": "a message-passing network on the molecular graph",
    "pretrained": "kernel ridge regression on a copy of attar's default model, in `shipped/`",
    "image": "a ResNet-18 on pictures of the molecule",
}


def card(described: dict[str, Any]) -> str:
    """A page about the model that this content of `model.json` describes."""
    data, settings, held_out = (described[key] for key in ("data", "settings", "held_out"))
    lines = [
        f"# A `{described['kind']}` model of {described['task']}",
        "",
        f"Made by `attar train` with seed {settings['seed']}, from {data['molecules']:,} molecules "
        f"of `{data['file']}`. It predicts: {listed(described['labels'])}.",
        "",
        "This folder holds those molecules and their labels. Share it only where you may share "
        "them, on their terms.",
        "",
        "## Method",
        "",
        *(
            f"- {member['weight']:.0%}: {_METHODS[member['method']]}."
            for member in described["members"]
        ),
    ]
    if described["grid"] and settings["image"]["pretrained"]:
        lines += ["", "The network started from timm's `resnet18.a1_in1k` weights (Apache-2.0)."]
    if described["kind"] == "pretrained":
        lines += ["", "The terms in `shipped/CARD.md` hold for this model too: non-commercial use."]
    lines += ["", "## Figures", ""]
    if not held_out["scores"]:
        return "\n".join([*lines, "None: no molecule was held out.", ""])
    figures = with_intervals(Figures(held_out["scores"]), held_out["intervals"])
    split = split_title(settings["split"], held_out["folds"])
    after = " The model was then trained again with them." if settings["refit"] else ""
    lines += [
        f"On {held_out['molecules']:,} held-out molecules ({split}).{after}",
        "",
        f"| Figure | Value{' (95% interval)' * bool(held_out['intervals'])} |",
        "|---|---|",
        *(f"| {title} | {text} |" for title, text in figures.items()),
    ]
    return "\n".join([*lines, ""])
