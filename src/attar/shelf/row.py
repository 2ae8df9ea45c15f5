"""What one row of an inventory or a formula is."""

import re
from dataclasses import replace

from attar.domain.material import Bottle, Material, ShelfRow, Status
from attar.materials.cas import says_mixture
from attar.materials.label import Label, read_label
from attar.materials.names import chemicals_named, close_matches, match_name
from attar.materials.reconcile import Finding, own_key, reconcile, with_standards
from attar.materials.resolve import is_structure
from attar.materials.words import form_of, words_of
from attar.shelf.dilution import (
    DilutionConflictError,
    bottle_strength,
    is_blank,
    is_usual,
    is_yes,
    read_dilution,
)
from attar.shelf.notes import notes_in_name, notes_in_remark
from attar.support.errors import AttarError

# "Galaxolide 50" and "Ambrocenide 10" are how makers name their solutions.
_TRADE_STRENGTH = re.compile(r"(?<=[a-z]) (10|50)$", re.IGNORECASE)
_BRACKETED = re.compile(r" ?[(\[](\d{0,2}[.,]?\d+)[)\]]$")


def _spells_molecule(name: str) -> bool:
    """Whether a name cell holds a structure. COCO and SOS are words; CCO is not."""
    is_word = name.isalpha() and not re.search(r"CC|^[CNOS]{1,2}$", name)
    return is_structure(name) and not is_word


def _bracketed(label: Label, has_dilution: bool, remarks: list[str]) -> Label:
    """The label of "Ethyl maltol (10)". A small whole number may only count bottles."""
    if not (number := _BRACKETED.search(label.name)) or label.dilution is not None:
        return label
    name = label.name[: number.start()]
    if not (match := match_name(name)) or not match.same or match.entry.kind == "base":
        return label
    if has_dilution:
        return replace(label, name=name)
    if not is_usual(number[1]) or number[1] in ("1", "2", "3", "100"):
        remarks.append(f"the {number[1]} in its name was not read as a dilution")
        return replace(label, name=name)
    remarks.append(f"the {number[1]} in its name was read as a {number[1]}% solution")
    return replace(label, name=name, dilution=float(number[1].replace(",", ".")))


def _label(name: str, has_dilution: bool, remarks: list[str]) -> Label:
    label = _bracketed(read_label(name), has_dilution, remarks)
    if label.remark:
        remarks.append(label.remark)
    if label.solvent and label.dilution is None:
        # In "Dipropylene glycol (DPG)", nothing is dissolved.
        named, diluent = match_name(label.name), match_name(label.solvent)
        if named and (named.entry.kind == "solvent" or named == diluent):
            return replace(label, solvent=None)
    trade = _TRADE_STRENGTH.search(label.name) if label.dilution is None else None
    if trade and (match := match_name(label.name)) and match.entry.kind == "chemical":
        remarks.append(f"the {trade[1]} in its name was read as a {trade[1]}% solution")
        return replace(label, dilution=float(trade[1]))
    return label


def _own(
    name: str, label: Label, finding: Finding, cas: str, notes: tuple[str, ...], remarks: list[str]
) -> Material | None:
    """A material that the table lacks, known by the user's words."""
    is_guess = not notes
    if is_guess:
        if chemicals_named(label.name):
            return None
        notes = notes_in_name(label.name, mixture=says_mixture(cas))
        if not notes:
            return None
        remarks.append(f"not in the table; its name suggests {', '.join(notes)}")
    is_base = form_of(words_of(label.name)) in ("base", None)
    material = Material(
        own_key(label.name or name),
        name,
        "base" if is_base else "natural",
        cas=finding.cas,
        notes=notes,
        notes_source="name" if is_guess else "user",
    )
    return with_standards(material, label.name, remarks)


def _status(material: Material) -> Status:
    if material.kind == "solvent":
        return "solvent"
    return "molecule" if material.smiles else "described"


def _unknown(label: Label, finding: Finding, has_notes: bool) -> str:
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
    row: int = 0,
) -> ShelfRow:
    """One row's status and material, with one bottle. Bad cells give a status, never an error.

    `name` may also be a CAS number, a SMILES or an InChI. `dilution` is percent, or a cell's text.
    """
    cas, smiles, solvent = (
        "" if is_blank(x.strip()) else x.strip() for x in (cas, smiles, solvent)
    )
    name = name.strip() or smiles or cas
    remarks: list[str] = []
    diluted = isinstance(dilution, str) and not dilution.isdigit() and is_yes(dilution)
    if diluted or (isinstance(dilution, str) and is_blank(dilution.strip())):
        dilution = None
    if _spells_molecule(name) or (name == smiles and is_structure(name)):
        label, smiles = Label(""), smiles or name
    else:
        label = Label("") if name == cas else _label(name, dilution is not None, remarks)
        smiles = "" if smiles == name else smiles
    try:
        if isinstance(dilution, str):
            dilution, diluent = read_dilution(dilution.strip())
            solvent = solvent or diluent or ""
        said = replace(label, diluted=label.diluted or diluted, solvent=label.solvent or solvent)
        strength = bottle_strength(said, dilution, remarks)
    except AttarError as error:
        status: Status = "conflict" if isinstance(error, DilutionConflictError) else "unresolved"
        return ShelfRow(row, name, status, problems=(f"dilution: {error}",))

    finding = reconcile(name, label, cas, smiles)
    remarks += finding.remarks
    if finding.conflict:
        return ShelfRow(row, name, "conflict", None, strength, (finding.conflict, *remarks))
    material = finding.material
    smell = () if material and material.kind == "solvent" else notes_in_remark(notes)
    if material is None and name:
        material = _own(name, label, finding, cas, smell, remarks)
    elif material and smell:
        remarks = [remark for remark in remarks if "taken to smell like" not in remark]
        material = replace(material, notes=smell, notes_source="user")
    if material is None:
        problems = (*remarks, _unknown(label, finding, bool(notes.strip())))
        return ShelfRow(
            row, name, "unresolved", None, strength, problems, close_matches(label.name)
        )

    diluent = (label.solvent or (solvent and read_label(solvent).name)) if strength < 100 else None
    bottle = Bottle(name, strength, diluent or None, price, extra)
    material = replace(material, bottles=(bottle,))
    return ShelfRow(row, name, _status(material), material, strength, tuple(remarks))
