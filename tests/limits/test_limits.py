import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from attar.chemistry.structure import canonical
from attar.domain.material import Material
from attar.domain.product import product_for
from attar.limits import AMENDMENT, CATEGORIES, Standards, UseLevel
from attar.limits.constituents import constituents
from attar.limits.rules import built_in_rules
from attar.materials.table import entries, entry, material_of
from attar.support.errors import AttarError

STANDARDS = Standards(built_in_rules())
TABLE = [material_of(item) for item in entries()]
LIMITED = [material for material in TABLE if STANDARDS.loads([material], "4")[0]]


def listed(name):
    return material_of(entry(name))


def numbered(cas, kind="chemical"):
    return Material(key=f"own:{cas}", name=cas, kind=kind, cas=(cas,))


def drawn(smiles):
    return Material(key=canonical(smiles), name=smiles, smiles=canonical(smiles))


def level(*lines, use="4"):
    materials, fractions = zip(*lines, strict=True)
    return STANDARDS.use_limits(materials, fractions).levels[use]


EUGENOL = numbered("97-53-0")


@pytest.mark.parametrize(
    ("text", "name"),
    [("4", "4"), ("5a", "5A"), ("cat 5A", "5A"), (" Category 10 b ", "10B"), ("IFRA cat. 9", "9")],
)
def test_category_spellings(text, name):
    assert product_for(text).category == name


@pytest.mark.parametrize(
    ("text", "message"), [("5", "5A .lotion., 5B"), ("13", "not an IFRA"), ("", "not an IFRA")]
)
def test_bad_categories(text, message):
    with pytest.raises(AttarError, match=message):
        product_for(text)


def test_musk_ambrette_is_prohibited_by_number_and_by_structure():
    smiles = "Cc1c([N+](=O)[O-])cc(C(C)(C)C)c(OC)c1[N+](=O)[O-]"
    for material in (numbered("83-66-9"), drawn(smiles), drawn(f"CCO.{smiles}")):
        reason = STANDARDS.prohibition(material)
        assert "Musk ambrette" in reason
        assert AMENDMENT in reason
        limits = STANDARDS.use_limits([material, EUGENOL], [1e-15, 0.5])
        assert set(limits.levels.values()) == {UseLevel(0.0, "Musk ambrette")}
        assert limits.prohibited == ((material.name, reason),)
        assert STANDARDS.loads([material], "12")[1] @ [1e-9] > 1


def test_a_tenth_of_eugenol_is_usable_at_a_quarter():
    assert level((EUGENOL, 0.1)) == UseLevel(25.0, "Eugenol")


def test_clove_oils_eugenol_counts_too():
    clove = listed("Clove bud oil")
    share = constituents(clove.entry)["97-53-0"] / 100
    found = level((EUGENOL, 0.1), (clove, 0.1))
    assert found.standard == "Eugenol"
    assert found.percent == pytest.approx(2.5 / (0.1 + 0.1 * share), rel=1e-3)


def test_two_damascones_share_one_limit():
    alpha, delta = numbered("24720-09-0"), drawn("C/C=C/C(=O)[C@H]1[C@@H](C)C=CCC1(C)C")
    assert level((alpha, 0.005), (delta, 0.005)) == UseLevel(4.3, "Rose ketones")


def test_only_an_unknown_composition_is_a_doubt():
    statuses = {
        listed("Eugenol"): "restricted",
        listed("Clove bud oil"): "restricted",
        listed("Musk ambrette"): "prohibited",
        listed("Linalool"): "specification",
        drawn("C=CCOC(=O)CCCCCCCCC"): "specification",  # an allyl ester
        listed("Hedione"): "no standard",
        listed("Oud oil"): "no standard",
        numbered("197-53-0"): "no standard",  # holds eugenol's number as a substring
        listed("Rose base"): "unknown",
        listed("Mitti attar"): "unknown",
    }
    limits = STANDARDS.use_limits(list(statuses), [0.1] * 10)
    assert [standing.status for standing in limits.materials] == list(statuses.values())
    assert limits.not_checked == ("Rose base", "Mitti attar")
    assert limits.unknown_percent == pytest.approx(20)


def test_a_material_without_a_standard_has_a_level_and_an_unknown_base_has_none():
    assert level((listed("Hedione"), 1)) == UseLevel(100, None)
    limits = STANDARDS.use_limits([listed("Hedione"), listed("Rose base")], [0.5, 0.5])
    assert set(limits.levels.values()) == {UseLevel(None, None)}
    assert "pass" not in json.dumps(limits.to_dict())


def test_a_natural_outside_the_table_is_limited_by_its_number_yet_not_checked():
    limits = STANDARDS.use_limits([numbered("8006-81-3", "natural")], [1])
    assert limits.levels["4"] == UseLevel(0.73, "Ylang ylang extracts")
    assert limits.not_checked == ("8006-81-3",)


def test_json_form():
    found = STANDARDS.use_limits([EUGENOL, listed("Rose base")], [0.1, 0.9]).to_dict()
    assert found["amendment"] == AMENDMENT
    assert tuple(found["categories"]) == CATEGORIES
    assert found["categories"]["4"] == {"max_percent": 25.0, "standard": "Eugenol"}
    assert found["categories"]["12"] == {"max_percent": 100.0, "standard": None}
    assert (found["prohibited"], found["not_checked"]) == ([], ["Rose base"])


@pytest.mark.parametrize(
    ("barred", "allowed"),
    [
        ("Cade oil crude", "Cade oil rectified"),
        ("Birch tar oil crude", "Birch tar oil rectified"),
        ("Styrax resin crude", "Styrax resinoid"),
        ("Peru balsam resin crude", "Peru balsam oil"),
        ("Verbena oil", "Verbena absolute"),
        ("Tagetes erecta oil", "Tagetes oil"),
    ],
)
def test_one_grade_is_prohibited_and_another_is_not(barred, allowed):
    assert set(entry(barred).cas) & set(entry(allowed).cas)
    assert STANDARDS.prohibition(listed(barred))
    assert STANDARDS.prohibition(listed(allowed)) is None


@pytest.mark.parametrize("name", ["Sweet birch oil", "Phoenician juniper oil"])
def test_being_listed_beside_a_prohibited_oil_is_no_prohibition(name):
    assert STANDARDS.prohibition(listed(name)) is None


def test_an_unknown_grade_counts_as_the_prohibited_one():
    assert "'Cade oil rectified'" in STANDARDS.prohibition(numbered("8013-10-3", "natural"))


def test_the_users_number_counts_beside_the_tables():
    tagetes = listed("Tagetes oil")
    assert "erecta" in STANDARDS.prohibition(replace(tagetes, cas=("90131-43-4", *tagetes.cas)))


@pytest.mark.parametrize(
    ("barred", "allowed"),
    [
        ("CCCCCC#CC(=O)OCC(C)C", "CCCCCC#CC(=O)OC"),
        ("CCCCCCC#CC(=O)OCc1ccccc1", "CCCCCCC#CC(=O)OC"),
        ("CCCCCCCC/C=C\\C=C\\C=O", "CC/C=C\\CC/C=C/C=O"),
        ("CCOC(=O)/C=C\\C(=O)OCC", "CCOC(=O)/C=C/C(=O)OCC"),
        ("CCCC/C=C/C=O", "CCCC/C=C\\C=O"),
        ("CCCCC=CC=O", "CCCC=CC=O"),
        ("CCCCCCCC=C/C=C/CO", "CCCCCCC/C=C\\C=CCO"),
        ("CCCCC[C@H]1CC=CC(=O)O1", "CCCCC[C@H]1CCCC(=O)O1"),
    ],
)
def test_classes_and_isomers(barred, allowed):
    assert STANDARDS.prohibition(drawn(barred))
    assert STANDARDS.prohibition(drawn(allowed)) is None


def test_geraniols_limit_is_not_nerols():
    assert level((drawn("CC(C)=CCC/C(C)=C/CO"), 1)) == UseLevel(4.7, "Geraniol")
    assert level((drawn("CC(C)=CCCC(C)=CCO"), 1)) == UseLevel(4.7, "Geraniol")
    assert level((drawn("CC(C)=CCC/C(C)=C\\CO"), 1)) == UseLevel(100, None)


def test_safrole_is_prohibited_as_such_and_limited_in_naturals():
    assert STANDARDS.prohibition(numbered("94-59-7"))
    assert STANDARDS.prohibition(listed("Sassafras oil")) is None
    found = level((listed("Sassafras oil"), 1), use="12")
    assert found == UseLevel(0.01111, "Safrole, isosafrole and dihydrosafrole")


def test_a_constituent_with_no_allowance_prohibits_its_natural():
    assert "Allyl isothiocyanate" in STANDARDS.prohibition(listed("Mustard oil"))


def test_a_prohibition_in_two_categories_leaves_the_others():
    lilial = numbered("80-54-6")
    assert STANDARDS.prohibition(lilial) is None
    assert [level((lilial, 1), use=use).percent for use in ("1", "4", "6")] == [0, 1.4, 0]


def test_phototoxic_oils_are_summed_as_shares_of_their_own_limits():
    bergamot, lemon = listed("Bergamot oil"), listed("Lemon oil")
    assert level((bergamot, 0.1)) == UseLevel(4.0, "Bergamot oil expressed")
    summed = UseLevel(2.0, "Furocoumarin-containing oils, summed")
    assert level((bergamot, 0.1), (lemon, 0.5)) == summed
    assert level((bergamot, 0.1), (listed("Tangerine oil"), 0.9)).percent < 4
    assert level((bergamot, 0.1), use="9") == UseLevel(100.0, None)


@pytest.mark.parametrize(
    "name", ["Bergamot oil FCF", "Lime oil distilled", "Neroli oil", "Angelica seed oil"]
)
def test_sharing_a_phototoxic_oils_number_is_not_enough(name):
    assert not any("Furocoumarin" in row for row in STANDARDS.loads([listed(name)], "4")[0])


def test_standards_that_share_a_total():
    mosses = level((listed("Oakmoss absolute"), 0.01), (listed("Treemoss absolute"), 0.01))
    assert mosses.percent == 5
    heptine, octine = numbered("111-12-6"), numbered("111-80-8")
    assert level((heptine, 0.009), (octine, 0.001)).percent == 4.7
    assert level((heptine, 0.005), (octine, 0.005)) == UseLevel(2.0, "Methyl octine carbonate")


def test_a_material_at_zero_is_not_in_the_formula():
    limits = STANDARDS.use_limits([numbered("83-66-9"), EUGENOL], [0, 0.1])
    assert (limits.levels["4"].percent, limits.prohibited) == (25, ())


@pytest.mark.parametrize("fractions", [[-0.1], [10], [np.nan], [0.1, 0.1]])
def test_bad_fractions(fractions):
    with pytest.raises(AttarError, match="one fraction for each"):
        STANDARDS.use_limits([EUGENOL], fractions)


def test_no_materials():
    assert STANDARDS.loads([], "4")[1].shape == (0, 0)


@given(
    st.lists(st.tuples(st.sampled_from(LIMITED), st.floats(1e-4, 0.125)), min_size=1, max_size=8),
    st.sampled_from(CATEGORIES),
)
def test_the_level_is_where_the_loads_reach_one(lines, use):
    materials, fractions = zip(*lines, strict=True)
    percent = level(*lines, use=use).percent
    totals = STANDARDS.loads(materials, use)[1] @ fractions
    assert (totals * percent / 100 <= 1 + 1e-9).all()
    assert percent == 100 or (totals * max(percent * 1.002, 1e-4) / 100 > 1).any()
    halves = [(material, fraction / 2) for material, fraction in lines[::-1] * 2]
    assert level(*halves, use=use).percent == pytest.approx(percent)


def test_a_table_entry_meets_every_rule_that_its_bare_structure_meets():
    """Entries are matched by number and constituent alone, so these must say all there is."""
    molecules = [material for material in TABLE if material.smiles]
    bare = [Material(key=m.key, name=m.name, smiles=m.smiles) for m in molecules]
    STANDARDS.coverage.match_structures(bare)
    for material, drawing in zip(molecules, bare, strict=True):
        expected = STANDARDS.coverage.shares(drawing)
        assert STANDARDS.coverage.shares(material) == pytest.approx(expected, rel=0.01), drawing


def test_exempt_entries_exist_and_share_a_number():
    for rule in built_in_rules():
        assert all(set(entry(name).cas) & set(rule.cas) for name in rule.exempt), rule.name


def test_the_warm_path_imports_no_rdkit_and_no_spreadsheet_library():
    script = """
import sys
from attar.domain.product import product_for
from attar.limits import load_standards
from attar.materials.table import entries, material_of
materials = [material_of(item) for item in entries()]
load_standards().use_limits(materials, [1e-4] * len(materials))
print(sorted({"rdkit", "python_calamine", "openpyxl", "pandas"} & set(sys.modules)))
"""
    command = [sys.executable, "-c", script]
    subprocess.run(command, check=True, capture_output=True)
    assert subprocess.run(command, check=True, capture_output=True, text=True).stdout == "[]\n"
