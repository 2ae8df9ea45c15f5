"""The other public label sets, each as the words it records for each molecule."""

import ast
import csv
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache

from attar.chemistry.structure import canonical
from attar.datasets.location import data_file
from attar.datasets.official import molecule_key
from attar.support.errors import StructureError

Catalogue = dict[str, set[str]]
Records = Iterable[tuple[str, Iterable[str]]]  # a SMILES and its words

PROSE = ("leffingwell text", "arctander text")  # the catalogues that are words of free text

# Each catalogue's own spellings of the descriptors.
_SPELLINGS = {
    "acid": "acidic", "alliaceous (onion, garlic)": "alliaceous", "ambery": "amber",
    "ambre": "amber", "animal like": "animal", "animalic": "animal", "anise": "anisic",
    "balsam": "balsamic", "blackcurrant": "black currant", "bread": "bready", "butter": "buttery",
    "cacao": "cocoa", "camphor": "camphoreous", "camphoraceous": "camphoreous",
    "caramel": "caramellic", "caramelic": "caramellic", "cedarwood": "cedar", "cheese": "cheesy",
    "coco": "coconut", "coniferous": "pine", "earth": "earthy", "ester": "estery", "fat": "fatty",
    "flower": "floral", "fruit": "fruity", "gasoline": "gassy", "grass": "grassy",
    "herb": "herbal", "herbaceous": "herbal", "jasmine": "jasmin", "leaf": "leafy",
    "leather": "leathery", "meat": "meaty", "medicine": "medicinal", "metal": "metallic",
    "minty": "mint", "musk like": "musk", "musky": "musk", "must": "musty",
    "neroli": "orangeflower", "nut": "nutty", "oil": "oily", "orange-blossom": "orangeflower",
    "ozonic": "ozone", "roast": "roasted", "rum": "rummy", "seafood": "fishy", "smoke": "smoky",
    "soap": "soapy", "spice": "spicy", "sulfur": "sulfurous", "sulfuraceous": "sulfurous",
    "sulfuric": "sulfurous", "sweat": "sweaty", "tropical-fruit": "tropical",
    "tropicalfruit": "tropical", "turpentine": "terpenic", "vanillin": "vanilla",
    "violetflower": "violet", "wax": "waxy", "wine": "winey", "wine-like": "winey",
    "wood": "woody",
}  # fmt: skip


def rows(name: str) -> list[dict[str, str]]:
    """The rows of one fetched CSV file."""
    with data_file(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def _catalogue_of(records: Records, stereo: bool) -> Catalogue:
    catalogue: Catalogue = defaultdict(set)
    for smiles, words in records:
        lowered = {word.strip().lower() for word in words} - {""}
        try:
            key = canonical(smiles) if stereo else molecule_key(smiles)
        except StructureError:
            continue  # a natural, or a structure that the catalogue garbled
        if lowered and "." not in key:
            catalogue[key] |= {_SPELLINGS.get(word, word) for word in lowered}
    return dict(catalogue)


def structures(folder: str, column: str | None = None) -> dict[str, str]:
    """A Pyrfume folder's SMILES for each stimulus, whose CID is itself or in `column`."""
    by_cid = {row["CID"]: row["IsomericSMILES"] for row in rows(f"{folder}/molecules.csv")}
    if column is None:
        return by_cid
    return {row["Stimulus"]: by_cid.get(row[column], "") for row in rows(f"{folder}/stimuli.csv")}


def _pyrfume(
    name: str, words: Callable[[dict[str, str]], Iterable[str]], column: str | None = None
) -> Records:
    smiles = structures(name.partition("/")[0], column)
    return ((smiles.get(row["Stimulus"], ""), words(row)) for row in rows(name))


def _prose(text: str) -> list[str]:
    return re.findall(r"[A-Za-z]{3,}", text)


@cache
def catalogues(stereo: bool = False) -> dict[str, Catalogue]:
    """Every label set beside GS-LF, by name. Without `stereo`, isomers' words are merged."""
    leffingwell = rows("leffingwell/leffingwell_data.csv")
    records: dict[str, Records] = {
        "goodscents": _pyrfume(
            "goodscents/behavior.csv", lambda row: row["Descriptors"].split(";"), "CID"
        ),
        "leffingwell": (
            (row["smiles"], ast.literal_eval(row["odor_labels_filtered"])) for row in leffingwell
        ),
        "leffingwell text": ((row["smiles"], _prose(row["odor_data"])) for row in leffingwell),
        "arctander": _pyrfume(
            "arctander_1960/behavior_1_sparse.csv", lambda row: row["Labels"].split(";"), "new_CID"
        ),
        "arctander text": _pyrfume(
            "arctander_1960/behavior_2.csv", lambda row: _prose(row["Description"]), "new_CID"
        ),
        "ifra": _pyrfume(
            "ifra_2019/behavior.csv", lambda row: [row[f"Descriptor {n}"] for n in (1, 2, 3)]
        ),
        "flavornet": _pyrfume("flavornet/behavior.csv", lambda row: row["Descriptors"].split(";")),
        "sigma": _pyrfume(
            "sigma_2014/behavior_sparse.csv", lambda row: ast.literal_eval(row["descriptors"])
        ),
        "learning to smell": (
            (row["SMILES"], row["SENTENCE"].split(","))
            for row in rows("learning-to-smell/train.csv")
        ),
    }
    return {name: _catalogue_of(listed, stereo) for name, listed in records.items()}
