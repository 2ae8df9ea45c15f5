"""Rebuilding a formula from a shelf: the lines that the user owns stay, and others are replaced."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import cast

import numpy as np

from attar.accords.accord import ROLES, Choice, Role
from attar.accords.library import Library
from attar.composer.advice import Coverage, Purchase
from attar.composer.balancing import help_limited
from attar.composer.bounds import Bounds
from attar.composer.draft import Candidate, Draft, best_candidate
from attar.composer.filling import add_required
from attar.composer.ideas import Idea
from attar.composer.needs import Need
from attar.composer.options import MAX_LINES
from attar.composer.trial import Trial
from attar.composer.workbench import Workbench
from attar.formula.formula import Formula
from attar.materials.facts import facts

_CLOSE = 0.8  # a stand-in of this quality does alone; a natural without one is sketched in lines
_POOR = 0.45
_MOST_BOTTLES = 3


def _stand_ins(original: Formula, at: int, percent: float, bench: Workbench) -> list[Candidate]:
    """The shelf's nearest materials to one of the original's, best first, at the same strength."""
    material, organ = original.materials[at], bench.organ
    if material.entry and not material.is_own:
        likeness = organ.likeness(material.entry)
    else:
        likeness = organ.likeness_to(original.profiles.alone[at])
    likeness = likeness * bench.rules.usable
    strength = percent / original.doses.usual[at]
    return [
        Candidate(
            row, min(strength * organ.doses.usual[row], organ.high[row]), float(likeness[row])
        )
        for row in np.argsort(-likeness, kind="stable")[:3].tolist()
        if likeness[row] >= max(_POOR, 0.85 * likeness.max())
    ]


def _sketch(name: str, strength: float, bench: Workbench, library: Library) -> list[Candidate]:
    """The next lines of the accord that a material leads, at its strength in usual doses."""
    led = (
        accord
        for accord in library.accords.values()
        if f"= {name} " in accord.text and accord.slots[0].choices[0].name == name
    )
    accord = next((accord for accord in led if accord.kind == "note"), None)
    slots = [slot for slot in accord.slots[:5] if slot.choices[0].name[0] != "@"] if accord else []
    needs = [Need(s.choices, s.role, s.reason, 1.0) for s in slots if s.role != "fixative"]
    parts = [
        part for need in needs if (part := best_candidate(need, bench.organ, bench.allowed(need)))
    ]
    own = sum(part.percent / bench.organ.doses.usual[part.row] for part in parts[:3])
    return [part._replace(percent=part.percent * strength / own, quality=0.7) for part in parts[:3]]


def rebuilt(
    original: Formula, bench: Workbench, library: Library
) -> Iterator[tuple[Trial, Workbench, Coverage]]:
    """The nearest rebuilding, then others with the next best stand-ins."""
    row_of = {material.key: row for row, material in enumerate(bench.organ.materials)}
    smelling = [at for at, material in enumerate(original.materials) if material.kind != "solvent"]
    percents = 100 * original.active_fractions / original.active_fractions[smelling].sum()
    ceilings, before = bench.rules.bounds.ceilings.copy(), None
    not_to_buy: set[str] = set()
    solvent = sum(line.percent for line in original.lines if line.material.kind == "solvent") / 100
    for turn in range(3):
        draft, missed = Draft(), Counter[str]()
        for at in (at for at in smelling if percents[at]):
            material, percent = original.materials[at], float(percents[at])
            fact = None if material.is_own else facts(material.entry)
            role = cast(Role, fact.role if fact else ROLES[1])
            choices = (Choice(material.entry, percent),) if fact and material.entry else ()
            need = Need(choices, role, "as in the original", 1.0)
            row = row_of.get(material.key)
            if row is not None and (bench.rules.usable[row] or bench.rules.last_resort[row]):
                draft.add(need, Candidate(row, percent, 1.0))
                ceilings[row] = 1  # the dose is the perfumer's own
                continue
            parts = _stand_ins(original, at, percent, bench)
            parts = parts[turn : turn + 1] or parts[:1]
            if (
                material.kind == "natural"
                and choices
                and not (parts and parts[0].quality >= _CLOSE)
            ):
                strength = percent / original.doses.usual[at]
                parts = _sketch(choices[0].name, strength, bench, library) or parts
            for part in parts:
                draft.add(replace(need, reason=f"for {material.name}", stands_in=True), part)
            quality = parts[0].quality if parts else 0.0
            missed[material.name] += original.shares[at] * (1 - quality)
            if row is not None or not bench.can_be_bought(material):
                not_to_buy.add(material.name)
            if not parts:
                draft.unmet.append(replace(need, reason=material.name))
        if list(draft.lines) == before:
            return
        before = list(draft.lines)
        bounds = Bounds(ceilings, bench.rules.bounds.loads)
        own = replace(bench, rules=replace(bench.rules, bounds=bounds), is_rebuilding=True)
        add_required(draft, own)
        most = bench.rules.max_lines or max(MAX_LINES, len(draft.lines))
        kept = sorted(draft, key=lambda line: -line.percent / bench.organ.doses.usual[line.row])
        draft.lines = {line.row: line for line in sorted(kept, key=lambda x: not x.required)[:most]}
        help_limited(draft, most, own)
        lines = list(draft)
        title = (
            "With the next best stand-ins."
            if turn
            else "Your own lines, and the nearest stand-ins."
        )
        idea = Idea(title if missed else "You own every line.", "perfume", ())
        fractions = own.dosed(lines, draft.percents)
        trial = Trial(idea, lines, fractions, solvent)
        wanted = [name for name, _ in missed.most_common() if name not in not_to_buy]
        to_buy = (Purchase(name, "a line of the original") for name in wanted[:_MOST_BOTTLES])
        lacking = tuple(need.reason for need in draft.unmet)
        yield trial, own, Coverage(1 - missed.total(), lacking, tuple(to_buy))
