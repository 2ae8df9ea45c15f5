"""IFRA's standards, the EU's cosmetics annexes and known hazards, applied to materials.

`data/` holds every IFRA standard (`ifra_*.csv`: limits are in the order of the categories, and
`-` is no restriction), the EU's bans, restrictions and allergens (`eu_*`), `hazards.csv`, what
needs care when neat (`cautions.csv`), and the typical `CAS:percent` of naturals and Schiff bases
(`constituents.csv`: an empty row means that nothing limited is known, and a natural with no row
is unknown).

Beyond what docs/limits.md says:

- Methyl octine carbonate has its own limit, and also counts towards methyl heptine carbonate's.
- Each phototoxic oil uses a share of its own limit, and the shares may total 100%. The traces of
  bergapten in tangerine, mandarin petitgrain and parsley leaf oils join that sum, against 15 ppm.
- A folded citrus oil concentrates its furocoumarins and all but its terpenes. "Distilled" clears
  a folded oil only if it is lime, since folding is itself a distillation.
- A material outside the table with a CAS number that two grades share is the prohibited grade.
- Karanal counts as banned, since REACH's authorisation list takes it off the market.
- A later overview sheet gives grades, sums and structures only in prose, so those stay as built
  in. A sheet of the 51st Amendment or an earlier one can only add standards.
"""

from attar.domain.product import CATEGORIES
from attar.limits.levels import UseLevel, UseLimits
from attar.limits.rules import AMENDMENT
from attar.limits.standards import Standards, load_standards
from attar.limits.standing import Standing

__all__ = [
    "AMENDMENT", "CATEGORIES", "Standards", "Standing", "UseLevel", "UseLimits", "load_standards",
]  # fmt: skip
