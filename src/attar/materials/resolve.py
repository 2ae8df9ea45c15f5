"""The one route from text to material: a name, a CAS number, a SMILES or an InChI."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from attar.chemistry.notation import is_molecular_formula, why_not_one_token
from attar.domain.material import Material
from attar.domain.remark import Remark, warning
from attar.materials.chemical_names import find_chemical
from attar.materials.label import MAX_NAME_CHARACTERS, Label, is_usual_dilution, read_label
from attar.materials.names import close_matches, match_name
from attar.materials.reconcile import Finding, molecule_material, reconcile
from attar.support.errors import StructureError

if TYPE_CHECKING:
    from rdkit.Chem import Mol

NOT_ONE_MOLECULE = "a mixture, or a material with no single known structure"

_SMILES = re.compile(
    r"(?![\d(-])(?:[BCNOPSFIbcnops*=#$:/\\().%\d+<>-]|(?<=C)l|(?<=B)r|\[[^\]\s]+\])++"
)
# Letters that spell a molecule, but not one that anybody smells: BB is benzyl benzoate, and
# CIS would have iodine inside a chain.
_INITIALS = re.compile(r"(?=.*[BFIP])[A-Z]{2,5}")
# "Galaxolide 50" and "Ambrocenide 10" are how makers name their solutions.
_TRADE_DILUTION = re.compile(r"(?<=[a-z]) (10|50)$", re.IGNORECASE)
_BRACKETED_NUMBER = re.compile(r" ?[(\[](\d{0,2}[.,]?\d+)[)\]]$")


def is_structure(text: str) -> bool:
    """Whether a text is written as a SMILES or an InChI, valid or not. CO and NO are."""
    if text.startswith("InChI="):
        return True
    if not _SMILES.fullmatch(text):
        return False
    if len(text) > 5 or not _INITIALS.fullmatch(text):
        return True
    return not ({"F", "I"} & {*text[1:-1]} or find_chemical((text.lower(),)))


def _diluted_by_number(label: Label, number: str) -> Label:
    remark = warning(
        "dilution_guessed", f"the {number} in its name was read as a {number}% solution"
    )
    percent = float(number.replace(",", "."))
    return replace(label, dilution=percent, remarks=(remark, *label.remarks))


def _bottle_label(name: str, has_dilution: bool) -> Label:
    """`read_label`, with the numbers that only a known name explains: "Ethyl maltol (10)"."""
    label = read_label(name)
    if label.dilution is None and (number := _BRACKETED_NUMBER.search(label.name)):
        match = match_name(label.name[: number.start()])
        if match and match.same and match.entry.kind != "base":
            label = replace(label, name=label.name[: number.start()])
            # A small whole number may only count bottles.
            is_dilution = is_usual_dilution(number[1]) and number[1] not in ("1", "2", "3", "100")
            if not has_dilution and is_dilution:
                label = _diluted_by_number(label, number[1])
            elif not has_dilution:
                message = f"the {number[1]} in its name was not read as a dilution"
                label = replace(label, remarks=(warning("dilution_ignored", message),))
    if label.dilution is not None or not (match := match_name(label.name)):
        return label
    if label.solvent and (match.entry.kind == "solvent" or match == match_name(label.solvent)):
        return replace(label, solvent=None)  # in "Dipropylene glycol (DPG)", nothing is dissolved
    if (number := _TRADE_DILUTION.search(label.name)) and match.entry.kind == "chemical":
        return _diluted_by_number(label, number[1])
    return label


def identify_text(
    name: str, cas: str = "", structure: str = "", *, has_dilution: bool = False
) -> Finding:
    """What a name, a CAS cell and a structure say together. It never raises: see the `Finding`.

    `name` may itself be a CAS number or a structure. `has_dilution`: one is given elsewhere.
    """
    is_word = name.isalpha() and not re.search(r"CC|^[CNOS]{1,2}$", name)  # COCO, but not CCO
    if is_structure(name) and (name == structure or not is_word):
        return reconcile(name, Label(""), cas, structure or name)
    label = Label("") if name == cas else _bottle_label(name, has_dilution)
    return reconcile(name, label, cas, "" if structure == name else structure)


def _why_unknown(text: str, finding: Finding) -> str:
    label = finding.label
    if label.cas and not label.name:
        if not finding.cas:
            return "not a valid CAS number: its check digit is wrong"
        return "a CAS number that is not in the materials table; give a SMILES"
    if is_molecular_formula(text):
        return "a molecular formula fits many molecules; give a name or SMILES"
    if is_structure(re.split(r"[^!-~]", text)[0]) or is_structure(re.sub(r"[^ -~]", "", text)):
        return why_not_one_token(text)
    close = close_matches(label.name)
    hint = f"did you mean {' or '.join(close)}?" if close else "give a SMILES or a CAS number"
    return f"not a known name or a valid SMILES; {hint}"


def resolve(text: str, cas: str = "") -> Material:
    """The material that a text names, called by that text, with any guesses in its `remarks`.

    `text` is a name, a CAS number, a SMILES or an InChI; a `cas` beside it must agree. An oil or a
    base comes back without a SMILES. What is unknown raises a `StructureError`.

    >>> resolve("Ambroxan 10% in DPG").cas[0]
    '6790-58-5'
    """
    text, cas = (text.strip(), cas) if text.strip() else (cas.strip(), "")
    if is_structure(text) and not cas:
        from attar.chemistry.structure import canonical

        return molecule_material(canonical(text), text)
    if not text:
        raise StructureError(text, "no structure")
    if len(text) > MAX_NAME_CHARACTERS and not is_structure(text):
        raise StructureError(text, "not a valid SMILES, and too long for a name")
    if len(text.splitlines()) > 1:
        raise StructureError(text, "more than one line; give one molecule")
    finding = identify_text(text, cas)
    if finding.material is None:
        raise StructureError(text, finding.conflict or _why_unknown(text, finding))
    return replace(finding.material, remarks=remarks_about(text, finding.remarks))


def remarks_about(name: str, remarks: tuple[Remark, ...]) -> tuple[Remark, ...]:
    """Remarks that say which name they are about, to be read apart from it."""
    return tuple(
        replace(remark, message=f"{name}: {remark}", fields={"name": name, **remark.fields})
        for remark in remarks
    )


def resolve_molecule(text: str, remarks: list[Remark] | None = None) -> "Mol":
    """The one molecule that a text names. Any guesses are added to `remarks`.

    A SMILES is parsed once, and meets no name matching.

    >>> resolve_molecule("vanillin").GetNumAtoms()
    11
    """
    from attar.chemistry.structure import read_structure

    if is_structure(text.strip()):
        return read_structure(text.strip())
    material = resolve(text)
    if material.smiles is None:
        raise StructureError(material.name, NOT_ONE_MOLECULE)
    if remarks is not None:
        remarks += material.remarks
    return read_structure(material.smiles)
