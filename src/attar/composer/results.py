"""What `compose` answers."""

from dataclasses import dataclass

from attar.composer.advice import Purchase
from attar.domain.target import Size
from attar.formula.analysis import COSTLY_KEYS, Analysis
from attar.search.findings import Findings
from attar.support.schema import Key


@dataclass(frozen=True, eq=False, repr=False)
class Composition(Analysis):
    """The analysis of a composed formula. Each of its lines has a role, a stage and a reason."""

    idea: str = ""

    json_keys = (  # type: ignore[assignment]
        Key("idea", about="What sets it apart from the other results, in a sentence."),
        *Analysis.json_keys,
        Key("stage_notes", about="The most telling notes of each stage."),
        Key("aromatics_percent", about="The percent that is not solvent.", decimals=4),
    )

    @property
    def aromatics_percent(self) -> float:
        """The percent of the formula as weighed that is aromatic material, and not solvent."""
        return self.recipe.aromatics_percent


@dataclass(frozen=True, eq=False, repr=False)
class Compositions(Findings):
    """The `results` for a brief, each another idea, and the bottles `to_buy` to do better."""

    results: tuple[Composition, ...] = ()
    size: Size | None = None
    to_buy: tuple[Purchase, ...] = ()

    json_keys = (  # type: ignore[assignment]
        "brief",
        "size",
        Key("results", omit=("formula", *COSTLY_KEYS)),
        Key("left_out", about="Materials on the shelf that are not suggested."),
        Key("lacking", about="The notes that the shelf cannot make."),
        Key("to_buy", about="Up to three materials that would help most."),
        Key("unused_rows", about="How many rows of the inventory could not be used."),
        "remarks",
    )
