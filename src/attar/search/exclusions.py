"""The materials that a brief or `--without` keeps out of a formula, with remarks that say so."""

from collections.abc import Iterator, Sequence

from attar.domain.material import Material, Shelf
from attar.domain.remark import Remark, info
from attar.domain.target import Target
from attar.materials.namesakes import namesakes

MAIN_CONSTITUENT_PERCENT = 20


def _rich_in(target: Target, materials: Sequence[Material]) -> dict[str, Remark]:
    """The naturals that are largely a refused molecule, unless the brief names them."""
    from attar.limits.constituents import constituents
    from attar.materials.table import entry
    from attar.shelf.named import bottles_for

    chemicals = [one for one in map(entry, target.refused_materials) if one.kind == "chemical"]
    names = {number: one.name for one in reversed(chemicals) for number in one.cas}
    naturals = [material for material in materials if names and material.kind == "natural"]
    named = {material.key for note in target.notes for material in bottles_for(note, naturals)}
    return {
        natural.key: info("refused", f"about {percent:g}% {names[number]}", name=natural.name)
        for natural in naturals
        for number, percent in constituents(natural.entry).items()
        if number in names and percent >= MAIN_CONSTITUENT_PERCENT and natural.key not in named
    }


def ruled_out(target: Target, materials: Sequence[Material]) -> dict[str, Remark]:
    """By key, every material that a target keeps out, each with the reason.

    That is what it refuses by name, in any isomer or grade; the naturals that are at least a fifth
    a refused molecule; and all materials of a kind that it does not allow.
    """
    if not (target.refused_materials or target.refused_accords or target.kinds):
        return {}
    from attar.shelf.named import refused_by

    return _rich_in(target, materials) | refused_by(target, materials)


def exclusion_remarks(
    target: Target, reasons: dict[str, Remark], materials: Sequence[Material]
) -> Iterator[Remark]:
    """Which `materials` the `reasons` of `ruled_out` remove, and which refusals remove none."""
    refused = [
        f"{reason.fields['name']}{f' ({reason})' if '%' in reason.message else ''}"
        for reason in reasons.values()
        if reason.code == "refused"
    ]
    if refused:
        listed = ", ".join(refused)
        yield info("excluded", f"The brief leaves out {listed}.", materials=listed)
    for wish in target.wishes:
        note = wish.note
        # "No rose" is about a smell, whether or not the shelf has rose oil.
        if wish.action == "remove" and note.material and not note.is_descriptor:
            alone = Target(refused_materials=namesakes(note.name, note.material))
            if not ruled_out(alone, materials):
                message = f"Leaving out {note.name} removes no bottle: it is not on this shelf."
                yield info("nothing_excluded", message, name=note.name)


def without(shelf: Shelf, texts: Sequence[str]) -> tuple[list[Material], list[Remark]]:
    """The shelf's materials that some names cover, and a remark where that could surprise."""
    if not texts:
        return [], []
    from attar.shelf.named import covered_by, look_up_words

    excluded: list[Material] = []
    remarks: list[Remark] = []
    for name, named in (pair for text in texts for pair in look_up_words(shelf, text)):
        covered = covered_by(name, named, shelf.materials)
        excluded += covered
        remarks += named.remarks
        listed = ", ".join(material.name for material in covered)
        if not covered:
            message = f"Leaving out {name} removes no bottle: it is not on this shelf."
            remarks.append(info("nothing_excluded", message, name=name))
        elif [material.key for material in covered] != [named.key]:
            message = f"Leaving out {name} leaves out {listed}."
            remarks.append(info("excluded", message, name=name, materials=listed))
    return excluded, remarks
