"""The one resolver: a name, a CAS number, a SMILES or an InChI in, a material out."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from attar.domain.material import Material
from attar.materials.chemical_names import find_chemical
from attar.materials.label import MAX_NAME_CHARACTERS, read_label
from attar.materials.names import close_matches
from attar.materials.reconcile import molecule_material, reconcile
from attar.support.errors import StructureError
from attar.support.terminal import notice

if TYPE_CHECKING:
    from rdkit.Chem import Mol

Report = Callable[[str], object]

NOT_ONE_MOLECULE = "a mixture, or a material with no single known structure"

_SMILES = re.compile(
    r"(?![\d(-])(?:[BCNOPSFIbcnops*=#$:/\\().%\d+<>-]|(?<=C)l|(?<=B)r|\[[^\]\s]+\])++"
)
_FORMULA = re.compile(r"C\d*H\d+(?:[A-Z][a-z]?\d*)*")
# Letters that spell a molecule, but not one that anybody smells: BB is benzyl benzoate, and
# CIS would have iodine inside a chain.
_INITIALS = re.compile(r"(?=.*[BFIP])[A-Z]{2,5}")


def is_structure(text: str) -> bool:
    """Whether a text is written as a SMILES or an InChI, valid or not. CO and NO are."""
    if text.startswith("InChI="):
        return True
    if not _SMILES.fullmatch(text):
        return False
    if len(text) > 5 or not _INITIALS.fullmatch(text):
        return True
    return not ({"F", "I"} & {*text[1:-1]} or find_chemical((text.lower(),)))


def _unknown(text: str, name: str, cas: str) -> str:
    if _FORMULA.fullmatch(text):
        return "a molecular formula fits many molecules; give a name or SMILES"
    if cas and not name:
        return "a CAS number that is not in the materials table; give a SMILES"
    if is_structure(re.split(r"[^!-~]", text)[0]):
        return "not a SMILES: it has spaces, line breaks or special characters"
    close = close_matches(name)
    hint = f"did you mean {' or '.join(close)}?" if close else "give a SMILES or a CAS number"
    return f"not a known name or a valid SMILES; {hint}"


def _named(text: str, report: Report) -> Material:
    if not text:
        raise StructureError(text, "no structure")
    if len(text) > MAX_NAME_CHARACTERS:
        raise StructureError(text, "not a valid SMILES, and too long for a name")
    if len(text.splitlines()) > 1:
        raise StructureError(text, "more than one line; give one molecule")
    label = read_label(text)
    finding = reconcile(text, label)
    if finding.conflict:
        raise StructureError(text, finding.conflict)
    if finding.material is None:
        if label.cas and not label.name and not finding.cas:
            raise StructureError(text, "not a valid CAS number: its check digit is wrong")
        raise StructureError(text, _unknown(text, label.name, label.cas))
    for remark in finding.remarks:
        report(f"{text}: {remark}")
    return finding.material


def resolve(text: str, report: Report = notice) -> Material:
    """The material that a text names, called by that text. `report` hears of every guess.

    An oil or a base comes back without a SMILES. What is unknown raises a `StructureError`.
    """
    text = text.strip()
    if not is_structure(text):
        return _named(text, report)
    from attar.chemistry.structure import canonical

    return molecule_material(canonical(text), text)


def resolve_molecule(text: str, report: Report = notice) -> "Mol":
    """The one molecule that a text names. A SMILES is parsed once, and meets no name matching."""
    from attar.chemistry.structure import read_structure

    text = text.strip()
    if is_structure(text):
        return read_structure(text)
    material = _named(text, report)
    if material.smiles is None:
        raise StructureError(text, NOT_ONE_MOLECULE)
    return read_structure(material.smiles)
