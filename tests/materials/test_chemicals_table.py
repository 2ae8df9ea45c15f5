"""The chemicals table, checked as a file and against the public data."""

import csv
import re
from collections import Counter
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import pytest
from rdkit import Chem
from rdkit.Chem.Descriptors import MolWt
from rdkit.Chem.rdCIPLabeler import AssignCIPLabels
from rdkit.Chem.rdMolDescriptors import CalcMolFormula

from attar.chemistry.structure import canonical, without_stereo
from attar.domain.descriptors import DESCRIPTORS, FAMILIES
from attar.support.errors import StructureError

# Each data set's CAS and PubChem id columns in stimuli.csv.
STIMULI = {
    "goodscents": ("Stimulus", "CID"),
    "arctander_1960": ("CAS", "new_CID"),
    "sigma_2014": ("CAS", "Stimulus"),
    "wakayama_2019": ("CAS", "CID"),
    "dravnieks_1985": ("CAS", "CID"),
}
WEIGHTS = {"Boiling_Point_PhysChem.csv": "Mol Wt", "Vapor_Pressure_PhysChem.csv": "MW"}


def read(path):
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as lines:
        return list(csv.DictReader(lines))


def items(cell):
    return cell.split("|") if cell else []


DATA = files("attar.materials") / "data"
ROWS = read(DATA / "chemicals.csv")
DISAGREEMENTS = read(DATA / "disagreements.csv")
CHEMICALS = [row for row in ROWS if row["kind"] == "chemical"]
STARTERS = [row for row in ROWS if row["starter"] and row["kind"] != "solvent"]
SMILES_BY_NAME = {row["name"]: row["smiles"] for row in ROWS}
SMILES_BY_CAS = {cas: row["smiles"] for row in ROWS for cas in items(row["cas"]) if row["smiles"]}


class Comparison(NamedTuple):
    cas: str
    source: str
    agrees: bool


@cache
def skeleton(smiles):
    try:
        return without_stereo(smiles)
    except StructureError:
        return None


def atom_counts(formula):
    return {atom: int(n or 1) for atom, n in re.findall(r"([A-Z][a-z]?)(\d*)", formula)}


def public_structures(folder):
    """(CAS, source, SMILES) for every structure that the public data ties to a number."""
    by_id = {
        row["CID"]: row["IsomericSMILES"]
        for source in (*STIMULI, "ifra_2019", "flavornet")
        for row in read(folder / source / "molecules.csv")
    }
    tables = [(source, "stimuli.csv", *columns) for source, columns in STIMULI.items()]
    for source, name, cas, cid in [*tables, ("goodscents", "data_rw_opl.csv", "CAS Number", "CID")]:
        for row in read(folder / source / name):
            if row[cid] in by_id:
                yield row[cas], source, by_id[row[cid]]
    for row in read(folder / "leffingwell" / "leffingwell_data.csv"):
        yield row["cas"], "leffingwell", row["smiles"]


@pytest.fixture(scope="module")
def structure_comparisons(public_data):
    return {
        Comparison(cas, source, skeleton(smiles) == skeleton(SMILES_BY_CAS[cas]))
        for cas, source, smiles in public_structures(public_data)
        if cas in SMILES_BY_CAS and skeleton(smiles)
    }


@pytest.fixture(scope="module")
def formula_comparisons(public_data):
    molecules = {cas: Chem.MolFromSmiles(smiles) for cas, smiles in SMILES_BY_CAS.items()}
    found = set()
    for row in read(public_data / "goodscents" / "data_rw_opl.csv"):
        cas, theirs = row["CAS Number"], atom_counts(row["Formula"])
        if cas in molecules and theirs:
            ours = atom_counts(CalcMolFormula(molecules[cas]))
            found.add(Comparison(cas, "goodscents formula", ours == theirs))
    for name, column in WEIGHTS.items():
        for row in read(public_data / "episuite" / name):
            if row["CAS"] in molecules and row[column]:
                gap = abs(MolWt(molecules[row["CAS"]]) - float(row[column]))
                found.add(Comparison(row["CAS"], "episuite", gap < 0.5))
    return found


def test_the_table_has_its_columns_and_covers_the_trade():
    assert ",".join(ROWS[0]) == "name,kind,cas,smiles,synonyms,notes,dose,starter"
    assert {row["kind"] for row in ROWS} == {"chemical", "solvent"}
    assert sum(bool(row["cas"] and row["smiles"]) for row in CHEMICALS) >= 1000
    assert len(ROWS) - len(CHEMICALS) >= 30


def test_no_cell_has_stray_spaces_or_empty_items():
    parts = [part for row in ROWS for cell in row.values() for part in items(cell)]
    assert [part for part in parts if not part or part != " ".join(part.split())] == []


def test_every_cas_number_has_the_right_check_digit():
    for cas in (cas for row in ROWS for cas in items(row["cas"])):
        assert re.fullmatch(r"[1-9]\d{1,6}-\d\d-\d", cas), cas
        *digits, check = map(int, cas.replace("-", ""))
        assert sum(place * n for place, n in enumerate(reversed(digits), 1)) % 10 == check, cas


@pytest.mark.parametrize("columns", [("cas",), ("smiles",), ("name", "synonyms")])
def test_no_identifier_is_used_twice(columns):
    values = [value for row in ROWS for column in columns for value in items(row[column])]
    if "name" in columns:
        values = [re.sub(r"[^\w+]", "", name.lower().replace("(-)", "minus")) for name in values]
    assert [value for value, count in Counter(values).items() if count > 1] == []


def test_structures_are_canonical_single_molecules():
    for name, smiles in SMILES_BY_NAME.items():
        if smiles:
            assert canonical(smiles) == smiles, name
            assert "." not in smiles, name


def test_chemicals_have_notes_and_a_dose_and_solvents_have_neither():
    for row in ROWS:
        notes = items(row["notes"])
        if row["kind"] == "solvent":
            assert not (notes or row["dose"]), row["name"]
        else:
            assert 3 <= len(set(notes)) == len(notes) <= 6, row["name"]
            assert set(notes) <= set(DESCRIPTORS), row["name"]
            assert 0 < float(row["dose"]) <= 30, row["name"]


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("l-Carvone", "R"),
        ("d-Carvone", "S"),
        ("d-Limonene", "R"),
        ("l-Limonene", "S"),
        ("l-Linalool", "R"),
        ("l-Citronellol", "S"),
        ("l-Menthol", "RRS"),
        ("d-Menthol", "RSS"),
        ("Geraniol", "E"),
        ("Nerol", "Z"),
        ("Geranyl acetate", "E"),
        ("Neryl acetate", "Z"),
        ("cis-3-Hexenol", "Z"),
        ("trans-2-Hexenal", "E"),
    ],
)
def test_materials_sold_as_one_isomer_are_drawn_as_it(name, labels):
    molecule = Chem.MolFromSmiles(SMILES_BY_NAME[name])
    AssignCIPLabels(molecule)
    parts = [*molecule.GetAtoms(), *molecule.GetBonds()]
    assert sorted(part.GetProp("_CIPCode") for part in parts if part.HasProp("_CIPCode")) == [
        *labels
    ]


def test_the_starter_rows_span_the_odour_families():
    assert 100 <= len(STARTERS) <= 150
    assert all(row["starter"] == "1" and row["cas"] and row["smiles"] for row in STARTERS)
    notes = {note for row in STARTERS for note in items(row["notes"])}
    assert notes >= set(FAMILIES)
    assert len(notes) >= 140


def test_each_disagreement_is_recorded_once_with_a_reason():
    assert len({(row["cas"], row["source"]) for row in DISAGREEMENTS}) == len(DISAGREEMENTS)
    assert all(row["cas"] in SMILES_BY_CAS and row["reason"] for row in DISAGREEMENTS)


def test_the_public_data_differs_only_where_recorded(structure_comparisons, formula_comparisons):
    comparisons = structure_comparisons | formula_comparisons
    differing = {(cas, source) for cas, source, agrees in comparisons if not agrees}
    recorded = {(row["cas"], row["source"]) for row in DISAGREEMENTS}
    assert sorted(differing - recorded) == [], "unsettled"
    assert sorted(recorded - differing) == [], "stale"


def test_the_public_data_confirms_every_starter_and_most_other_rows(structure_comparisons):
    confirmed = {SMILES_BY_CAS[cas] for cas, _, agrees in structure_comparisons if agrees}
    assert [row["name"] for row in STARTERS if row["smiles"] not in confirmed] == []
    drawn = [row["smiles"] for row in CHEMICALS if row["smiles"]]
    assert sum(smiles in confirmed for smiles in drawn) / len(drawn) >= 0.95
