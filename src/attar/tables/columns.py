"""Finding the columns that a caller wants, by their headers or else by what they hold."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import lru_cache


@dataclass(frozen=True)
class Column:
    """A column that a caller wants.

    `wordings` are its usual headers, best first, as lower-case words; `*` stands for anything.
    Case, punctuation, a bracketed unit and words such as "no." in a header do not matter.
    `fits` recognises its cells where no header names it. A `key` column says what a row is
    about: when no header names any key column, the key columns are found by their cells.
    """

    name: str
    wordings: tuple[str, ...]
    fits: Callable[[str], bool] | None = None
    key: bool = False


_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
_BRACKETS = re.compile(r"\(.*?\)|\[.*?\]")
_FILLER = frozenset(["no", "nr", "num", "number", "numbers", "numero", "nummer", "rn", "of", "the"])


@lru_cache(maxsize=4096)
def header_words(header: str) -> str:
    """A header as plain lower-case words: "Material_Name" and "MaterialName" are alike."""
    plain = unicodedata.normalize("NFKD", header).encode("ascii", "ignore").decode()
    return " ".join(re.findall(r"[a-z0-9]+|%", _CAMEL.sub(" ", plain).lower()))


@lru_cache(maxsize=4096)
def _rank(header: str, wordings: tuple[str, ...]) -> int | None:
    if len(header) > 60:
        return None
    forms = {header_words(header), header_words(_BRACKETS.sub(" ", header))}
    forms |= {form.replace(" %", "").replace("% ", "") for form in forms}
    # "CAS no." is the CAS column, but "Material no." is a number, not the material.
    forms |= {
        " ".join(word for word in form.split() if word not in _FILLER)
        for form in forms
        if "cas" in form
    }
    for rank, wording in enumerate(wordings):
        for form in forms:
            if "*" in wording:
                if fnmatchcase(form, wording):
                    return rank
            elif form.replace(" ", "") == wording.replace(" ", ""):
                return rank
    return None


def by_header(header: Sequence[str], columns: Sequence[Column]) -> dict[str, int]:
    """The position of each column that a header names; earlier columns choose first."""
    found: dict[str, int] = {}
    for column in columns:
        ranked = [
            (rank, len(cell), cell.lower(), position)
            for position, cell in enumerate(header)
            if position not in found.values() and (rank := _rank(cell, column.wordings)) is not None
        ]
        if ranked:
            found[column.name] = min(ranked)[-1]
    return found


def by_content(
    rows: Sequence[Sequence[str]], columns: Sequence[Column], taken: Sequence[int] = ()
) -> dict[str, int]:
    """For each column in turn, the free position whose cells fit it best, if most of them do."""
    found: dict[str, int] = {}
    width = max(map(len, rows), default=0)
    for column in columns:
        if column.fits is None:
            continue
        best = 0
        for position in sorted(set(range(width)) - {*taken, *found.values()}):
            cells = [row[position] for row in rows if position < len(row) and row[position]]
            fitting = sum(map(column.fits, cells))
            # The leftmost wins, unless another is clearly better.
            if 2 * fitting > len(cells) and fitting > 1.25 * best:
                best, found[column.name] = fitting, position
    return found


_SMILES = re.compile(r"(?=.*[A-Zc])(?:Cl|Br|\[[^\]\s]+\]|[BCNOPSFIcnops*=#/\\().%\d+-])+")
_CAS = re.compile(r"\d{2,10}-\d\d-\d\d?\b.*", re.DOTALL)


def _is_structure(cell: str) -> bool:
    return cell.startswith("InChI=") or (
        cell[0] not in "0123456789" and bool(_SMILES.fullmatch(cell))
    )


def _is_name(cell: str) -> bool:
    return bool(re.search(r"[^\W\d_]{3}", cell)) and not re.fullmatch(r"[A-Z\d_-]*\d{2}\w*", cell)


STRUCTURE = Column(
    "structure",
    (
        "isomeric smiles", "smiles", "canonical smiles", "*smiles*", "smile", "smi", "inchi",
        "standard inchi", "std inchi", "structure",
    ),
    _is_structure,
    key=True,
)  # fmt: skip
CAS = Column(
    "cas",
    ("cas", "casrn", "casno", "casnumber", "cas registry", "cas id", "cas code", "n cas", "* cas"),
    lambda cell: bool(_CAS.fullmatch(cell)),
    key=True,
)
NAME = Column(
    "name",
    (
        "name", "material name", "ingredient name", "raw material name", "product name",
        "trade name", "common name", "material", "raw material", "ingredient", "aroma chemical",
        "product", "item name", "chemical name", "compound name", "molecule name", "odor name",
        "odour name", "odorant name", "substance name", "oil name", "chemical", "compound",
        "molecule", "odorant", "odourant", "substance", "component", "essential oil", "materials",
        "raw materials", "ingredients", "aroma chemicals", "products", "chemicals", "compounds",
        "molecules", "names", "product title", "material description", "product description",
        "item description", "nom", "matiere premiere", "matiere", "produit", "designation",
        "rohstoff", "riechstoff", "bezeichnung", "produkt", "nombre", "materia prima", "producto",
        "ingrediente", "nome", "naam", "title", "item", "iupac name", "inci name",
    ),
    _is_name,
    key=True,
)  # fmt: skip

# A molecule file's row is its structure if the file has that column, else its name or CAS number.
MOLECULE_COLUMNS = (STRUCTURE, CAS, NAME)
