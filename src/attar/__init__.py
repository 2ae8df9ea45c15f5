"""Describe a smell in words; get a formula you can weigh from the bottles you own."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from attar.api.blending import Blend as Blend
    from attar.api.blending import blend as blend
    from attar.api.finding import find as find
    from attar.api.finding import prepare as prepare
    from attar.api.finding import similar as similar
    from attar.api.parsing import parse as parse
    from attar.api.predicting import Prediction as Prediction
    from attar.api.predicting import predict as predict
    from attar.domain.brief import Brief as Brief
    from attar.domain.descriptors import DESCRIPTORS as DESCRIPTORS
    from attar.domain.material import Material as Material
    from attar.domain.material import Shelf as Shelf
    from attar.domain.profile import Profile as Profile
    from attar.formula.formula import Formula as Formula
    from attar.language.endpoint import Endpoint as Endpoint
    from attar.search.finder import Findings as Findings
    from attar.shelf.read import read_shelf as read_shelf
    from attar.support.errors import AttarError as AttarError

# Each name is imported on first use, so that `import attar` and `attar --help` stay quick.
_HOMES = {
    "AttarError": "support.errors",
    "Blend": "api.blending",
    "Brief": "domain.brief",
    "DESCRIPTORS": "domain.descriptors",
    "Endpoint": "language.endpoint",
    "Findings": "search.finder",
    "Formula": "formula.formula",
    "Material": "domain.material",
    "Prediction": "api.predicting",
    "Profile": "domain.profile",
    "Shelf": "domain.material",
    "blend": "api.blending",
    "find": "api.finding",
    "parse": "api.parsing",
    "predict": "api.predicting",
    "prepare": "api.finding",
    "read_shelf": "shelf.read",
    "similar": "api.finding",
}


def __dir__() -> list[str]:
    return list(_HOMES)


if not TYPE_CHECKING:
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'attar' has no attribute {name!r}")
        return getattr(import_module(f"attar.{_HOMES[name]}"), name)
