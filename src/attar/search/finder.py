"""From a brief and a palette to ranked formulas."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from attar.domain.brief import Brief
from attar.domain.descriptors import INDEX
from attar.domain.profile import Profile
from attar.formula.formula import Formula, assemble
from attar.formula.sheet import Sheet
from attar.formula.use import use_limits
from attar.formula.weighing import from_bottles
from attar.limits import UseLimits
from attar.search.moves import Candidate
from attar.search.pairs import best_pairs
from attar.search.palette import LeftOut, Palette
from attar.search.ratios import as_candidates, search
from attar.search.request import Choice, Request, choose
from attar.search.score import Objective, for_brief, for_profile
from attar.search.variety import varied
from attar.shelf.report import unused_rows
from attar.smell.associations import shipped_associations
from attar.support.errors import AttarError

_WEAK = 0.25  # a lead that no material has more of is reported as lacking


@dataclass(frozen=True, eq=False)
class Result:
    """One suggestion. `terms` (lead, ambient, absent, off_notes) add up to its `score`."""

    formula: Formula
    terms: dict[str, float]
    limits: UseLimits
    sheet: Sheet | None

    @property
    def score(self) -> float:
        """Higher is better; 0 would be a perfect match."""
        return sum(self.terms.values())

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        return {
            "score": round(self.score, 5),
            "terms": {name: round(term, 5) for name, term in self.terms.items()},
            **self.formula.to_dict(),
            "limits": self.limits.to_dict(),
            **({"sheet": self.sheet.to_dict()} if self.sheet else {}),
        }


@dataclass(frozen=True, eq=False)
class Findings:
    """Results, best first. `lacking` names the leads that nothing on the shelf has much of."""

    brief: Brief
    results: tuple[Result, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    lacking: tuple[str, ...] = ()
    unused_rows: int = 0

    def to_dict(self) -> dict[str, Any]:
        """What `attar find --json` prints."""
        return {
            "brief": self.brief.to_dict(),
            "results": [result.to_dict() for result in self.results],
            "left_out": [material._asdict() for material in self.left_out],
            "lacking": list(self.lacking),
            "unused_rows": self.unused_rows,
        }


def _candidates(objective: Objective, choice: Choice, request: Request) -> Iterable[Candidate]:
    if not request.raw:
        return varied(search(objective, choice.constraints, choice.most, request.top))
    return as_candidates(best_pairs(objective, request.top, choice.constraints, choice.most == 1))


def _result(
    found: Candidate, objective: Objective, palette: Palette, choice: Choice, request: Request
) -> Result:
    """The formula as it would be weighed, which is also what is scored and checked."""
    materials = [choice.materials[at] for at in found.which]
    active = choice.constraints.active(found.which, found.shares).tolist()
    pinned = [material.key for material in materials[: len(choice.constraints.pins)]]
    portions = from_bottles(materials, active, pinned, request.scale)
    which = np.sort(found.which)  # a shelf's order is that of its keys, as a formula's is
    rows = choice.rows[which]
    formula = assemble(portions, palette.profiles.take(rows), palette.doses.take(rows))
    limits = use_limits(formula, palette.standards)
    return Result(
        formula,
        objective.terms(objective.columns(which, formula.shares)),
        limits,
        Sheet(formula, request.scale, limits) if request.scale else None,
    )


def _is_usable(result: Result, request: Request) -> bool:
    if request.use is None or request.strength is None:
        return True
    highest = result.limits.levels[request.use].percent
    return highest is None or highest >= request.strength


def _nothing_allowed(choice: Choice, request: Request) -> AttarError:
    required = ", ".join(choice.materials[at].name for at in choice.constraints.fixed)
    return AttarError(
        f"No formula of up to {choice.most} of the shelf's materials"
        f"{f' with {required}' if required else ''} was found within IFRA's category "
        f"{request.use} limits at {request.strength:g}%. Lower the strength"
        f"{', or loosen the requirement' if required else ''}."
    )


def find_formulas(wanted: Brief | Profile, palette: Palette, request: Request) -> Findings:
    """Search a palette for a brief, or for the closest match to a profile."""
    choice = choose(palette, request)
    profiles = palette.profiles.take(choice.rows)
    if isinstance(wanted, Brief):
        brief = wanted
        objective = for_brief(wanted, profiles, shipped_associations().correlation)
    else:
        notes = wanted.leading(6)
        brief, objective = Brief(notes[:3], notes[3:]), for_profile(wanted, profiles)
    built = (
        _result(found, objective, palette, choice, request)
        for found in _candidates(objective, choice, request)
    )
    results = list(islice((one for one in built if _is_usable(one, request)), request.top))
    if not results:
        raise _nothing_allowed(choice, request)
    return Findings(
        brief,
        tuple(sorted(results, key=lambda result: -result.score)),
        choice.left_out,
        tuple(name for name in brief.lead if profiles.alone[:, INDEX[name]].max() < _WEAK),
        len(unused_rows(palette.shelf)),
    )
