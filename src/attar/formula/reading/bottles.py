"""From a written line to a material, and to the user's own bottle of it."""

from dataclasses import replace
from functools import lru_cache

from attar.domain.descriptors import INDEX
from attar.domain.material import Bottle, Material, Shelf, ShelfRow
from attar.domain.recipe import Portion
from attar.domain.remark import Remark, info, warning
from attar.formula.reading.written import WrittenFormula, WrittenLine
from attar.materials.label import read_label
from attar.materials.reconcile import own_key, tie_to_standards
from attar.materials.resolve import remarks_about
from attar.shelf.lookup import by_bottle_name, by_key, empty_bottles
from attar.shelf.row import identify
from attar.support.errors import AttarError


@lru_cache(maxsize=4096)
def _identify(
    name: str, cas: str, smiles: str, dilution: str | float | None, notes: str, solvent: str
) -> ShelfRow:
    row = identify(name, cas, smiles, dilution, notes, solvent=solvent)
    listed = tuple(notes.split(", "))
    if row.material and row.material.notes and all(note in INDEX for note in listed):
        # Descriptors, as a weighing sheet lists them, are taken as they are.
        return replace(row, material=replace(row.material, notes=listed))
    return row


def identify_line(line: WrittenLine) -> ShelfRow:
    """What a line names. A conflict, or a dilution that cannot be read, is an error."""
    row = _identify(line.name, line.cas, line.smiles, line.dilution, line.smell, line.solvent)
    if row.status == "unresolved" and line.comment:
        # In a formula, "notes" are comments ("lifts the rose"), unless nothing else is known.
        row = _identify(line.name, line.cas, line.smiles, line.dilution, line.comment, line.solvent)
    is_unknown = any(remark.code == "unknown_material" for remark in row.remarks)
    if row.material is None and not (is_unknown and row.name):
        raise AttarError(f"{line.where}: {'; '.join(row.problems)}.")
    return row


def why_unknown(row: ShelfRow) -> str:
    """Why a row has no material, with any names that are close to its own."""
    hint = f"; did you mean {' or '.join(row.suggestions)}?" if row.suggestions else "."
    return "; ".join(row.problems) + hint


def _opaque(row: ShelfRow, line: WrittenLine, remarks: list[Remark]) -> Material:
    """A material known by name alone. It is weighed, but neither smelled nor vouched for."""
    label = read_label(row.name)
    solvent = (label.solvent or line.solvent or None) if row.dilution < 100 else None
    bottle = Bottle(row.name, row.dilution, solvent)
    material = Material(own_key(label.name or row.name), row.name, "base", bottles=(bottle,))
    message = (
        f"{row.name}: {why_unknown(row)} It is left out of the predicted smell, and its limits "
        "are unknown."
    )
    remarks.append(warning("unknown_material", message, name=row.name))
    return tie_to_standards(material, label.name, [])


def _owned(shelf: Shelf, name: str, key: str) -> Material | None:
    for bottles in (shelf, empty_bottles(shelf)):
        if material := by_bottle_name(bottles, name) or by_key(bottles, key):
            return material
    return None


def _from_shelf(owned: Material, stated: Bottle, amount: float, remarks: list[Remark]) -> Portion:
    """The stated dose from the user's bottle of that dilution, or else from the nearest weaker."""
    material = replace(owned, name=stated.name)
    alike = [bottle for bottle in owned.bottles if bottle.dilution == stated.dilution]
    if alike:
        return Portion(material, replace(alike[0], name=stated.name), amount)
    stronger = [bottle for bottle in owned.bottles if bottle.dilution > stated.dilution]
    if stronger:
        source = stronger[-1]
        message = (
            f"{stated.name}: the shelf has no such bottle; make {stated.dilution:g}% from "
            f"{source.name!r}, at {source.dilution:g}%"
        )
        remarks.append(warning("bottle_not_owned", message, name=stated.name))
        part = stated.dilution / source.dilution
        price = None if source.price is None else source.price * part
        stock = None if source.stock_grams is None else source.stock_grams / part
        return Portion(material, replace(stated, price=price, stock_grams=stock), amount)
    bottle = owned.bottles[0]
    times = stated.dilution / bottle.dilution
    message = (
        f"{stated.name}: the shelf has no such bottle, so {times:g} times as much is taken from "
        f"{bottle.name!r}, at {bottle.dilution:g}%"
    )
    remarks.append(info("dilution_converted", message, name=stated.name, times=times))
    return Portion(owned, bottle, amount * times)


def portion_of(
    line: WrittenLine, formula: WrittenFormula, shelf: Shelf | None, remarks: list[Remark]
) -> Portion:
    """The bottle and amount that a line means, from `shelf` if it has the material."""
    row = identify_line(line)
    label = read_label(row.name)
    owned = shelf and _owned(shelf, row.name, row.known.key or own_key(label.name))
    if not owned:
        remarks += remarks_about(row.name, row.remarks) if row.material else ()
        material = row.material or _opaque(row, line, remarks)
        if shelf and material.kind != "solvent":
            remarks.append(info("not_on_shelf", f"{row.name} is not on the shelf.", name=row.name))
        portion = Portion(material, material.bottles[0], line.amount)
    else:
        own = owned.bottles[0]
        names_bottle = line.dilution is None and own.name.casefold() == row.name.casefold()
        if names_bottle and (label.dilution or not formula.in_parts):
            if own.dilution < 100 and not label.dilution:
                message = (
                    f"{row.name}: its amount was taken as weighed from your {own.dilution:g}% "
                    "bottle. If it is of neat material, say so (--neat)."
                )
                remarks.append(warning("bottle_assumed", message, name=row.name))
            portion = Portion(owned, own, line.amount)
        else:
            remarks += remarks_about(row.name, row.remarks) if row.material else ()
            stated = row.material.bottles[0] if row.material else Bottle(row.name, row.dilution)
            portion = _from_shelf(owned, stated, line.amount, remarks)
    if formula.of_neat:
        portion = replace(portion, amount=line.amount * 100 / portion.bottle.dilution)
    return replace(portion, stage=line.stage, pinned=line.pinned)
