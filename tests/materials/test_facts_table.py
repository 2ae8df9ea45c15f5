"""The model-labelled bench facts: their invariants, and agreement with a supplier's figures."""

import csv
import json
import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from importlib.resources import files
from statistics import correlation, median

import pytest

from attar.datasets.location import data_dir

COLUMNS = ["name", "low", "high", "hours", "state", "solvent", "solubility", "role", "group"]
CARRIERS = {"DPG", "IPM", "TEC", "benzyl benzoate", "ethanol"}
USUAL_HEADROOM = 8
# Marine accords feature Calone beyond both that headroom and the supplier's 2%.
FEATURED = {"Calone"}


def read(name):
    with (files("attar") / "materials" / "data" / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


ENTRIES = {
    row["name"]: row
    for row in (*read("chemicals.csv"), *read("naturals.csv"))
    if row["kind"] != "solvent"
}
ROWS = read("facts.csv")
FACTS = {row["name"]: row for row in ROWS}


def dose(name):
    return float(ENTRIES[name]["dose"])


def squash(text):
    return re.sub(r"\(.*?\)$|essential|\W", "", text.casefold().strip())


def match(products):
    """Each entry's neat products: by name, or else by a CAS number that only one entry has."""
    owners = defaultdict(set)
    for name, entry in ENTRIES.items():
        for key in (name, *entry["synonyms"].split("|"), *entry["cas"].split("|")):
            if key:
                owners[squash(key)].add(name)
    found = defaultdict(list)
    for product in products:
        title, cas = product.get("raw_material", ""), product.get("cas", "")
        if not title or re.search(r"%|\*|F-TEC|Fleuressence", title + cas, re.IGNORECASE):
            continue
        for names in (owners.get(squash(title), ()), owners.get(squash(cas), ())):
            if len(names) == 1:
                found[min(names)].append(product)
                break
    return found


def figures(products, field):
    numbers = (re.match(r"\d*\.?\d+", product.get(field, "").strip()) for product in products)
    return [float(number[0]) for number in numbers if number and float(number[0]) > 0]


def is_solid(products):
    """Whether the supplier calls the material solid; None where it is silent or says both."""
    text = " ".join(product["physical_state"] for product in products).casefold()
    solid = bool(re.search(r"crystal|powder|solid|flake|needle", text))
    return solid if solid != ("liquid" in text) else None


def rank_correlation(pairs):
    def ranks(values):
        ordered = sorted(values)
        return [bisect_left(ordered, value) + bisect_right(ordered, value) for value in values]

    return correlation(*map(ranks, zip(*pairs, strict=True)))


@pytest.fixture(scope="module")
def supplier():
    path = data_dir() / "perfumersworld" / "raw_materials_enriched.json"
    if not path.is_file():
        pytest.skip("needs the supplier's figures: set ATTAR_DATA to a folder with perfumersworld")
    return match(json.loads(path.read_text(encoding="utf-8")))


def test_one_row_for_every_entry_but_the_solvents():
    assert list(ROWS[0]) == COLUMNS
    assert Counter(row["name"] for row in ROWS) == Counter(list(ENTRIES))


def test_the_usual_dose_lies_between_low_and_high():
    for name, row in FACTS.items():
        assert 0 < float(row["low"]) <= dose(name) <= float(row["high"]) <= 70, name


def test_high_is_typically_a_few_usual_doses():
    assert 4 <= median(float(row["high"]) / dose(name) for name, row in FACTS.items()) <= 8


@pytest.mark.parametrize(
    ("name", "least", "most"),
    [
        ("Hedione", 40, 70),
        ("Iso E Super", 40, 70),
        ("Phenethyl alcohol", 40, 70),
        ("Galaxolide", 40, 70),
        ("Bergamot oil", 40, 70),
        ("Calone", 3, 5),
        ("Oxane", 0.01, 0.2),
    ],
)
def test_landmark_ceilings(name, least, most):
    assert least <= float(FACTS[name]["high"]) <= most


def test_hours_states_and_roles():
    for name, row in FACTS.items():
        assert 0 < float(row["hours"]) <= 400, name
        assert row["state"] in {"liquid", "viscous", "resin", "solid", "gas"}, name
        assert row["role"] in {"character", "modifier", "body", "fixative"}, name


def test_fixatives_last():
    assert [r["name"] for r in ROWS if r["role"] == "fixative" and float(r["hours"]) < 100] == []


def test_solids_and_resins_alone_have_a_carrier():
    for name, row in FACTS.items():
        if row["state"] in {"solid", "resin"}:
            assert row["solvent"] in CARRIERS, name
            assert 0 < float(row["solubility"]) <= 50, name
        else:
            assert row["solvent"] == row["solubility"] == "", name


def test_groups_are_short_plain_phrases():
    groups = {row["group"] for row in ROWS}
    assert 170 <= len(groups) <= 220
    assert [group for group in groups if not re.fullmatch(r"[a-z-]+( [a-z-]+){0,3}", group)] == []


@pytest.mark.parametrize(
    "name", ["Trimethylamine", "Hydrogen sulfide", "Garlic oil", "Methional", "Ethyl oleate"]
)
def test_malodours_and_fillers_stand_in_for_no_perfumery_material(name):
    fellows = [row for row in ROWS if row["group"] == FACTS[name]["group"]]
    assert not {row["role"] for row in fellows} & {"character", "fixative"}


def test_only_the_suppliers_maximum_allows_more_headroom(supplier):
    for name in sorted(FACTS.keys() - FEATURED):
        allowed = [USUAL_HEADROOM * dose(name)]
        allowed += figures(supplier.get(name, []), "typical_usage_maximum")
        assert float(FACTS[name]["high"]) <= max(allowed) * (1 + 1e-9), name


@pytest.mark.parametrize(
    ("column", "field", "floor"),
    [("high", "typical_usage_maximum", 0.56), ("hours", "odour_lifetime", 0.83)],
)
def test_ranks_agree_with_the_supplier(supplier, column, field, floor):
    pairs = [
        (float(FACTS[name][column]), median(theirs))
        for name, products in supplier.items()
        if (theirs := figures(products, field))
    ]
    assert len(pairs) >= 450
    assert rank_correlation(pairs) >= floor


def test_solids_agree_with_the_supplier(supplier):
    pairs = Counter(
        (FACTS[name]["state"] == "solid", theirs)
        for name, products in supplier.items()
        if FACTS[name]["state"] != "resin" and (theirs := is_solid(products)) is not None
    )
    disputed = pairs[True, False] + pairs[False, True]
    assert pairs.total() >= 400
    assert 1 - disputed / pairs.total() >= 0.97
    # Most materials are liquid, so hold the solids to account by themselves too.
    assert pairs[True, True] / (pairs[True, True] + disputed) >= 0.78
