"""Recognising how a molecule is written, without loading RDKit."""

import re
import unicodedata

_MOLECULAR_FORMULA = re.compile(r"(?=.*\d)C\d* ?H\d*(?: ?(?:Br|Ca|Cl|Na|Si|[BFIKNOPS])\d*)*")


def is_molecular_formula(text: str) -> bool:
    """Whether a text is a molecular formula, such as C10H18O."""
    return bool(_MOLECULAR_FORMULA.fullmatch(text))


def why_not_one_token(text: str) -> str:
    """Why a text with spaces or special characters is no SMILES. An invisible one is named."""
    for character in text:
        if character != " " and unicodedata.category(character) in ("Cf", "Zs"):
            name = unicodedata.name(character, "").lower()
            return f"not a SMILES: it holds an invisible character, U+{ord(character):04X} {name}"
    return "not a SMILES: it has spaces, line breaks or special characters"
