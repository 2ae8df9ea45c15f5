"""What one row of an inventory or a formula is."""

from dataclasses import replace

from attar.domain.material import Bottle, Material, ShelfRow, Status
from attar.domain.remark import Remark, warning
from attar.materials.cas import says_mixture
from attar.materials.label import read_label
from attar.materials.names import chemicals_named, close_matches
from attar.materials.reconcile import Finding, own_key, tie_to_standards
from attar.materials.resolve import identify_text
from attar.materials.words import form_of, words_of
from attar.shelf.dilution import (
    DilutionConflictError,
    bottle_dilution,
    is_blank,
    is_yes,
    read_dilution,
)
from attar.shelf.notes import notes_in_comment, notes_in_name
from attar.support.errors import AttarError


def _described_material(
    name: str, finding: Finding, cas: str, notes: tuple[str, ...], remarks: list[Remark]
) -> Material | None:
    """A material that the table lacks, known by the user's words."""
    label, is_guess = finding.label, not notes
    if is_guess:
        if chemicals_named(label.name):
            return None
        notes = notes_in_name(label.name, mixture=says_mixture(cas))
        if not notes:
            return None
        message = f"not in the table; its name suggests {', '.join(notes)}"
        remarks.append(warning("smell_from_name", message, notes=", ".join(notes)))
    is_base = form_of(words_of(label.name)) in ("base", None)
    material = Material(
        own_key(label.name or name),
        name,
        "base" if is_base else "natural",
        cas=finding.cas,
        notes=notes,
        notes_source="name" if is_guess else "user",
    )
    return tie_to_standards(material, label.name, remarks)


def _status(material: Material) -> Status:
    if material.kind == "solvent":
        return "solvent"
    return "molecule" if material.smiles else "described"


def _why_unknown(finding: Finding, has_notes: bool) -> str:
    label = finding.label
    if not label.name and not finding.cas:
        return "no usable name, CAS number or structure"
    what = "not in the table" if label.name else "its CAS number is not in the table"
    if named := chemicals_named(label.name):
        return f"its name holds {named[0].name}, and other words that were not understood"
    if has_notes:
        return f"{what}, and no smell was found in its notes"
    return f"{what}; add a SMILES, or notes on its smell"


def identify(
    name: str,
    cas: str = "",
    smiles: str = "",
    dilution: str | float | None = None,
    notes: str = "",
    *,
    solvent: str = "",
    price: float | None = None,
    extra: tuple[tuple[str, str], ...] = (),
    stock_grams: float | None = None,
    row: int = 0,
) -> ShelfRow:
    """One row's status and material, with one bottle. Bad cells give a status, never an error.

    `name` may also be a CAS number, a SMILES or an InChI. `dilution` is percent, or a cell's text.
    """
    cas, smiles, solvent = (
        "" if is_blank(x.strip()) else x.strip() for x in (cas, smiles, solvent)
    )
    name = name.strip() or smiles or cas
    diluted = isinstance(dilution, str) and not dilution.isdigit() and is_yes(dilution)
    if diluted or (isinstance(dilution, str) and is_blank(dilution.strip())):
        dilution = None
    finding = identify_text(name, cas, smiles, has_dilution=dilution is not None)
    label = finding.label
    remarks = list(label.remarks)
    try:
        if isinstance(dilution, str):
            dilution, diluent = read_dilution(dilution.strip())
            solvent = solvent or diluent or ""
        said = replace(label, diluted=label.diluted or diluted, solvent=label.solvent or solvent)
        percent = bottle_dilution(said, dilution, remarks)
    except AttarError as error:
        status: Status = "conflict" if isinstance(error, DilutionConflictError) else "unresolved"
        return ShelfRow(row, name, status, remarks=(warning("bad_dilution", f"dilution: {error}"),))

    remarks += finding.remarks
    if finding.conflict:
        conflict = warning("conflict", finding.conflict)
        return ShelfRow(row, name, "conflict", None, percent, (conflict, *remarks))
    material = finding.material
    smell = () if material and material.kind == "solvent" else notes_in_comment(notes)
    if material is None and name:
        material = _described_material(name, finding, cas, smell, remarks)
    elif material and smell:
        remarks = [remark for remark in remarks if remark.code != "smell_borrowed"]
        material = replace(material, notes=smell, notes_source="user")
    if material is None:
        remarks.append(warning("unknown_material", _why_unknown(finding, bool(notes.strip()))))
        close = close_matches(label.name)
        return ShelfRow(row, name, "unresolved", None, percent, tuple(remarks), close)

    if stock_grams == 0:
        remarks.append(
            warning("empty_bottle", "the bottle is empty, so it is left out of searches")
        )
    diluent = (label.solvent or (solvent and read_label(solvent).name)) if percent < 100 else None
    bottle = Bottle(name, percent, diluent or None, price, extra, stock_grams)
    material = replace(material, bottles=(bottle,))
    return ShelfRow(row, name, _status(material), material, percent, tuple(remarks))
