"""Fitting a formula for a product: its limits, and solvents that suit it."""

from collections.abc import Iterator

import numpy as np

from attar.adjuster.aim import Aim
from attar.adjuster.desk import SOLVENT, Desk, Edit, Smelled
from attar.adjuster.keeping import Keeper
from attar.composer.bottling import carrier
from attar.domain.product import Product
from attar.domain.recipe import Portion
from attar.domain.remark import Remark, warning
from attar.formula.use import diluent_of
from attar.support.numeric import Floats

_NOT_FOR_WAX = {
    "Ethanol": "is flammable",
    "Dipropylene glycol": "does not mix with wax",
    "Propylene glycol": "does not mix with wax",
    "Water": "does not mix with wax",
}
_FOR_WAX = ("Isopropyl myristate",)


def fitting_aim(keeper: Keeper, product: Product) -> Aim:
    """The aim that is met when the product's limits allow its strength."""

    def highest_strength(trials: Smelled) -> Floats:
        ceilings = keeper.ceilings
        own = np.array([name.endswith(str(product)) for name in ceilings.names], bool)
        loads = ceilings.loads[own][:, : trials.amounts.shape[1]]
        used = (trials.amounts @ loads.T).max(axis=1, initial=1e-9) / trials.amounts.sum(axis=1)
        percents = (product.strength_percent / used).clip(max=100)
        return np.where(percents > 1e-4, percents, 0)

    return Aim(
        f"fit for {product}",
        "highest strength allowed",
        highest_strength,
        goal=1,
        why_not="the pinned doses are over its limits",
        form="{:.3g}%",
        bound=product.strength_percent,
        tells_of_lines=False,
    )


def solvents_for_wax(keeper: Keeper, product: Product, wish: str) -> dict[int, Edit]:
    """For a candle, the edits that put an oily solvent in place of one that will not do."""
    desk, edits = keeper.desk, {}
    for slot in desk.slots_of([SOLVENT]) if product.kind.carrier.name == "Wax" else ():
        line = desk.slots[slot]
        if (fault := _NOT_FOR_WAX.get(line.material.entry or "")) and not line.pinned:
            edits[slot] = Edit(0, fault, wish)
    if edits:
        owned = [m for m in desk.palette.shelf.materials if m.entry in _FOR_WAX]
        solvent = carrier("IPM", owned)
        slot = desk.new_slot(Portion(solvent, solvent.bottles[0], 0))
        amount = sum(desk.slots[at].amount for at in edits)
        edits[slot], keeper.solvent = Edit(amount, "a solvent that mixes with wax", wish), None
    return edits


def wax_remarks(desk: Desk, product: Product) -> Iterator[Remark]:
    """The bottles that are diluted in something that a candle should not hold."""
    for line in desk.recipe.portions() if product.kind.carrier.name == "Wax" else ():
        diluent = diluent_of(line.bottle)
        if diluent and (fault := _NOT_FOR_WAX.get(diluent.entry or "")):
            message = f"{line.name} is diluted in {diluent.name}, which {fault}: use one in IPM."
            yield warning("solvent_not_for_wax", message, name=line.name)
