"""What a person has said of smells, and the predictions as they should be for that person."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from attar.domain.descriptors import DESCRIPTORS
from attar.domain.material import Material
from attar.domain.remark import Remark, info
from attar.dose.curves import Doses
from attar.nose import learning
from attar.nose.habits import Habit
from attar.smell.profiles import Profiles, profiles
from attar.support.numeric import Floats
from attar.support.schema import Serializable

STRENGTH, LIKING = "strength", "liking"  # the scales beside the descriptors

_MOST_LOG_STRENGTH = 1.0  # no dose moves more than tenfold
_NOTE_RANGE = (1e-4, 0.999)  # scores take logarithms of a note's level, and of what it lacks
_INDIFFERENT = 0.5
_DISLIKE_COST = 4.0  # in a search's score, for the whole scale of liking


@dataclass(frozen=True)
class Impression(Serializable):
    """One thing that was `said` of a `subject`: of `materials`, at these `shares` of the smell.

    `levels` are by scale: a descriptor or `LIKING` from 0 to 1, or `STRENGTH` as log10 of how many
    times stronger than predicted. See `learning.Ratings` for `is_remark`.
    """

    subject: str
    said: str
    materials: tuple[Material, ...]
    shares: tuple[float, ...]
    levels: Mapping[str, float]
    is_remark: bool


class Perceived(NamedTuple):
    """Materials as one person smells them. `dislike`, 0 or more, is in the units of a score."""

    profiles: Profiles
    doses: Doses
    dislike: Floats


@dataclass(frozen=True, eq=False, repr=False)
class Nose:
    """A person's `impressions`, oldest first, and their `habits` by material key."""

    impressions: tuple[Impression, ...] = ()
    habits: Mapping[str, Habit] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"Nose({len(self.impressions)} impressions, {len(self.habits)} habits)"

    @property
    def remarks(self) -> tuple[Remark, ...]:
        """That results were fitted to this person, if anything has been learned."""
        if not (count := len(self.impressions)):
            return ()
        message = (
            f"Fitted to your nose, from {count} impression{'s' * (count > 1)}. "
            "`attar nose list` shows how; --no-nose switches it off."
        )
        return (info("personal_nose", message, impressions=count),)

    def perceive(self, materials: Sequence[Material], known: Profiles, curves: Doses) -> Perceived:
        """The `materials`, whose predictions are `known` and `curves`, as this person has them."""
        if not self.impressions:
            return Perceived(known, curves, np.zeros(len(materials)))
        rated = {each.key: each for said in self.impressions for each in said.materials}
        columns = {key: column for column, key in enumerate(rated)}
        table = np.vstack([profiles(list(rated.values()), known.model).alone, known.alone])
        identities = [columns.get(each.key, -1) for each in (*rated.values(), *materials)]
        smells = learning.Smells(table, np.array(identities))
        smelling = np.array([material.kind != "solvent" for material in materials])[:, None]

        def departures(scales: Sequence[str], expected: Floats, prior: learning.Prior) -> Floats:
            ratings = self._ratings(scales, columns)
            general, particular = learning.learn(expected, smells, ratings, prior)
            # Only the balance between materials is steered by strength and by liking.
            whole = general + particular if prior is learning.NOTES else particular
            return whole[len(rated) :] * smelling

        level = np.zeros((len(table), 1))
        louder = departures([STRENGTH], level, learning.STRENGTH)[:, 0]
        liking = departures([LIKING], level + _INDIFFERENT, learning.LIKING)[:, 0]
        notes = departures(DESCRIPTORS, table, learning.NOTES).astype(np.float32)
        shifted = known.mapped(
            lambda levels: np.where(notes, (levels + notes).clip(*_NOTE_RANGE), levels)
        )
        factors = 10 ** louder.clip(-_MOST_LOG_STRENGTH, _MOST_LOG_STRENGTH)
        return Perceived(
            replace(known, alone=shifted.alone, paired=shifted.paired),
            replace(curves, usual=curves.usual / factors),
            _DISLIKE_COST * np.maximum(-liking, 0),
        )

    def _ratings(self, scales: Sequence[str], columns: Mapping[str, int]) -> learning.Ratings:
        """The impressions on some scales. A remark replaces earlier ones on the same smell."""
        places = {scale: place for place, scale in enumerate(scales)}
        relevant = [said for said in self.impressions if not places.keys().isdisjoint(said.levels)]
        shares = np.zeros((len(relevant), len(columns)))
        levels = np.full((len(relevant), len(scales)), np.nan)
        latest: dict[object, int] = {}
        for row, said in enumerate(relevant):
            keys = tuple(material.key for material in said.materials)
            shares[row, [columns[key] for key in keys]] = said.shares
            for scale in places.keys() & said.levels.keys():
                if said.is_remark:
                    levels[latest.get(smell := (keys, said.shares, scale), row), places[scale]] = (
                        np.nan
                    )
                    latest[smell] = row
                levels[row, places[scale]] = said.levels[scale]
        return learning.Ratings(shares, levels, np.array([x.is_remark for x in relevant], bool))
