"""One idea, made from one shelf: its lines, and their doses within the rules."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from attar.composer.bounds import within
from attar.composer.draft import Candidate, Draft, Line, best_candidate, candidates
from attar.composer.exclusions import Exclusions
from attar.composer.focus import FULL_WEIGHT
from attar.composer.ideas import Idea
from attar.composer.needs import Need
from attar.composer.organ import Mask, Organ, note_vector
from attar.composer.rules import Rules
from attar.composer.tuning import listening_time, tilted, tuned
from attar.domain.material import Material
from attar.domain.target import Target
from attar.dose.curves import JUDGING_HOURS
from attar.dose.evaporation import remaining
from attar.formula.timeline import STAGE_HOURS
from attar.support.numeric import Floats

LINES = {"accord": (6, 14), "perfume": (15, 35)}  # the fewest and the most

_USUAL_FEWEST = {"accord": 9, "perfume": 19}  # and one more for each note, where there are so many

_WORTH_A_LINE = {"accord": 0.1, "perfume": 0.2}  # in priority, once a formula has the fewest
_SPARE_LINES = 2  # for bulk and for the helpers of limited materials, which then oust weaker lines
_HELD_BACK = 0.65  # a material that a limit holds under this part of its dose gets a helper
_SMELLS_OF = 0.5  # the least cosine at which a material is said to carry a note
_GOOD_QUALITY = 0.7
_IN_BALANCE = 0.8
_KIN = 0.6  # the cosine at which a supporting line smells like the character, and need not give way
_MOST_SWOLLEN, _MOST_OF_AN_OIL = 2.0, 2.0
_MOST_BULK = 0.4  # of one material that is only there to carry the others
_BLAND_USUAL_PERCENT = 10  # a material as weak as this can be a formula's bulk


@dataclass(frozen=True, eq=False)
class Trial:
    """`fractions` are of the aromatic material, and add up to under 1 where solvent must fill."""

    idea: Idea
    lines: list[Line]
    fractions: Floats
    solvent_share: float = 0.0  # of the formula as weighed, where a rebuilt one had a solvent


@dataclass(frozen=True, eq=False)
class Workbench:
    """Everything that stays the same between the trials of one brief."""

    target: Target
    organ: Organ
    rules: Rules
    exclusions: Exclusions
    can_be_bought: Callable[[Material], bool]  # False for what is prohibited, banned or hazardous
    is_rebuilding: bool = False

    def allowed(self, need: Need) -> Mask:
        """The materials that may meet a need."""
        is_character = need.role == "character"
        wanted = self.exclusions.for_character if is_character else self.exclusions.for_support
        return self.rules.usable & wanted

    def trial(self, idea: Idea, needs: list[Need]) -> Trial:
        """Fill an idea's needs, choose its lines, and dose them."""
        draft = self._filled(needs)
        self._cover_notes(draft, idea)
        self.add_required(draft)
        fewest, most = LINES[idea.size]
        most = self.rules.max_lines or most
        worthy = sum(line.priority >= _WORTH_A_LINE[idea.size] for line in draft)
        draft.keep(
            min(max(worthy, _USUAL_FEWEST[idea.size] + len(idea.components)), most), self.organ
        )
        self._add_bulk(draft, min(fewest, most), most + _SPARE_LINES)
        self.help_limited(draft, most + _SPARE_LINES)
        self._keep_balance(draft, most + _SPARE_LINES)
        draft.trim(most)
        lines = list(draft)
        if not lines:
            return Trial(idea, [], np.zeros(0))
        percents = np.array([line.percent for line in lines])
        shunned = self.exclusions.levels + self.rules.dislike / 2
        drafted = tilted(lines, percents, self.target, self.organ, shunned)
        # A line that is too small to be noticed is raised until it is.
        drafted = np.maximum(drafted / drafted.sum(), self.organ.low[list(draft.lines)] / 100)
        fractions = tuned(lines, drafted, idea, self.organ, lambda x: self.dosed(lines, x))
        return Trial(idea, lines, fractions)

    def dosed(self, lines: list[Line], wanted: Floats) -> Floats:
        """The allowed fractions that are nearest to these proportions, with the pins in place."""
        if not lines:
            return wanted
        rows = [line.row for line in lines]
        bounds, strength = self.rules.bounds.take(rows), self.organ.strength[rows]
        roles = np.array([line.main_job[0].role for line in lines])
        is_bulk, firm = np.isin(roles, ("body", "fixative")), np.where(roles == "character", 3.0, 1)
        spread = np.minimum(bounds.ceilings, np.where(is_bulk, _MOST_BULK, 1))
        if not self.is_rebuilding:
            # Sooner solvent than a modifier that swells to fill the room that others cannot.
            ceilings = spread if spread.sum() > 1.3 else bounds.ceilings
            swollen = np.where(roles == "modifier", _MOST_SWOLLEN * wanted / wanted.sum(), 1)
            # An oil is never neutral: as mere bulk, it stays near its usual dose.
            is_oil = (
                is_bulk
                & self.organ.is_natural[rows]
                & [x.main_job[0].component is not None for x in lines]
            )
            swollen[is_oil] = _MOST_OF_AN_OIL * self.organ.doses.usual[rows][is_oil] / 100
            bounds = bounds._replace(ceilings=np.minimum(ceilings, swollen))
        pins = np.array([self.rules.pins.get(row, 0.0) for row in rows])
        pinned, fractions = pins > 0, wanted / wanted.sum()
        # A pin is of the formula as weighed, so it depends on the solvent that the others bring.
        for _ in range(3 if pinned.any() else 1):
            others = fractions * ~pinned
            weighed = (others / strength).sum() or 1
            active = pins + others / weighed * (1 - (pins / strength).sum())
            fractions = within(
                np.where(pinned, active / active.sum(), wanted), bounds, pinned, firm
            )
        return fractions

    def _filled(self, needs: list[Need]) -> Draft:
        draft = Draft()
        for need in needs:
            if not need.choices:
                continue
            allowed = self.allowed(need)
            row = self.organ.rows.get(need.choices[0].name)
            taken = () if row is not None and allowed[row] else draft.rows_of(need.component)
            candidate = best_candidate(need, self.organ, allowed, taken)
            if need.essential and not (
                need.is_accent or (candidate and candidate.quality >= _GOOD_QUALITY)
            ):
                bases = self.rules.last_resort & self.exclusions.for_character
                base = best_candidate(need, self.organ, bases) if bases.any() else None
                candidate = base if base and base.quality >= _GOOD_QUALITY else candidate
            if candidate:
                draft.add(need, candidate)
            else:
                draft.unmet.append(need)
        draft.lines = {row: line for row, line in draft.lines.items() if line.percent}
        return draft

    def _cover_notes(self, draft: Draft, idea: Idea) -> None:
        """Seek by smell each note that its accord did not make, or did not make last."""
        for place, component in enumerate(idea.components):
            if not (component.is_named_note and component.note.descriptors):
                continue
            hours = listening_time(component, idea)[0]
            if self.target.tenacity > 0 and component.note.stage != "top":
                hours = STAGE_HOURS["base"]
            lives = self.organ.doses.half_life
            lasting = np.minimum(remaining(lives, hours) / remaining(lives, JUDGING_HOURS), 0.35)
            makers = [
                line.row
                for line in draft
                for need, candidate in line.jobs
                if need.component == place
                and need.role == "character"
                and candidate.quality >= _GOOD_QUALITY
            ]
            if makers and lasting[makers].max() > 0.15:
                continue
            smells = self.organ.directions @ note_vector(component.note.descriptors)
            merit = smells * (lasting / 0.35) ** 0.3 * (smells >= _SMELLS_OF)
            if makers:
                merit *= lasting > 0.15
            raw = merit * self.rules.usable * self.exclusions.for_character
            raw *= np.where(self.organ.is_common, 1, 0.85)
            if not (makers or raw.any()) and component.note.weight >= FULL_WEIGHT:
                bases = merit * self.rules.last_resort * self.exclusions.for_character
                raw = bases * (np.arange(len(raw)) == bases.argmax())
            reason = "makes it last" if makers else "the nearest smell on the shelf"
            weight = min(component.note.weight, 1)
            for rank, row in enumerate(np.argsort(-raw, kind="stable")[:2].tolist()):
                if raw[row] and raw[row] > 0.85 * raw.max():
                    need = Need((), "character", reason, weight * 0.8**rank, place, not rank)
                    doses = min(component.percent / 10, 3) * 0.6**rank
                    percent = doses * self.organ.doses.usual[row]
                    draft.add(need, Candidate(row, percent, float(smells[row])))

    def add_required(self, draft: Draft) -> None:
        """Give each material that the user insists on a line, at its usual dose or more."""
        for row in self.rules.required:
            held = draft.lines[row].percent if row in draft.lines else 0
            need = Need((), "character", "you asked for it", 1.0)
            lacking = max(self.organ.doses.usual[row] - held, 0)
            draft.add(need, Candidate(row, lacking, 1.0)).required = True

    def _add_bulk(self, draft: Draft, fewest: int, most: int) -> None:
        """Carry potent materials in bland ones, until there is enough for a whole formula."""
        while 0 < len(draft.lines) < most:
            percents = np.array([line.percent for line in draft])
            room = np.minimum(2.5 * percents, 100 * self.rules.caps[list(draft.lines)]).sum()
            is_whole = room >= 100 and len(percents) >= fewest
            is_whole = is_whole and self.dosed(list(draft), percents).sum() > 0.999
            if is_whole or not self._add_bland(draft, 100 - percents.sum()):
                return

    def _add_bland(self, draft: Draft, wanted_percent: float) -> bool:
        """Add the mild material that changes the smell least, if the shelf has one more."""
        organ, rows = self.organ, list(draft.lines)
        bland = self.rules.usable & self.exclusions.for_support & organ.is_mild
        bland &= 100 * self.rules.caps >= organ.doses.usual
        bland[rows] = False
        smell = ([line.percent for line in draft] / organ.doses.usual[rows]) @ organ.directions[
            rows
        ]
        merit = organ.directions @ smell / np.linalg.norm(smell)
        bland &= ~organ.is_natural | (merit > _KIN)  # no oil is neutral
        if not bland.any():
            return False
        merit += 0.3 * np.log(organ.doses.usual.clip(max=20) * organ.strength)
        merit += 0.3 * organ.popularity**0.5
        merit -= 0.2 * (self.rules.caps < self.rules.bounds.ceilings)
        row = int(np.where(bland, merit, -np.inf).argmax())
        percent = float(np.clip(wanted_percent, 5, min(2 * organ.doses.usual[row], 25)))
        reason = f"mild bulk: {organ.facts[row].group or 'a soft smell'}"
        draft.add(Need((), "body", reason, 0.6), Candidate(row, percent, 1.0))
        return True

    def _keep_balance(self, draft: Draft, most: int) -> None:
        """Where its bounds hold the character back, the other voices give way to bland bulk."""
        lines = list(draft)
        percents = np.array([line.percent for line in lines])
        usual = self.organ.doses.usual[list(draft.lines)]
        character = np.array([line.main_job[0].role == "character" for line in lines], bool)
        if not character.any():
            return
        dosed = self.dosed(lines, percents) / usual
        kept = dosed[character].sum() / (percents / percents.sum() / usual)[character].sum()
        if kept >= _IN_BALANCE:
            return
        is_bland = ~character & (usual >= _BLAND_USUAL_PERCENT)
        directions = self.organ.directions[list(draft.lines)]
        smell = dosed[character] @ directions[character]
        is_kin = directions @ smell / np.linalg.norm(smell) > _KIN
        for line, is_voice in zip(lines, ~(character | is_bland | is_kin), strict=True):
            if is_voice and not line.required:
                line.scale(max(kept, 0.2) ** 0.8)
        if not is_bland.any() and len(lines) < most:
            self._add_bland(draft, percents.sum() * (1 - kept))

    def help_limited(self, draft: Draft, most: int) -> None:
        """Where a limit holds a material back, one that smells alike does the rest of its job."""
        lines, loads = list(draft), self.rules.bounds.loads
        if not (lines and len(loads)):
            return
        percents = np.array([line.percent for line in lines])
        sane = np.minimum(percents / percents.sum(), self.organ.high[list(draft.lines)] / 100)
        kept = self.dosed(lines, percents) / sane
        for at in np.argsort([-line.priority for line in lines], kind="stable").tolist():
            line = lines[at]
            need, candidate = line.main_job
            if kept[at] > _HELD_BACK or line.row in self.rules.pins or not need.choices:
                continue
            # The helper must weigh much less on the limit that binds, for the same strength.
            strain = loads[loads[:, line.row].argmax()] * self.organ.doses.usual
            allowed = self.allowed(need) & (strain < 0.25 * strain[line.row])
            for helper in candidates(need, self.organ, allowed)[:1]:
                if helper.quality >= 0.6 and (helper.row in draft.lines or len(draft.lines) < most):
                    lost = (1 - kept[at]) * line.percent / (candidate.percent or line.percent)
                    job = replace(need, essential=False, helps=line.row)
                    draft.add(job, helper._replace(percent=helper.percent * lost))
