"""The shipped prior: fitted to the published formulas and to the project's own."""

from functools import cache
from pathlib import Path

from attar.accords.library import shipped_library
from attar.composer.prior import Prior
from attar.datasets.formulas import (
    KnownFormula,
    formulas_folder,
    published_formulas,
    written_formulas,
)
from attar.support.model_folder import save_arrays, write_description
from attar.training.prior import Example, examples, fit_prior

DATA = Path(__file__).with_name("composer_data")

_PUBLISHED_WEIGHT = 3.0  # beside 1 for a model-written formula


@cache
def _own_examples() -> list[Example]:
    formulas = [
        formula for path in sorted(DATA.glob("*.txt")) for formula in written_formulas(path)
    ]
    return examples(formulas, 1.0, shipped_library())


def train(published: list[KnownFormula]) -> Prior:
    """The prior that these published formulas and all of the project's own teach."""
    return fit_prior([*examples(published, _PUBLISHED_WEIGHT, shipped_library()), *_own_examples()])


def build(output: Path) -> None:
    """Write the model folder."""
    prior = train(published_formulas(formulas_folder()))
    arrays = {"usual_chances": prior.usual_chances.astype("float32")}
    for name, model in (("presence", prior.presence), ("dose", prior.dose)):
        arrays |= {
            f"{name}.{part}": array.astype("float16") for part, array in model._asdict().items()
        }
    save_arrays(output / "model.safetensors", arrays)
    write_description(output, {"materials": prior.vocabulary.materials, "words": list(prior.words)})
