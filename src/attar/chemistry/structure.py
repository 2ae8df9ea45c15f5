"""Reading a SMILES or an InChI, strictly: RDKit alone would read a prefix and drop the rest."""

import re

from rdkit import Chem, rdBase

from attar.chemistry.notation import is_molecular_formula, why_not_one_token
from attar.support.errors import StructureError

MAX_STRUCTURE_CHARACTERS = 2_000
MAX_HEAVY_ATOMS = 250

_ONE_TOKEN = re.compile(r"[!-~]+")
_STEREO_OR_HYDROGEN = re.compile(r"[@/\\]|\[\d*[H#]")


def _from_smiles(smiles: str) -> Chem.Mol | None:
    if _STEREO_OR_HYDROGEN.search(smiles):
        return Chem.MolFromSmiles(smiles)
    # With no stereochemistry to perceive and no hydrogen to remove, this is a quarter faster.
    molecule = Chem.MolFromSmiles(smiles, False)
    return None if molecule is None or Chem.SanitizeMol(molecule, catchErrors=True) else molecule


def read_structure(text: str) -> Chem.Mol:
    """The molecule that a SMILES or InChI spells, or a `StructureError` that says why not."""
    token = text.strip()
    if not token:
        raise StructureError(text, "no structure")
    if len(token) > MAX_STRUCTURE_CHARACTERS:
        raise StructureError(text, f"longer than {MAX_STRUCTURE_CHARACTERS:,} characters")
    if not _ONE_TOKEN.fullmatch(token):
        raise StructureError(text, why_not_one_token(token))
    if is_molecular_formula(token):
        raise StructureError(text, "a molecular formula fits many molecules; give a name or SMILES")
    is_inchi = token.startswith("InChI=")
    with rdBase.BlockLogs():
        molecule = Chem.MolFromInchi(token) if is_inchi else _from_smiles(token)
    if molecule is None:
        raise StructureError(text, f"not a valid {'InChI' if is_inchi else 'SMILES'}")
    if molecule.GetNumAtoms() > MAX_HEAVY_ATOMS:
        raise StructureError(text, f"more than {MAX_HEAVY_ATOMS} heavy atoms")
    return molecule


def canonical(text: str) -> str:
    """The one spelling of a molecule. Mirror images and E/Z isomers keep different spellings."""
    return Chem.MolToSmiles(read_structure(text))


def without_stereo(text: str) -> str:
    """The one spelling shared by all stereoisomers of a molecule."""
    molecule = read_structure(text)
    Chem.RemoveStereochemistry(molecule)
    return Chem.MolToSmiles(Chem.RemoveHs(molecule))


def in_canonical_order(molecule: Chem.Mol, stereo: bool = False) -> Chem.Mol:
    """The molecule with its atoms in one order for all spellings, and no isotopes or `stereo`."""
    # Sums depend on their order in the last digits; two spellings must give identical numbers.
    return Chem.MolFromSmiles(Chem.MolToSmiles(molecule, isomericSmiles=stereo)) or molecule
