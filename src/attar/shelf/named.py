"""Which of a shelf's materials a wanted or refused name means. `find` and `compose` share these."""

from collections.abc import Sequence
from contextlib import suppress

from attar.domain.material import Material, Shelf
from attar.domain.remark import Remark, info
from attar.domain.target import Note, Target
from attar.materials.namesakes import (
    is_kind_of,
    names_one_hand,
    namesakes,
    plant_name,
    without_chirality,
)
from attar.materials.table import entry
from attar.materials.words import form_of, words_of
from attar.support.errors import StructureError

_KIND_NAMES = {"natural": "naturals", "chemical": "aroma chemicals", "base": "ready-made bases"}


def _is_mirror_form(first: str | None, second: str | None) -> bool:
    """True if two SMILES differ in nothing but their handedness."""
    if not (first and second):
        return False
    first, second = without_chirality(first), without_chirality(second)
    if first == second or sorted(filter(str.isalpha, first)) != sorted(filter(str.isalpha, second)):
        return first == second
    from attar.chemistry.structure import canonical

    return canonical(first) == canonical(second)


def _is_of_entries(material: Material, names: Sequence[str], smiles: Sequence[str]) -> bool:
    """True for one of some entries, or for a molecule outside the table that is a form of one."""
    if material.entry:
        return material.entry in names
    return any(_is_mirror_form(material.smiles, other) for other in smiles)


def _is_called(material: Material, name: str) -> bool:
    """True if a natural, a base or a user's own material is called after a smell."""
    return not material.smiles and is_kind_of(plant_name(material.name), plant_name(name))


def look_up_words(shelf: Shelf, text: str) -> list[tuple[str, Material]]:
    """Each name of a list with a material that it means. A word may name isomers only: "pinene"."""
    from attar.shelf.lookup import look_up, look_up_list

    parts = [part.strip() for part in text.split(",") if part.strip()]
    with suppress(StructureError):
        materials = look_up_list(shelf, text)
        if len(parts) != len(materials):  # a name with a comma of its own
            parts = [material.name for material in materials]
        return list(zip(parts, materials, strict=True))
    return [(part, look_up(shelf, (*namesakes(part), part)[0])) for part in parts]


def covered_by(name: str, named: Material, materials: Sequence[Material]) -> list[Material]:
    """The materials that leaving out `name` removes: every isomer and grade that the word names.

    `named` is what the name resolves to. "Limonene" covers d-Limonene, and "l-carvone" leaves
    d-Carvone alone.
    """
    names = () if named.is_own else namesakes(name, named.entry)
    one_hand = names_one_hand(name) or "@" in name
    smiles = [named.smiles] if named.smiles and not one_hand else []
    if one_hand and "@" in name:
        names = ()
    plant = named.kind != "chemical" and not named.is_own and not form_of(words_of(name))
    return [
        material
        for material in materials
        if material.key == named.key
        or _is_of_entries(material, names, smiles)
        or (plant and material.is_own and _is_called(material, name))
    ]


def refused_by(target: Target, materials: Sequence[Material]) -> dict[str, Remark]:
    """By key, the materials that a target rules out by name or by kind, each with the reason.

    A refused accord rules out the bottles that are called after it, such as a fig base.
    """
    names = target.refused_materials
    smiles = [s for name in names if (s := entry(name).smiles) and not names_one_hand(name)]
    subjects = [accord for accord in target.refused_accords if " / " not in accord]
    wanted = {m.key for note in target.notes if subjects for m in bottles_for(note, materials)}
    reasons = {}
    for material in materials:
        called = material.key not in wanted and any(_is_called(material, s) for s in subjects)
        if called or _is_of_entries(material, names, smiles):
            reasons[material.key] = info("refused", "refused by the brief", name=material.name)
        elif target.kinds and material.kind not in (*target.kinds, "solvent"):
            kinds = " and ".join(_KIND_NAMES[kind] for kind in target.kinds)
            reason = f"not among the {kinds} that the brief asks for"
            reasons[material.key] = info("wrong_kind", reason, name=material.name)
    return reasons


def bottles_for(note: Note, materials: Sequence[Material]) -> list[Material]:
    """The materials that are the very thing that a note names, best first.

    Those are its own table entry, then other grades of that, then bases and the user's own
    materials of the same name: "oud" finds Oud oil, or else an oud accord.
    """
    if note.material and entry(note.material).kind != "natural":
        names = namesakes(note.name, note.material)
        owned = [material for material in materials if material.entry in names]
        return sorted(owned, key=lambda material: names.index(material.entry))
    plants = {plant_name(name) for name in (note.name, note.material, note.accord) if name} - {()}
    # An accord may be wider than the note: teak stands in for mahogany, but is not it.
    if note.material:
        plants -= {plant_name(note.accord or "")} - {plant_name(note.material)}

    def is_named(material: Material) -> bool:
        names = (material.name, material.entry or "")
        return not material.smiles and not plants.isdisjoint(map(plant_name, names))

    def distance(material: Material) -> tuple[bool, bool, bool]:
        exact = material.entry == note.material and not material.is_own
        return not exact, material.kind != "natural", material.is_own

    return sorted(filter(is_named, materials), key=distance)
