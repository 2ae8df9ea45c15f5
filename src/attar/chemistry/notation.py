"""Recognising how a molecule is written, without loading RDKit."""

import re

_MOLECULAR_FORMULA = re.compile(r"(?=.*\d)C\d* ?H\d*(?: ?(?:Br|Ca|Cl|Na|Si|[BFIKNOPS])\d*)*")


def is_molecular_formula(text: str) -> bool:
    """Whether a text is a molecular formula, such as C10H18O."""
    return bool(_MOLECULAR_FORMULA.fullmatch(text))
